//! The quickest way to one solution: search that is free and search under guesses, in turn.

use super::constraints::Constraints;
use super::learner::Learner;
use super::literal::Literal;
use super::search::Verdict;
use crate::{Meter, Outcome, Random};

/// The last guesses of a dive are the least sure. Of ten, so many are kept at first, and again
/// whenever they are refuted.
const KEPT_IN_TEN: usize = 9;

/// Large problems take long to fill in again after a restart, so they restart seldom.
const RESTART_INTERVAL: u64 = 200;

/// A free turn is this many times as long as the guided one before it.
const FREE_TURN: u64 = 2;

/// A turn has at least this much work, and a unit for so many options, which pays for a copy.
const SHORTEST_TURN: u64 = 256;
const OPTIONS_A_UNIT: u64 = 4;

/// A [`Learner`] that now and then follows the guesses of belief propagation. Its turns grow, so
/// that a problem on which guesses are of no use spends little time on making them.
#[derive(Clone, Debug)]
pub struct Guided {
    /// It may be asked other things between two calls.
    pub learner: Learner,
    /// In a guided turn, a copy of it. What is learnt under guesses would only distract the other.
    copy: Option<Learner>,
    random: Random,
    /// The caller's assumptions, and then the guesses that are in force.
    assumptions: Vec<Literal>,
    given: usize,
    dives: u64,
    /// The work that the current turn was given, and what is left of that.
    turn: u64,
    left: u64,
}

impl Guided {
    /// A search for a set of options that obeys `constraints`.
    pub fn new(constraints: &Constraints) -> Self {
        let mut guided = Self {
            learner: Learner { restart_interval: RESTART_INTERVAL, ..Learner::of(constraints) },
            copy: None,
            random: Random::new(0),
            assumptions: Vec::new(),
            given: 0,
            dives: 0,
            turn: 0,
            left: 0,
        };
        guided.start(&[]);
        guided
    }

    /// As [`Learner::solve`], but it may pause sooner.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        work: u64,
        meter: &mut Meter,
    ) -> Outcome<Verdict> {
        if *assumptions != self.assumptions[..self.given] {
            self.start(assumptions);
        }
        if self.left == 0 {
            self.change_turn(meter)?;
        }
        let before = meter.clock();
        let learner = self.copy.as_mut().unwrap_or(&mut self.learner);
        let verdict = learner.solve(&self.assumptions, work.min(self.left), meter)?;
        self.left = self.left.saturating_sub(meter.clock() - before);
        match verdict {
            Verdict::Refuted(first) if first > self.given => {
                self.keep_most_of(first - self.given);
                Ok(Verdict::Undecided)
            }
            verdict => Ok(verdict),
        }
    }

    fn start(&mut self, assumptions: &[Literal]) {
        assumptions.clone_into(&mut self.assumptions);
        self.given = assumptions.len();
        self.copy = None;
        self.dives = 0;
        self.left = self.shortest_turn();
    }

    fn shortest_turn(&self) -> u64 {
        SHORTEST_TURN + self.learner.phases.len() as u64 / OPTIONS_A_UNIT
    }

    fn change_turn(&mut self, meter: &mut Meter) -> Outcome<()> {
        if let Some(copy) = self.copy.take() {
            if self.dives == 1 {
                // Any guesses are a better start than none.
                self.learner.backjump(0);
                self.learner.phases = copy.phases;
            }
            self.assumptions.truncate(self.given);
            self.turn *= FREE_TURN;
        } else {
            let before = meter.clock();
            let mut copy = self.learner.clone();
            let guesses = copy.dive(&self.assumptions, &mut self.random, meter)?;
            self.assumptions.extend(&guesses);
            self.keep_most_of(guesses.len());
            self.copy = Some(copy);
            self.dives += 1;
            self.turn = self.dives * self.shortest_turn().max(meter.clock() - before);
        }
        self.left = self.turn;
        Ok(())
    }

    fn keep_most_of(&mut self, guesses: usize) {
        self.assumptions.truncate(self.given + guesses * KEPT_IN_TEN / 10);
    }
}
