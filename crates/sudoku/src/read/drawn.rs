//! Gathering rows into grids.
//!
//! Rows wait until something ends their run, so that a grid with a row too many or too few is one
//! error rather than a shift in every grid after it.

use super::cells::{EMPTY, Typed, decode, whole};
use super::line::Row;
use super::trim::{
    choose_rows, without_headings, without_spacing, without_spare_cells, without_strays,
};
use super::{Layout, ReadError, ReadOptions, Record};
use crate::Shape;

/// Rows that wait at most, in a file with nothing between its grids.
const MAX_WAITING: usize = 2048;

impl Row {
    /// Blanks only, which may be a row of the grid or a line drawn through it.
    pub fn is_doubtful(&self) -> bool {
        Typed::is_rule(&self.cells)
    }

    /// A number or checksum that happens to look like a row.
    pub fn is_label(&self) -> bool {
        (self.cells.len() <= 12 || self.cells.iter().any(|cell| !cell.is_classic()))
            && self
                .cells
                .iter()
                .all(|cell| matches!(cell, Typed::Char(c) if c.is_ascii_alphanumeric()))
            && self.cells.iter().filter(|cell| cell.may_be_blank()).count() * 2
                <= self.cells.len() + 2
    }

    fn fits_4x4(&self) -> bool {
        let fits = |cell: &Typed| cell.may_be_blank() || matches!(cell, Typed::Char('1'..='4'));
        self.cells.len() == 16 && self.cells.iter().all(fits)
    }

    /// A full 4x4 on one line.
    pub fn is_solution(&self) -> bool {
        self.fits_4x4() && self.givens() == 16
    }

    fn givens(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.may_be_blank()).count()
    }
}

pub(super) struct Rows {
    options: ReadOptions,
    waiting: Vec<Row>,
    /// How many of them came before the latest blank line.
    earlier: usize,
}

impl Rows {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, waiting: Vec::new(), earlier: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether the latest row has a blank that no border is drawn with.
    pub fn has_dots(&self) -> bool {
        let is_dot = |cell: &Typed| matches!(cell, Typed::Char('.' | '0'));
        self.waiting.last().is_some_and(|row| row.cells.len() == 9 && row.cells.iter().any(is_dot))
    }

    #[inline]
    pub fn push(&mut self, row: Row, records: &mut Vec<Record>) {
        self.waiting.push(row);
        if self.waiting.len() == MAX_WAITING {
            let half = (MAX_WAITING / 2).next_multiple_of(usual_width(&self.waiting).unwrap_or(1));
            if !(half..half + 32).any(|count| self.close_whole(count, records)) {
                self.close(half, records);
            }
        }
    }

    /// A blank line, which may part two grids or two bands of one.
    pub fn gap(&mut self, records: &mut Vec<Record>) {
        if self.earlier > 0 && is_overfull(&self.waiting) {
            self.close(self.earlier, records);
        }
        let count = self.waiting.len();
        if count > 0 && !self.close_whole(count, records) && is_overfull(&self.waiting) {
            self.close(count, records);
        }
        self.earlier = self.waiting.len();
    }

    /// The writer has paused. Ends the run only if more rows could not change its meaning.
    pub fn pause(&mut self, first_in_file: bool, records: &mut Vec<Record>) {
        let doubtful = |index: usize| self.waiting.get(index).is_some_and(Row::is_doubtful);
        let may_be_rules = doubtful(0) && !first_in_file || doubtful(3) && doubtful(7);
        // No 4x4 puzzle is unique with fewer givens, so such a line may well start a 16x16.
        let may_grow = self.waiting.len() < 16
            && self.waiting.iter().any(|row| row.fits_4x4() && row.givens() < 4);
        if !may_be_rules && !may_grow {
            self.close_whole(self.waiting.len(), records);
        }
    }

    /// Something that is no row has come.
    pub fn end(&mut self, records: &mut Vec<Record>) {
        self.gap(records);
        if !self.is_empty() {
            self.close(self.waiting.len(), records);
        }
    }

    /// Whether all that waits is one line that may be a count or a checksum.
    pub fn only_label(&self) -> bool {
        matches!(&self.waiting[..], [row] if row.is_label() && !row.fits_4x4())
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.earlier = 0;
    }

    /// Turns the first `count` rows into records, good or bad.
    fn close(&mut self, count: usize, records: &mut Vec<Record>) {
        if !self.close_whole(count, records) {
            records.extend(damaged(&self.waiting[..count]));
            self.waiting.drain(..count);
            self.earlier = 0;
        }
    }

    /// Turns the first `count` rows into records, if they make whole grids.
    fn close_whole(&mut self, count: usize, records: &mut Vec<Record>) -> bool {
        let Some(grids) = self.resolve(&self.waiting[..count]) else { return false };
        records.extend(grids);
        self.waiting.drain(..count);
        self.earlier = 0;
        true
    }

    /// The records that the rows make, if they make whole grids.
    fn resolve(&self, rows: &[Row]) -> Option<Vec<Record>> {
        let is_classic = |row: &Row| row.cells.len() == 9 && !row.is_doubtful();
        if !rows.is_empty() && rows.len().is_multiple_of(9) && rows.iter().all(is_classic) {
            return Some(rows.chunks(9).map(|rows| self.grid(rows, Shape::CLASSIC)).collect());
        }
        if self.options.layout != Layout::Grids && are_4x4_lines(rows) {
            let record = |row: &Row| Record::new(row.line, whole(&row.cells, self.options));
            return Some(rows.iter().filter(|row| !row.is_doubtful()).map(record).collect());
        }
        let rows = &without_spacing(rows).unwrap_or_else(|| without_headings(rows));
        let as_typed = self.grids(rows.to_vec());
        let is_sound = |records: &Vec<Record>| records.iter().all(|record| record.puzzle.is_ok());
        if as_typed.as_ref().is_some_and(is_sound) || !rows.iter().any(|r| r.cells.contains(&EMPTY))
        {
            return as_typed;
        }
        let mut trimmed = without_spare_cells(rows).filter_map(|rows| self.grids(rows));
        trimmed.find(is_sound).or(as_typed)
    }

    fn grids(&self, rows: Vec<Row>) -> Option<Vec<Record>> {
        let shape = Shape::new(usual_width(&rows)?).ok()?;
        let rows = choose_rows(without_strays(rows), shape.size())?;
        Some(rows.chunks(shape.size()).map(|rows| self.grid(rows, shape)).collect())
    }

    fn grid(&self, rows: &[Row], shape: Shape) -> Record {
        let size = shape.size();
        let puzzle = match rows.iter().find(|row| row.cells.len() != size) {
            Some(row) => Err(wrong_width(row, size)),
            None => {
                let mut cells = Vec::with_capacity(shape.cells());
                rows.iter().for_each(|row| cells.extend_from_slice(&row.cells));
                let boxes = drawn_boxes(rows, shape).or(self.options.boxes);
                decode(&cells, shape, ReadOptions { boxes, ..self.options }).map_err(|fault| {
                    ReadError::new(rows[fault.cell.unwrap_or(0) / size].line, fault.cause)
                })
            }
        };
        Record { line: rows[0].line, puzzle }
    }
}

/// An error for each grid that the rows were meant to be.
fn damaged(rows: &[Row]) -> Vec<Record> {
    let rows = without_strays(rows.to_vec());
    let (Some(first), Some(width)) = (rows.iter().find(|r| !r.is_doubtful()), usual_width(&rows))
    else {
        return Vec::new();
    };
    let sure = rows.iter().filter(|row| !row.is_doubtful()).count();
    let (count, last) = (rows.len(), rows[rows.len() - 1].line);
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
    vec![Record::new(first.line, Err(cause)); ((sure + width / 2) / width).max(1)]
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

fn wrong_width(row: &Row, size: usize) -> ReadError {
    ReadError::new(row.line, format!("the row has {} cells, not {size}", row.cells.len()))
}

/// The width of most rows; of two equally common, one that a grid can have.
pub(super) fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut votes = [0; 32];
    let any_sure = rows.iter().any(|row| !row.is_doubtful());
    for row in rows.iter().filter(|row| !any_sure || !row.is_doubtful()) {
        votes[row.cells.len().min(31)] += 1;
    }
    let widths = (1..32).filter(|&width| votes[width] > 0);
    widths.max_by_key(|&width| (votes[width], Shape::new(width).is_ok()))
}

fn is_overfull(rows: &[Row]) -> bool {
    let sure = without_strays(rows.to_vec()).iter().filter(|row| !row.is_doubtful()).count();
    usual_width(rows).is_some_and(|width| sure > width)
}

/// Lines of sixteen cells are rows of a 16x16, unless they read better as 4x4 puzzles.
fn are_4x4_lines(rows: &[Row]) -> bool {
    let rows: Vec<_> = rows.iter().filter(|row| !row.is_doubtful()).collect();
    let fitting = rows.iter().filter(|row| row.fits_4x4()).count();
    let sparse = rows.iter().all(|row| row.givens() < 4);
    let with_large_digits = rows.iter().filter(|row| row.cells.len() == 16).count() - fitting;
    let is_16x16 = rows.len() == 16 && (sparse || with_large_digits > 1);
    fitting > 0 && fitting * 2 >= rows.len() && !is_16x16
}
