//! Sudoku by chance: blind guessing, and simulated annealing.

use backtrail_search::{Classic, Guess, Places, Random, Repair};

use crate::bits::{bit, digits};
use crate::checks::Checks;
use crate::shape::Tables;
use crate::{Grid, Puzzle, Sudoku};

#[doc(hidden)]
impl Classic for Puzzle {
    type Board = Grid;

    fn backtracking(&self) -> impl Places<Choice: Send> + AsRef<Grid> + Clone + Send {
        Sudoku::new(self)
    }

    fn guessing(&self) -> impl Guess + AsRef<Grid> + Send + use<> {
        Filling::new(self)
    }

    fn repairing(&self) -> impl Repair + AsRef<Grid> + Send + use<> {
        Filling::new(self)
    }
}

/// The chance that a swap which adds one conflict is kept: at first, and when it is time to reheat.
const HOT: f64 = 0.16;
const COLD: f64 = 0.06;
/// What each swap multiplies that chance by. One cooling takes about 100,000 swaps.
const COOLING: f64 = 0.99999;

/// A digit in every cell, right or wrong.
struct Filling {
    grid: Grid,
    tables: &'static Tables,
    blanks: Vec<usize>,
    /// The blanks of each box, or of each row where there are no boxes.
    boxes: Vec<Vec<usize>>,
    candidates: Vec<u32>,
    /// How often each unit has each digit.
    counts: Vec<[u8; 26]>,
    /// A variant's rules. Each constraint that is broken is one conflict.
    checks: Option<Checks>,
    conflicts: usize,
    heat: f64,
}

impl Filling {
    fn new(puzzle: &Puzzle) -> Self {
        let grid = puzzle.givens().clone();
        let tables = puzzle.shape().tables();
        let blanks_of = |cells: &Vec<usize>| -> Vec<usize> {
            cells.iter().copied().filter(|&cell| grid.digits()[cell] == 0).collect()
        };
        let boxes: Vec<_> = tables.units[..grid.shape().size()].iter().map(blanks_of).collect();
        let candidates = puzzle.candidates();
        let counts = vec![[0; 26]; tables.units.len()];
        Self {
            grid,
            tables,
            blanks: boxes.concat(),
            boxes,
            candidates,
            counts,
            checks: puzzle.rules().map(Checks::new),
            conflicts: 0,
            heat: HOT,
        }
    }

    /// A repeat in a unit is one conflict. A digit that the givens or marks rule out is one more,
    /// since moving some other digit cannot mend that.
    fn cost(&self, cell: usize) -> usize {
        let digit = self.grid.digits()[cell];
        let repeats = |&&unit: &&usize| self.counts[unit][usize::from(digit)] > 0;
        let ruled_out = self.candidates[cell] & bit(digit) == 0;
        self.tables.units_of[cell].iter().filter(repeats).count() + usize::from(ruled_out)
    }

    fn count(&mut self, cell: usize, change: i8) {
        for unit in self.tables.units_of[cell] {
            let count = &mut self.counts[unit][usize::from(self.grid.digits()[cell])];
            *count = count.wrapping_add_signed(change);
        }
    }

    fn put(&mut self, cell: usize) {
        self.conflicts += self.cost(cell);
        self.count(cell, 1);
    }

    fn broken_at(&self, cells: [usize; 2]) -> usize {
        self.checks.as_ref().map_or(0, |checks| checks.broken_at(cells, self.grid.digits()))
    }

    fn broken(&self) -> usize {
        self.checks.as_ref().map_or(0, |checks| checks.broken(self.grid.digits()))
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.conflicts -= self.broken_at([one, other]);
        for cell in [one, other] {
            self.count(cell, -1);
            self.conflicts -= self.cost(cell);
        }
        self.grid.digits_mut().swap(one, other);
        self.put(one);
        self.put(other);
        self.conflicts += self.broken_at([one, other]);
    }
}

impl Guess for Filling {
    fn places_and_values(&self) -> (usize, usize) {
        (self.blanks.len(), self.grid.shape().size())
    }

    fn fill(&mut self, random: &mut Random) {
        let size = self.grid.shape().size();
        let grid = self.grid.digits_mut();
        self.blanks.iter().for_each(|&cell| grid[cell] = random.below(size) as u8 + 1);
    }

    fn is_solution(&self) -> bool {
        let allowed = |&cell: &usize| bit(self.grid.digits()[cell]) & self.candidates[cell];
        let in_unit =
            |unit: &Vec<usize>| unit.iter().map(allowed).fold(0, |all, digit| all | digit);
        self.tables.units.iter().all(|unit| in_unit(unit) == self.grid.shape().all_digits())
            && self.broken() == 0
    }
}

impl Repair for Filling {
    /// Each box gets the digits that it lacks, in any order, and swaps within it keep it so.
    fn scatter(&mut self, random: &mut Random) {
        let all = self.grid.shape().all_digits();
        let grid = self.grid.digits_mut();
        for (blanks, cells) in self.boxes.iter().zip(&self.tables.units) {
            let givens = cells.iter().filter(|&&cell| grid[cell] != 0);
            let mut lacking: Vec<_> =
                digits(givens.fold(all, |set, &c| set & !bit(grid[c]))).collect();
            random.shuffle(&mut lacking);
            blanks.iter().zip(lacking).for_each(|(&cell, digit)| grid[cell] = digit);
        }
        (0..self.candidates.len()).for_each(|cell| self.put(cell));
        self.conflicts += self.broken();
    }

    fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// Swaps two digits of a box. A swap for the worse is kept less often as the grid cools.
    fn nudge(&mut self, random: &mut Random) {
        let Some(&one) = self.blanks.get(random.below(self.blanks.len())) else { return };
        let neighbours = &self.boxes[self.tables.units_of[one][0]];
        let other = neighbours[random.below(neighbours.len())];
        let before = self.conflicts;
        if other != one {
            self.swap(one, other);
            if (before..self.conflicts).any(|_| random.fraction() >= self.heat) {
                self.swap(one, other);
            }
        }
        self.heat = if self.heat < COLD { HOT } else { self.heat * COOLING };
    }
}

impl AsRef<Grid> for Filling {
    fn as_ref(&self) -> &Grid {
        &self.grid
    }
}
