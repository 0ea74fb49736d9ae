//! Keeping the lanes full, and each puzzle's states in the order of its tree.

use std::ops::ControlFlow;

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, dispatch};
use backtrail_search::{Control, Meter, Outcome};

use super::guess::SPLITS;
use super::rescue::hopeless;
use super::round::Report;
use super::state::State;
use super::sweep::Board;
use crate::bits::ones;
use crate::{Grid, Puzzle, Shape};

/// What is wanted of each puzzle.
pub(crate) struct Goal<'a> {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Give up on a puzzle after about this many rounds.
    pub patience: u64,
    /// Takes a puzzle's index and its solutions in tree order. Without it they are only counted,
    /// in whatever order the lanes come upon them.
    pub found: Option<Found<'a>>,
}

pub(crate) type Found<'a> = &'a mut dyn FnMut(usize, Grid) -> ControlFlow<()>;

/// How far a puzzle's search got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub solutions: u64,
    /// The tree is exhausted, or the goal was reached.
    pub finished: bool,
}

/// Searches the 9x9 puzzles among `puzzles`, filling in a tally for each.
pub(crate) fn search(
    puzzles: &[&Puzzle],
    tallies: &mut [Tally],
    goal: Goal,
    control: &Control,
) -> Outcome<()> {
    let mut meter = Meter::start(control)?;
    let mut scheduler = Scheduler {
        puzzles,
        tallies,
        goal,
        admitted: 0,
        rounds: 0,
        tasks: Vec::new(),
        active: 0,
        states: vec![State::DEAD],
        free: Vec::new(),
    };
    dispatch!(control.vectors(), simd => scheduler.run(simd, &mut meter))
}

/// The slot that idle lanes work on.
const IDLE: u32 = 0;

/// States without a solution after which a search may be stuck. The hardest known puzzles take
/// a few thousand.
const STUCK: u64 = 8192;

/// A state that waits its turn.
#[derive(Clone, Copy)]
struct Node {
    slot: u32,
    depth: u16,
    /// A solution that waits for the states before it in the tree.
    solved: bool,
}

/// A puzzle in progress.
#[derive(Default)]
struct Task {
    puzzle: usize,
    first_round: u64,
    /// About how many states it has worked on since its latest solution.
    effort: u64,
    solutions_then: u64,
    /// The effort at which to look next.
    next_look: u64,
    /// The last is the first in the tree.
    stack: Vec<Node>,
}

struct Scheduler<'a, 'g> {
    puzzles: &'a [&'a Puzzle],
    tallies: &'a mut [Tally],
    goal: Goal<'g>,
    admitted: usize,
    rounds: u64,
    /// The first `active` are in progress; the others keep their stacks' memory for reuse.
    tasks: Vec<Task>,
    active: usize,
    states: Vec<State>,
    free: Vec<u32>,
}

/// The nodes of one round.
struct Crew {
    slots: [u32; MAX_LANES],
    depths: [u16; MAX_LANES],
    tasks: [u8; MAX_LANES],
    count: usize,
    /// The lanes whose states were solved already.
    waiting: u32,
}

impl Scheduler<'_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Outcome<()> {
        let lanes = S::u16s::LEN;
        self.tasks.resize_with(lanes.min(self.puzzles.len()), Task::default);
        let mut board = Board::new(simd);
        loop {
            let crew = self.fill(lanes);
            if crew.count == 0 {
                return Ok(());
            }
            let report = board.round(simd, &mut self.states, &crew.slots);
            self.rounds += 1;
            self.file(&crew, &report, meter)?;
            if self.rounds.is_multiple_of(64) {
                self.rescue(64 * (lanes / self.active) as u64, meter)?;
            }
        }
    }

    /// Retires finished puzzles, admits new ones, and shares out the lanes.
    #[inline(always)]
    fn fill(&mut self, lanes: usize) -> Crew {
        let mut index = 0;
        while index < self.active {
            if self.is_over(index) {
                self.active -= 1;
                self.tasks.swap(index, self.active);
            } else {
                index += 1;
            }
        }
        while self.active < self.tasks.len() && self.admitted < self.puzzles.len() {
            self.admit();
        }
        let mut crew = Crew {
            slots: [IDLE; MAX_LANES],
            depths: [0; MAX_LANES],
            tasks: [0; MAX_LANES],
            count: 0,
            waiting: 0,
        };
        let share = lanes / self.active.max(1);
        for (index, task) in self.tasks[..self.active].iter_mut().enumerate() {
            for _ in 0..share {
                let Some(node) = task.stack.pop() else { break };
                crew.slots[crew.count] = node.slot;
                crew.depths[crew.count] = node.depth;
                crew.tasks[crew.count] = index as u8;
                crew.waiting |= u32::from(node.solved) << crew.count;
                crew.count += 1;
            }
        }
        crew
    }

    #[inline(always)]
    fn admit(&mut self) {
        let (index, puzzle) = (self.admitted, self.puzzles[self.admitted]);
        self.admitted += 1;
        if puzzle.shape() != Shape::CLASSIC {
            return;
        }
        let slot = self.allocate();
        self.states[slot as usize].load(puzzle);
        let task = &mut self.tasks[self.active];
        (task.puzzle, task.first_round) = (index, self.rounds);
        (task.effort, task.solutions_then, task.next_look) = (0, 0, STUCK);
        task.stack.push(Node { slot, depth: 0, solved: false });
        self.active += 1;
    }

    #[inline(always)]
    fn allocate(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.states.push(State::DEAD);
            self.states.len() as u32 - 1
        })
    }

    /// Hands over the solutions that are next in a task's tree, and says whether it has ended.
    #[inline(always)]
    fn is_over(&mut self, index: usize) -> bool {
        let task = &mut self.tasks[index];
        let tally = &mut self.tallies[task.puzzle];
        let mut enough = tally.solutions >= self.goal.limit;
        if let Some(found) = &mut self.goal.found {
            while !enough && let Some(node) = task.stack.pop_if(|node| node.solved) {
                self.free.push(node.slot);
                tally.solutions += 1;
                let flow = found(task.puzzle, self.states[node.slot as usize].grid());
                enough = flow.is_break() || tally.solutions >= self.goal.limit;
            }
        }
        tally.finished = enough || task.stack.is_empty();
        let over = tally.finished || self.rounds - task.first_round > self.goal.patience;
        if over {
            while let Some(node) = task.stack.pop() {
                self.free.push(node.slot);
            }
        }
        over
    }

    /// Puts each lane's state, or its two halves, back on its stack.
    #[inline(always)]
    fn file(&mut self, crew: &Crew, report: &Report, meter: &mut Meter) -> Outcome<()> {
        let busy = u32::MAX >> (32 - crew.count);
        let counted = if self.goal.found.is_none() { report.solved } else { 0 };
        for lane in ones(counted) {
            self.tallies[self.tasks[usize::from(crew.tasks[lane])].puzzle].solutions += 1;
        }
        let gone = (report.dead | counted) & busy;
        for lane in ones(gone) {
            self.free.push(crew.slots[lane]);
        }
        let (mut guesses, mut deepest) = (0, 0);
        // Last lane first, so that the first in the tree ends on top.
        for lane in ones((busy & !gone).reverse_bits()).map(|position| 31 - position) {
            let (slot, mut depth) = (crew.slots[lane], crew.depths[lane]);
            let task = usize::from(crew.tasks[lane]);
            if (report.solved | report.moving) >> lane & 1 == 0 {
                depth += 1;
                let other = self.guess(slot, report.triads[lane], report.digits[lane]);
                self.tasks[task].stack.push(Node { slot: other, depth, solved: false });
                (guesses, deepest) = (guesses + 1, deepest.max(depth));
            }
            self.tasks[task].stack.push(Node {
                slot,
                depth,
                solved: report.solved >> lane & 1 != 0,
            });
        }
        let dead = u64::from((report.dead & busy).count_ones());
        let solved = u64::from((report.solved & !crew.waiting).count_ones());
        meter.bulk(guesses + dead + solved, 2 * guesses, dead, deepest.into())
    }

    /// Adds `effort` to each task, and drops the hopeless states of any that has been without a
    /// solution for long. If that does not help, it waits twice as long for the next attempt.
    fn rescue(&mut self, effort: u64, meter: &mut Meter) -> Outcome<()> {
        for task in &mut self.tasks[..self.active] {
            let solutions = self.tallies[task.puzzle].solutions;
            task.effort += effort;
            if solutions > std::mem::replace(&mut task.solutions_then, solutions) {
                (task.effort, task.next_look) = (0, STUCK);
            } else if task.effort >= task.next_look {
                let states = task.stack.iter().rev().map(|node| &self.states[node.slot as usize]);
                let dead = hopeless(states, task.effort / 64, meter)?;
                let rest = task.stack.len() - dead;
                self.free.extend(task.stack.drain(rest..).map(|node| node.slot));
                task.next_look = task.effort + if dead > MAX_LANES { STUCK } else { task.effort };
            }
        }
        Ok(())
    }

    /// Makes a guess in the state at `slot`, and returns the slot of the state that denies it.
    #[inline(always)]
    fn guess(&mut self, slot: u32, triad: u16, digit: u16) -> u32 {
        let other = self.allocate();
        let state = self.states[slot as usize];
        let [inside, beside] = &SPLITS[usize::from(triad)];
        self.states[other as usize] = state.without(digit, inside);
        self.states[slot as usize] = state.without(digit, beside);
        other
    }
}
