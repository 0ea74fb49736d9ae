//! From a heap of Sudoku puzzles to a catalogue: which are the same, which to keep, and how to find
//! more.
//!
//! Two classic 9x9 grids are *equivalent* if one becomes the other by renaming digits, transposing,
//! and reordering bands, stacks, and the lines within each. The *canonical* form is the least line
//! among a grid's equivalents. Everything here that tells puzzles apart does so by that line.

mod canonical;
mod distinct;
mod filter;
mod neighbours;
mod pattern;
mod rows;
mod series;

use backtrail_sudoku::{Grid, Puzzle, Shape};

pub use self::canonical::{Canonical, canonical, canonical_batch};
pub use self::distinct::{Class, Distinct};
pub use self::filter::{Filter, Judgement};
pub use self::neighbours::Neighbours;
pub use self::pattern::Pattern;
pub use self::rows::{Owner, RowBatch, RowReader};
pub use self::series::Series;

const CELLS: usize = 81;

/// No classic puzzle with fewer givens is unique, as exhaustive search has proved.
const FEWEST_GIVENS: usize = 17;

/// A classic grid, row by row, with 0 for a blank.
type Digits = [u8; CELLS];

/// Why a puzzle, a pattern or a request is not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// The digits of a puzzle that is a classic 9x9 and no more.
#[inline]
pub fn classic(puzzle: &Puzzle) -> Result<&Digits, Refusal> {
    let kind = match puzzle.givens().digits().try_into() {
        _ if puzzle.is_variant() => "is a variant".into(),
        Ok(_) if puzzle.has_marks() => "has pencil marks".into(),
        Ok(digits) if puzzle.shape() == Shape::CLASSIC => return Ok(digits),
        _ => format!("is {}", puzzle.shape()),
    };
    Err(Refusal(format!("this is for classic 9x9 puzzles only, and the puzzle {kind}")))
}

#[inline]
fn grid(digits: &Digits) -> Grid {
    Grid::from_digits(digits).expect("no digit is above 9")
}

/// A cell's row, column and box, among 27 units.
const UNITS: [[u8; 3]; CELLS] = {
    let mut units = [[0; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS as u8 {
        units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    units
};

/// Every digit, as candidates.
const ALL: u16 = 0x1ff;

/// A digit as a set of candidates, which is empty for a blank.
#[inline]
fn bit(digit: u8) -> u16 {
    (1 << (digit & 15)) >> 1
}

/// The digits in a set of candidates.
fn members(set: u16) -> impl Iterator<Item = u8> {
    (1..=9).filter(move |&digit| set & bit(digit) != 0)
}

/// For each cell, the digits that none of its units has.
fn unseen(digits: &Digits) -> [u16; CELLS] {
    let mut seen = [0; 27];
    for (units, &digit) in UNITS.iter().zip(digits) {
        units.iter().for_each(|&unit| seen[usize::from(unit)] |= bit(digit));
    }
    UNITS.map(|units| units.iter().fold(ALL, |set, &unit| set & !seen[usize::from(unit)]))
}
