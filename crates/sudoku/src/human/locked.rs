//! Locked candidates: a digit that one unit has only where it crosses another.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::board::{Board, Confinement, Visit, worth};
use super::{Step, Technique};
use crate::bits::ones;
use crate::shape::MAX_SIZE;

/// A digit that `unit` has only where it crosses the `other`, which has it elsewhere too. The fields
/// are in the order of trying: boxes that point before lines that claim, and columns before rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lock {
    is_claiming: bool,
    is_in_row: bool,
    unit: usize,
    other: usize,
    digit: usize,
}

impl Lock {
    fn house(&self, board: &Board) -> usize {
        board.house(self.unit, self.digit)
    }

    /// The candidates that the other unit loses.
    fn lost(&self, board: &Board) -> impl Iterator<Item = usize> {
        outside(board, board.house(self.other, self.digit), self.unit)
    }

    fn describe(&self, board: &Board) -> String {
        let unit = board.unit(self.unit);
        let digit = board.symbol(self.digit);
        let other = board.unit(self.other);
        format!(
            "In {unit}, {digit} fits only within {other}, so the rest of {other} cannot have it."
        )
    }
}

/// The candidates of a house that are not in `unit`.
fn outside(board: &Board, house: usize, unit: usize) -> impl Iterator<Item = usize> {
    let units_of = |candidate| board.tables.units_of[board.cell_of(candidate)];
    board.members(house).filter(move |&candidate| !units_of(candidate).contains(&unit))
}

/// The digits in one or more of some sets, and in two or more.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u32,
    twice: u32,
}

impl Tally {
    #[inline]
    fn add(&mut self, digits: u32) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}

/// A segment is the cells that a box shares with a line. A digit with several places in one is
/// locked if it is in another segment of the box or of the line, but not of both.
fn locks(board: &Board) -> SmallVec<[Lock; 16]> {
    let size = board.size;
    let mut locks = SmallVec::<[Lock; 16]>::new();
    let mut segments = SmallVec::<[(usize, usize, u32); 27]>::new();
    for (first, length) in [(size, board.shape.box_rows()), (2 * size, board.shape.box_columns())] {
        let mut units = [Tally::default(); 3 * MAX_SIZE];
        for line in first..first + size {
            for cells in board.tables.units[line].chunks(length) {
                let mut segment = Tally::default();
                cells.iter().for_each(|&cell| segment.add(board.masks[cell]));
                let block = board.tables.units_of[cells[0]][0];
                units[block].add(segment.once);
                units[line].add(segment.once);
                segments.push((block, line, segment.twice));
            }
        }
        for &(block, line, twice) in &segments {
            for digit in ones(twice & (units[block].twice ^ units[line].twice)) {
                let is_claiming = units[block].twice >> digit & 1 != 0;
                let (unit, other) = if is_claiming { (line, block) } else { (block, line) };
                locks.push(Lock { is_claiming, is_in_row: first > size, unit, other, digit });
            }
        }
        segments.clear();
    }
    locks.sort_unstable();
    locks
}

pub(super) fn each(board: &Board, visit: Visit) -> ControlFlow<Step> {
    locks(board).iter().try_for_each(|lock| {
        visit(Confinement {
            houses: vec![lock.house(board)],
            eliminations: lock.lost(board).collect(),
        })
    })
}

pub(super) fn find(board: &Board) -> Option<Step> {
    let lock = *locks(board).first()?;
    let kind = match lock.is_claiming {
        true => worth(Technique::Claiming, 28),
        false => worth(Technique::Pointing, 26),
    };
    let lost: Vec<_> = lock.lost(board).collect();
    Some(board.step(kind, &lost, || (board.cells_of(&[lock.house(board)]), lock.describe(board))))
}

/// A lock that at once leaves the digit one place in a neighbouring unit. Only that is noted, as a
/// player without pencil marks would.
pub(super) fn direct(board: &Board) -> Option<Step> {
    locks(board).iter().find_map(|lock| {
        let kind = lock.unit / board.size;
        let first = kind * board.size;
        let number = |lost| board.tables.units_of[board.cell_of(lost)][kind] - first;
        let neighbours = lock.lost(board).fold(0u32, |all, lost| all | 1 << number(lost));
        let (neighbour, only) = ones(neighbours).find_map(|number| {
            let mut left = outside(board, board.house(first + number, lock.digit), lock.other);
            left.next().filter(|_| left.next().is_none()).map(|only| (first + number, only))
        })?;
        let kind = match lock.is_claiming {
            true => worth(Technique::DirectClaiming, 19),
            false => worth(Technique::DirectPointing, 17),
        };
        Some(board.placing(kind, only, || {
            let reason = format!(
                "{} That leaves {} as its only place in {}.",
                lock.describe(board),
                board.cell(board.cell_of(only)),
                board.unit(neighbour)
            );
            (board.cells_of(&[lock.house(board)]), reason)
        }))
    })
}
