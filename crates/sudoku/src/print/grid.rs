//! The lines and the digits of one grid.

use super::{Mark, Place, Text, helvetica};
use crate::bits::digits;
use crate::{Grid, Puzzle, Shape};

/// The share of a cell's side that a variant's pencil marks keep to, clear of any cage.
const MARKS_IN_A_VARIANT: f32 = 0.7;

pub(super) fn draw_lines(shape: Shape, Place { left, top, side }: Place, marks: &mut Vec<Mark>) {
    let step = side / shape.size() as f32;
    let thick = (side / 160.0).min(2.2);
    let box_rows = if shape.has_boxes() { shape.box_rows() } else { shape.size() };
    for line in 0..=shape.size() {
        let width = |period: usize| if line.is_multiple_of(period) { thick } else { 0.4 };
        let x = left + line as f32 * step;
        let y = top + line as f32 * step;
        marks.push(Mark::Line { from: (left, y), to: (left + side, y), width: width(box_rows) });
        marks.push(Mark::Line {
            from: (x, top),
            to: (x, top + side),
            width: width(shape.box_columns()),
        });
    }
}

pub(super) fn draw_digits(
    puzzle: &Puzzle,
    answer: Option<&Grid>,
    Place { left, top, side }: Place,
    marks: &mut Vec<Mark>,
) {
    let shape = puzzle.shape();
    let allowed = puzzle.allowed();
    let step = side / shape.size() as f32;
    let wide = if shape.has_boxes() { shape.box_columns() } else { (shape.size() - 1).isqrt() + 1 };
    let high = shape.size().div_ceil(wide);
    let share = if puzzle.is_variant() { MARKS_IN_A_VARIANT } else { 1.0 };
    let spread = |place: usize, places: usize| {
        (1.0 - share) / 2.0 + share * (place as f32 + 0.5) / places as f32
    };
    for (index, &given) in puzzle.givens().digits().iter().enumerate() {
        let cell = shape.cell(index);
        let mut put = |digit: u8, (x, y): (f32, f32), size: f32| {
            marks.push(Mark::Text(Text {
                at: (
                    left + (cell.column as f32 + x) * step,
                    top + (cell.row as f32 + y) * step + helvetica::MIDDLE * size,
                ),
                size,
                bold: given != 0 && answer.is_some(),
                grey: if given == 0 { 0.35 } else { 0.0 },
                centred: true,
                // Clues do arithmetic on the digits, so a large variant has no letters for them.
                text: if puzzle.is_variant() {
                    digit.to_string()
                } else {
                    shape.symbol(digit).into()
                },
            }));
        };
        match answer.map_or(given, |answer| answer.digits()[index]) {
            0 if allowed[index] == shape.all_digits() => {}
            0 => {
                for digit in digits(allowed[index]) {
                    let place = usize::from(digit - 1);
                    let at = (spread(place % wide, wide), spread(place / wide, high));
                    put(digit, at, 0.75 * step / wide as f32 * share.sqrt());
                }
            }
            digit => put(digit, (0.5, 0.5), if puzzle.is_variant() { 0.56 } else { 0.62 } * step),
        }
    }
}
