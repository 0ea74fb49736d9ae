//! Reasons for having no solution that a person can see without searching.

use std::fmt;

use backtrail_variant::Digits;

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
    /// The givens leave no way to meet one of a variant's rules.
    #[non_exhaustive]
    Rule {
        /// Its place in [`Puzzle::rule_names`].
        index: usize,
        /// Its kind, such as `cage` or `anti-knight`.
        kind: &'static str,
        /// The first of the cells in which it fails, if it fails in some.
        cell: Option<Cell>,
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
            Self::Rule { kind, cell, .. } => {
                write!(f, "the {kind} rule cannot be met")?;
                cell.map_or(Ok(()), |cell| write!(f, " at {cell}"))
            }
        }
    }
}

impl Puzzle {
    /// Why the puzzle has no solution, if its givens show it at a glance. `None` proves nothing.
    pub fn flaw(&self) -> Option<Flaw> {
        let shape = self.shape();
        let givens = self.givens().digits();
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
        let no_place = tables.units.iter().enumerate().find_map(|(unit, cells)| {
            let missing = cells.iter().fold(shape.all_digits(), |set, &c| set & !candidates[c]);
            let symbol = shape.symbol(digits(missing).next()?);
            Some(Flaw::NoPlace { symbol, unit: shape.unit(unit) })
        });
        no_place.or_else(|| self.broken_rule(&candidates))
    }

    fn broken_rule(&self, candidates: &[u32]) -> Option<Flaw> {
        let rules = self.rules()?;
        let candidates: Vec<_> = candidates.iter().map(|&digits| digits as Digits).collect();
        rules.list().iter().enumerate().find_map(|(index, rule)| {
            let mut constraints = rules.constraints(index).iter();
            let broken = constraints.find(|one| !one.narrow(&mut candidates.clone()))?;
            let cell = broken.cells().first().or(rule.cells().iter().min()).copied();
            let cell = cell.map(|cell| self.shape().cell(cell));
            Some(Flaw::Rule { index, kind: rule.kind(), cell })
        })
    }
}
