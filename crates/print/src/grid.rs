//! The lines and the digits of one grid.

use backtrail_sudoku::{Grid, Puzzle, Shape};

use crate::font::{MIDDLE, Weight};
use crate::frame::Frame;
use crate::mark::{BLACK, Mark, Place, Ruling, Style};

/// The size of a digit as a share of its cell's side.
const DIGIT: f32 = 0.64;
const DIGIT_IN_A_VARIANT: f32 = 0.56;
pub const LARGE_DIGIT: f32 = 0.76;

/// The share of a cell's side that a variant's pencil marks keep to, clear of any cage.
const MARKS_IN_A_VARIANT: f32 = 0.7;

pub fn lines(shape: Shape, Place { left, top, side }: Place, frame: &Frame) -> Mark {
    let (thin, thick) = match frame.is_large {
        true => (0.8, (side / 110.0).clamp(2.0, 3.0)),
        false => (0.45, (side / 125.0).clamp(1.3, 2.4)),
    };
    Mark::Grid([left, top], Ruling { shape, side, thin, thick })
}

pub fn draw_digits(
    puzzle: &Puzzle,
    answer: Option<&Grid>,
    place: Place,
    frame: &Frame,
    marks: &mut Vec<Mark>,
) {
    let size = puzzle.shape().size();
    let step = place.side / size as f32;
    let share = match frame.is_large {
        _ if puzzle.is_variant() => DIGIT_IN_A_VARIANT,
        true => LARGE_DIGIT,
        false => DIGIT,
    };
    let weight = if answer.is_some() || frame.is_large { Weight::Bold } else { Weight::Regular };
    let given_style = Style { size: share * step, weight, grey: BLACK };
    let found_style = Style::regular(share * step, frame.quiet);
    let givens = puzzle.givens().digits();
    let shown = answer.map_or(givens, Grid::digits);
    for row in 0..size {
        let baseline = place.top + (row as f32 + 0.5) * step + MIDDLE * given_style.size;
        for (style, are_given) in [(given_style, true), (found_style, false)] {
            let cells = (row * size..(row + 1) * size)
                .filter(|&cell| shown[cell] != 0 && (givens[cell] != 0) == are_given);
            let centred = |cell| {
                (place.left + ((cell % size) as f32 + 0.5) * step, symbol(puzzle, shown[cell]))
            };
            let symbols: Vec<_> = cells.map(centred).collect();
            if !symbols.is_empty() {
                marks.push(Mark::Symbols { baseline, style, symbols });
            }
        }
    }
    if answer.is_none() && puzzle.has_marks() {
        draw_pencil_marks(puzzle, place, frame, marks);
    }
}

fn draw_pencil_marks(puzzle: &Puzzle, place: Place, frame: &Frame, marks: &mut Vec<Mark>) {
    let shape = puzzle.shape();
    let size = shape.size();
    let step = place.side / size as f32;
    let wide = if shape.has_boxes() { shape.box_columns() } else { (size - 1).isqrt() + 1 };
    let high = size.div_ceil(wide);
    let share = if puzzle.is_variant() { MARKS_IN_A_VARIANT } else { 1.0 };
    let style = Style::regular(0.75 * step / wide as f32 * share.sqrt(), frame.quiet);
    let spread = |cell: usize, spot: usize, spots: usize| {
        (cell as f32 + (1.0 - share) / 2.0 + share * (spot as f32 + 0.5) / spots as f32) * step
    };
    for (cell, allowed) in puzzle.allowed().into_iter().enumerate() {
        if puzzle.givens().digits()[cell] != 0 || allowed.count_ones() as usize == size {
            continue;
        }
        for line in 0..high {
            let spots = (line * wide..(line + 1) * wide).filter(|spot| allowed >> spot & 1 == 1);
            let centred = |spot| {
                (
                    place.left + spread(cell % size, spot % wide, wide),
                    symbol(puzzle, spot as u8 + 1),
                )
            };
            let symbols: Vec<_> = spots.map(centred).collect();
            if !symbols.is_empty() {
                let baseline = place.top + spread(cell / size, line, high) + MIDDLE * style.size;
                marks.push(Mark::Symbols { baseline, style, symbols });
            }
        }
    }
}

/// Clues do arithmetic on the digits, so a large variant has no letters for them.
fn symbol(puzzle: &Puzzle, digit: u8) -> String {
    if puzzle.is_variant() { digit.to_string() } else { puzzle.shape().symbol(digit).into() }
}
