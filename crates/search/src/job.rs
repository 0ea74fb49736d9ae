//! A search on a thread of its own, which its owner can look at, slow down, pause and stop.
//!
//! The search copies its board only when the owner asks, or when it is about to wait. At full
//! speed a step costs it one more load of a flag, and no old snapshots pile up.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::clock::Instant;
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

/// The steps that a pace has allowed since it was set.
#[derive(Debug)]
pub(crate) struct Allowance {
    pace: Pace,
    since: Instant,
    steps_by_then: u64,
}

impl Allowance {
    pub fn new(pace: Pace, steps_by_then: u64) -> Self {
        Self { pace, since: Instant::now(), steps_by_then }
    }

    /// How many steps may have been taken by now, in all.
    pub fn steps(&self) -> u64 {
        match self.pace {
            Pace::Full => u64::MAX,
            Pace::Until(steps) => steps,
            Pace::PerSecond(rate) => self.steps_by_then.saturating_add(self.earned(rate) as u64),
        }
    }

    /// How long a search that has taken `steps` must wait for the next, or `None` for ever.
    pub fn wait_after(&self, steps: u64) -> Option<Duration> {
        match self.pace {
            _ if steps < self.steps() => Some(Duration::ZERO),
            Pace::PerSecond(rate) => {
                Duration::try_from_secs_f64((1.0 - self.earned(rate).fract()) / rate).ok()
            }
            _ => None,
        }
    }

    fn earned(&self, rate: f64) -> f64 {
        self.since.elapsed().as_secs_f64() * rate
    }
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

impl<B: Clone> Snapshot<B> {
    /// Before the first step.
    pub(crate) fn new(board: B) -> Self {
        let stats = Stats { nodes: 1, ..Stats::default() };
        Self { board, event: None, steps: 0, stats, end: None }
    }

    pub(crate) fn conclude(&mut self, end: Outcome<bool>, start: &B) {
        if end == Ok(false) {
            // Every choice has been taken back.
            self.board.clone_from(start);
            self.event = None;
        }
        self.end = Some(end);
    }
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
    /// The search must look at the state at its next step.
    called: AtomicBool,
    state: Mutex<State<B>>,
    changed: Condvar,
}

#[derive(Debug)]
struct State<B> {
    snapshot: Snapshot<B>,
    /// The search has taken no step since the snapshot.
    waiting: bool,
    allowance: Allowance,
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
    let mut snapshot = Snapshot::new(board);
    // The starting state counts once the thread has reported.
    let stats = std::mem::take(&mut snapshot.stats);
    let state = Mutex::new(State { snapshot, waiting: false, allowance: Allowance::new(pace, 0) });
    let shared = Arc::new(Shared { called: true.into(), state, changed: Condvar::new() });
    let control = control.child();
    let mut runner =
        Runner { shared: shared.clone(), control: control.clone(), steps: 0, due: 0, stats };
    let thread = std::thread::spawn(move || {
        let shared = runner.shared.clone();
        let control = runner.control.clone();
        let _tell_the_owner = OnPanic(|| {
            lock(&shared.state).snapshot.end = Some(Err(Stop::Cancelled));
            shared.changed.notify_all();
        });
        runner.keep_pace(lock(&shared.state));
        let mut solved = false;
        let end = search(&control, &mut |event, board| {
            solved = event == Event::Solution;
            runner.step(event, board)
        });
        let end = if solved { Ok(true) } else { end.and(control.proceed()).map(|()| false) };
        let mut state = lock(&shared.state);
        runner.count_into(&mut state.snapshot);
        state.snapshot.conclude(end, &start);
        shared.changed.notify_all();
    });
    Job { shared, control, thread: Some(thread) }
}

impl<B: Clone> Job<B> {
    /// The search as it is now.
    pub fn snapshot(&self) -> Snapshot<B> {
        let state = lock(&self.shared.state);
        let seen = state.snapshot.steps;
        let stale = |state: &mut State<B>| {
            state.snapshot.end.is_none() && !state.waiting && state.snapshot.steps == seen
        };
        self.shared.called.store(true, Relaxed);
        let fresh = self.shared.changed.wait_timeout_while(state, FRESH_WITHIN, stale);
        fresh.unwrap_or_else(PoisonError::into_inner).0.snapshot.clone()
    }

    /// Changes how fast the search goes.
    pub fn set_pace(&self, pace: Pace) {
        let steps = self.snapshot().steps;
        let mut state = lock(&self.shared.state);
        state.allowance = Allowance::new(pace, steps);
        state.waiting = false;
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
        let state = lock(&self.shared.state);
        let solved = state.snapshot.end.unwrap_or(Err(Stop::Cancelled))?;
        Ok(solved.then(|| state.snapshot.board.clone()))
    }
}

impl<B> Drop for Job<B> {
    fn drop(&mut self) {
        self.control.cancel();
        self.shared.called.store(true, Relaxed);
        drop(lock(&self.shared.state));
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
        let mut state = lock(&shared.state);
        state.snapshot.board.clone_from(board);
        state.snapshot.event = Some(event);
        self.count_into(&mut state.snapshot);
        if solved || !self.keep_pace(state) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn count_into(&self, snapshot: &mut Snapshot<B>) {
        snapshot.steps = self.steps;
        snapshot.stats = self.stats;
    }

    /// Waits until the pace allows another step. Returns whether the search should go on.
    fn keep_pace(&mut self, mut state: std::sync::MutexGuard<State<B>>) -> bool {
        // A limit or a cancel from outside wakes nobody, so even a paused job looks now and then.
        const LONGEST_NAP: Duration = Duration::from_millis(50);
        const SHORTEST_NAP: Duration = Duration::from_millis(2);
        loop {
            self.shared.called.store(false, Relaxed);
            let allowed = state.allowance.steps();
            let go_on = self.control.proceed().is_ok();
            self.due = allowed;
            let waiting = go_on && self.steps >= allowed;
            state.waiting = waiting;
            self.shared.changed.notify_all();
            if !waiting {
                return go_on;
            }
            let nap = state.allowance.wait_after(self.steps).unwrap_or(LONGEST_NAP);
            let woken =
                self.shared.changed.wait_timeout(state, nap.clamp(SHORTEST_NAP, LONGEST_NAP));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
