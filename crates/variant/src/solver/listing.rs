//! Finding solutions one after another.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::ControlFlow;

use backtrail_search::{Control, Meter, Outcome};

use super::Solver;
use super::lanes::LANES;
use super::portfolio::{Goal, Portfolio};
use super::symmetry::Symmetry;
use crate::Digits;

/// Solutions are remembered so that a restart does not report them again. With this many the search
/// is getting somewhere, and restarts no more.
const MAX_REMEMBERED: usize = 1000;

impl Solver {
    /// Shows `found` the digits of each solution until it breaks. Returns `false` if it gave up
    /// first, after the work of about `patience` batches.
    pub fn for_each_solution(
        &self,
        patience: u64,
        control: &Control,
        mut found: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome<bool> {
        let patience = Cell::new(patience);
        let spend_batch = || {
            control.proceed()?;
            Ok(patience.replace(patience.get().saturating_sub(1)) > 0)
        };
        // One solution can stand for trillions, so showing them is work too.
        let mut shown = 0usize;
        let show = |grid: &[u8]| {
            shown += 1;
            if shown.is_multiple_of(LANES)
                && let end @ (Ok(false) | Err(_)) = spend_batch()
            {
                return ControlFlow::Break(end);
            }
            found(grid).map_break(|()| Ok(true))
        };
        let mut listing = Listing {
            symmetry: self.symmetry,
            show,
            flow: ControlFlow::Continue(()),
            remembered: Vec::new(),
            index: HashSet::new(),
        };
        let meter = &mut Meter::start(control)?;
        let mut portfolio = Portfolio::new(self, control);
        while !portfolio.is_finished() {
            if !spend_batch()? {
                return Ok(false);
            }
            portfolio.step(&mut listing, meter)?;
            if let ControlFlow::Break(end) = listing.flow {
                return end;
            }
        }
        Ok(true)
    }
}

/// Passes on each solution once.
struct Listing<F> {
    symmetry: Symmetry,
    show: F,
    flow: ControlFlow<Outcome<bool>>,
    remembered: Vec<Vec<Digits>>,
    index: HashSet<Vec<Digits>>,
}

impl<F: FnMut(&[u8]) -> ControlFlow<Outcome<bool>>> Goal for Listing<F> {
    fn add(&mut self, solution: &[Digits]) {
        if self.flow.is_break() || self.index.contains(solution) {
            return;
        }
        if self.remembered.len() < MAX_REMEMBERED {
            self.remembered.push(solution.to_vec());
            self.index.insert(solution.to_vec());
        }
        self.flow = self.symmetry.each_image(solution, &mut self.show);
    }

    fn wants(&self, _: &[Digits]) -> bool {
        self.flow.is_continue()
    }

    fn known(&self) -> Option<&[Vec<Digits>]> {
        (self.remembered.len() < MAX_REMEMBERED).then_some(&self.remembered)
    }
}
