//! A variant in its place: the picture of its rules, its outside clues, and its statements below.

use backtrail_sudoku::{Grid, Puzzle};
use backtrail_variant::{Point, Primitive, Rules, Stroke};

use crate::font::{Block, LEADING, Weight};
use crate::frame::Frame;
use crate::grid;
use crate::mark::{Anchor, BLACK, Mark, Place, Style};

/// Statements are tried in ever smaller type until they fit, down to this.
const SMALLEST: f32 = 5.0;

/// The fewest ems that a line should hold, unless the print is large.
const SHORTEST_LINE: f32 = 29.0;

/// The most of the height that statements may take from the grid.
const MOST_FOR_STATEMENTS: f32 = 0.36;

/// Between the grid and the statements.
const GAP: f32 = 5.0;

/// Draws in the width of `place`, and down to `height` below its top. An answer has no statements.
/// Returns the width of the picture, which is less where the height limits it.
pub fn draw(
    puzzle: &Puzzle,
    rules: &Rules,
    answer: Option<&Grid>,
    place: Place,
    height: f32,
    frame: &Frame,
    marks: &mut Vec<Mark>,
) -> f32 {
    let statements = if answer.is_some() { Vec::new() } else { rules.statements() };
    let largest = if frame.is_large {
        frame.small_size
    } else {
        (place.side / SHORTEST_LINE).min(frame.caption_size - 1.0)
    };
    let text = fit(&statements, largest, place.side, height * MOST_FOR_STATEMENTS);
    let text_height = if text.lines.is_empty() { 0.0 } else { GAP + text.height() };
    let drawing = rules.drawing();
    let [above, right, below, left] = drawing.margins;
    let cells = rules.size() as f32;
    let step =
        (place.side / (left + cells + right)).min((height - text_height) / (above + cells + below));
    let grid =
        Place { left: place.left + left * step, top: place.top + above * step, side: cells * step };
    let placed = |primitive| Mark::Figure(scaled(primitive, [grid.left, grid.top], step));
    marks.extend(drawing.under.into_iter().map(placed));
    marks.push(grid::lines(puzzle.shape(), grid, frame));
    marks.extend(drawing.over.into_iter().map(placed));
    grid::draw_digits(puzzle, answer, grid, frame, marks);
    let style = Style::regular(text.size, BLACK);
    let lines = text.ending_at(grid.top + grid.side + below * step + text_height);
    marks.extend(lines.map(|(line, y)| style.set(line, Anchor::Left, [place.left, y])));
    (left + cells + right) * step
}

/// The statements, each starting a line if there is room for that.
fn fit(statements: &[String], largest: f32, width: f32, height: f32) -> Block {
    let run_on = [statements.join(" ")];
    let wrapped = |paragraphs: &[String], size| Block {
        size,
        lines: paragraphs.iter().flat_map(|text| Weight::Regular.wrap(text, size, width)).collect(),
    };
    let sizes = (SMALLEST as u8..=largest.max(SMALLEST) as u8).rev().map(f32::from);
    let mut blocks = sizes.flat_map(|size| [wrapped(statements, size), wrapped(&run_on, size)]);
    blocks.find(|block| block.height() <= height).unwrap_or_else(|| {
        let mut block = wrapped(&run_on, SMALLEST);
        block.lines.truncate(((height / LEADING / SMALLEST) as usize).saturating_sub(1));
        block.lines.push("There are more rules than fit here.".into());
        block
    })
}

/// From the units of the grid to those of the page.
fn scaled(primitive: Primitive, [left, top]: Point, step: f32) -> Primitive {
    let point = |[x, y]: Point| [left + x * step, top + y * step];
    let pen = |stroke: Stroke| Stroke {
        width: stroke.width * step,
        dash: stroke.dash.map(|dash| dash * step),
        ..stroke
    };
    match primitive {
        Primitive::Path { points, is_closed, stroke, fill } => {
            let points = points.into_iter().map(point).collect();
            Primitive::Path { points, is_closed, stroke: stroke.map(pen), fill }
        }
        Primitive::Circle { centre, radius, stroke, fill } => Primitive::Circle {
            centre: point(centre),
            radius: radius * step,
            stroke: stroke.map(pen),
            fill,
        },
        Primitive::Text { centre, size, paint, text } => {
            Primitive::Text { centre: point(centre), size: size * step, paint, text }
        }
    }
}
