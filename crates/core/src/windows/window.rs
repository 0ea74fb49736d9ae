//! The search behind one solve window.

use backtrail_queens as queens;
use backtrail_search::{Chance, Classic, Control, Event, Method, Outcome, Pace, Snapshot};
use backtrail_sudoku::{self as sudoku, Grid};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Worker, Workers};
use crate::subject::Subject;
use crate::{Core, Result};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Fast,
    Recursive,
    Iterative,
    MonteCarlo,
    LocalSearch,
    /// Not one solution of the queens, but their number.
    Count,
}

enum Search {
    Sudoku(Box<dyn Worker<Grid>>),
    Queens(Box<dyn Worker<Vec<u32>>>),
    Count(Box<dyn Worker<u128>>),
}

/// Dropping it ends its search.
pub struct Window {
    search: Search,
    control: Control,
    /// What the fast engine knows and the watched search cannot show.
    remark: &'static str,
    solvable: bool,
}

impl Window {
    pub fn open(
        core: &Core,
        workers: &impl Workers,
        subject: Subject,
        way: Way,
        seed: u64,
        pace: Pace,
    ) -> Result<Self> {
        let control = workers.control();
        let chance = Chance { seed, tries: u64::MAX };
        let method = match way {
            Way::Fast | Way::Count => None,
            Way::Recursive => Some(Method::Recursive),
            Way::Iterative => Some(Method::Iterative),
            Way::MonteCarlo => Some(Method::MonteCarlo(chance)),
            Way::LocalSearch => Some(Method::LocalSearch(chance)),
        };
        let (solvable, remark) = foresee(&subject, &core.host.brief());
        let search = match (subject, way) {
            (Subject::Queens(size), Way::Count) => {
                let count = move |control: &Control| queens::count(size, control).map(Some);
                Search::Count(at_once(workers, 0, &control, count)?)
            }
            (Subject::Queens(size), _) => {
                let puzzle = queens::Puzzle(size.get() as u16);
                let fast = move |control: &Control| queens::first(size, control);
                Search::Queens(start(workers, puzzle, method, pace, &control, fast)?)
            }
            (Subject::Sudoku(position), _) => {
                let copy = position.clone();
                let fast = move |control: &Control| sudoku::solve(&copy, control);
                Search::Sudoku(start(workers, position, method, pace, &control, fast)?)
            }
        };
        Ok(Self { search, control, remark, solvable })
    }

    pub fn set_pace(&self, pace: Pace) {
        match &self.search {
            Search::Sudoku(job) => job.set_pace(pace),
            Search::Queens(job) => job.set_pace(pace),
            Search::Count(_) => {}
        }
    }

    /// The search as it is now.
    pub fn frame(&self) -> Value {
        let mut frame = match &self.search {
            Search::Sudoku(job) => frame(job.snapshot(), |grid| json!(grid.digits())),
            Search::Queens(job) => frame(job.snapshot(), |columns| json!(columns)),
            Search::Count(job) => frame(job.snapshot(), |count| json!([count])),
        };
        frame["progress"] = self.control.progress().into();
        frame["engineNodes"] = self.control.stats().nodes.into();
        frame["solvable"] = self.solvable.into();
        frame["remark"] = self.remark.into();
        frame
    }
}

fn start<C: Classic + Send + 'static>(
    workers: &impl Workers,
    puzzle: C,
    method: Option<Method>,
    pace: Pace,
    control: &Control,
    fast: impl FnOnce(&Control) -> Outcome<Option<C::Board>> + Send + 'static,
) -> Result<Box<dyn Worker<C::Board>>> {
    let board = puzzle.backtracking().as_ref().clone();
    match method {
        Some(method) => workers.start(board, pace, control, move |control, watcher| {
            method.run(&puzzle, control, watcher)
        }),
        None => at_once(workers, board, control, fast),
    }
}

/// A search whose only step is its answer.
fn at_once<B: Clone + Send + 'static>(
    workers: &impl Workers,
    board: B,
    control: &Control,
    search: impl FnOnce(&Control) -> Outcome<Option<B>> + Send + 'static,
) -> Result<Box<dyn Worker<B>>> {
    workers.start(board, Pace::Full, control, |control, watcher| {
        if let Some(answer) = search(control)? {
            let _ = watcher(Event::Solution, &answer);
        }
        Ok(())
    })
}

fn frame<B>(snapshot: Snapshot<B>, board: impl Fn(&B) -> Value) -> Value {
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
    let stats = snapshot.stats;
    json!({
        "board": board(&snapshot.board), "event": event, "end": end, "steps": snapshot.steps,
        "tried": stats.tried, "nodes": stats.nodes, "backtracks": stats.backtracks,
    })
}

/// Whether a solution may exist, and what else there is to say of it.
fn foresee(subject: &Subject, control: &Control) -> (bool, &'static str) {
    let (count, why_none) = match subject {
        Subject::Queens(size) => {
            // Every board from 4x4 up has several solutions.
            let count = backtrail_search::count_up_to(
                queens::Queens::new(size.get().min(8) as u16),
                2,
                control,
            );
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
