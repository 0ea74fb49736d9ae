//! A variant's constraints by cell, for the classic methods, which test one change at a time.

use backtrail_variant::{Constraint, Digits, Rules};

#[derive(Debug)]
pub(crate) struct Checks {
    constraints: Vec<Constraint>,
    /// For each cell, the indices of the constraints that speak of it.
    of_cell: Vec<Vec<usize>>,
}

impl Checks {
    pub fn new(rules: &Rules) -> Self {
        let of_rule = |index| rules.constraints(index).iter().cloned();
        let constraints: Vec<_> = (0..rules.list().len()).flat_map(of_rule).collect();
        let mut of_cell = vec![Vec::new(); rules.size() * rules.size()];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.cells().into_iter().for_each(|cell| of_cell[cell].push(index));
        }
        Self { constraints, of_cell }
    }

    /// Whether every constraint may yet be met. With one candidate in each cell, whether it is.
    pub fn allow(&self, candidates: &mut [Digits]) -> bool {
        self.constraints.iter().all(|constraint| constraint.narrow(candidates))
    }

    /// The same of the constraints on one cell.
    pub fn allow_at(&self, cell: usize, candidates: &mut [Digits]) -> bool {
        self.of_cell[cell].iter().all(|&index| self.constraints[index].narrow(candidates))
    }

    /// How many constraints a full grid breaks.
    pub fn broken(&self, grid: &[u8]) -> usize {
        self.constraints.iter().filter(|constraint| !constraint.holds(grid)).count()
    }

    /// The same of the constraints on either of two cells.
    pub fn broken_at(&self, cells: [usize; 2], grid: &[u8]) -> usize {
        let [first, second] = cells.map(|cell| &self.of_cell[cell]);
        let either = first.iter().chain(second.iter().filter(|index| !first.contains(index)));
        either.filter(|&&index| !self.constraints[index].holds(grid)).count()
    }
}
