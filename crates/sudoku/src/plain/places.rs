//! What a [`Lookahead`](backtrail_search::Lookahead) needs of a Sudoku: a place is a cell, and
//! value `v` is digit `v + 1`.

use backtrail_search::{Candidates, Places, Strategy};
use backtrail_variant::Digits;

use super::Sudoku;
use crate::Placement;
use crate::bits::{bit, ones};
use crate::checks::Checks;

impl Places for Sudoku {
    fn places_and_values(&self) -> (usize, usize) {
        (self.grid.shape().cells(), self.grid.shape().size())
    }

    fn choice(&self, cell: usize, value: usize) -> Placement {
        Placement::new(self.grid.shape(), cell, value as u8 + 1)
    }

    fn locate(&self, Placement { cell, digit, .. }: Placement) -> (usize, usize) {
        (cell.into(), usize::from(digit) - 1)
    }

    fn value(&self, cell: usize) -> Option<usize> {
        usize::from(self.grid.digits()[cell]).checked_sub(1)
    }

    fn fill(&mut self, placement: Placement) {
        self.toggle(placement);
    }

    fn clear(&mut self, placement: Placement) {
        self.toggle(placement);
    }

    fn strike_at_start(&self, candidates: &mut Candidates, strategy: Strategy) -> bool {
        for (cell, &digit) in self.grid.digits().iter().enumerate() {
            let possible = if digit == 0 { self.open_digits(cell) } else { bit(digit) };
            for value in ones(self.grid.shape().all_digits() & !possible) {
                candidates.strike(cell, value);
            }
        }
        !self.givens_clash && self.strike_by_rules(candidates, strategy, Checks::allow)
    }

    fn strike_around(
        &self,
        placement: Placement,
        candidates: &mut Candidates,
        strategy: Strategy,
    ) -> bool {
        let (cell, value) = self.locate(placement);
        for &peer in &self.grid.shape().tables().peers[cell] {
            candidates.strike(peer, value);
        }
        self.strike_by_rules(candidates, strategy, |checks, sets| checks.allow_at(cell, sets))
    }
}

impl Sudoku {
    /// Strikes out what `narrow` removes by a variant's rules, and says whether they can still hold.
    fn strike_by_rules(
        &self,
        candidates: &mut Candidates,
        strategy: Strategy,
        narrow: impl FnOnce(&Checks, &mut [Digits]) -> bool,
    ) -> bool {
        // The plain search remembers nothing of what a rule has ruled out.
        let Some(checks) = self.checks.as_ref().filter(|_| !strategy.is_plain()) else {
            return true;
        };
        let set_of = |cell| candidates.of(cell).map(|value| 1 << value).sum();
        let before: Vec<Digits> = (0..self.grid.shape().cells()).map(set_of).collect();
        let mut after = before.clone();
        if !narrow(checks, &mut after) {
            return false;
        }
        for (cell, (before, after)) in before.into_iter().zip(after).enumerate() {
            ones(before & !after).for_each(|value| candidates.strike(cell, value));
        }
        true
    }
}
