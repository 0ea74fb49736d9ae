//! The first page of a book: its title, and below that its contents.

use crate::Book;
use crate::font::Weight;
use crate::frame::Frame;
use crate::mark::{Anchor, BLACK, HAIRLINE, Line, Mark, Style};
use crate::plan::Plan;

/// Where the title ends and the contents start, as shares of the height.
const TITLE_END: f32 = 0.32;
const CONTENTS_START: f32 = 0.56;

/// The width of the contents, and the distance between their lines, in ems.
const CONTENTS_WIDTH: f32 = 17.0;
const CONTENTS_LEADING: f32 = 1.9;

pub fn lay_out(book: &Book, frame: &Frame, plan: &Plan) -> Vec<Mark> {
    let middle = frame.left(plan.pages.start) + frame.width / 2.0;
    let baseline = frame.top + TITLE_END * frame.height;
    let title = Weight::Bold.fit(
        &book.plain_title(),
        frame.width / 9.0,
        frame.width,
        0.9 * TITLE_END * frame.height,
    );
    let centred = |(line, y)| Style::bold(title.size).set(line, Anchor::Middle, [middle, y]);
    let mut marks: Vec<_> = title.ending_at(baseline).map(centred).collect();

    let tallest =
        (1.0 - CONTENTS_START) * frame.height / CONTENTS_LEADING / plan.sections.len() as f32;
    let size = (1.15 * frame.caption_size).min(frame.width / CONTENTS_WIDTH).min(tallest);
    let left = middle - CONTENTS_WIDTH * size / 2.0;
    let right = middle + CONTENTS_WIDTH * size / 2.0;
    let rule = baseline + 2.0 * size;
    marks.push(Mark::Line(Line { from: [left, rule], to: [right, rule], width: HAIRLINE }));
    let count = plan.entries.len();
    let subtitle = format!("{count} puzzle{}", if count == 1 { "" } else { "s" });
    marks.push(Style::regular(1.2 * size, frame.quiet).set(
        subtitle,
        Anchor::Middle,
        [middle, rule + 2.2 * size],
    ));

    for (index, section) in plan.sections.iter().enumerate() {
        let y = frame.top + CONTENTS_START * frame.height + index as f32 * CONTENTS_LEADING * size;
        marks.push(Style::bold(size).set(section.label(), Anchor::Left, [left, y]));
        if !section.has_answers {
            marks.push(Style::regular(size, frame.quiet).set(
                plan.numbers(section),
                Anchor::Middle,
                [middle, y],
            ));
        }
        let page = format!("page {}", section.pages.start);
        marks.push(Style::regular(size, BLACK).set(page, Anchor::Right, [right, y]));
    }
    marks
}
