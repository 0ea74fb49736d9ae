//! One node of a 9x9 search, as it is stored between rounds.

use crate::{Digits, Start};

/// Every digit, as candidates.
pub const ALL: u16 = 0x1ff;

/// The words of a state: whole vectors of any width.
const WORDS: usize = 96;

/// The blocks of eight words that go into lanes.
pub const BLOCKS: usize = 11;

/// The word that counts the guesses which led to the state, and its own once it is ripe.
pub const DEPTH: usize = 81;
/// The word that is 0 once the state is solved.
pub const UNSOLVED: usize = 82;
/// The word for the digit to guess, as a candidate; 0 unless the state is ripe.
pub const DIGIT: usize = 83;
/// The word for the triad to guess it in.
pub const TRIAD: usize = 84;

/// The word that is 1 once the guess has been tried, so that only its denial is left.
pub const TRIED: usize = 85;

/// The candidates of each cell, row by row, and then the words above.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct State(pub [u16; WORDS]);

impl State {
    pub const BLANK: Self = Self([0; WORDS]);

    /// Sets the state to the start of a 9x9 puzzle. The words that a round writes stay stale.
    #[inline(always)]
    pub fn load(&mut self, start: Start) {
        self.0[DEPTH] = 0;
        match start {
            Start::Givens(givens) => {
                for (word, &given) in self.0.iter_mut().zip(givens) {
                    *word = if given == 0 { ALL } else { (1 << (given & 15)) >> 1 };
                }
            }
            Start::Candidates(cells) => {
                for (word, &candidates) in self.0.iter_mut().zip(cells) {
                    *word = candidates as u16;
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.0[UNSOLVED] == 0
    }

    /// The grid of a solved state.
    #[inline(always)]
    pub fn digits(&self) -> Digits {
        let mut digits = [0; 81];
        for (digit, &word) in digits.iter_mut().zip(&self.0) {
            // A logarithm in bytes, as vector units can take it: each mask finds one of its bits.
            let bit = |mask: u8, value: u8| ((word >> 1) as u8 & mask).min(value);
            *digit = 1 + (bit(0x55, 1) | bit(0x66, 2) | bit(0x78, 4) | bit(0x80, 8));
        }
        digits
    }

    /// The state without `digit` in the cells whose words are set in `cells`.
    #[inline(always)]
    pub fn without(&self, digit: u16, cells: &Self) -> Self {
        let mut state = *self;
        for (word, cell) in state.0.iter_mut().zip(&cells.0) {
            *word &= !(digit & cell);
        }
        state
    }
}
