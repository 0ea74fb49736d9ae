//! Depth-first search, many states at a time.

use backtrail_search::{Meter, Outcome};

use super::expander::Expand;
use super::lanes::LANES;
use super::stack::{Stack, States, Status, Survivor};
use crate::Digits;

/// A run has stalled if, at its latest pace, it needs this many times as long again.
const STALLED: f64 = 2.0;

/// The search of one tree. Several can share a batch.
pub(super) struct Search {
    stack: Stack,
    /// The share of the tree that this run has closed.
    pub done: f64,
    /// The states of this run that did not come back.
    dead_ends: usize,
    /// Those two when it last looked at its progress.
    last_look: (f64, usize),
    /// The dead ends between two looks.
    period: usize,
}

impl Search {
    /// It first looks at its progress after `period` dead ends.
    pub fn new(roots: Stack, period: usize) -> Self {
        Self { stack: roots, done: 0.0, dead_ends: 0, last_look: (0.0, 0), period }
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    /// Expands a batch of its own, and shows `keep` each survivor. One that it refuses is dropped.
    pub fn step(
        &mut self,
        batch: &mut States,
        expander: &mut dyn Expand,
        meter: &mut Meter,
        mut keep: impl FnMut(&Survivor) -> bool,
    ) -> Outcome<()> {
        let done = self.done;
        batch.clear();
        self.lend(LANES, batch);
        expander.expand(batch, meter, &mut |survivor| {
            if keep(&survivor) {
                self.take_back(&survivor, None);
            }
        })?;
        meter.advance(self.done - done);
        Ok(())
    }

    /// Adds its deepest states to a batch. They count as closed unless they are taken back.
    pub fn lend(&mut self, most: usize, batch: &mut States) {
        let first = batch.len();
        self.stack.take(most, batch);
        self.done += batch.places[first..].iter().map(|place| place.share).sum::<f64>();
        self.dead_ends += batch.len() - first;
    }

    /// Goes on from a state that it lent. Digits that are `stale` in their cell are tried last.
    pub fn take_back(&mut self, survivor: &Survivor, stale: Option<&[Digits]>) {
        self.stack.push_children(survivor, stale);
        self.dead_ends -= 1;
        if survivor.status != Status::Solved {
            self.done -= survivor.place.share;
        }
    }

    /// Whether it is time to start over. The first branches were chosen before much was learnt, and
    /// they matter most; a run that has closed little of its tree loses little by choosing again.
    pub fn has_stalled(&mut self) -> bool {
        let (done, dead_ends) = self.last_look;
        if self.dead_ends < dead_ends + self.period {
            return false;
        }
        self.last_look = (self.done, self.dead_ends);
        self.period += self.period / 2;
        let pace = (self.done - done) / (self.dead_ends - dead_ends) as f64;
        1.0 - self.done > pace * STALLED * self.dead_ends as f64
    }

    pub fn restart(&mut self, roots: Stack) {
        self.stack = roots;
        self.done = 0.0;
        self.dead_ends = 0;
        self.last_look = (0.0, 0);
    }
}
