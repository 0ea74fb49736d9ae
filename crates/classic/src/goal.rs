//! What a search is asked for, and what it has found.

use std::ops::ControlFlow;

use crate::puzzles::Digits;
use crate::state::State;

/// What is wanted of each puzzle.
pub struct Goal<'a> {
    /// Stop at this many solutions, which is at least 1. A mere count may pass it within a round.
    pub limit: u64,
    /// Give up on a puzzle after about this many rounds.
    pub patience: u64,
    /// Takes a puzzle's index and its solutions in tree order. Without it they are only counted,
    /// in whatever order the lanes come upon them.
    pub found: Option<Found<'a>>,
}

/// Takes a puzzle's index and a solution.
pub type Found<'a> = &'a mut dyn FnMut(usize, &Digits) -> ControlFlow<()>;

/// How far a puzzle's search got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Those found so far.
    pub solutions: u64,
    /// The tree is exhausted, or the goal was reached.
    pub finished: bool,
}

/// A tally for each puzzle, on its way to the goal.
pub struct Results<'a, 'g> {
    pub tallies: &'a mut [Tally],
    pub goal: Goal<'g>,
}

impl Results<'_, '_> {
    /// Takes a puzzle's next solution.
    #[inline(always)]
    pub fn add(&mut self, puzzle: usize, solution: &State) {
        let tally = &mut self.tallies[puzzle];
        tally.solutions += 1;
        tally.finished |= tally.solutions >= self.goal.limit;
        if let Some(found) = &mut self.goal.found {
            tally.finished |= found(puzzle, &solution.digits()).is_break();
        }
    }
}
