//! Puzzles that need guesses, each with its states in the order of its tree.

use backtrail_lanes::{MAX_LANES, ones};
use backtrail_search::{Meter, Outcome};

use crate::Puzzles;
use crate::goal::Results;
use crate::guess::next_half;
use crate::rescue::hopeless;
use crate::round::{Batch, Report};
use crate::state::{DIGIT, State, TRIED};

/// States without a solution after which a search may be stuck. The hardest known puzzles take
/// a few thousand.
const STUCK: u64 = 8192;

/// Rounds between two looks for stuck searches.
const LOOK_EVERY: u64 = 64;

#[derive(Default)]
struct Task {
    puzzle: usize,
    first_round: u64,
    /// About how many states it has worked on since its latest solution.
    effort: u64,
    solutions_then: u64,
    /// The effort at which to look next.
    next_look: u64,
    /// The last is the first in the tree. A ripe state stands for both answers to its guess.
    stack: Vec<State>,
}

impl Task {
    /// Starts on the last of the `ripe` puzzles, if there is one.
    #[inline(always)]
    fn start(&mut self, ripe: &mut Vec<(usize, State)>, round: u64) -> bool {
        let Some((puzzle, state)) = ripe.last() else { return false };
        self.puzzle = *puzzle;
        self.first_round = round;
        self.effort = 0;
        self.solutions_then = 0;
        self.next_look = STUCK;
        self.stack.clear();
        self.stack.push(*state);
        ripe.pop();
        true
    }

    /// Moves the first state in the tree to `lane`.
    #[inline(always)]
    fn take(&mut self, lane: &mut State) {
        let last = self.stack.len() - 1;
        let top = &mut self.stack[last];
        *lane = next_half(top);
        let has_more = (top.0[DIGIT] != 0) & (std::mem::replace(&mut top.0[TRIED], 1) == 0);
        self.stack.truncate(last + usize::from(has_more));
    }

    /// Hands over the solutions that are next in the tree, and says whether the task has ended.
    #[inline(always)]
    fn is_over(&mut self, results: &mut Results, round: u64) -> bool {
        while !results.tallies[self.puzzle].finished {
            match self.stack.last() {
                None => results.tallies[self.puzzle].finished = true,
                Some(state) if state.is_solved() => results.add(self.puzzle, state),
                Some(_) => return round - self.first_round > results.goal.patience,
            }
            self.stack.pop();
        }
        true
    }

    /// Drops the hopeless states if there has been no solution for long. If that does not help, it
    /// waits twice as long for the next attempt.
    fn rescue(
        &mut self,
        puzzles: &dyn Puzzles,
        effort: u64,
        solutions: u64,
        meter: &mut Meter,
    ) -> Outcome<()> {
        self.effort += effort;
        if solutions > std::mem::replace(&mut self.solutions_then, solutions) {
            self.effort = 0;
            self.next_look = STUCK;
        } else if self.effort >= self.next_look {
            let untried =
                |state: &State| if state.0[TRIED] == 0 { *state } else { next_half(state) };
            let dead =
                hopeless(self.stack.iter().rev().map(untried), puzzles, self.effort / 64, meter)?;
            self.stack.truncate(self.stack.len() - dead);
            self.next_look = self.effort + if dead > MAX_LANES { STUCK } else { self.effort };
        }
        Ok(())
    }
}

/// At most a task for each lane.
pub struct Tasks<'a> {
    puzzles: &'a dyn Puzzles,
    /// The first `active` are in progress; the others keep their stacks' memory for reuse.
    tasks: Vec<Task>,
    active: usize,
    lanes: usize,
    rounds: u64,
}

impl<'a> Tasks<'a> {
    pub fn new(puzzles: &'a dyn Puzzles, lanes: usize) -> Self {
        Self { puzzles, tasks: Vec::new(), active: 0, lanes, rounds: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.active
    }

    /// Retires the tasks that have ended, and starts others on `ripe` puzzles.
    #[inline(always)]
    pub fn update(&mut self, ripe: &mut Vec<(usize, State)>, results: &mut Results) {
        let mut index = 0;
        while let Some(task) = self.tasks[..self.active].get_mut(index) {
            if !task.is_over(results, self.rounds) || task.start(ripe, self.rounds) {
                index += 1;
            } else {
                self.active -= 1;
                self.tasks.swap(index, self.active);
            }
        }
        while self.active < self.lanes && !ripe.is_empty() {
            if self.active == self.tasks.len() {
                self.tasks.push(Task::default());
            }
            self.tasks[self.active].start(ripe, self.rounds);
            self.active += 1;
        }
    }

    /// Shares out the lanes. Each lane's owner is its task.
    #[inline(always)]
    pub fn fill(&mut self, batch: &mut Batch) {
        let share = self.lanes / self.active;
        for (index, task) in self.tasks[..self.active].iter_mut().enumerate() {
            for _ in 0..share {
                let Some(state) = task.stack.last() else { break };
                batch.solved_before |= u32::from(state.is_solved()) << batch.len();
                task.take(batch.add(index));
            }
        }
    }

    /// Puts each lane's state back on its stack.
    #[inline(always)]
    pub fn file(
        &mut self,
        batch: &Batch,
        report: &Report,
        results: &mut Results,
        meter: &mut Meter,
    ) -> Outcome<()> {
        // A solution that is wanted waits on the stack for the states before it in the tree.
        let counted = if results.goal.found.is_none() { report.solved } else { 0 };
        for lane in ones(counted) {
            results.add(self.tasks[batch.owners[lane]].puzzle, &batch.states[lane]);
        }
        let kept = report.ripe | report.moving | report.solved & !counted;
        // Last lane first, so that the first in the tree ends on top.
        for lane in ones(kept.reverse_bits()).map(|position| 31 - position) {
            self.tasks[batch.owners[lane]].stack.push(batch.states[lane]);
        }
        self.rounds += 1;
        if self.rounds.is_multiple_of(LOOK_EVERY) {
            let effort = LOOK_EVERY * (self.lanes / self.active) as u64;
            for task in &mut self.tasks[..self.active] {
                task.rescue(self.puzzles, effort, results.tallies[task.puzzle].solutions, meter)?;
            }
        }
        Ok(())
    }
}
