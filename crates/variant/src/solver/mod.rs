//! The solver: depth-first search over hundreds of states at once, one bit of a vector for each.
//!
//! ```text
//! once:  add the houses and sums that follow from the rules           (model.rs, implied.rs)
//!        make a propagator of each constraint                         (program.rs, propagator.rs)
//! loop:  take the deepest states from a stack                         (search.rs, stack.rs)
//!        slice them, so that a vector holds one candidate of each     (batch.rs, lanes.rs)
//!        run the propagators until few states still change            (region.rs, adder.rs, paths.rs)
//!        fork each survivor at the cell that fails most               (expander.rs)
//!        if it stalls: probe, let the learner have a turn, start over (portfolio.rs)
//! ```
//!
//! A propagator is a circuit of `and` and `or` with no branch on the data, so a node costs under a
//! thousand cycles even where every sum and automaton is kept arc-consistent. Work is counted, never
//! timed, and a batch is as wide on every CPU, so answers are reproducible.

mod adder;
mod batch;
mod candidates;
mod cells;
mod count;
mod expander;
mod implied;
mod lanes;
mod learning;
mod listing;
mod model;
mod paths;
mod portfolio;
mod probing;
mod program;
mod propagator;
mod region;
mod search;
mod stack;
mod sums;
mod symmetry;

use self::model::Model;
use self::program::Program;
use self::symmetry::Symmetry;
use crate::{Digits, Rules};

/// A puzzle made ready for searching.
#[derive(Clone, Debug)]
pub struct Solver {
    model: Model,
    program: Program,
    symmetry: Symmetry,
}

impl Solver {
    /// For the rules, and the candidates of each cell.
    pub fn new(rules: &Rules, candidates: &[Digits]) -> Self {
        let symmetry = Symmetry::new(rules, candidates);
        let model = Model::new(rules, symmetry.breaker(rules.size()), candidates);
        Self { program: Program::new(&model), model, symmetry }
    }
}
