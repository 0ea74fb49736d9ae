//! Every way to remove some givens and add all but the last of the new ones.

use crate::{ALL, CELLS, Digits, FEWEST_GIVENS, UNITS, bit, members, unseen};

/// A puzzle on its way to a neighbour.
#[derive(Clone, Copy)]
pub(super) struct Stem {
    pub givens: Digits,
    /// The first cell that may still change. Cells change in order, so each set comes once.
    pub from: usize,
}

impl Stem {
    pub fn with(mut self, cell: usize, digit: u8) -> Self {
        self.givens[cell] = digit;
        self.from = cell + 1;
        self
    }

    /// The grid with all singles filled in, which has the same solutions, and what may be added to
    /// the stem in each cell. Without a solution, the grid may clash.
    pub fn deduce(&self) -> (Digits, [u16; CELLS]) {
        let mut filled = self.givens;
        loop {
            let mut candidates = unseen(&filled);
            let mut once = [0; 27];
            let mut twice = [0; 27];
            for ((set, &digit), units) in candidates.iter_mut().zip(&filled).zip(&UNITS) {
                *set = if digit == 0 { *set } else { 0 };
                for unit in units.map(usize::from) {
                    twice[unit] |= once[unit] & *set;
                    once[unit] |= *set;
                }
            }
            let before = filled;
            for ((digit, &set), units) in filled.iter_mut().zip(&candidates).zip(&UNITS) {
                let elsewhere = units.iter().fold(ALL, |all, &unit| all & twice[usize::from(unit)]);
                let single = if set.is_power_of_two() { set } else { set & !elsewhere };
                if single != 0 {
                    *digit = single.trailing_zeros() as u8 + 1;
                }
            }
            if filled == before {
                let may_change = |cell: usize| cell >= self.from && self.givens[cell] == 0;
                let additions =
                    |cell| if may_change(cell) { candidates[cell] | bit(filled[cell]) } else { 0 };
                return (filled, std::array::from_fn(additions));
            }
        }
    }
}

/// A walk of the tree of changes. It gives `None` for an inner node, so that no step takes long.
pub(super) struct Stems {
    remove: usize,
    add: usize,
    /// Each with the number of its changes. The last is the next.
    waiting: Vec<(Stem, usize)>,
}

impl Stems {
    pub fn new(start: &Digits, remove: usize, add: usize) -> Self {
        let kept = start.iter().filter(|&&digit| digit != 0).count().checked_sub(remove);
        let givens = kept.map(|kept| kept.saturating_add(add));
        let is_possible = givens.is_some_and(|givens| (FEWEST_GIVENS..=CELLS).contains(&givens));
        let root = (Stem { givens: *start, from: 0 }, 0);
        Self { remove, add, waiting: Vec::from_iter(is_possible.then_some(root)) }
    }
}

impl Iterator for Stems {
    type Item = Option<Stem>;

    fn next(&mut self) -> Option<Option<Stem>> {
        let (mut stem, changes) = self.waiting.pop()?;
        if changes == self.remove {
            stem.from = 0;
        }
        // The last cells are left for the changes that are still to come.
        let cells = |is_given: bool, to_come: usize| {
            let fits = move |&cell: &usize| (stem.givens[cell] != 0) == is_given;
            (stem.from..CELLS).rev().filter(fits).skip(to_come)
        };
        let child = |cell, digit| (stem.with(cell, digit), changes + 1);
        if changes < self.remove {
            self.waiting.extend(cells(true, self.remove - changes - 1).map(|cell| child(cell, 0)));
        } else if let to_come @ 1.. = (self.remove + self.add).saturating_sub(changes + 1) {
            let (_, additions) = stem.deduce();
            for cell in cells(false, to_come) {
                self.waiting.extend(members(additions[cell]).map(|digit| child(cell, digit)));
            }
        } else {
            return Some(Some(stem));
        }
        Some(None)
    }
}
