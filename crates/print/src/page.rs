//! Laying out a page: its head, its grids with their captions, and its number.

use crate::font::{Block, Weight};
use crate::frame::Frame;
use crate::mark::{Anchor, BLACK, HAIRLINE, Line, Mark, Place, Style};
use crate::plan::{Entry, Plan, Section};
use crate::{Book, grid, title_page, variant};

/// The share of its room's spare height that stands above a grid.
const SLACK_ABOVE: f32 = 0.35;

/// The pages of a book. Each is laid out only when it is asked for.
pub struct Pages<'a> {
    pub book: &'a Book,
    pub plan: Plan<'a>,
    frame: Frame,
}

impl<'a> Pages<'a> {
    pub fn new(book: &'a Book, frame: Frame, plan: Plan<'a>) -> Self {
        Self { book, plan, frame }
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<Mark>> {
        let front = self
            .book
            .title_page
            .then(|| [title_page::lay_out(self.book, &self.frame, &self.plan), Vec::new()]);
        let of_sections = self.plan.sections.iter().flat_map(move |section| {
            let title = self.title(section);
            let on_pages = section.entries.chunks(section.arrangement.per_page);
            section.pages.clone().zip(on_pages).map(move |(number, entries)| {
                let mut marks = Vec::new();
                self.head(section, &title, number, &mut marks);
                for (index, &entry) in entries.iter().enumerate() {
                    let place = self.frame.place(section.arrangement, index, number);
                    self.entry(&self.plan.entries[entry], section, place, &mut marks);
                }
                marks.push(self.foot(number));
                marks
            })
        });
        front.into_iter().flatten().chain(of_sections)
    }

    /// The title as the pages of a section have it: small beside the section's name, or else as
    /// their heading.
    fn title(&self, section: &Section) -> Block {
        let frame = &self.frame;
        let mut title = self.book.plain_title();
        if self.book.sections {
            let name = Style::bold(frame.small_size).width(section.label());
            let width = (frame.width - name - frame.small_size).max(frame.width / 4.0);
            return Weight::Regular.fit(&title, frame.small_size, width, frame.head_height());
        }
        if section.has_answers {
            title += if title.is_empty() { "Answers" } else { ": answers" };
        }
        Weight::Bold.fit(&title, frame.heading_size, frame.width, frame.head_height())
    }

    fn head(&self, section: &Section, title: &Block, number: usize, marks: &mut Vec<Mark>) {
        let frame = &self.frame;
        let baseline = frame.head_baseline();
        let left = (Anchor::Left, frame.left(number));
        let right = (Anchor::Right, frame.left(number) + frame.width);
        let mut put = |style: Style, text: &str, (anchor, x): (Anchor, f32), y: f32| {
            marks.push(style.set(text, anchor, [x, y]));
        };
        if !self.book.sections {
            title
                .ending_at(baseline)
                .for_each(|(line, y)| put(Style::bold(title.size), line, left, y));
        } else if number == section.pages.start {
            put(Style::bold(frame.heading_size), section.label(), left, baseline);
            let lead = if section.entries.len() == 1 { "No." } else { "Nos." };
            put(
                Style::regular(frame.caption_size, frame.quiet),
                &format!("{lead} {}", self.plan.numbers(section)),
                right,
                baseline,
            );
        } else {
            let (inner, outer) =
                if number.is_multiple_of(2) { (right, left) } else { (left, right) };
            let style = Style::regular(title.size, frame.quiet);
            title.ending_at(baseline).for_each(|(line, y)| put(style, line, inner, y));
            put(Style::bold(frame.small_size), section.label(), outer, baseline);
        }
        marks.push(Mark::Line(Line {
            from: [left.1, frame.rule()],
            to: [right.1, frame.rule()],
            width: HAIRLINE,
        }));
    }

    fn foot(&self, number: usize) -> Mark {
        let frame = &self.frame;
        let left = [frame.left(number), frame.foot_baseline()];
        if !self.book.is_bound() {
            let text = format!("Page {number} of {}", self.plan.pages.len());
            return Style::regular(frame.small_size, frame.quiet).set(text, Anchor::Left, left);
        }
        let style = Style::regular(frame.caption_size, BLACK);
        if number.is_multiple_of(2) {
            style.set(number.to_string(), Anchor::Left, left)
        } else {
            style.set(number.to_string(), Anchor::Right, [left[0] + frame.width, left[1]])
        }
    }

    fn entry(&self, entry: &Entry, section: &Section, mut place: Place, marks: &mut Vec<Mark>) {
        let puzzle = &entry.item.puzzle;
        let answer = entry.item.answer.as_ref().filter(|_| section.has_answers);
        let room = section.arrangement.room;
        // A variant may need the slack for its statements.
        if !puzzle.is_variant() || section.has_answers {
            place.top += (room - place.side) * SLACK_ABOVE;
        }
        let mut picture = Vec::new();
        match puzzle.rules() {
            Some(rules) => {
                let height = if section.has_answers { place.side } else { room };
                place.side =
                    variant::draw(puzzle, rules, answer, place, height, &self.frame, &mut picture);
            }
            None => {
                picture.push(grid::lines(puzzle.shape(), place, &self.frame));
                grid::draw_digits(puzzle, answer, place, &self.frame, &mut picture);
            }
        }
        self.caption(entry, section.has_answers, place, marks);
        marks.append(&mut picture);
    }

    /// The number and the level on the left, and the page to turn to on the right.
    fn caption(&self, entry: &Entry, is_answer: bool, place: Place, marks: &mut Vec<Mark>) {
        let frame = &self.frame;
        let label = format!("{} {}", if is_answer { "Answer" } else { "Puzzle" }, entry.number);
        let note = match (entry.item.fault, entry.item.rating) {
            (Some(fault), _) => format!("solutions: {fault}"),
            (_, Some(rating)) if self.book.levels && !is_answer => {
                format!("{} ({rating})", rating.level())
            }
            _ => String::new(),
        };
        let [long, short] = match entry.answer_page {
            _ if is_answer => {
                [format!("puzzle on page {}", entry.page), format!("page {}", entry.page)]
            }
            Some(page) => [format!("answer on page {page}"), format!("answer p. {page}")],
            None => [String::new(), String::new()],
        };
        let mut bold = Style::bold(frame.caption_size);
        let mut quiet = Style::regular(frame.small_size, frame.quiet);
        let space = 0.6 * frame.caption_size;
        // The longest level is allowed for, so that all captions of a page have the same wording.
        let usual_note = if note.is_empty() { "" } else { "extreme (9.5+)" };
        let usual =
            bold.width("Answer 000") + quiet.width(usual_note) + quiet.width("answer on page 000");
        let reference = if usual + 2.0 * space <= place.side { long } else { short };
        let note_start = bold.width(&label) + space;
        let scale = (place.side
            / (note_start + quiet.width(&note) + space + quiet.width(&reference)))
        .min(1.0);
        bold.size *= scale;
        quiet.size *= scale;
        let baseline = place.top - frame.below_caption();
        marks.push(bold.set(label, Anchor::Left, [place.left, baseline]));
        if !note.is_empty() {
            marks.push(quiet.set(note, Anchor::Left, [place.left + note_start * scale, baseline]));
        }
        if !reference.is_empty() {
            marks.push(quiet.set(reference, Anchor::Right, [place.left + place.side, baseline]));
        }
    }
}
