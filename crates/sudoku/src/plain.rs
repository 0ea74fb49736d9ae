//! Sudoku as a student would first solve it: cell by cell from the top left, digits ascending.

mod places;

use std::sync::Arc;

use backtrail_search::Problem;
use backtrail_variant::Digits;

use crate::bits::bit;
use crate::checks::Checks;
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
    /// A variant's rules.
    checks: Option<Arc<Checks>>,
}

impl Sudoku {
    /// The puzzle with only its givens filled in.
    pub fn new(puzzle: &Puzzle) -> Self {
        let grid = puzzle.givens().clone();
        let tables = puzzle.shape().tables();
        let mut blanks = Vec::new();
        let mut used = vec![0; tables.units.len()];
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
        let allowed = puzzle.allowed();
        let units_of = &tables.units_of[..];
        let checks = puzzle.rules().map(|rules| Arc::new(Checks::new(rules)));
        givens_clash |= checks.as_ref().is_some_and(|all| !all.allow(&mut puzzle.allowed_digits()));
        Self { grid, blanks, filled: 0, allowed, used, units_of, givens_clash, checks }
    }

    /// The givens and the digits placed so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The digits that a blank's marks and units leave it.
    #[inline]
    fn open_digits(&self, cell: usize) -> u32 {
        let [a, b, c] = self.units_of[cell].map(|unit| self.used[unit]);
        self.allowed[cell] & !(a | b | c)
    }

    /// Whether each rule on a blank could still be met with a digit there.
    #[inline(never)]
    fn rules_allow(&self, checks: &Checks, cell: usize, digit: u8) -> bool {
        let of_cell = |(cell, &digit): (usize, &u8)| match digit {
            0 => self.open_digits(cell) as Digits,
            _ => bit(digit) as Digits,
        };
        let mut candidates: Vec<_> = self.grid.digits().iter().enumerate().map(of_cell).collect();
        candidates[cell] = bit(digit) as Digits;
        checks.allow_at(cell, &mut candidates)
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
        let cell = usize::from(cell);
        self.open_digits(cell) & bit(digit) != 0
            && self.checks.as_ref().is_none_or(|checks| self.rules_allow(checks, cell, digit))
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
