//! A search on a thread of its own, which its owner can look at, slow down, pause and stop.
//!
//! The search copies its board only when the owner asks, or when it is about to wait. At full
//! speed a step costs it one more load of a flag, and no old snapshots pile up.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::parallel::{OnPanic, lock};
use crate::{Control, Event, Outcome, Problem, Stats, Stop, iterative};

/// How long the owner waits for a fresh snapshot before it makes do with the last.
const FRESH_WITHIN: Duration = Duration::from_millis(20);

/// How fast a [`Job`] takes its steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// As fast as it can.
    Full,
    /// This many a second.
    PerSecond(f64),
    /// As fast as it can until it has taken this many in all, and then it waits.
    Until(u64),
}

impl Pace {
    /// No further step.
    pub const PAUSED: Self = Self::Until(0);
}

/// A search at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot<B> {
    /// The board after the latest step. If a limit stopped the search, it may be an earlier one.
    pub board: B,
    /// The latest step.
    pub event: Option<Event<()>>,
    /// The steps taken so far.
    pub steps: u64,
    /// The work done so far.
    pub stats: Stats,
    /// Once the search is over: whether `board` is a solution.
    pub end: Option<Outcome<bool>>,
}

/// A search for a first solution, in the background. Dropping it stops and joins its thread.
#[derive(Debug)]
pub struct Job<B> {
    shared: Arc<Shared<B>>,
    control: Control,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug)]
struct Shared<B> {
    /// The search must look at the desk at its next step.
    called: AtomicBool,
    desk: Mutex<Desk<B>>,
    changed: Condvar,
}

#[derive(Debug)]
struct Desk<B> {
    snapshot: Snapshot<B>,
    /// The search has taken no step since the snapshot.
    waiting: bool,
    pace: Pace,
    /// When the pace was set, and the steps taken by then.
    since: (Instant, u64),
}

/// What a search calls after each step.
pub type Watcher<'a, B> = &'a mut dyn FnMut(Event<()>, &B) -> ControlFlow<()>;

impl<P: Problem + Clone + Send + 'static> Job<P> {
    /// Starts to search `problem` iteratively. `control` limits the job, but dropping the job
    /// leaves other searches under it alone.
    pub fn spawn(problem: P, pace: Pace, control: &Control) -> Self {
        spawn_job(problem.clone(), pace, control, |control, watcher| {
            iterative(problem, control, |event, state| watcher(event.bare(), state))
        })
    }
}

/// A job that runs any `search` which reports its steps, starting from `board`.
pub fn spawn_job<B: Clone + Send + 'static>(
    board: B,
    pace: Pace,
    control: &Control,
    search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
) -> Job<B> {
    let start = board.clone();
    let snapshot = Snapshot { board, event: None, steps: 0, stats: Stats::default(), end: None };
    let desk = Mutex::new(Desk { snapshot, waiting: false, pace, since: (Instant::now(), 0) });
    let shared = Arc::new(Shared { called: true.into(), desk, changed: Condvar::new() });
    let control = control.child();
    let mut runner = Runner {
        shared: shared.clone(),
        control: control.clone(),
        steps: 0,
        due: 0,
        stats: Stats { nodes: 1, ..Stats::default() },
    };
    let thread = std::thread::spawn(move || {
        let (shared, control) = (runner.shared.clone(), runner.control.clone());
        let _tell_the_owner = OnPanic(|| shared.finish(Err(Stop::Cancelled)));
        runner.keep_pace(lock(&shared.desk));
        let mut solved = false;
        let end = search(&control, &mut |event, board| {
            solved = event == Event::Solution;
            runner.step(event, board)
        });
        let end = if solved { Ok(true) } else { end.and(control.proceed()).map(|()| false) };
        let mut desk = lock(&shared.desk);
        runner.count_into(&mut desk.snapshot);
        if end == Ok(false) {
            // Every choice has been taken back.
            (desk.snapshot.board, desk.snapshot.event) = (start, None);
        }
        drop(desk);
        shared.finish(end);
    });
    Job { shared, control, thread: Some(thread) }
}

impl<B> Shared<B> {
    fn finish(&self, end: Outcome<bool>) {
        lock(&self.desk).snapshot.end = Some(end);
        self.changed.notify_all();
    }
}

impl<B: Clone> Job<B> {
    /// The search as it is now.
    pub fn snapshot(&self) -> Snapshot<B> {
        let desk = lock(&self.shared.desk);
        let seen = desk.snapshot.steps;
        let stale = |desk: &mut Desk<B>| {
            desk.snapshot.end.is_none() && !desk.waiting && desk.snapshot.steps == seen
        };
        self.shared.called.store(true, Relaxed);
        let fresh = self.shared.changed.wait_timeout_while(desk, FRESH_WITHIN, stale);
        fresh.unwrap_or_else(PoisonError::into_inner).0.snapshot.clone()
    }

    /// Changes how fast the search goes.
    pub fn set_pace(&self, pace: Pace) {
        let steps = self.snapshot().steps;
        let mut desk = lock(&self.shared.desk);
        (desk.pace, desk.since, desk.waiting) = (pace, (Instant::now(), steps), false);
        self.shared.called.store(true, Relaxed);
        self.shared.changed.notify_all();
    }

    /// Runs the search to its end at full speed, and returns its solution. A panic in the search
    /// goes on here.
    pub fn finish(mut self) -> Outcome<Option<B>> {
        self.set_pace(Pace::Full);
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        let desk = lock(&self.shared.desk);
        let solved = desk.snapshot.end.unwrap_or(Err(Stop::Cancelled))?;
        Ok(solved.then(|| desk.snapshot.board.clone()))
    }
}

impl<B> Drop for Job<B> {
    fn drop(&mut self) {
        self.control.cancel();
        self.shared.called.store(true, Relaxed);
        drop(lock(&self.shared.desk));
        self.shared.changed.notify_all();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// The search's side of a job.
struct Runner<B> {
    shared: Arc<Shared<B>>,
    control: Control,
    steps: u64,
    /// The step at which the pace needs another look.
    due: u64,
    stats: Stats,
}

impl<B: Clone> Runner<B> {
    #[inline]
    fn step(&mut self, event: Event<()>, board: &B) -> ControlFlow<()> {
        self.steps += 1;
        self.stats.count(event);
        let solved = event == Event::Solution;
        if self.steps < self.due && !solved && !self.shared.called.load(Relaxed) {
            return ControlFlow::Continue(());
        }
        let shared = self.shared.clone();
        let mut desk = lock(&shared.desk);
        desk.snapshot.board.clone_from(board);
        desk.snapshot.event = Some(event);
        self.count_into(&mut desk.snapshot);
        if solved || !self.keep_pace(desk) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn count_into(&self, snapshot: &mut Snapshot<B>) {
        (snapshot.steps, snapshot.stats) = (self.steps, self.stats);
    }

    /// Waits until the pace allows another step. Returns whether the search should go on.
    fn keep_pace(&mut self, mut desk: std::sync::MutexGuard<Desk<B>>) -> bool {
        // A limit or a cancel from outside wakes nobody, so even a paused job looks now and then.
        const LONGEST_NAP: f64 = 0.05;
        loop {
            self.shared.called.store(false, Relaxed);
            let (start, base) = desk.since;
            let (allowed, nap) = match desk.pace {
                Pace::Full => (u64::MAX, 0.0),
                Pace::Until(steps) => (steps, LONGEST_NAP),
                Pace::PerSecond(rate) => {
                    let earned = start.elapsed().as_secs_f64() * rate;
                    (base.saturating_add(earned as u64), (1.0 - earned.fract()) / rate)
                }
            };
            let go_on = self.control.proceed().is_ok();
            self.due = allowed;
            let waiting = go_on && self.steps >= allowed;
            desk.waiting = waiting;
            self.shared.changed.notify_all();
            if !waiting {
                return go_on;
            }
            let nap = Duration::try_from_secs_f64(nap.clamp(0.002, LONGEST_NAP));
            let woken = self.shared.changed.wait_timeout(desk, nap.unwrap_or(FRESH_WITHIN));
            desk = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
