//! The digits that each cell takes in some solution.
//!
//! Two searches take turns, and share what they find. One walks the whole tree, less the states that
//! hold only candidates already seen in a solution: it is quick when solutions are few. The other
//! tries many doubtful candidates side by side: it is quick when they are many, as each solution
//! vouches for a candidate of every cell.

use backtrail_search::{Control, Meter, Outcome};

use super::Solver;
use super::lanes::LANES;
use super::portfolio::{Goal, Portfolio};
use super::search::Search;
use super::stack::{Stack, States, Status, stride};
use super::symmetry::Symmetry;
use crate::{Digits, digits};

/// The trials that run at once, and their batches for each one of the whole tree.
const MAX_TRIALS: usize = 128;
const TRIAL_STEPS: usize = 2;

/// The dead ends before a trial first looks at its progress.
const FIRST_PERIOD: usize = 200;

impl Solver {
    /// Each cell's digits over all solutions; `None` if there is no solution.
    pub fn true_candidates(&self, control: &Control) -> Outcome<Option<Vec<Digits>>> {
        self.watch_true_candidates(control, &mut |_| {})
    }

    /// The same, showing `watch` those found so far whenever they have grown.
    pub fn watch_true_candidates(
        &self,
        control: &Control,
        watch: &mut dyn FnMut(&[Digits]),
    ) -> Outcome<Option<Vec<Digits>>> {
        let meter = &mut Meter::start(control)?;
        let mut whole = Portfolio::new(self, control);
        let mut witnesses = Witnesses {
            symmetry: self.symmetry,
            seen: vec![0; whole.root.len()],
            refuted: vec![0; whole.root.len()],
            history: Vec::new(),
        };
        let mut trials = Trials::default();
        while !whole.is_finished() && witnesses.wants(&whole.root) {
            let found = witnesses.history.len();
            whole.step(&mut witnesses, meter)?;
            if witnesses.history.len() > 1 {
                for _ in 0..TRIAL_STEPS {
                    trials.step(&mut whole, &mut witnesses, meter)?;
                }
            }
            if witnesses.history.len() > found {
                watch(&witnesses.seen);
            }
        }
        Ok(Some(witnesses.seen).filter(|seen| !seen.contains(&0)))
    }
}

/// What is settled about each candidate.
struct Witnesses {
    symmetry: Symmetry,
    /// Some solution has these.
    seen: Vec<Digits>,
    /// None has these.
    refuted: Vec<Digits>,
    /// Each value that `seen` has had.
    history: Vec<Vec<Digits>>,
}

impl Goal for Witnesses {
    fn add(&mut self, solution: &[Digits]) {
        if self.wants(solution) {
            for (seen, &digit) in self.seen.iter_mut().zip(solution) {
                *seen |= self.symmetry.orbit(digit);
            }
            self.history.push(self.seen.clone());
        }
    }

    fn wants(&self, state: &[Digits]) -> bool {
        let mut doubtful = 0;
        let mut is_hopeless = false;
        for ((digits, seen), refuted) in state.iter().zip(&self.seen).zip(&self.refuted) {
            doubtful |= digits & !refuted & !seen;
            is_hopeless |= digits & !refuted == 0;
        }
        doubtful != 0 && !is_hopeless
    }

    fn known(&self) -> Option<&[Vec<Digits>]> {
        Some(&self.history)
    }
}

#[derive(Default)]
struct Trials {
    running: Vec<Trial>,
    next_cell: usize,
    batch: States,
}

/// The search for a solution with one digit in one cell.
struct Trial {
    cell: usize,
    digit: Digits,
    search: Search,
}

fn assuming(root: &[Digits], cell: usize, digit: Digits) -> Stack {
    let mut root = root.to_vec();
    root[cell] &= digit;
    Stack::of(&root)
}

impl Trials {
    fn step(
        &mut self,
        whole: &mut Portfolio,
        witnesses: &mut Witnesses,
        meter: &mut Meter,
    ) -> Outcome<()> {
        self.running.retain(|trial| witnesses.seen[trial.cell] & trial.digit == 0);
        self.start_more(&whole.root, &witnesses.seen);
        self.batch.clear();
        let mut owners = Vec::with_capacity(LANES);
        let count = self.running.len();
        for (index, trial) in self.running.iter_mut().enumerate() {
            if trial.search.has_stalled() {
                trial.search.restart(assuming(&whole.root, trial.cell, trial.digit));
            }
            trial.search.lend((LANES - self.batch.len()) / (count - index), &mut self.batch);
            owners.resize(self.batch.len(), index);
        }
        for state in self.batch.candidates.chunks_mut(stride(whole.root.len().isqrt())) {
            state.iter_mut().zip(&whole.root).for_each(|(digits, possible)| *digits &= possible);
        }
        whole.expander.expand(&self.batch, meter, &mut |survivor| {
            if survivor.status == Status::Solved {
                witnesses.add(survivor.state);
            }
            self.running[owners[survivor.lane]].search.take_back(&survivor, Some(&witnesses.seen));
        })?;
        for Trial { cell, digit, .. } in
            self.running.extract_if(.., |trial| trial.search.is_finished())
        {
            witnesses.refuted[cell] |= digit & !witnesses.seen[cell];
            whole.root[cell] &= !witnesses.refuted[cell];
        }
        Ok(())
    }

    /// Goes round the cells, so that the trials that run together are unlike.
    fn start_more(&mut self, root: &[Digits], seen: &[Digits]) {
        let mut taken = seen.to_vec();
        self.running.iter().for_each(|trial| taken[trial.cell] |= trial.digit);
        let mut passed = 0;
        while self.running.len() < MAX_TRIALS && passed < taken.len() {
            let cell = self.next_cell;
            self.next_cell = (cell + 1) % taken.len();
            passed += 1;
            let doubtful = root[cell] & !taken[cell];
            let count = doubtful.count_ones() as usize;
            if let Some(digit) = digits::each(doubtful).nth(cell % count.max(1)).map(digits::only) {
                self.running.push(Trial {
                    cell,
                    digit,
                    search: Search::new(assuming(root, cell, digit), FIRST_PERIOD),
                });
                taken[cell] |= digit;
                passed = 0;
            }
        }
    }
}
