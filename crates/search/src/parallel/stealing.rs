//! Work stealing for a depth-first search.
//!
//! A **task** is a stretch of the tree. An idle thread, the **thief**, cannot reach into another's
//! stack, so it waits until a busy one, the **victim**, splits its task between two slices:
//!
//! ```text
//! while a task is waiting or running:
//!     claim the earliest one that waits
//!     until it is done:
//!         search for a slice of a few milliseconds
//!         if the task is the head of the list, deliver its output; else buffer that
//!         if there is a thief, split off the last part as a new task
//!         post the count so far, and what is left
//! ```
//!
//! A split and its post happen under one lock. So the list is at every moment a true account of
//! the search, fit for a checkpoint.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::Scope;

use super::sync::{OnPanic, lock, wait_while};
use super::tasks::{Tasks, Thread};
use crate::{Control, Count, Meter, Outcome, Stop};

/// Backpressure: a task with more output than this waits to become the head.
const MOST_BUFFERED: usize = 4 << 20;

/// One thread's search, which can pause and give work away.
pub(crate) trait Worker {
    type Task: Clone + Send;
    type Output: Send;

    fn start(&mut self, task: Self::Task, meter: &mut Meter) -> Outcome<()>;

    /// Searches for a few milliseconds, and appends what is to be delivered.
    fn run_slice(&mut self, output: &mut Vec<Self::Output>, meter: &mut Meter) -> Outcome<()>;

    fn is_done(&self) -> bool;

    /// Gives away a part of its task that comes after all that it keeps.
    fn split(&mut self) -> Option<Self::Task>;

    /// The task's solutions so far. For checkpoints, it also narrows `task` to what is left.
    fn post(&self, task: &mut Self::Task) -> Count;
}

/// Takes output in the order of the tree, and breaks when it has all that it wants.
pub(crate) type Sink<'a, O> = dyn FnMut(Vec<O>) -> ControlFlow<()> + Send + 'a;

/// When a search ends, unless its sink breaks first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    Exhausted,
    /// So many solutions have been posted.
    Count(u128),
    /// The sink breaks at the first output, so the tasks after one that has some can be dropped.
    FirstOutput,
}

impl Until {
    /// Nothing is stolen while finished tasks hold more output than this together. Once there is a
    /// candidate for the first, a thief would mostly find others that come too late.
    fn most_buffered(self) -> usize {
        if self == Self::FirstOutput { 0 } else { MOST_BUFFERED }
    }
}

pub(crate) struct Scheduler<'a, W: Worker> {
    control: &'a Control,
    state: Mutex<State<W>>,
    changed: Condvar,
}

struct State<W: Worker> {
    tasks: Tasks<W::Task, W::Output>,
    threads: usize,
    thieves: usize,
    /// Set when the search is to end early.
    end: Option<Outcome<()>>,
}

/// What the caller has asked for.
struct Request<'a, 'b, W: Worker> {
    new_worker: &'a (dyn Fn() -> W + Sync),
    until: Until,
    sink: Mutex<&'a mut Sink<'b, W::Output>>,
}

impl<'a, W: Worker> Scheduler<'a, W> {
    /// For `tasks` in the order of the tree.
    pub fn new(tasks: Vec<W::Task>, control: &'a Control) -> Self {
        let state = State { tasks: Tasks::new(tasks), threads: 1, thieves: 0, end: None };
        Self { control, state: Mutex::new(state), changed: Condvar::new() }
    }

    /// The solutions so far and the tasks that are left, a slice ago at most.
    pub fn snapshot(&self) -> (Count, Vec<W::Task>) {
        let state = lock(&self.state);
        (state.tasks.count(), state.tasks.unfinished())
    }

    /// Searches on the control's threads, each with a worker of its own.
    pub fn run(
        &self,
        new_worker: &(dyn Fn() -> W + Sync),
        until: Until,
        sink: &mut Sink<W::Output>,
    ) -> Outcome<()> {
        self.control.proceed()?;
        let request = Request { new_worker, until, sink: Mutex::new(sink) };
        std::thread::scope(|scope| self.serve(0, &request, scope));
        lock(&self.state).end.unwrap_or(Ok(()))
    }

    fn serve<'s>(&'s self, thread: Thread, request: &'s Request<W>, scope: &'s Scope<'s, '_>) {
        let _release_the_others = OnPanic(|| self.stop(Stop::Cancelled));
        let spawn = |thief| drop(scope.spawn(move || self.serve(thief, request, scope)));
        let mut worker = (request.new_worker)();
        while let Some(task) = self.claim(thread) {
            if let Err(stop) = self.perform(thread, &mut worker, task, request, &spawn) {
                self.stop(stop);
            }
        }
    }

    /// Waits as a thief for a task, unless the search is over.
    fn claim(&self, thread: Thread) -> Option<W::Task> {
        let mut state = lock(&self.state);
        state.thieves += 1;
        let mut state = wait_while(&self.changed, state, |state| {
            state.end.is_none() && !state.tasks.is_empty() && !state.tasks.has_waiting(1)
        });
        state.thieves -= 1;
        if state.end.is_some() { None } else { state.tasks.claim(thread) }
    }

    fn perform(
        &self,
        thread: Thread,
        worker: &mut W,
        task: W::Task,
        request: &Request<W>,
        spawn: &dyn Fn(Thread),
    ) -> Outcome<()> {
        let mut meter = Meter::start(self.control)?;
        worker.start(task, &mut meter)?;
        let mut output = Vec::new();
        loop {
            // What a slice has found counts even if a stop has cut it short.
            let slice = worker.run_slice(&mut output, &mut meter);
            if !output.is_empty() && lock(&self.state).tasks.runs_head(thread) {
                self.deliver(std::mem::take(&mut output), request);
            }
            let mut state = lock(&self.state);
            if slice.is_ok() && state.tasks.buffered() <= request.until.most_buffered() {
                self.feed_thief(&mut state, thread, worker, spawn);
            }
            state.tasks.post(thread, |task| worker.post(task));
            if let Until::Count(limit) = request.until
                && state.tasks.count() >= limit.into()
            {
                state.end.get_or_insert(Ok(()));
                self.changed.notify_all();
                return Ok(());
            }
            slice?;
            let is_needless =
                request.until == Until::FirstOutput && state.tasks.has_output_before(thread);
            if worker.is_done() || is_needless {
                self.finish(state, thread, output, request);
                return Ok(());
            }
            let is_held_up = |state: &mut State<W>| {
                output.len() > MOST_BUFFERED
                    && state.end.is_none()
                    && !state.tasks.runs_head(thread)
            };
            if wait_while(&self.changed, state, is_held_up).end.is_some() {
                return Ok(());
            }
        }
    }

    /// Sees that a task waits for a thief. A thread that is yet to start is one too.
    fn feed_thief(
        &self,
        state: &mut State<W>,
        victim: Thread,
        worker: &mut W,
        spawn: &dyn Fn(Thread),
    ) {
        let starts_thread = state.thieves == 0 && state.threads < self.control.threads();
        let thieves = state.thieves + usize::from(starts_thread);
        if thieves == 0 || state.end.is_some() {
            return;
        }
        if !state.tasks.has_waiting(thieves) {
            let Some(stolen) = worker.split() else { return };
            state.tasks.insert_after(victim, stolen);
            self.changed.notify_all();
        }
        if starts_thread {
            spawn(state.threads);
            state.threads += 1;
        }
    }

    /// Ends a task. The head's thread goes on to deliver for the finished tasks that follow.
    fn finish<'s>(
        &'s self,
        mut state: MutexGuard<'s, State<W>>,
        thread: Thread,
        output: Vec<W::Output>,
        request: &Request<W>,
    ) {
        if state.tasks.finish(thread, output) {
            while let Some(output) = state.tasks.next_output() {
                drop(state);
                self.deliver(output, request);
                state = lock(&self.state);
            }
        }
        self.changed.notify_all();
    }

    fn deliver(&self, output: Vec<W::Output>, request: &Request<W>) {
        let is_wanted = lock(&self.state).end != Some(Ok(()));
        if is_wanted && lock(&request.sink)(output).is_break() {
            // The caller has all it wants, whatever has stopped another thread.
            lock(&self.state).end = Some(Ok(()));
            self.changed.notify_all();
        }
    }

    fn stop(&self, stop: Stop) {
        lock(&self.state).end.get_or_insert(Err(stop));
        self.changed.notify_all();
    }
}
