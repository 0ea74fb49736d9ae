//! Removing candidates, one box at a time.
//!
//! A triad is the three cells that a box shares with a row or a column. A box needs to know only
//! the triads of the other boxes in its band and stack, so its nine cells stay in registers while
//! four rules act on them: locked candidates, hidden singles, full triads and naked singles. The
//! singles of a row or column need no rule of their own, as locked candidates turn them into
//! singles of a box.

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, unrolled};

use super::state::ALL;

/// The candidates of a band's or stack's nine triads, by line and then by box.
pub(super) type Chute<S> = [[<S as Simd>::u16s; 3]; 3];

/// One state in each lane.
pub(super) struct Board<S: Simd> {
    pub cells: [S::u16s; 81],
    /// The three bands, then the three stacks.
    pub chutes: [Chute<S>; 6],
    /// The digits that each box has placed.
    pub placed: [S::u16s; 9],
    simd: S,
}

/// The digits that are in at least two of three sets.
#[inline(always)]
pub(super) fn majority<S: Simd>([a, b, c]: [S::u16s; 3]) -> S::u16s {
    (a & b) | (c & (a | b))
}

/// Locked candidates: the digits that may go where `line` meets box `part`, because the other two
/// lines can still be shared out between the other two boxes.
#[inline(always)]
fn room<S: Simd>(chute: &Chute<S>, line: usize, part: usize) -> S::u16s {
    let (one, two) = (&chute[(line + 1) % 3], &chute[(line + 2) % 3]);
    let (near, far) = ((part + 1) % 3, (part + 2) % 3);
    (one[near] & two[far]) | (one[far] & two[near])
}

/// Full triads: what triad `line` of a box must give up. If the other two lack three digits, those
/// fill it, and it has no room for any of theirs.
#[inline(always)]
fn crowded_out<S: Simd>(triads: [S::u16s; 3], line: usize, zero: S::u16s) -> S::u16s {
    let others = triads[(line + 1) % 3] | triads[(line + 2) % 3];
    let full = if S::u16s::LEN == MAX_LANES {
        others.count_ones().simd_le(6)
    } else {
        // Narrower vectors cannot count bits, so fill the two lowest gaps and look for a third.
        let one_filled = others | (others + 1);
        ((one_filled | (one_filled + 1)) & ALL).simd_ne(ALL)
    };
    full.select(others, zero)
}

/// Where cell `i` of a box is in the grid.
#[inline(always)]
fn position(band: usize, stack: usize, i: usize) -> usize {
    27 * band + 3 * stack + 9 * (i / 3) + i % 3
}

#[inline(always)]
fn triads<S: Simd>(cells: &[S::u16s; 9]) -> ([S::u16s; 3], [S::u16s; 3]) {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    ([a | b | c, d | e | f, g | h | i], [a | d | g, b | e | h, c | f | i])
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { cells: [zero; 81], chutes: [[[zero; 3]; 3]; 6], placed: [zero; 9], simd }
    }

    #[inline(always)]
    pub fn zero(&self) -> S::u16s {
        S::u16s::splat(self.simd, 0)
    }

    /// Derives the triads from cells that have just been loaded.
    #[inline(always)]
    pub fn prime(&mut self) {
        unrolled!(for band in [0, 1, 2] {
            unrolled!(for stack in [0, 1, 2] {
                let mut cells = self.load(band, stack);
                self.placed[3 * band + stack] = self.naked_singles(&mut cells);
                self.store(band, stack, cells);
            });
        });
    }

    /// Updates every box once, and returns the digits that any of them newly placed.
    #[inline(always)]
    pub fn sweep(&mut self) -> S::u16s {
        let mut news = self.zero();
        // Boxes on a diagonal share nothing, so the CPU overlaps their work.
        unrolled!(for shift in [0, 1, 2] {
            unrolled!(for band in [0, 1, 2] {
                news |= self.update(band, (band + shift) % 3);
            });
        });
        news
    }

    #[inline(always)]
    fn update(&mut self, band: usize, stack: usize) -> S::u16s {
        let mut cells = self.load(band, stack);
        for (i, cell) in cells.iter_mut().enumerate() {
            let in_row = room::<S>(&self.chutes[band], i / 3, stack);
            *cell &= in_row & room::<S>(&self.chutes[3 + stack], i % 3, band);
        }
        let (across, down) = triads::<S>(&cells);
        let twice = majority::<S>(across) | majority::<S>(down);
        for (i, cell) in cells.iter_mut().enumerate() {
            let lost = crowded_out::<S>(across, i / 3, self.zero())
                | crowded_out::<S>(down, i % 3, self.zero());
            let hidden = *cell & !twice;
            *cell = hidden.simd_eq(0).select(*cell & !lost, hidden);
        }
        let placed = self.naked_singles(&mut cells);
        self.store(band, stack, cells);
        placed ^ std::mem::replace(&mut self.placed[3 * band + stack], placed)
    }

    /// Removes the digits of decided cells from the rest of a box, and returns those digits.
    #[inline(always)]
    fn naked_singles(&self, cells: &mut [S::u16s; 9]) -> S::u16s {
        let (mut placed, mut singles) = (self.zero(), [self.zero(); 9]);
        for i in 0..9 {
            singles[i] = (cells[i] & (cells[i] - 1)).simd_eq(0).select(cells[i], self.zero());
            placed |= singles[i];
        }
        for i in 0..9 {
            cells[i] = (cells[i] & !placed) | singles[i];
        }
        placed
    }

    #[inline(always)]
    fn load(&self, band: usize, stack: usize) -> [S::u16s; 9] {
        let mut cells = [self.zero(); 9];
        for (i, cell) in cells.iter_mut().enumerate() {
            *cell = self.cells[position(band, stack, i)];
        }
        cells
    }

    #[inline(always)]
    fn store(&mut self, band: usize, stack: usize, cells: [S::u16s; 9]) {
        for (i, &cell) in cells.iter().enumerate() {
            self.cells[position(band, stack, i)] = cell;
        }
        let (across, down) = triads::<S>(&cells);
        for line in 0..3 {
            self.chutes[band][line][stack] = across[line];
            self.chutes[3 + stack][line][band] = down[line];
        }
    }
}
