//! Reasons for having no solution that a person can see without searching.

use std::fmt;

use crate::bits::digits;
use crate::{Cell, Puzzle, Unit};

/// A plain reason why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Two givens of one unit are the same.
    Clash {
        /// The two cells, in reading order.
        cells: [Cell; 2],
        /// Their digit, as it is written.
        symbol: char,
        /// The unit that they share.
        unit: Unit,
    },
    /// The givens rule out every digit for a blank.
    NoCandidate(Cell),
    /// The givens leave a digit no cell in a unit.
    NoPlace {
        /// The digit, as it is written.
        symbol: char,
        /// The unit that lacks it.
        unit: Unit,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash { cells: [a, b], symbol, unit } => {
                write!(f, "{unit} has {symbol} twice, at {a} and {b}")
            }
            Self::NoCandidate(cell) => write!(f, "{cell} has no candidate"),
            Self::NoPlace { symbol, unit } => write!(f, "{unit} has no place for {symbol}"),
        }
    }
}

impl Puzzle {
    /// Why the puzzle has no solution, if its givens show it at a glance. `None` proves nothing.
    pub fn flaw(&self) -> Option<Flaw> {
        let (shape, givens) = (self.shape(), self.givens().digits());
        let tables = shape.tables();
        for (first, peers) in tables.peers.iter().enumerate().filter(|(cell, _)| givens[*cell] != 0)
        {
            if let Some(&second) = peers.iter().find(|&&peer| givens[peer] == givens[first]) {
                let shared = |unit: &&usize| tables.units_of[second].contains(unit);
                return Some(Flaw::Clash {
                    cells: [shape.cell(first), shape.cell(second)],
                    symbol: shape.symbol(givens[first]),
                    unit: shape.unit(*tables.units_of[first].iter().rfind(shared)?),
                });
            }
        }
        let candidates = self.candidates();
        if let Some(cell) = candidates.iter().position(|&candidates| candidates == 0) {
            return Some(Flaw::NoCandidate(shape.cell(cell)));
        }
        tables.units.iter().enumerate().find_map(|(unit, cells)| {
            let missing = cells.iter().fold(shape.all_digits(), |set, &c| set & !candidates[c]);
            let symbol = shape.symbol(digits(missing).next()?);
            Some(Flaw::NoPlace { symbol, unit: shape.unit(unit) })
        })
    }
}
