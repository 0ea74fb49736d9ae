//! Gathering rows into grids.
//!
//! Rows wait until something ends their run, so that a grid with a row too many or too few is one
//! error rather than a shift in every grid after it.

mod grids;
mod trim;

use self::grids::{damaged, resolve};
use self::trim::{usual_width, without_strays};
use super::cells::{CLASSIC, Typed};
use super::report::{Latest, Report};
use super::row::{MAX_ROW, Row};
use super::words::SHORTEST;
use super::{ReadOptions, Record};

/// Rows that wait at most, in a file with nothing between its grids.
const MAX_WAITING: usize = 2048;

#[derive(Default)]
pub(super) struct Rows {
    waiting: Vec<Row>,
    /// How many of them came before the latest blank line.
    earlier: usize,
    /// The text above them, if it could be a first row with a spoilt cell.
    pub above: Option<Row>,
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
        if self.earlier > 0
            && let Some(width) = overfull_width(&self.waiting)
        {
            let latest = self.waiting.len() - self.earlier;
            let lacking = width.saturating_sub(self.earlier);
            let height = self.waiting[self.earlier - 1].line - self.waiting[0].line + 1;
            let is_band = (2..self.earlier).contains(&lacking) && height > self.earlier as u64;
            // The last band of a grid may adjoin the next grid, or end one with a row too many.
            let adjoins = is_band && latest == 2 * lacking && width.is_multiple_of(lacking);
            let count = if adjoins { width } else { self.earlier };
            if !(is_band && latest == lacking + 1) {
                self.close(count, out);
            }
        }
        if !self.close_whole(self.waiting.len(), out) && overfull_width(&self.waiting).is_some() {
            self.close(self.waiting.len(), out);
        }
        self.earlier = self.waiting.len();
    }

    /// Whether text with the cells of this row is one: either it is as wide as a 9x9 and has more
    /// than a title would, or it goes on an unfinished grid.
    pub fn claims(&self, row: &Row, options: ReadOptions) -> bool {
        let width = row.cells.len();
        let digits = row.filled().filter(|cell| matches!(cell, Typed::Char('1'..='9'))).count();
        let stands_out = width >= CLASSIC && digits > 2 && row.filled().next() != Some(Typed::Text);
        // A title may well follow a grid that has lost a row.
        let unfinished = if row.is_title() { 1..width / 2 } else { 1..width };
        stands_out
            || usual_width(&self.waiting) == Some(width)
                && !self.is_label()
                && unfinished.contains(&sure_rows(&self.waiting))
                && resolve(&self.waiting, options).is_none()
    }

    /// The writer has paused. Ends the run only if more rows could not change its meaning.
    pub fn pause(&mut self, out: &mut Report) {
        let doubtful = |index: usize| self.waiting.get(index).is_some_and(Row::is_doubtful);
        // A rule may stand above a grid, or below each of its first two bands.
        let may_be_rules =
            doubtful(0) && out.latest != Latest::Nothing || doubtful(3) && doubtful(7);
        let may_grow = self.waiting.len() < SHORTEST
            && self.waiting.iter().any(|row| row.fits_4x4() && row.is_sparse());
        if !may_be_rules && !may_grow {
            self.close_whole(self.waiting.len(), out);
        }
    }

    /// Something that is no row has come.
    pub fn end(&mut self, out: &mut Report) {
        self.gap(out);
        self.close(self.waiting.len(), out);
    }

    /// Whether all that waits is one line which may be a count or a checksum.
    fn is_label(&self) -> bool {
        matches!(&self.waiting[..], [row] if row.is_label() && !row.fits_4x4())
    }

    /// Drops such a line, and returns its number.
    pub fn take_label(&mut self) -> Option<u64> {
        self.is_label().then(|| std::mem::take(self).waiting[0].line)
    }

    /// Turns the first `count` rows into records, good or bad.
    fn close(&mut self, count: usize, out: &mut Report) {
        if self.close_whole(count, out) {
            return;
        }
        let rows = &self.waiting[..count];
        let is_first = |above: &Row| {
            rows.first().is_some_and(|row| {
                row.line == above.line + 1 && row.cells.len() == above.cells.len()
            })
        };
        let with_above = self.above.take().filter(is_first).map(|above| [&[above], rows].concat());
        let records = with_above.and_then(|rows| resolve(&rows, out.options));
        self.replace(count, records.unwrap_or_else(|| damaged(rows)), out);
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

fn sure_rows(rows: &[Row]) -> usize {
    without_strays(rows.to_vec()).iter().filter(|row| !row.is_doubtful()).count()
}

/// The width of the rows, if they are too many for one grid.
fn overfull_width(rows: &[Row]) -> Option<usize> {
    usual_width(rows).filter(|&width| sure_rows(rows) > width)
}
