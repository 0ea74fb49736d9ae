//! One node of a 9x9 search, as it is stored between rounds.

use crate::{Grid, Puzzle};

/// Every digit, as candidates.
pub(super) const ALL: u16 = 0x1ff;

/// The 81 cells, padded to whole vectors of any width.
pub(super) const WORDS: usize = 96;

/// The candidates of each cell, row by row.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct State(pub(super) [u16; WORDS]);

impl State {
    pub(super) const DEAD: Self = Self([0; WORDS]);

    /// Sets the state to the start of a 9x9 puzzle.
    #[inline(always)]
    pub(super) fn load(&mut self, puzzle: &Puzzle) {
        if puzzle.has_marks() {
            for (word, candidates) in self.0.iter_mut().zip(puzzle.allowed()) {
                *word = candidates as u16;
            }
            return;
        }
        for (word, &given) in self.0[..81].iter_mut().zip(&puzzle.givens().digits()[..81]) {
            *word = if given == 0 { ALL } else { (1 << (given & 15)) >> 1 };
        }
    }

    /// The grid of a solved state.
    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        let mut digits = [0; 81];
        for (digit, &word) in digits.iter_mut().zip(&self.0) {
            // The exponent of a float is a logarithm that every vector unit can take.
            *digit = ((f32::from(word).to_bits() >> 23) as u8).wrapping_sub(126);
        }
        Grid::classic(digits)
    }

    /// The state without `digit` in the cells whose words are set in `cells`.
    #[inline(always)]
    pub(super) fn without(&self, digit: u16, cells: &Self) -> Self {
        let mut state = *self;
        for (word, cell) in state.0.iter_mut().zip(&cells.0) {
            *word &= !(digit & cell);
        }
        state
    }
}
