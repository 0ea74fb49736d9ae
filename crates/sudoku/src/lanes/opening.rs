//! Puzzles before their first guess.

use super::goal::Results;
use super::round::{Crew, Report};
use super::state::State;
use crate::Puzzle;
use crate::bits::ones;

/// A state is kept with its puzzle's index.
pub(super) struct Opening<'a> {
    puzzles: &'a [&'a Puzzle],
    loaded: usize,
    /// Those that need another round.
    moving: Vec<(usize, State)>,
    /// Those that wait for a task.
    pub ripe: Vec<(usize, State)>,
}

impl<'a> Opening<'a> {
    pub fn new(puzzles: &'a [&'a Puzzle]) -> Self {
        Self { puzzles, loaded: 0, moving: Vec::new(), ripe: Vec::new() }
    }

    /// Each lane's owner is its puzzle.
    #[inline(always)]
    pub fn fill(&mut self, crew: &mut Crew, lanes: usize) {
        for (puzzle, state) in &self.moving {
            *crew.add(*puzzle) = *state;
        }
        self.moving.clear();
        while crew.len() < lanes
            && let Some(puzzle) = self.puzzles.get(self.loaded)
        {
            if puzzle.fits_lanes() {
                crew.add(self.loaded).load(puzzle);
            }
            self.loaded += 1;
        }
    }

    #[inline(always)]
    pub fn file(&mut self, crew: &Crew, report: &Report, results: &mut Results) {
        for lane in ones(report.solved) {
            results.add(crew.owners[lane], &crew.states[lane]);
        }
        for lane in ones(report.solved | report.dead) {
            results.tallies[crew.owners[lane]].finished = true;
        }
        for (lanes, queue) in [(report.ripe, &mut self.ripe), (report.moving, &mut self.moving)] {
            for lane in ones(lanes) {
                queue.push((crew.owners[lane], crew.states[lane]));
            }
        }
    }
}
