//! Finishing a board row by row, with one partial board in each lane.
//!
//! ```text
//! to work a row, while boards wait there:
//!     take a block of them, and in each put a queen on the lowest untried square     (queue.rs)
//!     pack the new boards that may still be finished onto the next row's queue
//!     pack the old boards that have untried squares left back onto this row's
//!     once the next row's queue is long enough to fill vectors, work that row
//! ```
//!
//! No lane waits for another, as packing closes the gaps. The queens that were placed before are in
//! no lane: they are a mask of allowed squares for each row. So a lane needs only the columns that
//! are still open, which mostly fit 16 bits.

use backtrail_lanes::prelude::*;
use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::{Meaning, Meter, Outcome, Steps};

use super::queue::{BLOCK, Queue, READY, Row, Word};
use crate::count::partial::Partial;

/// The queues, kept from one board to the next.
pub(super) struct Counter {
    vectors: Vectors,
    narrow: Vec<Queue<u16>>,
    wide: Vec<Queue<u32>>,
}

impl Counter {
    pub fn new(vectors: Vectors) -> Self {
        Self { vectors, narrow: Vec::new(), wide: Vec::new() }
    }

    /// The ways to finish a board that has at most `LANE_ROWS` open rows.
    pub fn count(&mut self, board: &Partial, meter: &mut Meter) -> Outcome<u64> {
        let (first_column, width) = board.open_span();
        let mut before = 0;
        let describe = |row: usize| Row {
            allowed: board.safe(row) >> first_column,
            gap: row.abs_diff(std::mem::replace(&mut before, row)) as u32,
        };
        let rows: Vec<_> = from_the_tighter_end(board).into_iter().map(describe).collect();
        match rows[..] {
            [] => return Ok(1),
            [only] => return Ok(only.allowed.count_ones().into()),
            _ => {}
        }
        let job = Job { rows: &rows, placed: board.queens(), narrow: width <= u16::BITS };
        dispatch!(self.vectors, simd => self.run(simd, &job, meter))
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, job: &Job, meter: &mut Meter) -> Outcome<u64> {
        if job.narrow {
            job.search::<S, S::u16s>(simd, &mut self.narrow, meter)
        } else {
            job.search::<S, S::u32s>(simd, &mut self.wide, meter)
        }
    }
}

/// The open rows, downwards or upwards. Starting where fewer squares are safe keeps the tree slim.
fn from_the_tighter_end(board: &Partial) -> Vec<usize> {
    let mut rows: Vec<_> = board.open_rows().collect();
    let safe = |rows: &[usize]| rows.iter().map(|&row| board.safe(row).count_ones()).sum::<u32>();
    let half = rows.len() / 2;
    if safe(&rows[rows.len() - half..]) < safe(&rows[..half]) {
        rows.reverse();
    }
    rows
}

struct Job<'a> {
    rows: &'a [Row],
    placed: usize,
    narrow: bool,
}

impl Job<'_> {
    #[inline(always)]
    fn search<S: Simd, V: SimdInt<S, Element: Word>>(
        &self,
        simd: S,
        queues: &mut Vec<Queue<V::Element>>,
        meter: &mut Meter,
    ) -> Outcome<u64> {
        queues.resize_with(queues.len().max(self.rows.len()), Queue::new);
        // A count that was stopped has left boards behind.
        queues.iter_mut().for_each(|queue| queue.len = 0);
        queues[0].start(&self.rows[0]);
        let columns = self.rows.iter().fold(0, |columns, row| columns | row.allowed);
        let mut options = [V::Element::default(); BLOCK];

        // Rows above `drained` are empty for good; that row is worked however short its queue.
        let mut row = 0;
        let mut drained = 0;
        let mut solutions = 0;
        while drained + 1 < self.rows.len() {
            if queues[row].len < if row == drained { 1 } else { READY } {
                drained += usize::from(row == drained);
                row = drained.max(row.saturating_sub(1));
                continue;
            }
            let [here, next] = &mut queues[row..row + 2] else { unreachable!() };
            let tried = here.len.min(BLOCK);
            let before = next.len;
            here.look_ahead::<S, V>(simd, &self.rows[row + 1..], columns, &mut options);
            here.advance::<S, V>(simd, next, &self.rows[row + 1], &options);
            meter.counting(Meaning::PartialBoard).add(Steps {
                nodes: (next.len - before) as u64,
                tried: tried as u64,
                depth: self.placed + row + 1,
                ..Steps::NONE
            })?;
            if row + 2 == self.rows.len() {
                // One column is left, so a free square in the last row is one solution.
                solutions += std::mem::take(&mut next.len) as u64;
            } else if next.len >= READY {
                row += 1;
            }
        }
        Ok(solutions)
    }
}

#[cfg(test)]
mod tests {
    use backtrail_search::Control;

    use super::*;

    fn plainly(board: &Partial, n: usize) -> u64 {
        let Some(row) = board.open_rows().next() else { return 1 };
        (0..n).filter_map(|column| board.with(row, column)).map(|next| plainly(&next, n)).sum()
    }

    /// No whole count that needs 32-bit lanes ends in a lifetime.
    #[test]
    fn wide_boards() {
        let control = Control::new();
        for n in [26, 29, 32] {
            let columns = crate::place_at_random(n as u32, 1, &control).unwrap().unwrap();
            let mut kept = (0..n).filter(|row| row % 2 == 0 || *row < 4);
            let board = kept
                .try_fold(Partial::empty(n), |board, row| board.with(row, columns[row] as usize));
            let board = board.unwrap();
            let meter = &mut Meter::start(&control).unwrap();
            for vectors in Vectors::available() {
                assert_eq!(Counter::new(vectors).count(&board, meter), Ok(plainly(&board, n)));
            }
        }
    }
}
