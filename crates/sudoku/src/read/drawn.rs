//! Gathering rows into grids.
//!
//! Rows wait until something ends their run, so that a grid with a row too many or too few is one
//! error rather than a shift in every grid after it.

use super::cells::{CLASSIC, Cells, Typed, decode, whole};
use super::line::{MAX_ROW, Row};
use super::report::{Latest, Report};
use super::trim::{
    choose_rows, usual_width, without_headings, without_spacing, without_spare_cells,
    without_strays,
};
use super::words::SHORTEST;
use super::{Extent, Layout, ReadError, ReadOptions, Record, further_lines};
use crate::Shape;

/// Rows that wait at most, in a file with nothing between its grids.
const MAX_WAITING: usize = 2048;

/// No 4x4 puzzle with fewer givens is unique, so such a line may well be a row of a 16x16.
const FEWEST_GIVENS: usize = 4;

/// The most digits of a count or a serial number above a grid.
const LONGEST_NUMBER: usize = 12;

impl Row {
    pub fn with_cells(&self, cells: Cells) -> Self {
        Self { cells, spaced: None, ..*self }
    }

    /// Blanks only, which may be a row of the grid or a line drawn through it.
    pub fn is_doubtful(&self) -> bool {
        Typed::is_rule(&self.cells)
    }

    /// A number or checksum that happens to look like a row.
    pub fn is_label(&self) -> bool {
        (self.cells.len() <= LONGEST_NUMBER || self.cells.iter().any(|cell| !cell.is_classic()))
            && self
                .cells
                .iter()
                .all(|cell| matches!(cell, Typed::Char(c) if c.is_ascii_alphanumeric()))
            && self.cells.iter().filter(|cell| cell.may_be_blank()).count() * 2
                <= self.cells.len() + 2
    }

    pub fn fits_4x4(&self) -> bool {
        let fits = |cell: &Typed| cell.may_be_blank() || matches!(cell, Typed::Char('1'..='4'));
        self.cells.len() == SHORTEST && self.cells.iter().all(fits)
    }

    pub fn givens(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.may_be_blank()).count()
    }
}

#[derive(Default)]
pub(super) struct Rows {
    waiting: Vec<Row>,
    /// How many of them came before the latest blank line.
    earlier: usize,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether the latest row has a blank that no border is drawn with.
    pub fn has_dots(&self) -> bool {
        let is_dot = |cell: &Typed| matches!(cell, Typed::Char('.' | '0'));
        self.waiting
            .last()
            .is_some_and(|row| row.cells.len() == CLASSIC && row.cells.iter().any(is_dot))
    }

    #[inline]
    pub fn push(&mut self, row: Row, out: &mut Report) {
        self.waiting.push(row);
        if self.waiting.len() == MAX_WAITING {
            let half = (MAX_WAITING / 2).next_multiple_of(usual_width(&self.waiting).unwrap_or(1));
            if !(half..=half + MAX_ROW).any(|count| self.close_whole(count, out)) {
                self.close(half, out);
            }
        }
    }

    /// A blank line, which may part two grids or two bands of one.
    pub fn gap(&mut self, out: &mut Report) {
        if self.earlier > 0 && is_overfull(&self.waiting) {
            self.close(self.earlier, out);
        }
        if !self.close_whole(self.waiting.len(), out) && is_overfull(&self.waiting) {
            self.close(self.waiting.len(), out);
        }
        self.earlier = self.waiting.len();
    }

    /// The writer has paused. Ends the run only if more rows could not change its meaning.
    pub fn pause(&mut self, out: &mut Report) {
        let doubtful = |index: usize| self.waiting.get(index).is_some_and(Row::is_doubtful);
        // A rule may stand above a grid, or below each of its first two bands.
        let may_be_rules =
            doubtful(0) && out.latest != Latest::Nothing || doubtful(3) && doubtful(7);
        let may_grow = self.waiting.len() < SHORTEST
            && self.waiting.iter().any(|row| row.fits_4x4() && row.givens() < FEWEST_GIVENS);
        if !may_be_rules && !may_grow {
            self.close_whole(self.waiting.len(), out);
        }
    }

    /// Something that is no row has come.
    pub fn end(&mut self, out: &mut Report) {
        self.gap(out);
        self.close(self.waiting.len(), out);
    }

    /// Takes all that waits, if that is one line which may be a count or a checksum.
    pub fn take_label(&mut self) -> Option<Row> {
        let is_alone = self.waiting.len() == 1;
        let label = self.waiting.pop_if(|row| is_alone && row.is_label() && !row.fits_4x4())?;
        self.earlier = 0;
        Some(label)
    }

    /// Turns the first `count` rows into records, good or bad.
    fn close(&mut self, count: usize, out: &mut Report) {
        if !self.close_whole(count, out) {
            self.replace(count, damaged(&self.waiting[..count]), out);
        }
    }

    /// Turns the first `count` rows into records, if they make whole grids.
    fn close_whole(&mut self, count: usize, out: &mut Report) -> bool {
        let records = resolve(&self.waiting[..count], out.options);
        records.map(|records| self.replace(count, records, out)).is_some()
    }

    fn replace(&mut self, count: usize, records: Vec<Record>, out: &mut Report) {
        records.into_iter().for_each(|record| out.add(record));
        self.waiting.drain(..count);
        self.earlier = 0;
    }
}

/// The records that the rows make, if they make whole grids.
fn resolve(rows: &[Row], options: ReadOptions) -> Option<Vec<Record>> {
    let cut = |rows: &[Row], shape: Shape| -> Vec<Record> {
        rows.chunks(shape.size()).map(|rows| grid(rows, shape, options)).collect()
    };
    let is_classic = |row: &Row| row.cells.len() == CLASSIC && !row.is_doubtful();
    if rows.len().is_multiple_of(CLASSIC) && rows.iter().all(is_classic) {
        return Some(cut(rows, Shape::CLASSIC));
    }
    if options.layout != Layout::Grids && are_4x4_lines(rows) {
        let record = |row: &Row| Record::new(row.line, whole(&row.cells, options));
        return Some(rows.iter().filter(|row| !row.is_doubtful()).map(record).collect());
    }
    let grids = |rows: Vec<Row>| {
        let shape = Shape::new(usual_width(&rows)?).ok()?;
        Some(cut(&choose_rows(without_strays(rows), shape.size())?, shape))
    };
    let is_sound = |records: &Vec<Record>| records.iter().all(|record| record.puzzle.is_ok());
    let rows = without_spacing(rows).unwrap_or_else(|| without_headings(rows));
    let as_typed = grids(rows.clone());
    if as_typed.as_ref().is_some_and(is_sound) {
        return as_typed;
    }
    without_spare_cells(&rows).into_iter().filter_map(grids).find(is_sound).or(as_typed)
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
fn damaged(rows: &[Row]) -> Vec<Record> {
    let rows = without_strays(rows.to_vec());
    let (Some(first), Some(width)) = (rows.iter().find(|r| !r.is_doubtful()), usual_width(&rows))
    else {
        return Vec::new();
    };
    let sure = rows.iter().filter(|row| !row.is_doubtful()).count();
    let count = rows.len();
    let last = rows[count - 1].line;
    let cause = if count == 1 {
        format!("{width} cells are too few for a puzzle, and no more rows follow")
    } else if sure < count && count > width {
        format!(
            "up to line {last}, it is unclear which of the blank rows belong to a grid of \
                 {width}; remove the others, or type 0 in those that do"
        )
    } else {
        format!("up to line {last} there are {count} rows of {width} cells, which make no grid")
    };
    let extent = Extent::Drawn(further_lines(first.line, last));
    vec![
        Record { extent, ..Record::new(first.line, Err(cause)) };
        ((sure + width / 2) / width).max(1)
    ]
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

fn is_overfull(rows: &[Row]) -> bool {
    let sure = without_strays(rows.to_vec()).iter().filter(|row| !row.is_doubtful()).count();
    usual_width(rows).is_some_and(|width| sure > width)
}

/// Lines of sixteen cells are rows of a 16x16, unless they read better as 4x4 puzzles.
fn are_4x4_lines(rows: &[Row]) -> bool {
    let rows: Vec<_> = rows.iter().filter(|row| !row.is_doubtful()).collect();
    let fitting = rows.iter().filter(|row| row.fits_4x4()).count();
    let sparse = rows.iter().all(|row| row.givens() < FEWEST_GIVENS);
    let with_large_digits = rows.iter().filter(|row| row.cells.len() == SHORTEST).count() - fitting;
    let is_16x16 = rows.len() == SHORTEST && (sparse || with_large_digits > 1);
    fitting > 0 && fitting * 2 >= rows.len() && !is_16x16
}
