//! The sum that an innie or outie rests on.

use backtrail_variant::Constraint;

use super::cells::Cells;

/// Some houses weighed against the cages that nearly cover them.
pub(super) struct Balance {
    pub houses: Vec<usize>,
    pub houses_total: i32,
    /// The total of each cage.
    pub cages: Vec<i32>,
    pub innies: Cells,
    pub outies: Cells,
}

impl Balance {
    /// The innies less the outies.
    pub fn difference(&self) -> i32 {
        self.houses_total - self.cages.iter().sum::<i32>()
    }

    pub fn is_mixed(&self) -> bool {
        !self.innies.is_empty() && !self.outies.is_empty()
    }

    pub fn constraint(&self) -> Constraint {
        let sign = if self.innies.is_empty() { -1 } else { 1 };
        let innies = self.innies.iter().map(|cell| (cell, sign));
        let outies = self.outies.iter().map(|cell| (cell, -sign));
        Constraint::Sum(innies.chain(outies).collect(), sign * self.difference())
    }
}
