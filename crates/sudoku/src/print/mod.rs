//! Sheets of puzzles for paper. A page is laid out once, as marks, for PDF and SVG alike.

mod grid;
mod helvetica;
mod pdf;
mod svg;
mod variant;

use backtrail_variant::Primitive;

use crate::{Grid, Puzzle};

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// In points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// A puzzle to print.
#[derive(Clone, Debug)]
pub struct Item {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What stands after its number, such as its level.
    pub note: String,
    /// Its answer, for the pages at the end.
    pub answer: Option<Grid>,
}

/// Puzzles, and how to print them.
#[derive(Clone, Debug)]
pub struct Booklet {
    /// At the top of every page.
    pub title: String,
    /// The size of a page.
    pub paper: Paper,
    /// 1, 2, 4 or 6.
    pub per_page: usize,
    /// In order.
    pub items: Vec<Item>,
}

/// A title has a character that the PDF's fonts cannot show as it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the PDF's fonts cannot set {0:?} in the title; print to SVG, which uses the system's")]
pub struct Unprintable(char);

/// Something on a page, in points from its top left corner.
enum Mark {
    Line {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
    },
    Text(Text),
    /// Part of the picture of a variant's rules.
    Figure(Primitive),
    /// It may quote a setter, and is printed even if the font lacks some of that.
    Statement(Text),
}

/// Where a grid stands on its page.
#[derive(Clone, Copy)]
struct Place {
    left: f32,
    top: f32,
    side: f32,
}

struct Text {
    /// The left end of the baseline, or its middle for a `centred` symbol.
    at: (f32, f32),
    size: f32,
    bold: bool,
    /// 0 is black and 1 white.
    grey: f32,
    centred: bool,
    text: String,
}

const MARGIN: f32 = 48.0;
const HEAD: f32 = 34.0;
const CAPTION: f32 = 20.0;
const GUTTER: f32 = 22.0;

fn words(at: (f32, f32), size: f32, bold: bool, text: String) -> Mark {
    Mark::Text(Text { at, size, bold, grey: if bold { 0.0 } else { 0.35 }, centred: false, text })
}

impl Booklet {
    /// The pages as PDF.
    pub fn pdf(&self) -> Result<Vec<u8>, Unprintable> {
        pdf::write(&self.pages(), self.paper, &self.title)
    }

    /// The pages as one SVG picture, each below the last.
    pub fn svg(&self) -> String {
        svg::write(&self.pages(), self.paper, &self.title)
    }

    fn pages(&self) -> Vec<Vec<Mark>> {
        let numbered: Vec<_> = (1..).zip(&self.items).collect();
        let answered: Vec<_> =
            numbered.iter().copied().filter(|(_, item)| item.answer.is_some()).collect();
        let are_small = self.items.iter().all(|item| item.puzzle.shape().size() <= 9);
        let answers_per_page = if are_small { 6 } else { self.per_page };
        let puzzles =
            numbered.chunks(self.per_page).map(|items| self.page(items, self.per_page, false));
        let answers =
            answered.chunks(answers_per_page).map(|items| self.page(items, answers_per_page, true));
        let mut pages: Vec<_> = puzzles.chain(answers).collect();
        let (count, height) = (pages.len(), self.paper.size().1);
        for (number, page) in (1..).zip(&mut pages) {
            page.push(words(
                (MARGIN, height - 28.0),
                8.0,
                false,
                format!("Page {number} of {count}"),
            ));
        }
        pages
    }

    fn page(&self, items: &[(usize, &Item)], per_page: usize, answers: bool) -> Vec<Mark> {
        let (width, height) = self.paper.size();
        let title = if answers { format!("{}: answers", self.title) } else { self.title.clone() };
        let fitting = (width - 2.0 * MARGIN) / (0.68 * title.chars().count() as f32);
        let mut marks = vec![words((MARGIN, MARGIN + 8.0), fitting.min(18.0), true, title)];
        let columns = if per_page > 2 { 2 } else { 1 };
        let share = |room: f32, parts: usize| (room + GUTTER) / parts as f32;
        let across = share(width - 2.0 * MARGIN, columns);
        let down = share(height - 2.0 * MARGIN - HEAD, per_page / columns);
        let side = (across - GUTTER).min(down - GUTTER - CAPTION);
        for (index, &(number, item)) in items.iter().enumerate() {
            let left = MARGIN + (index % columns) as f32 * across + (across - GUTTER - side) / 2.0;
            let room = down - GUTTER - CAPTION;
            // A variant may need the slack for its statements.
            let slack = if item.puzzle.is_variant() { 0.0 } else { (room - side) / 4.0 };
            let top = MARGIN + HEAD + (index / columns) as f32 * down + CAPTION + slack;
            let label = format!("{} {number}", if answers { "Answer" } else { "Puzzle" });
            let after = left + 6.1 * label.len() as f32 + 6.0;
            marks.push(words((left, top - 8.0), 11.0, true, label));
            marks.extend(
                (!answers).then(|| words((after, top - 8.0), 10.0, false, item.note.clone())),
            );
            let answer = item.answer.as_ref().filter(|_| answers);
            let place = Place { left, top, side };
            match item.puzzle.rules() {
                Some(rules) => variant::draw(&item.puzzle, rules, answer, place, room, &mut marks),
                None => {
                    grid::draw_lines(item.puzzle.shape(), place, &mut marks);
                    grid::draw_digits(&item.puzzle, answer, place, &mut marks);
                }
            }
        }
        marks
    }
}
