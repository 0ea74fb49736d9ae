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
use crate::bits::{has_several, is_pair};
use crate::shape::MAX_SIZE;

/// A longer loop is no use to a person, and a large grid has too many to search.
const LONGEST: usize = 18;

/// A cell's box, row and column in `units_of`, which is the order that Sudoku Explainer tries.
const KINDS_OF_UNIT: [usize; 3] = [0, 2, 1];

/// The easiest step of any loop.
pub(super) fn find(board: &Board, meter: &mut Meter) -> Outcome<Option<Step>> {
    let met = vec![[false; 2]; 3 * board.size];
    let easiest = Easiest::default();
    let mut search = Search { board, pair: 0, places: [0; _], path: Vec::new(), met, easiest };
    let starts = board.cells_where(is_pair);
    for &start in &starts {
        let pair = board.masks[start];
        let is_only = starts.iter().filter(|&&other| board.masks[other] == pair).count() == 1;
        // Without a second cell like it, a loop has three cells with extras, so those are one digit.
        let can_follow = |cell: usize| !(is_only && has_several(board.masks[cell] & !pair));
        let has_room = |&unit: &usize| {
            let mut cells = cells_at(board, unit, places_of_pair(board, unit, pair));
            cells.any(|cell| cell != start && can_follow(cell))
        };
        if board.tables.units_of[start].iter().all(has_room) {
            search.take_pair(pair);
            search.extend(start, None, Extras::default(), meter)?;
        }
    }
    Ok(search.easiest.into_step())
}

/// The places of a unit that have both digits.
#[inline]
fn places_of_pair(board: &Board, unit: usize, pair: u32) -> u32 {
    let places = board.places(unit);
    places[pair.trailing_zeros() as usize] & places[pair.ilog2() as usize]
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
    /// For each unit, the places that a loop of the pair can take.
    places: [u32; 3 * MAX_SIZE],
    path: Vec<usize>,
    /// Whether each unit has a cell at an even place of the path, and at an odd one. The two take
    /// different digits, so a unit can have only one of each.
    met: Vec<[bool; 2]>,
    easiest: Easiest,
}

impl Search<'_> {
    /// A loop takes no cell that is alone with the pair in a unit, which may leave others alone.
    fn take_pair(&mut self, pair: u32) {
        if std::mem::replace(&mut self.pair, pair) == pair {
            return;
        }
        let board = self.board;
        let places = &mut self.places[..3 * board.size];
        for (unit, places) in places.iter_mut().enumerate() {
            *places = places_of_pair(board, unit, self.pair);
        }
        while let Some(unit) = places.iter().position(|places| places.is_power_of_two()) {
            let alone = board.tables.units[unit][places[unit].trailing_zeros() as usize];
            board.places_of(alone).iter().for_each(|&(unit, place)| places[unit] &= !(1 << place));
        }
    }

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
        if units.iter().any(|&unit| self.met[unit][parity] || self.places[unit] == 0) {
            return Ok(());
        }
        meter.work(1)?;
        self.path.push(cell);
        units.iter().for_each(|&unit| self.met[unit][parity] = true);
        if self.is_closed() {
            Loop { board, pair: self.pair, cells: &self.path }.offer_steps(&mut self.easiest);
        } else if self.path.len() < LONGEST {
            for kind in KINDS_OF_UNIT.into_iter().filter(|&kind| Some(kind) != via) {
                for next in cells_at(board, units[kind], self.places[units[kind]]) {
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
}
