//! Finishing a board row by row, with one partial board in each lane.
//!
//! ```text
//! to work a row, while boards wait there:
//!     take a block of them, and in each put a queen on the lowest untried square
//!     pack the new boards that leave the next few rows a free square onto the next row's queue
//!     pack the old boards that have untried squares left back onto this row's
//!     once the next row's queue is long enough to fill vectors, work that row
//! ```
//!
//! No lane waits for another, as packing closes the gaps. The queens that were placed before are in
//! no lane: they are a mask of allowed squares for each row. So a lane needs only the columns that
//! are still open, which mostly fit 16 bits.

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, Vectors, dispatch, pack};
use backtrail_search::{Meter, Outcome};

use crate::count::partial::{LANE_ROWS, Partial};

/// Boards taken from a queue at a time.
const BLOCK: usize = 512;
/// A queue of this length is worth working.
const READY: usize = 384;
/// No queue gets this long. It is a power of two, so that a mask proves an index in range.
const ROOM: usize = (BLOCK + READY).next_power_of_two();
/// Rows below a new queen that must keep a free square.
const LOOKAHEAD: usize = 4;

/// The boards that wait at one row. Diagonals are shifted to where they cross that row.
#[repr(align(64))]
struct Queue<W> {
    columns: [W; ROOM + MAX_LANES],
    left: [W; ROOM + MAX_LANES],
    right: [W; ROOM + MAX_LANES],
    untried: [W; ROOM + MAX_LANES],
    len: usize,
}

/// An open row.
#[derive(Clone, Copy, Default)]
struct Row {
    allowed: u32,
    /// How far below the open row before it.
    gap: u32,
}

/// A lane's word.
trait Word: Copy + Default {
    fn narrow(bits: u32) -> Self;
}

impl Word for u16 {
    fn narrow(bits: u32) -> Self {
        bits as u16
    }
}

impl Word for u32 {
    fn narrow(bits: u32) -> Self {
        bits
    }
}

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

    /// The ways to finish a board that has at most [`LANE_ROWS`] open rows.
    pub fn count(&mut self, board: &Partial, meter: &mut Meter) -> Outcome<u64> {
        let (first_column, width) = board.open_span();
        let (mut rows, mut above) = (Vec::with_capacity(LANE_ROWS + LOOKAHEAD), 0);
        for row in board.open_rows() {
            rows.push(Row { allowed: board.safe(row) >> first_column, gap: (row - above) as u32 });
            above = row;
        }
        let open = rows.len();
        match rows[..] {
            [] => return Ok(1),
            [only] => return Ok(only.allowed.count_ones().into()),
            // Looking past the last row looks at it again.
            [.., last] => rows.resize(open + LOOKAHEAD, Row { gap: 0, ..last }),
        }
        let job = Job { rows: &rows, open, placed: board.queens(), narrow: width <= u16::BITS };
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

struct Job<'a> {
    rows: &'a [Row],
    open: usize,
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
        let zeros = [V::Element::default(); ROOM + MAX_LANES];
        let empty = || Queue { columns: zeros, left: zeros, right: zeros, untried: zeros, len: 0 };
        queues.resize_with(queues.len().max(self.open), empty);
        let top = &mut queues[0];
        (top.columns[0], top.left[0], top.right[0]) = (zeros[0], zeros[0], zeros[0]);
        (top.untried[0], top.len) = (Word::narrow(self.rows[0].allowed), 1);

        // Rows above `drained` are empty for good; that row is worked however short its queue.
        let (mut row, mut drained, mut solutions) = (0, 0, 0);
        while drained + 1 < self.open {
            if queues[row].len < if row == drained { 1 } else { READY } {
                drained += usize::from(row == drained);
                row = drained.max(row.saturating_sub(1));
                continue;
            }
            let [here, next] = &mut queues[row..row + 2] else { unreachable!() };
            let (tried, before) = (here.len.min(BLOCK), next.len);
            advance::<S, V>(simd, here, next, &self.rows[row + 1..]);
            meter.bulk((next.len - before) as u64, tried as u64, 0, self.placed + row + 1)?;
            if row + 2 == self.open {
                // One column is left, so a free square in the last row is one solution.
                solutions += std::mem::take(&mut next.len) as u64;
            } else if next.len >= READY {
                row += 1;
            }
        }
        Ok(solutions)
    }
}

/// Places one queen in each of the last [`BLOCK`] boards of `here`.
#[inline(always)]
fn advance<S: Simd, V: SimdInt<S, Element: Word>>(
    simd: S,
    here: &mut Queue<V::Element>,
    next: &mut Queue<V::Element>,
    below: &[Row],
) {
    let splat = |bits: u32| V::splat(simd, Word::narrow(bits));
    let load = |words: &[V::Element; ROOM + MAX_LANES], at: usize| {
        V::from_slice(simd, &words[at % ROOM..][..V::LEN])
    };
    let zero = splat(0);
    let below: &[Row; LOOKAHEAD] = below.first_chunk().expect("the rows are padded");
    let allowed = below.map(|row| splat(row.allowed));
    let end = here.len;
    // Lanes past the end get no square to try, and so come to nothing.
    zero.store_slice(&mut here.untried[end % ROOM..][..V::LEN]);
    let (mut kept, mut made) = (end.saturating_sub(BLOCK), next.len);
    let mut at = kept;
    while at < end {
        let (columns, left, right) =
            (load(&here.columns, at), load(&here.left, at), load(&here.right, at));
        let untried = load(&here.untried, at);
        let queen = untried & (zero - untried);

        let new_columns = columns | queen;
        let (new_left, new_right) =
            ((left | queen) << below[0].gap, (right | queen) >> below[0].gap);
        let free = allowed[0] & !(new_columns | new_left | new_right);
        let (mut far_left, mut far_right, mut least) = (new_left, new_right, free.min(queen));
        for row in 1..LOOKAHEAD {
            (far_left, far_right) = (far_left << below[row].gap, far_right >> below[row].gap);
            least = least.min(allowed[row] & !(new_columns | far_left | far_right));
        }
        let alive = least.simd_ne(zero);
        pack(simd, new_columns, alive, &mut next.columns[made % ROOM..][..V::LEN]);
        pack(simd, new_left, alive, &mut next.left[made % ROOM..][..V::LEN]);
        pack(simd, new_right, alive, &mut next.right[made % ROOM..][..V::LEN]);
        pack(simd, free, alive, &mut next.untried[made % ROOM..][..V::LEN]);
        made += alive.to_bitmask().count_ones() as usize;

        let more = untried.simd_ne(queen);
        pack(simd, columns, more, &mut here.columns[kept % ROOM..][..V::LEN]);
        pack(simd, left, more, &mut here.left[kept % ROOM..][..V::LEN]);
        pack(simd, right, more, &mut here.right[kept % ROOM..][..V::LEN]);
        pack(simd, untried ^ queen, more, &mut here.untried[kept % ROOM..][..V::LEN]);
        kept += more.to_bitmask().count_ones() as usize;
        at += V::LEN;
    }
    (here.len, next.len) = (kept, made);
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
            let (board, meter) = (board.unwrap(), &mut Meter::start(&control).unwrap());
            for vectors in Vectors::available() {
                assert_eq!(Counter::new(vectors).count(&board, meter), Ok(plainly(&board, n)));
            }
        }
    }
}
