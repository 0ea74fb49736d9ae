//! Puzzles before their first guess.

use std::ops::Range;

use backtrail_lanes::ones;

use crate::Puzzles;
use crate::goal::Results;
use crate::round::{Batch, Report};
use crate::state::State;

/// A state is kept with its puzzle's index.
pub struct Opening<'a> {
    puzzles: &'a dyn Puzzles,
    unloaded: Range<usize>,
    /// Those that need another round.
    moving: Vec<(usize, State)>,
    /// Those that wait for a task.
    pub ripe: Vec<(usize, State)>,
}

impl<'a> Opening<'a> {
    pub fn new(puzzles: &'a dyn Puzzles, count: usize) -> Self {
        Self { puzzles, unloaded: 0..count, moving: Vec::new(), ripe: Vec::new() }
    }

    /// Each lane's owner is its puzzle.
    #[inline(always)]
    pub fn fill(&mut self, batch: &mut Batch, lanes: usize) {
        for (puzzle, state) in &self.moving {
            *batch.add(*puzzle) = *state;
        }
        self.moving.clear();
        while batch.len() < lanes
            && let Some(puzzle) = self.unloaded.next()
        {
            if let Some(start) = self.puzzles.start(puzzle) {
                batch.add(puzzle).load(start);
            }
        }
    }

    #[inline(always)]
    pub fn file(&mut self, batch: &Batch, report: &Report, results: &mut Results) {
        for lane in ones(report.solved) {
            results.add(batch.owners[lane], &batch.states[lane]);
        }
        for lane in ones(report.solved | report.dead) {
            results.tallies[batch.owners[lane]].finished = true;
        }
        for (lanes, queue) in [(report.ripe, &mut self.ripe), (report.moving, &mut self.moving)] {
            for lane in ones(lanes) {
                queue.push((batch.owners[lane], batch.states[lane]));
            }
        }
    }
}
