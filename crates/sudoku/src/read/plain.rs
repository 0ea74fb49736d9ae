//! A 9x9 puzzle as 81 bytes, each a digit or a dot.

use crate::{Grid, Puzzle};

/// The size of a classic grid, and the largest whose digits are all one character.
pub(super) const CLASSIC: usize = 9;
pub(super) const CLASSIC_CELLS: usize = CLASSIC * CLASSIC;

pub(super) type Cells = [u8; CLASSIC_CELLS];

/// The puzzle, if `bytes` are its cells and no more.
pub(super) fn puzzle(bytes: &[u8]) -> Option<Puzzle> {
    <&Cells>::try_from(bytes).ok().filter(|cells| are_plain(cells)).map(puzzle_of)
}

// These have no early exit, so that their loops are vectorised.

#[inline]
pub(super) fn are_plain(cells: &Cells) -> bool {
    let is_strange = |byte: u8| u8::from(byte != b'.') & u8::from(byte.wrapping_sub(b'0') > 9);
    cells.iter().fold(0, |any, &byte| any | is_strange(byte)) == 0
}

#[inline]
pub(super) fn is_full(cells: &Cells) -> bool {
    cells.iter().fold(0, |most, &byte| byte.wrapping_sub(b'1').max(most)) < 9
}

#[inline(always)]
pub(super) fn puzzle_of(cells: &Cells) -> Puzzle {
    let mut digits = [0; CLASSIC_CELLS];
    for (digit, byte) in digits.iter_mut().zip(cells) {
        *digit = byte.saturating_sub(b'0');
    }
    Grid::classic(digits).into()
}
