//! Sudoku for the search that learns from its dead ends.

use backtrail_search::{Finding, Group, Learner, Meter, Outcome};

use crate::bits::digits;
use crate::{Grid, Shape};

pub(crate) struct Learning {
    shape: Shape,
    /// The cell and digit of each option.
    options: Vec<(usize, u8)>,
    learner: Learner,
}

impl Learning {
    /// A search among these candidates.
    pub fn new(shape: Shape, candidates: &[u32]) -> Self {
        let (size, tables) = (shape.size(), shape.tables());
        let mut groups = vec![Group { options: Vec::new(), required: true }; 4 * shape.cells()];
        let mut options = Vec::new();
        for (cell, &candidates) in candidates.iter().enumerate() {
            for digit in digits(candidates) {
                let in_unit = |unit| shape.cells() + unit * size + usize::from(digit - 1);
                for group in tables.units_of[cell].map(in_unit).into_iter().chain([cell]) {
                    groups[group].options.push(options.len() as u32);
                }
                options.push((cell, digit));
            }
        }
        Self { shape, learner: Learner::new(options.len(), groups), options }
    }

    /// Whether there is proof, within `allowance` conflicts, that no solution is left.
    pub fn refutes(mut self, allowance: u64, meter: &mut Meter) -> Outcome<bool> {
        Ok(self.learner.next_solution(allowance, meter)? == Finding::Exhausted)
    }

    /// A solution that it has not given before.
    pub fn next_solution(&mut self, meter: &mut Meter) -> Outcome<Option<Grid>> {
        let Finding::Solution(taken) = self.learner.next_solution(u64::MAX, meter)? else {
            return Ok(None);
        };
        let mut grid = Grid::empty(self.shape);
        for (cell, digit) in taken.into_iter().map(|option| self.options[option as usize]) {
            grid.digits_mut()[cell] = digit;
        }
        Ok(Some(grid))
    }
}
