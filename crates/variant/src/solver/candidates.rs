//! The digits that each cell takes in some solution.
//!
//! Two searches take turns, and share what they find. One walks the whole tree, less the states that
//! hold only candidates already seen in a solution: it is quick when solutions are few. The other
//! tries many doubtful candidates side by side: it is quick when they are many, as each solution
//! vouches for a candidate of every cell.

use backtrail_search::{Control, Meter, Outcome};

use super::expander::{Expand, Fate, Survivor, expander};
use super::lanes::LANES;
use super::search::Search;
use super::stack::{Stack, States, stride};
use super::{Solver, knob};
use crate::{Digits, digits};

impl Solver {
    /// Each cell's digits over all solutions; `None` if there is no solution.
    pub fn true_candidates(&self, control: &Control) -> Outcome<Option<Vec<Digits>>> {
        let meter = &mut Meter::start(control)?;
        let expander = &mut *expander(&self.program, control.vectors());
        let mut batch = States::default();
        let mut whole = Search::new(Stack::of(&self.root));
        let mut trials = Trials {
            possible: self.root.clone(),
            seen: vec![0; self.root.len()],
            running: Vec::new(),
            next_cell: 0,
            most: knob("TRIALS", 64.0) as usize,
        };
        let ratio = knob("RATIO", 1.0) as usize;
        while !whole.is_finished() && trials.possible != trials.seen {
            whole.step(&mut batch, expander, meter, |survivor| trials.may_tell_more(survivor))?;
            if trials.seen.iter().any(|seen| seen.count_ones() > 1) {
                for _ in 0..ratio {
                    trials.step(&mut batch, expander, meter)?;
                }
            }
        }
        Ok(Some(trials.seen).filter(|seen| !seen.contains(&0)))
    }
}

struct Trials {
    /// The candidates that are not refuted.
    possible: Vec<Digits>,
    /// Those that some solution has.
    seen: Vec<Digits>,
    running: Vec<Trial>,
    next_cell: usize,
    most: usize,
}

/// The search for a solution with one digit in one cell.
struct Trial {
    cell: usize,
    digit: Digits,
    search: Search,
}

impl Trials {
    /// Notes a solution, and says whether a state has a candidate that is still doubtful.
    fn may_tell_more(&mut self, survivor: &Survivor) -> bool {
        if survivor.fate == Fate::Solved {
            self.seen.iter_mut().zip(survivor.state).for_each(|(seen, digit)| *seen |= digit);
        }
        let mut doubtful = 0;
        for ((digits, possible), seen) in survivor.state.iter().zip(&self.possible).zip(&self.seen)
        {
            doubtful |= digits & possible & !seen;
        }
        doubtful != 0
    }

    fn step(
        &mut self,
        batch: &mut States,
        expander: &mut dyn Expand,
        meter: &mut Meter,
    ) -> Outcome<()> {
        self.running.retain(|trial| self.seen[trial.cell] & trial.digit == 0);
        self.start_more();
        batch.clear();
        let mut owners = Vec::with_capacity(LANES);
        let count = self.running.len();
        for (index, trial) in self.running.iter_mut().enumerate() {
            trial.search.lend((LANES - batch.len()) / (count - index), batch);
            owners.resize(batch.len(), index);
        }
        for state in batch.candidates.chunks_mut(stride(self.seen.len().isqrt())) {
            state.iter_mut().zip(&self.possible).for_each(|(digits, possible)| *digits &= possible);
        }
        expander.expand(batch, meter, &mut |survivor| {
            self.may_tell_more(&survivor);
            self.running[owners[survivor.lane]].search.take_back(&survivor, Some(&self.seen));
        })?;
        for trial in self.running.extract_if(.., |trial| trial.search.is_finished()) {
            self.possible[trial.cell] &= self.seen[trial.cell] | !trial.digit;
        }
        Ok(())
    }

    /// Goes round the cells, so that the trials that run together are unlike.
    fn start_more(&mut self) {
        let mut taken = self.seen.clone();
        self.running.iter().for_each(|trial| taken[trial.cell] |= trial.digit);
        let mut passed = 0;
        while self.running.len() < self.most && passed < taken.len() {
            let cell = self.next_cell;
            self.next_cell = (cell + 1) % taken.len();
            passed += 1;
            let doubtful = self.possible[cell] & !taken[cell];
            let count = doubtful.count_ones() as usize;
            if let Some(digit) = digits::each(doubtful).nth(cell % count.max(1)).map(digits::only) {
                let mut root = self.possible.clone();
                root[cell] = digit;
                self.running.push(Trial { cell, digit, search: Search::new(Stack::of(&root)) });
                taken[cell] |= digit;
                passed = 0;
            }
        }
    }
}
