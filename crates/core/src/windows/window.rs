//! The search behind one solve window.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use backtrail_queens::{self as queens, Queens};
use backtrail_search::{
    Chance, Classic, Control, Event, Lookahead, Outcome, Pace, Places, Problem, Stepper, Tries,
    Watcher, recursive, resume,
};
use backtrail_sudoku::{self as sudoku, Sudoku};
use serde::Deserialize;
use serde_json::Value;

use super::scene::{Scene, Traced};
use crate::subject::{Plan, Subject};
use crate::workers::{Worker, Workers};
use crate::{Core, Result};

/// A window opens promptly, even if that leaves unknown whether its puzzle has a solution.
const NODES_TO_FORESEE: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    Fast,
    Recursive,
    Iterative,
    MonteCarlo,
    LocalSearch,
    /// Not one solution of the queens, but their number.
    Count,
}

/// How a window is to search.
#[derive(Clone, Copy)]
pub struct SearchOptions {
    pub algorithm: Algorithm,
    pub plan: Plan,
    pub seed: u64,
    pub pace: Pace,
}

/// A worker, whatever its scene.
trait Search: Send {
    fn frame(&self) -> Value;
    fn set_pace(&self, pace: Pace);
}

impl<S: Scene> Search for Box<dyn Worker<S>> {
    fn frame(&self) -> Value {
        let snapshot = self.snapshot();
        let end = snapshot.end.map(|end| match end {
            Ok(true) => "solved",
            Ok(false) => "none",
            Err(_) => "stopped",
        });
        let event = snapshot.event.map(|event| match event {
            Event::Reject(()) => "reject",
            Event::Place(()) => "place",
            Event::Solution => "solution",
            _ => "undo",
        });
        let mut frame = snapshot.board.fields();
        frame["event"] = event.into();
        frame["end"] = end.into();
        frame["steps"] = snapshot.steps.into();
        frame["tried"] = snapshot.stats.tried.into();
        frame["nodes"] = snapshot.stats.nodes.into();
        frame["backtracks"] = snapshot.stats.backtracks.into();
        frame
    }

    fn set_pace(&self, pace: Pace) {
        (**self).set_pace(pace);
    }
}

/// Dropping it ends its search.
pub struct Window {
    search: Box<dyn Search>,
    control: Control,
    /// Those that a search for all of them has passed.
    solutions: Arc<AtomicU64>,
    /// What the fast engine knows and the watched search cannot show.
    remark: &'static str,
    solvable: bool,
}

impl Window {
    pub fn open(
        core: &Core,
        workers: &impl Workers,
        subject: Subject,
        options: SearchOptions,
    ) -> Result<Self> {
        let brief = core.host.brief().child().with_node_limit(NODES_TO_FORESEE);
        let (solvable, remark) = foresee(&subject, &brief);
        let start =
            Start { workers, options, control: workers.control(), solutions: Arc::default() };
        let search = match (subject, options.algorithm) {
            (Subject::Queens(size), Algorithm::Count) => {
                start.at_once(0, move |control| queens::count(size, control).map(Some))
            }
            (Subject::Queens(size), Algorithm::Fast) => {
                start.at_once(Vec::new(), move |control| queens::first(size, control))
            }
            (Subject::Sudoku(position), Algorithm::Fast | Algorithm::Count) => {
                let givens = position.givens().clone();
                start.at_once(givens, move |control| sudoku::solve(&position, control))
            }
            (Subject::Queens(size), Algorithm::Recursive | Algorithm::Iterative) => {
                start.backtracking(Queens::new(size.get() as u16))
            }
            (Subject::Sudoku(position), Algorithm::Recursive | Algorithm::Iterative) => {
                start.backtracking(Sudoku::new(&position))
            }
            (Subject::Queens(size), _) => start.by_chance(queens::Puzzle(size.get() as u16)),
            (Subject::Sudoku(position), _) => start.by_chance(position),
        }?;
        Ok(Self { search, control: start.control, solutions: start.solutions, remark, solvable })
    }

    pub fn set_pace(&self, pace: Pace) {
        self.search.set_pace(pace);
    }

    /// The search as it is now.
    pub fn frame(&self) -> Value {
        let mut frame = self.search.frame();
        frame["solutions"] = self.solutions.load(Relaxed).into();
        frame["progress"] = self.control.progress().into();
        frame["engineNodes"] = self.control.stats().nodes.into();
        frame["solvable"] = self.solvable.into();
        frame["remark"] = self.remark.into();
        frame
    }
}

/// The ways to start a window's search.
struct Start<'a, W> {
    workers: &'a W,
    options: SearchOptions,
    control: Control,
    solutions: Arc<AtomicU64>,
}

impl<W: Workers> Start<'_, W> {
    /// A search whose only step is its answer.
    fn at_once<S: Scene>(
        &self,
        scene: S,
        search: impl FnOnce(&Control) -> Outcome<Option<S>> + Send + 'static,
    ) -> Result<Box<dyn Search>> {
        let worker = self.workers.start(scene, Pace::Full, &self.control, |control, watcher| {
            if let Some(answer) = search(control)? {
                let _ = watcher(Event::Solution, &answer);
            }
            Ok(())
        });
        Ok(Box::new(worker?))
    }

    fn resumable<S: Scene>(
        &self,
        scene: S,
        search: impl FnMut(&Control, Watcher<S>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Search>> {
        Ok(Box::new(self.workers.start_resumable(
            scene,
            self.options.pace,
            &self.control,
            search,
        )?))
    }

    fn by_chance<C: Classic<Board: Scene> + 'static>(&self, puzzle: C) -> Result<Box<dyn Search>> {
        let chance = Chance { seed: self.options.seed, tries: u64::MAX };
        let board = puzzle.backtracking().as_ref().clone();
        if self.options.algorithm == Algorithm::MonteCarlo {
            let mut tries = Tries::new(puzzle.guessing(), chance);
            self.resumable(board, move |control, watcher| {
                tries.monte_carlo(control, |event, state| watcher(event, state.as_ref()))
            })
        } else {
            let mut tries = Tries::new(puzzle.repairing(), chance);
            self.resumable(board, move |control, watcher| {
                tries.local_search(control, |event, state| watcher(event, state.as_ref()))
            })
        }
    }

    fn backtracking<P: Places<Choice: Send> + Scene>(&self, puzzle: P) -> Result<Box<dyn Search>> {
        match self.options.plan.strategy() {
            None => self.step_by_step(Traced::new(puzzle.clone(), puzzle)),
            Some(strategy) => {
                self.step_by_step(Traced::new(Lookahead::new(puzzle.clone(), strategy), puzzle))
            }
        }
    }

    fn step_by_step<P>(&self, mut problem: P) -> Result<Box<dyn Search>>
    where
        P: Problem<Choice: Send> + Scene,
    {
        let SearchOptions { algorithm, plan, pace, .. } = self.options;
        let solutions = self.solutions.clone();
        let observe = move |watcher: Watcher<P>, event: Event<P::Choice>, state: &P| match event {
            // A watcher ends the search at a solution.
            Event::Solution if plan.all => {
                solutions.fetch_add(1, Relaxed);
                ControlFlow::Continue(())
            }
            _ => watcher(event.bare(), state),
        };
        let scene = problem.clone();
        if algorithm == Algorithm::Recursive && W::CAN_WAIT {
            let worker = self.workers.start(scene, pace, &self.control, move |control, watcher| {
                recursive(&mut problem, control, |event, state| observe(watcher, event, state))
            });
            return Ok(Box::new(worker?));
        }
        // The loop takes the same steps as the recursion.
        let mut stepper = Stepper::new(problem);
        self.resumable(scene, move |control, watcher| {
            resume(&mut stepper, control, |event, state| observe(watcher, event, state))
        })
    }
}

/// Whether a solution may exist, and what else there is to say of it.
fn foresee(subject: &Subject, control: &Control) -> (bool, &'static str) {
    let (count, why_none) = match subject {
        Subject::Queens(size) => {
            // Every board from 4x4 up has several solutions.
            let count =
                backtrail_search::count_up_to(Queens::new(size.get().min(8) as u16), 2, control);
            (count, "A board of this size has no solution.")
        }
        // Every puzzle in the library has a solution.
        Subject::Sudoku(position) => (
            sudoku::count_up_to(position, 2, control),
            "The puzzle has a solution, but your entries rule it out.",
        ),
    };
    match count {
        Ok(0) => (false, why_none),
        Ok(2) => (true, "It is not the only solution."),
        _ => (true, ""),
    }
}
