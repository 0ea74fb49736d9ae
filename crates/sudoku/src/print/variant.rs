//! A variant in its place: the picture of its rules, its outside clues, and its statements below.

use backtrail_variant::{Point, Primitive, Rules, Stroke};

use super::{Mark, Place, Text, grid, helvetica};
use crate::{Grid, Puzzle};

/// The sizes that statements are tried in, until they fit.
const SIZES: [f32; 6] = [10.0, 9.0, 8.0, 7.0, 6.0, 5.0];

/// The fewest ems that a line should hold.
const SHORTEST_LINE: f32 = 29.0;

/// The distance between lines, as a share of their size.
const LEADING: f32 = 1.22;

/// The most of the height that statements may take from the grid.
const MOST_FOR_STATEMENTS: f32 = 0.36;

/// Between the grid and the statements.
const GAP: f32 = 5.0;

/// Draws in the width of `place`, and down to `height` below its top. An answer has no statements.
pub(super) fn draw(
    puzzle: &Puzzle,
    rules: &Rules,
    answer: Option<&Grid>,
    place: Place,
    height: f32,
    marks: &mut Vec<Mark>,
) {
    let statements = if answer.is_some() { Vec::new() } else { rules.statements() };
    let (size, lines) = fit(&statements, place.side, height * MOST_FOR_STATEMENTS);
    let text_height =
        if lines.is_empty() { 0.0 } else { GAP + lines.len() as f32 * LEADING * size };
    let drawing = rules.drawing();
    let [above, right, below, left] = drawing.margins;
    let cells = rules.size() as f32;
    let step =
        (place.side / (left + cells + right)).min((height - text_height) / (above + cells + below));
    let grid =
        Place { left: place.left + left * step, top: place.top + above * step, side: cells * step };
    let placed = |primitive| Mark::Figure(scaled(primitive, [grid.left, grid.top], step));
    marks.extend(drawing.under.into_iter().map(placed));
    grid::draw_lines(puzzle.shape(), grid, marks);
    marks.extend(drawing.over.into_iter().map(placed));
    grid::draw_digits(puzzle, answer, grid, marks);
    let text_top = grid.top + grid.side + below * step + GAP;
    for (line, text) in (1u8..).zip(lines) {
        let at = (place.left, text_top + f32::from(line) * LEADING * size);
        marks.push(Mark::Statement(Text {
            at,
            size,
            bold: false,
            grey: 0.2,
            centred: false,
            text,
        }));
    }
}

/// The size and the lines of statements, each starting a line if there is room for that.
fn fit(statements: &[String], width: f32, height: f32) -> (f32, Vec<String>) {
    let run_on = [statements.join(" ")];
    let mut lines = Vec::new();
    for size in SIZES.into_iter().filter(|size| size * SHORTEST_LINE <= width) {
        for paragraphs in [statements, &run_on] {
            lines = paragraphs.iter().flat_map(|text| helvetica::wrap(text, size, width)).collect();
            if lines.len() as f32 * LEADING * size <= height {
                return (size, lines);
            }
        }
    }
    let size = SIZES[SIZES.len() - 1];
    lines.truncate((height / LEADING / size) as usize - 1);
    lines.push("There are more rules than fit here.".into());
    (size, lines)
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
