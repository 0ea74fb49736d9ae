//! Sudoku as a student would first solve it: cell by cell from the top left, digits ascending.

use backtrail_search::Problem;

use crate::bits::bit;
use crate::{Grid, Placement, Puzzle};

/// A puzzle being filled in, as a [`Problem`]. Its first solution is the least in reading order.
#[derive(Clone, Debug)]
pub struct Sudoku {
    grid: Grid,
    /// The cells to fill, in order; the first `filled` of them are.
    blanks: Vec<usize>,
    filled: usize,
    /// What the pencil marks allow in each cell.
    allowed: Vec<u32>,
    /// The digits in each unit.
    used: Vec<u32>,
    units_of: &'static [[usize; 3]],
    givens_clash: bool,
}

impl Sudoku {
    /// The puzzle with only its givens filled in.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (grid, tables) = (puzzle.givens().clone(), puzzle.shape().tables());
        let (mut blanks, mut used) = (Vec::new(), vec![0; tables.units.len()]);
        let mut givens_clash = false;
        for (cell, &given) in grid.digits().iter().enumerate() {
            if given == 0 {
                blanks.push(cell);
                continue;
            }
            for unit in tables.units_of[cell] {
                givens_clash |= used[unit] & bit(given) != 0;
                used[unit] |= bit(given);
            }
        }
        let (allowed, units_of) = (puzzle.allowed(), &tables.units_of[..]);
        Self { grid, blanks, filled: 0, allowed, used, units_of, givens_clash }
    }

    /// The givens and the digits placed so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    fn toggle(&mut self, Placement { cell, digit, .. }: Placement) {
        self.grid.digits_mut()[usize::from(cell)] ^= digit;
        for unit in self.units_of[usize::from(cell)] {
            self.used[unit] ^= bit(digit);
        }
    }
}

impl Problem for Sudoku {
    type Choice = Placement;

    fn is_solved(&self) -> bool {
        self.filled == self.blanks.len() && !self.givens_clash
    }

    fn choices(&self) -> impl Iterator<Item = Placement> {
        let shape = self.grid.shape();
        let cell = self.blanks.get(self.filled).copied().unwrap_or_default();
        let digits = if self.givens_clash { 0 } else { shape.size() as u8 };
        (0..digits).map(move |below| Placement::new(shape, cell, below + 1))
    }

    fn allows(&self, Placement { cell, digit, .. }: Placement) -> bool {
        let [a, b, c] = self.units_of[usize::from(cell)].map(|unit| self.used[unit]);
        self.allowed[usize::from(cell)] & !(a | b | c) & bit(digit) != 0
    }

    fn place(&mut self, placement: Placement) {
        self.toggle(placement);
        self.filled += 1;
    }

    fn undo(&mut self, placement: Placement) {
        self.toggle(placement);
        self.filled -= 1;
    }
}

impl AsRef<Grid> for Sudoku {
    fn as_ref(&self) -> &Grid {
        &self.grid
    }
}
