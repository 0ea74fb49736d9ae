//! The grids that a run of rows makes, or what is wrong with it.

use super::trim::{
    choose_rows, usual_width, without_headings, without_spacing, without_spare_cells,
    without_strays,
};
use crate::read::cells::{CLASSIC, decode, whole};
use crate::read::found::ONLY_SOLUTION;
use crate::read::report::is_plausible;
use crate::read::row::Row;
use crate::read::words::SHORTEST;
use crate::read::{Extent, Layout, ReadError, ReadOptions, Record, further_lines};
use crate::{Puzzle, Shape};

/// The records that the rows make, if they make whole grids.
pub(super) fn resolve(rows: &[Row], options: ReadOptions) -> Option<Vec<Record>> {
    if rows.iter().any(Row::is_title) {
        return None;
    }
    let headless = match rows.iter().any(Row::is_doubtful) {
        true => without_headings(&without_strays(rows.to_vec())),
        false => without_headings(rows),
    };
    let is_classic = |row: &Row| row.cells.len() == CLASSIC && !row.is_doubtful();
    if headless.is_none() && rows.len().is_multiple_of(CLASSIC) && rows.iter().all(is_classic) {
        Some(cut(rows, Shape::CLASSIC, options))
    } else if options.layout != Layout::Grids && are_4x4_lines(rows) {
        Some(lines(rows, options))
    } else {
        likeliest(without_spacing(rows).or(headless).unwrap_or_else(|| rows.to_vec()), options)
    }
}

/// The rows as they were typed, unless they read better without a spreadsheet's spare cells. With
/// spare rows, those can make a larger grid of a smaller one.
fn likeliest(rows: Vec<Row>, options: ReadOptions) -> Option<Vec<Record>> {
    let reading = |rows: Vec<Row>| {
        let shape = Shape::new(usual_width(&rows)?).ok()?;
        Some((cut(&choose_rows(without_strays(rows), shape.size())?, shape, options), shape))
    };
    let cropped = without_spare_cells(&rows).into_iter().filter_map(reading);
    let as_typed = reading(rows);
    let has_shape = as_typed.is_some();
    let mut readings: Vec<_> = as_typed.into_iter().chain(cropped).collect();
    let first = |test: fn(&Puzzle) -> bool| {
        let passes = |record: &Record| record.puzzle.as_ref().is_ok_and(test);
        readings.iter().position(|(records, _)| records.iter().all(passes))
    };
    let index = match first(|_| true) {
        Some(sound) if readings.len() == 1 || first(|it| it.flaw().is_none()) == Some(sound) => {
            sound
        }
        Some(sound) => first(is_plausible).unwrap_or(sound),
        // A fault is named best in a 9x9, which is most likely what was meant.
        None if has_shape => readings.iter().position(|it| it.1 == Shape::CLASSIC).unwrap_or(0),
        None => return None,
    };
    Some(readings.swap_remove(index).0)
}

/// A 4x4 puzzle for each row.
fn lines(rows: &[Row], options: ReadOptions) -> Vec<Record> {
    let have_solutions = rows.iter().any(|row| row.has_solution);
    let record = |row: &Row| match have_solutions && row.is_full_4x4() && !row.has_solution {
        true => Record::new(row.line, Err(ONLY_SOLUTION.into())),
        false => Record::new(row.line, whole(&row.cells, options)),
    };
    rows.iter().filter(|row| !row.is_doubtful()).map(record).collect()
}

fn cut(rows: &[Row], shape: Shape, options: ReadOptions) -> Vec<Record> {
    rows.chunks(shape.size()).map(|rows| grid(rows, shape, options)).collect()
}

fn grid(rows: &[Row], shape: Shape, options: ReadOptions) -> Record {
    let size = shape.size();
    let mut cells = Vec::with_capacity(shape.cells());
    rows.iter().for_each(|row| cells.extend_from_slice(&row.cells));
    let boxes = drawn_boxes(rows, shape).or(options.boxes);
    let puzzle = match rows.iter().find(|row| row.cells.len() != size) {
        Some(Row { line, cells, .. }) => {
            Err(ReadError::new(*line, format!("the row has {} cells, not {size}", cells.len())))
        }
        None => decode(&cells, shape, ReadOptions { boxes, ..options })
            .map_err(|fault| ReadError::new(rows[fault.cell / size].line, fault.cause)),
    };
    let line = rows[0].line;
    Record { line, extent: Extent::Drawn(further_lines(line, rows[rows.len() - 1].line)), puzzle }
}

/// An error for each grid that the rows were meant to be.
pub(super) fn damaged(rows: &[Row]) -> Vec<Record> {
    let rows = without_strays(rows.to_vec());
    let (Some(first), Some(width)) = (rows.iter().find(|r| !r.is_doubtful()), usual_width(&rows))
    else {
        return Vec::new();
    };
    let sure = rows.iter().filter(|row| !row.is_doubtful()).count();
    let count = rows.len();
    let last = rows[count - 1].line;
    let is_ragged = |row: &&Row| row.spaced.is_some() && row.cells.len() != width;
    let is_spaced = rows.iter().filter(is_ragged).count() * 2 > count;
    let cause = if count == 1 {
        format!("{width} cells are too few for a puzzle, and no more rows follow")
    } else if let Some(title) = rows.iter().find(|row| row.is_title()) {
        format!("the grid is broken by the text on line {}", title.line)
    } else if is_spaced {
        format!("up to line {last}, {count} rows with spaces for blanks do not line up as a grid")
    } else if sure < count && count > width {
        format!(
            "up to line {last}, it is unclear which of the blank rows belong to a grid of \
                 {width}; remove the others, or type 0 in those that do"
        )
    } else {
        format!("up to line {last} there are {count} rows of {width} cells, which make no grid")
    };
    let extent = Extent::Drawn(further_lines(first.line, last));
    let grids = if is_spaced { 1 } else { ((sure + width / 2) / width).max(1) };
    vec![Record { extent, ..Record::new(first.line, Err(cause)) }; grids]
}

/// The boxes that the bars in the rows and the lines between them show. Where only one of the two
/// is drawn, it can turn the usual boxes but not make others.
fn drawn_boxes(rows: &[Row], usual: Shape) -> Option<Shape> {
    if usual == Shape::CLASSIC {
        return None;
    }
    let size = usual.size();
    let of_height =
        |rows| Shape::with_boxes(rows, size / rows.max(1)).ok().filter(|s| s.size() == size);
    // As many boxes lie side by side as each has rows.
    let by_bars = of_height(rows.iter().map(|row| row.parts).max()?);
    let step = |index: usize| rows[index].line - rows[index - 1].line;
    let starts_band = |index: usize| step(index) > step(1);
    let is_regular =
        |&high: &usize| (1..size).all(|index| starts_band(index) == (index % high == 0));
    let by_bands = (2..size).find(is_regular).and_then(of_height);
    match (by_bars, by_bands) {
        (Some(one), Some(other)) => (one == other).then_some(one),
        (one, other) => one.or(other).filter(|&shape| shape == usual || shape == usual.turned()),
    }
}

/// Lines of sixteen cells are rows of a 16x16, unless they read better as 4x4 puzzles.
fn are_4x4_lines(rows: &[Row]) -> bool {
    let rows: Vec<_> = rows.iter().filter(|row| !row.is_doubtful()).collect();
    let fitting = rows.iter().filter(|row| row.fits_4x4()).count();
    let sparse = rows.iter().all(|row| row.is_sparse());
    let with_large_digits = rows.iter().filter(|row| row.cells.len() == SHORTEST).count() - fitting;
    let is_16x16 = rows.len() == SHORTEST && (sparse || with_large_digits > 1);
    fitting > 0 && fitting * 2 >= rows.len() && !is_16x16
}
