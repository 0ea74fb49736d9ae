//! The search behind one solve window.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use backtrail_queens as queens;
use backtrail_search::{
    Chance, Classic, Control, Event, Job, Method, Outcome, Pace, Snapshot, spawn_job,
};
use backtrail_sudoku::{self as sudoku, Grid};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::failure::{Failure, Reply};
use crate::subject::Subject;

/// Each has a thread, and most keep a core busy.
const MOST_WINDOWS: usize = 64;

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
    Sudoku(Job<Grid>),
    Queens(Job<Vec<u32>>),
    Count(Job<u128>),
}

/// Dropping it stops and joins its thread.
pub struct Window {
    search: Search,
    control: Control,
    /// What the fast engine knows and the watched search cannot show.
    remark: &'static str,
    solvable: bool,
    _seat: Seat,
}

struct Seat(Arc<App>);

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.windows.fetch_sub(1, SeqCst);
    }
}

impl Window {
    pub fn open(app: &Arc<App>, subject: Subject, way: Way, seed: u64, pace: Pace) -> Reply<Self> {
        let seat = Seat(app.clone());
        if app.windows.fetch_add(1, SeqCst) >= MOST_WINDOWS {
            return Err(Failure::bad(format!(
                "{MOST_WINDOWS} solvers are running already; close one first"
            )));
        }
        let (control, chance) = (app.control.child(), Chance { seed, tries: u64::MAX });
        let method = match way {
            Way::Fast | Way::Count => None,
            Way::Recursive => Some(Method::Recursive),
            Way::Iterative => Some(Method::Iterative),
            Way::MonteCarlo => Some(Method::MonteCarlo(chance)),
            Way::LocalSearch => Some(Method::LocalSearch(chance)),
        };
        let (solvable, remark) = foresee(&subject, &app.brief());
        let search = match (subject, way) {
            (Subject::Queens(size), Way::Count) => {
                Search::Count(at_once(0, &control, move |control| {
                    queens::count(size, control).map(Some)
                }))
            }
            (Subject::Queens(size), _) => {
                let fast = move |control: &Control| queens::first(size, control);
                Search::Queens(start(
                    queens::Puzzle(size.get() as u16),
                    method,
                    pace,
                    &control,
                    fast,
                ))
            }
            (Subject::Sudoku(position), _) => {
                let copy = position.clone();
                Search::Sudoku(start(position, method, pace, &control, move |control| {
                    sudoku::solve(&copy, control)
                }))
            }
        };
        Ok(Self { search, control, remark, solvable, _seat: seat })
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
    puzzle: C,
    method: Option<Method>,
    pace: Pace,
    control: &Control,
    fast: impl FnOnce(&Control) -> Outcome<Option<C::Board>> + Send + 'static,
) -> Job<C::Board> {
    let board = puzzle.backtracking().as_ref().clone();
    match method {
        Some(method) => spawn_job(board, pace, control, move |control, watcher| {
            crate::give_way();
            method.run(&puzzle, control, watcher)
        }),
        None => at_once(board, control, fast),
    }
}

/// A job whose only step is its answer.
fn at_once<B: Clone + Send + 'static>(
    board: B,
    control: &Control,
    search: impl FnOnce(&Control) -> Outcome<Option<B>> + Send + 'static,
) -> Job<B> {
    spawn_job(board, Pace::Full, control, |control, watcher| {
        crate::give_way();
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
