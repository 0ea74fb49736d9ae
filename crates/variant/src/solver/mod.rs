//! The solver: depth-first search over hundreds of states at once, one bit of a vector for each.
//!
//! ```text
//! once:  add the sums that follow from the rules                      (implied.rs)
//!        make a propagator of each constraint                         (program.rs, propagator.rs)
//! loop:  take the deepest states from a stack                         (search.rs)
//!        slice them, so that a vector holds one candidate of each     (batch.rs)
//!        run the propagators until few states still change            (region.rs, adder.rs, paths.rs)
//!        put back a child for each digit of a survivor's worst cell   (expander.rs)
//! ```
//!
//! A propagator is a circuit of `and` and `or` with no branch on the data, so a node costs a few
//! hundred cycles even where every sum and automaton is kept arc-consistent. Nothing is random or
//! depends on the CPU, so answers are reproducible.

mod adder;
mod batch;
mod candidates;
mod cells;
mod count;
mod expander;
mod implied;
mod lanes;
mod paths;
mod program;
mod propagator;
mod region;
mod search;
mod stack;
mod sums;

use std::collections::HashSet;
use std::ops::ControlFlow;

use backtrail_search::{Control, Meter, Outcome};

use self::expander::{Fate, expander};
use self::program::Program;
use self::search::Search;
use self::stack::{Stack, States};
use crate::{Constraint, Digits, Rules};

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    static K: std::sync::OnceLock<Vec<(String, f32)>> = std::sync::OnceLock::new();
    K.get_or_init(|| std::env::vars().filter_map(|(k, v)| Some((k, v.parse().ok()?))).collect())
        .iter()
        .find(|k| k.0 == name)
        .map_or(default, |k| k.1)
}

/// Solutions are remembered so that a restart does not report them again. With this many the search
/// is getting somewhere, and restarts no more.
const MAX_REMEMBERED: usize = 1000;

/// A puzzle made ready for searching.
#[derive(Clone, Debug)]
pub struct Solver {
    program: Program,
    root: Vec<Digits>,
}

impl Solver {
    /// For the rules, and the candidates of each cell.
    pub fn new(rules: &Rules, candidates: &[Digits]) -> Self {
        let mut constraints: Vec<_> =
            rules.houses().into_iter().map(Constraint::Distinct).collect();
        for index in 0..rules.list().len() {
            constraints.extend_from_slice(rules.constraints(index));
        }
        Self { program: Program::new(&constraints, candidates), root: candidates.to_vec() }
    }

    /// Shows `found` the digits of each solution until it breaks. Returns `false` if it gave up
    /// first, after `patience` batches.
    pub fn for_each_solution(
        &self,
        patience: u64,
        control: &Control,
        mut found: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome<bool> {
        let meter = &mut Meter::start(control)?;
        let expander = &mut *expander(&self.program, control.vectors());
        let mut batch = States::default();
        let mut search = Search::new(Stack::of(&self.root));
        let mut remembered = HashSet::new();
        let mut grid = Vec::new();
        let mut wanted = true;
        for _ in 0..patience {
            search.may_restart = remembered.len() < MAX_REMEMBERED;
            search.step(&mut batch, expander, meter, |survivor| {
                if survivor.fate == Fate::Solved && wanted {
                    grid.clear();
                    grid.extend(
                        survivor.state.iter().map(|digit| digit.trailing_zeros() as u8 + 1),
                    );
                    let is_new = match remembered.len() {
                        ..MAX_REMEMBERED => remembered.insert(grid.clone()),
                        _ => !remembered.contains(&grid),
                    };
                    wanted = !is_new || found(&grid).is_continue();
                }
                wanted
            })?;
            if !wanted || search.is_finished() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
