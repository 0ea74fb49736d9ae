//! The partial boards that wait at one row, and placing a queen in a block of them.

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, pack};

/// Boards taken from a queue at a time.
pub(super) const BLOCK: usize = 512;
/// A queue of this length is worth working.
pub(super) const READY: usize = 384;
/// No queue gets this long. It is a power of two, so that a mask proves an index in range.
const ROOM: usize = (BLOCK + READY).next_power_of_two();

/// An open row.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub allowed: u32,
    /// How far from the open row before it.
    pub gap: u32,
}

/// A lane's word.
pub(super) trait Word: SimdIntElement + Default {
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

#[repr(C, align(64))]
pub(super) struct Queue<W> {
    /// For each board: the columns taken, the diagonals to the left and to the right where they
    /// cross this row, and its untried squares.
    words: [[W; ROOM + MAX_LANES]; 4],
    pub len: usize,
}

const UNTRIED: usize = 3;

impl<W: Word> Queue<W> {
    pub fn new() -> Self {
        Self { words: [[W::default(); _]; _], len: 0 }
    }

    /// Makes it hold just the empty board, at `row`.
    pub fn start(&mut self, row: &Row) {
        self.words.iter_mut().for_each(|words| words[0] = W::default());
        (self.words[UNTRIED][0], self.len) = (W::narrow(row.allowed), 1);
    }

    /// The block is the last [`BLOCK`] boards.
    #[inline(always)]
    fn block_start(&self) -> usize {
        self.len.saturating_sub(BLOCK)
    }

    #[inline(always)]
    fn load<S: Simd, V: SimdInt<S, Element = W>>(&self, simd: S, at: usize) -> [V; 4] {
        let mut boards = [V::splat(simd, W::default()); 4];
        for (field, vector) in boards.iter_mut().enumerate() {
            *vector = V::from_slice(simd, &self.words[field][at % ROOM..][..V::LEN]);
        }
        boards
    }

    /// Writes for each board of the block the squares worth trying in the next row, once a queen is
    /// on its lowest untried square. There are none if it is plain that it cannot be finished.
    #[inline(always)]
    pub fn look_ahead<S: Simd, V: SimdInt<S, Element = W>>(
        &mut self,
        simd: S,
        below: &[Row],
        open_columns: u32,
        options: &mut [W; BLOCK],
    ) {
        // Lanes past the end get no square to try, and so come to nothing.
        self.words[UNTRIED][self.len % ROOM..][..V::LEN].fill(W::default());
        // Columns start to run out of squares with six rows to go. Before that, looking at all the
        // rows costs more than it saves.
        match below.len() {
            1 => self.look_at::<S, V, 1>(simd, below, open_columns, options),
            2 => self.look_at::<S, V, 2>(simd, below, open_columns, options),
            3 => self.look_at::<S, V, 3>(simd, below, open_columns, options),
            4 => self.look_at::<S, V, 4>(simd, below, open_columns, options),
            5 => self.look_at::<S, V, 5>(simd, below, open_columns, options),
            6 => self.look_at::<S, V, 6>(simd, below, open_columns, options),
            _ => self.look_at::<S, V, 2>(simd, below, 0, options),
        }
    }

    /// Asks for a free square in each of the next `ROWS` rows, and for those rows to reach every
    /// `wanted` column. So no column may be wanted unless they are the last rows.
    #[inline(always)]
    fn look_at<S: Simd, V: SimdInt<S, Element = W>, const ROWS: usize>(
        &self,
        simd: S,
        below: &[Row],
        wanted: u32,
        options: &mut [W; BLOCK],
    ) {
        let splat = |bits: u32| V::splat(simd, W::narrow(bits));
        let zero = splat(0);
        let below = *below.first_chunk::<ROWS>().expect("there are such rows");
        for step in 0..(self.len.min(BLOCK)).div_ceil(V::LEN) {
            let [columns, left, right, untried]: [V; 4] =
                self.load(simd, self.block_start() + step * V::LEN);
            let queen = untried & (zero - untried);
            let columns = columns | queen;
            let mut left = left | queen;
            let mut right = right | queen;
            let mut next = zero;
            let mut least = queen;
            let mut covered = columns;
            for (index, row) in below.iter().enumerate() {
                (left, right) = (left << row.gap, right >> row.gap);
                let free = splat(row.allowed) & !(columns | left | right);
                if index == 0 {
                    next = free;
                } else {
                    (least, covered) = (least.min(free), covered | free);
                }
            }
            // The next row must take a column that no later row can, and it cannot take two.
            let forced = splat(wanted) & !covered;
            let others = forced.simd_eq(zero).select(zero, !forced);
            let is_alive = least.simd_ne(zero) & (forced & (forced - splat(1))).simd_eq(zero);
            let squares = is_alive.select(next & !others, zero);
            squares.store_slice(&mut options[step * V::LEN..][..V::LEN]);
        }
    }

    /// Places the queens in the block's boards that have `options`, and adds those to the `next`
    /// queue. In one loop with [`look_ahead`](Self::look_ahead), a CPU would overlap too few steps.
    #[inline(always)]
    pub fn advance<S: Simd, V: SimdInt<S, Element = W>>(
        &mut self,
        simd: S,
        next: &mut Self,
        &Row { gap, .. }: &Row,
        options: &[W; BLOCK],
    ) {
        let zero = V::splat(simd, W::default());
        let start = self.block_start();
        let mut kept = start;
        let mut made = next.len;
        for step in 0..(self.len.min(BLOCK)).div_ceil(V::LEN) {
            let [columns, left, right, untried]: [V; 4] = self.load(simd, start + step * V::LEN);
            let options = V::from_slice(simd, &options[step * V::LEN..][..V::LEN]);
            let queen = untried & (zero - untried);
            let new = [columns | queen, (left | queen) << gap, (right | queen) >> gap, options];
            made += pack(simd, new, options.simd_ne(zero), &mut next.words, made % ROOM);
            let old = [columns, left, right, untried ^ queen];
            kept += pack(simd, old, untried.simd_ne(queen), &mut self.words, kept % ROOM);
        }
        assert!(made < ROOM, "a queue is worked before it gets that long");
        (self.len, next.len) = (kept, made);
    }
}
