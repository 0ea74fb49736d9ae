//! Depth-first search, many states at a time, that starts over while it gets nowhere.

use backtrail_search::{Meter, Outcome};

use super::expander::{Expand, Fate, Survivor};
use super::knob;
use super::lanes::LANES;
use super::stack::{Stack, States};
use crate::Digits;

/// The search of one tree. Several can share a batch.
pub(super) struct Search {
    roots: Stack,
    stack: Stack,
    /// The share of the tree that this run has closed.
    pub done: f64,
    /// A restart finds solutions again.
    pub may_restart: bool,
    steps_left: u64,
    run_length: u64,
}

impl Search {
    pub fn new(roots: Stack) -> Self {
        let first = knob("RS", 30.0) as u64;
        Self {
            stack: roots.clone(),
            roots,
            done: 0.0,
            may_restart: true,
            steps_left: first,
            run_length: first,
        }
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
        self.restart_if_stalled();
        let first = batch.len();
        self.stack.take(most, batch);
        self.done += batch.places[first..].iter().map(|place| place.share).sum::<f64>();
    }

    /// Goes on from a state that it lent. Digits that are `stale` in their cell are tried last.
    pub fn take_back(&mut self, survivor: &Survivor, stale: Option<&[Digits]>) {
        self.stack.push_children(survivor, stale);
        if survivor.fate != Fate::Solved {
            self.done -= survivor.place.share;
        }
    }

    /// The first branches were chosen before any weight was learnt, and they matter most. A run that
    /// has closed little of its tree loses little by choosing them again.
    fn restart_if_stalled(&mut self) {
        self.steps_left -= 1;
        if self.steps_left > 0 {
            return;
        }
        self.run_length = (self.run_length as f32 * knob("RG", 1.5)) as u64;
        self.steps_left = self.run_length;
        if self.may_restart && self.done < f64::from(knob("STALL", 0.15)) * self.roots.share() {
            self.done = 0.0;
            self.stack.clone_from(&self.roots);
        }
    }
}
