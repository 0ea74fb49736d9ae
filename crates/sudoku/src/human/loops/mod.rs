//! Unique rectangles and loops.
//!
//! If cells that hold only two digits meet each of their units in pairs, the digits could be
//! swapped for a second solution. The puzzle has one, so some cell of such a loop holds another.
//! This file finds the loops, and `types.rs` says what follows from one.

mod types;

use backtrail_search::{Meter, Outcome};

use self::types::{Easiest, Loop};
use super::Step;
use super::board::Board;
use super::subsets::cells_at;
use crate::bits::ones;

/// A longer loop is no use to a person, and a large grid has too many to search.
const LONGEST: usize = 18;

/// A cell's box, row and column in `units_of`, which is the order that Sudoku Explainer tries.
const KINDS_OF_UNIT: [usize; 3] = [0, 2, 1];

/// The easiest step of any loop.
pub(super) fn find(board: &Board, meter: &mut Meter) -> Outcome<Option<Step>> {
    let met = vec![[false; 2]; 3 * board.size];
    let mut search = Search { board, pair: 0, path: Vec::new(), met, easiest: Easiest::default() };
    for (start, &digits) in board.cells().iter().enumerate() {
        if digits.count_ones() == 2 {
            search.pair = digits;
            search.extend(start, None, Extras::default(), meter)?;
        }
    }
    Ok(search.easiest.into_step())
}

/// What the cells of a path hold beside the pair.
#[derive(Clone, Copy, Default)]
struct Extras {
    digits: u32,
    cells: usize,
}

impl Extras {
    fn with(self, digits: u32) -> Self {
        Self { digits: self.digits | digits, cells: self.cells + usize::from(digits != 0) }
    }

    /// Whether any type of loop allows that many.
    fn are_few(self) -> bool {
        self.cells <= 2 || self.digits.is_power_of_two()
    }
}

/// A depth-first search along cells that all have the pair.
struct Search<'a> {
    board: &'a Board<'a>,
    pair: u32,
    path: Vec<usize>,
    /// Whether each unit has a cell at an even place of the path, and at an odd one. The two take
    /// different digits, so a unit can have only one of each.
    met: Vec<[bool; 2]>,
    easiest: Easiest,
}

impl Search<'_> {
    /// Goes on from `cell`, which was reached along a unit of the kind `via`.
    fn extend(
        &mut self,
        cell: usize,
        via: Option<usize>,
        extras: Extras,
        meter: &mut Meter,
    ) -> Outcome<()> {
        let board = self.board;
        let parity = self.path.len() % 2;
        let units = board.tables.units_of[cell];
        if units.iter().any(|&unit| self.met[unit][parity]) {
            return Ok(());
        }
        meter.work(1)?;
        self.path.push(cell);
        units.iter().for_each(|&unit| self.met[unit][parity] = true);
        if self.is_closed() {
            Loop { board, pair: self.pair, cells: &self.path }.offer_steps(&mut self.easiest);
        } else if self.path.len() < LONGEST {
            for kind in KINDS_OF_UNIT.into_iter().filter(|&kind| Some(kind) != via) {
                for next in cells_at(board, units[kind], self.places_of_pair(units[kind])) {
                    let extras = extras.with(board.masks[next] & !self.pair);
                    if extras.are_few() && !self.path.contains(&next) {
                        self.extend(next, Some(kind), extras, meter)?;
                    }
                }
            }
        }
        units.iter().for_each(|&unit| self.met[unit][parity] = false);
        self.path.pop();
        Ok(())
    }

    /// Whether each unit that the path meets has two of its cells.
    fn is_closed(&self) -> bool {
        let is_paired = |&unit: &usize| self.met[unit] == [true; 2];
        let units_of = |&cell: &usize| &self.board.tables.units_of[cell];
        self.path.len() >= 4 && self.path.iter().flat_map(units_of).all(is_paired)
    }

    /// The places of a unit that have both digits.
    fn places_of_pair(&self, unit: usize) -> u32 {
        ones(self.pair).fold(!0, |both, digit| both & self.board.places(unit)[digit])
    }
}
