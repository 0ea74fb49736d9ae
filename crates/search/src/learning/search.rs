//! The main loop: propagate, learn or decide, and restart.

use super::learner::Learner;
use super::literal::{FALSE, Literal, OPEN};
use crate::{Meaning, Meter, Outcome, Steps};

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The options of a solution that was not found before.
    Solution(Vec<u32>),
    /// There is no further solution.
    Exhausted,
    /// The allowance of conflicts is spent. The next call goes on from here.
    Undecided,
}

/// What a search under assumptions came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The options of a solution.
    Solution(Vec<u32>),
    /// No solution agrees with the first so many assumptions.
    Refuted(usize),
    /// The work is spent.
    Undecided,
}

/// Literals assigned and visits made in a unit of the meter's work.
const STEPS_A_UNIT: u64 = 8;

impl Learner {
    /// Searches for one more solution, through at most `allowance` conflicts.
    pub fn next_solution(&mut self, allowance: u64, meter: &mut Meter) -> Outcome<Finding> {
        self.assume(&[]);
        let give_up = self.conflicts.saturating_add(allowance);
        Ok(match self.search(give_up, u64::MAX, meter)? {
            Verdict::Solution(taken) => {
                self.block_solution();
                Finding::Solution(taken)
            }
            Verdict::Refuted(_) => Finding::Exhausted,
            Verdict::Undecided => Finding::Undecided,
        })
    }

    /// Searches, for about so much `work`, for a solution in which `assumptions` hold. They are of
    /// different options. A further call with the same ones goes on from there.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        work: u64,
        meter: &mut Meter,
    ) -> Outcome<Verdict> {
        self.assume(assumptions);
        self.search(u64::MAX, meter.clock().saturating_add(work), meter)
    }

    fn assume(&mut self, assumptions: &[Literal]) {
        if assumptions != self.assumptions {
            let shared = self.assumptions.iter().zip(assumptions).take_while(|(a, b)| a == b);
            self.backjump(shared.count());
            assumptions.clone_into(&mut self.assumptions);
        }
    }

    /// The meter is heard only between whole steps, so a search that it stops can go on.
    fn search(&mut self, last_conflict: u64, deadline: u64, meter: &mut Meter) -> Outcome<Verdict> {
        while !self.exhausted {
            let known = self.trail.len();
            let propagated = self.propagate();
            let work = (self.trail.len() - known + std::mem::take(&mut self.visits)) as u64;
            if let Err(conflict) = propagated {
                self.conflicts += 1;
                self.exhausted = self.decisions.is_empty();
                if !self.exhausted {
                    self.learn_from(conflict);
                }
                meter.add(Steps::BACKTRACK)?;
            } else if self.conflicts >= last_conflict || meter.clock() >= deadline {
                return Ok(Verdict::Undecided);
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if let Some(&assumed) = self.assumptions.get(self.decisions.len()) {
                if self.value(assumed) == FALSE {
                    return Ok(Verdict::Refuted(self.decisions.len() + 1));
                }
                self.decide(assumed);
            } else if let Some(literal) = self.choose() {
                self.decide(literal);
                let step = Steps { depth: self.decisions.len(), ..Steps::NODE };
                meter.counting(Meaning::Decision).add(step)?;
            } else {
                let taken = self.trail.iter().filter(|literal| literal.is_taken());
                return Ok(Verdict::Solution(taken.map(|literal| literal.option()).collect()));
            }
            meter.work(1 + work / STEPS_A_UNIT)?;
        }
        Ok(Verdict::Refuted(0))
    }

    fn choose(&mut self) -> Option<Literal> {
        let values = &self.values;
        let option = self.vsids.pop(|option| values[Literal::taken(option).index()] == OPEN)?;
        let taken = Literal::taken(option);
        Some(if self.phases[option as usize] { taken } else { !taken })
    }

    /// Adds a blocking clause, which rules out the solution at hand.
    fn block_solution(&mut self) {
        let some_other_way = self.decisions.iter().map(|&at| !self.trail[at]).collect();
        self.backjump(0);
        self.require(some_other_way);
    }

    /// Takes back every decision but the assumptions, at intervals that follow Luby's sequence.
    fn restart(&mut self) {
        self.backjump(self.assumptions.len());
        self.restarts += 1;
        self.next_restart = self.conflicts + self.restart_interval * luby(self.restarts);
        if self.conflicts >= self.clauses.next_reduction {
            self.backjump(0);
            self.clauses.reduce(self.conflicts, &self.values);
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, … for `index` from 1.
pub(super) fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}
