//! Puzzles whose givens lie in chosen cells.

mod read;
mod search;

use std::str::FromStr;

pub(crate) use self::search::attempt;
use crate::{CELLS, FEWEST_GIVENS, Refusal};

/// The cells of a classic 9x9 puzzle that have givens.
///
/// It is parsed from a grid in any known format, in which anything but a blank marks a given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cells: Vec<usize>,
}

impl Pattern {
    /// The pattern with a given wherever `is_given` says so, row by row. One that surely has no
    /// unique puzzle is refused.
    pub fn new(is_given: [bool; CELLS]) -> Result<Self, Refusal> {
        let cells: Vec<_> = (0..CELLS).filter(|&cell| is_given[cell]).collect();
        if cells.len() < FEWEST_GIVENS {
            return Err(Refusal(format!(
                "no 9x9 puzzle with fewer than {FEWEST_GIVENS} givens is unique, and the pattern has {}",
                cells.len()
            )));
        }
        for (lines, step) in [("rows", 9), ("columns", 1)] {
            let is_empty = |&line: &usize| cells.iter().all(|cell| cell / step % 9 != line);
            let empty: Vec<_> = (0..9).filter(is_empty).collect();
            if let Some(pair) = empty.windows(2).find(|pair| pair[0] / 3 == pair[1] / 3) {
                return Err(Refusal(format!(
                    "{lines} {} and {} of the pattern have no givens, so they could change places in any solution",
                    pair[0] + 1,
                    pair[1] + 1
                )));
            }
        }
        Ok(Self { cells })
    }

    pub(crate) fn givens(&self) -> usize {
        self.cells.len()
    }
}

impl FromStr for Pattern {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::new(read::cells(text)?)
    }
}
