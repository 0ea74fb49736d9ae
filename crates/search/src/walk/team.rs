//! Walking one tree on several threads.
//!
//! The open work is a list of tasks in the order of the tree. After each slice a thread posts what
//! is left of its task, and splits it if another thread is idle. So the list is at every moment a
//! true account of the count, fit for a checkpoint. Solutions are shown only by the thread whose
//! task heads the list; the others hold theirs back.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::Scope;

use super::memo::Memo;
use super::walker::{SLICE, Walker};
use super::{Cursor, Search, Standing};
use crate::parallel::{OnPanic, lock, wait};
use crate::{Control, Count, Meter, Outcome, Stop};

/// The most words of solutions that a thread holds back, and that finished tasks hold together.
const HELD_WORDS: usize = 4 << 20;

/// The most words of solutions that one slice gathers.
const SLICE_WORDS: usize = 1 << 14;

type Visit<'v> = &'v mut (dyn FnMut(&[u32]) -> ControlFlow<()> + Send);

pub(crate) struct Team<'a> {
    search: &'a dyn Search,
    control: &'a Control,
    /// What the whole tree is of the work that was open at the start.
    scale: f64,
    board: Mutex<Board>,
    changed: Condvar,
}

struct Board {
    tasks: VecDeque<Task>,
    /// Of the tasks that have left the list.
    count: Count,
    threads: usize,
    idle: usize,
    /// Set when the walk is to end early.
    end: Option<Outcome<()>>,
}

#[derive(Default)]
struct Task {
    /// Empty once it is done.
    rest: Cursor,
    count: Count,
    worker: Option<usize>,
    /// Of a task that was done before it headed the list: each solution's length and words.
    held: Vec<u32>,
}

impl Task {
    fn is_waiting(&self) -> bool {
        self.worker.is_none() && !self.rest.is_empty()
    }
}

impl Board {
    fn place_of(&self, worker: usize) -> usize {
        let place = self.tasks.iter().position(|task| task.worker == Some(worker));
        place.expect("a task stays listed while it has a worker")
    }

    fn total(&self) -> Count {
        let mut count = self.count.clone();
        self.tasks.iter().for_each(|task| count += &task.count);
        count
    }
}

/// What the walk is for.
struct Goal<'v> {
    limit: Option<Count>,
    memo: Option<Memo>,
    visit: Option<Mutex<Visit<'v>>>,
}

impl<'a> Team<'a> {
    pub fn new(search: &'a dyn Search, standing: Standing, control: &'a Control) -> Self {
        let scale = 1.0 / standing.share().max(f64::MIN_POSITIVE);
        let tasks =
            standing.open.into_iter().map(|rest| Task { rest, ..Task::default() }).collect();
        let board = Board { tasks, count: standing.count, threads: 1, idle: 0, end: None };
        Self { search, control, scale, board: Mutex::new(board), changed: Condvar::new() }
    }

    /// How far the count has come, a slice ago at most.
    pub fn standing(&self) -> Standing {
        let board = lock(&self.board);
        let open = board.tasks.iter().map(|task| &task.rest).filter(|rest| !rest.is_empty());
        Standing { count: board.total(), open: open.cloned().collect() }
    }

    pub fn count(&self, limit: Option<u128>) -> Outcome<()> {
        self.run(&Goal { limit: limit.map(Count::from), memo: self.memo(false), visit: None })
    }

    pub fn list(&self, visit: Visit) -> Outcome<()> {
        self.run(&Goal { limit: None, memo: self.memo(true), visit: Some(Mutex::new(visit)) })
    }

    fn memo(&self, only_dead: bool) -> Option<Memo> {
        let (recall, bytes) = self.search.memo();
        Memo::shared(recall, bytes, self.control.threads(), only_dead)
    }

    fn run(&self, goal: &Goal) -> Outcome<()> {
        self.control.proceed()?;
        std::thread::scope(|scope| self.work(0, goal, scope));
        lock(&self.board).end.unwrap_or(Ok(()))
    }

    fn end(&self, outcome: Outcome<()>) {
        lock(&self.board).end.get_or_insert(outcome);
        self.changed.notify_all();
    }

    fn work<'s>(&'s self, worker: usize, goal: &'s Goal, scope: &'s Scope<'s, '_>) {
        let _release_the_others = OnPanic(|| self.end(Err(Stop::Cancelled)));
        let mut walker = Walker::new(self.search.tree(self.control), goal.memo.clone());
        while let Some(cursor) = self.claim(worker) {
            if let Err(stop) = self.perform(worker, &cursor, &mut walker, goal, scope) {
                return self.end(Err(stop));
            }
        }
    }

    /// Waits for a task, unless the walk is over.
    fn claim(&self, worker: usize) -> Option<Cursor> {
        let mut board = lock(&self.board);
        board.idle += 1;
        let mut board = wait(&self.changed, board, |board| {
            let is_busy = board.end.is_none() && !board.tasks.is_empty();
            is_busy && !board.tasks.iter().any(Task::is_waiting)
        });
        board.idle -= 1;
        let goes_on = board.end.is_none();
        let task = board.tasks.iter_mut().find(|task| goes_on && task.is_waiting())?;
        task.worker = Some(worker);
        Some(task.rest.clone())
    }

    fn perform<'s>(
        &'s self,
        worker: usize,
        cursor: &Cursor,
        walker: &mut Walker,
        goal: &'s Goal,
        scope: &'s Scope<'s, '_>,
    ) -> Outcome<()> {
        let mut meter = Meter::start(self.control)?;
        walker.start(cursor, self.scale, &mut meter)?;
        // The first solution is shown at once, as it may be all that is wanted.
        let (mut held, mut batch) = (Vec::new(), 1);
        loop {
            let (enough, mut leaves) = (held.len() + batch, 0u32);
            let outcome = walker.walk(SLICE, &mut meter, |tree| {
                if goal.visit.is_some() {
                    let start = held.len();
                    held.push(0);
                    tree.solution(&mut held);
                    held[start] = (held.len() - start - 1) as u32;
                }
                leaves += 1;
                held.len() < enough
            });
            batch = if leaves > 0 { SLICE_WORDS } else { batch };
            let is_head = lock(&self.board).place_of(worker) == 0;
            if is_head {
                self.show(&mut held, goal);
            }
            let mut board = lock(&self.board);
            let place = board.place_of(worker);
            if outcome.is_ok() && board.end.is_none() && self.share(&mut board, place, walker) {
                let helper = board.threads - 1;
                scope.spawn(move || self.work(helper, goal, scope));
            }
            (board.tasks[place].count, board.tasks[place].rest) = walker.rest();
            if goal.limit.as_ref().is_some_and(|limit| board.total() >= *limit) {
                drop(board);
                self.end(Ok(()));
                return Ok(());
            }
            outcome?;
            if walker.is_done() {
                board.tasks[place].held = held;
                self.retire(board, worker, goal);
                return Ok(());
            }
            let is_full = |board: &mut Board| {
                held.len() > HELD_WORDS && board.end.is_none() && board.place_of(worker) > 0
            };
            if wait(&self.changed, board, is_full).end.is_some() {
                return Ok(());
            }
        }
    }

    /// Sees that there is a task for a thread that has none. Returns whether to start that thread.
    fn share(&self, board: &mut Board, place: usize, walker: &mut Walker) -> bool {
        let is_wanted = board.idle > 0 || board.threads < self.control.threads();
        if !is_wanted || board.tasks.iter().map(|task| task.held.len()).sum::<usize>() > HELD_WORDS
        {
            return false;
        }
        if board.tasks.iter().filter(|task| task.is_waiting()).count() < board.idle.max(1) {
            let Some(rest) = walker.split() else { return false };
            board.tasks.insert(place + 1, Task { rest, ..Task::default() });
            self.changed.notify_all();
        }
        board.threads += usize::from(board.idle == 0);
        board.idle == 0
    }

    /// Takes a finished task off the list, with those that only waited for it to show solutions.
    fn retire<'s>(&'s self, mut board: MutexGuard<'s, Board>, worker: usize, goal: &Goal) {
        let place = board.place_of(worker);
        if place > 0 && !board.tasks[place].held.is_empty() {
            board.tasks[place].worker = None;
            return;
        }
        loop {
            let mut held = std::mem::take(&mut board.tasks[place].held);
            if !held.is_empty() {
                drop(board);
                self.show(&mut held, goal);
                board = lock(&self.board);
            }
            if let Some(task) = board.tasks.remove(place) {
                board.count += &task.count;
            }
            match board.tasks.front_mut() {
                Some(next) if place == 0 && next.worker.is_none() && next.rest.is_empty() => {
                    next.worker = Some(worker);
                }
                _ => return self.changed.notify_all(),
            }
        }
    }

    fn show(&self, held: &mut Vec<u32>, goal: &Goal) {
        let Some(visit) = goal.visit.as_ref().filter(|_| lock(&self.board).end != Some(Ok(())))
        else {
            return held.clear();
        };
        let (mut visit, mut words) = (lock(visit), &held[..]);
        while let Some((&length, rest)) = words.split_first() {
            let solution;
            (solution, words) = rest.split_at(length as usize);
            if visit(solution).is_break() {
                // The caller has all it wants, whatever has stopped another thread.
                lock(&self.board).end = Some(Ok(()));
                self.changed.notify_all();
                break;
            }
        }
        held.clear();
    }
}
