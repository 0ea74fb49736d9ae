//! Sudoku for the search that learns from its dead ends.

use backtrail_search::{Finding, Learner, Meter, Outcome};

use crate::bits::{digits, lowest_digit};
use crate::{Grid, Shape};

pub(crate) struct Learning {
    /// The digits that were certain from the start.
    certain: Grid,
    /// The cell and digit of each option.
    options: Vec<(u16, u8)>,
    learner: Learner,
}

impl Learning {
    /// A search among these candidates.
    pub fn new(shape: Shape, candidates: &[u32]) -> Self {
        let size = shape.size();
        let cells = shape.cells();
        let tables = shape.tables();
        let mut certain = Grid::empty(shape);
        let mut required = vec![true; 4 * cells];
        let mut placed = vec![0; 3 * size];
        let seen = |placed: &[u32], cell: usize| {
            tables.units_of[cell].iter().fold(0, |set, &u| set | placed[u])
        };
        for (cell, &only) in candidates.iter().enumerate().filter(|(_, set)| set.is_power_of_two())
        {
            // A digit that clashes stays open, with no candidate left.
            if only & seen(&placed, cell) == 0 {
                certain.digits_mut()[cell] = lowest_digit(only);
                tables.units_of[cell].iter().for_each(|&unit| placed[unit] |= only);
                shape
                    .demands_met(cell, lowest_digit(only))
                    .into_iter()
                    .for_each(|group| required[group] = false);
            }
        }
        let mut options = Vec::with_capacity(4 * cells);
        let mut groups = Vec::with_capacity(4 * cells);
        for (cell, &candidates) in candidates.iter().enumerate() {
            for digit in digits(candidates & !seen(&placed, cell)) {
                groups.push(shape.demands_met(cell, digit).map(|group| group as u32));
                options.push((cell as u16, digit));
            }
        }
        Self { certain, options, learner: Learner::new(groups, &required) }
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
        let mut grid = self.certain.clone();
        for (cell, digit) in taken.into_iter().map(|option| self.options[option as usize]) {
            grid.digits_mut()[usize::from(cell)] = digit;
        }
        Ok(Some(grid))
    }
}
