//! Independent pieces of work on several threads, with results in the order of the pieces.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

use crate::{Control, Outcome};

/// How many pieces a thread may be ahead of the oldest unfinished one. It bounds memory.
const LEAD: usize = 4;

/// Runs `work` on each piece, on up to `threads` threads, and hands the results to `sink` in the
/// order of `pieces`, until they run out or `sink` breaks.
///
/// The threads take turns at `pieces` and at `sink`, so either may block: a result is delivered
/// even while another thread waits for the next piece.
pub fn in_order<I, O: Send>(
    threads: usize,
    pieces: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> O + Sync,
    sink: impl FnMut(O) -> ControlFlow<()> + Send,
) {
    let line = Line {
        threads,
        pieces: Mutex::new(pieces.fuse().enumerate()),
        work,
        sink: Mutex::new(sink),
        queue: Mutex::new(Queue { done: BTreeMap::new(), due: 0, taken: 0, closed: false }),
        moved: Condvar::new(),
    };
    std::thread::scope(|scope| line.run(scope));
}

/// Adds up `count` over the pieces, on the control's threads. It ends early, with `limit`, once
/// the sum gets there.
pub fn sum<I>(
    control: &Control,
    limit: u128,
    pieces: impl Iterator<Item = I> + Send,
    count: impl Fn(I) -> Outcome<u128> + Sync,
) -> Outcome<u128> {
    // Pieces differ widely in size, so the sum is kept here rather than in a sink, where a slow
    // piece would hold the others up.
    let (pieces, total) = (Mutex::new(pieces), Mutex::new(Ok(0)));
    let next = || lock(&total).is_ok_and(|total| total < limit).then(|| lock(&pieces).next())?;
    let work = || {
        while let Some(piece) = next() {
            let part = count(piece);
            let mut total = lock(&total);
            if total.is_ok_and(|total| total < limit) {
                *total = total.and_then(|total: u128| Ok(total.saturating_add(part?).min(limit)));
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..control.threads() {
            scope.spawn(work);
        }
        work();
    });
    *lock(&total)
}

struct Line<P, W, S, O> {
    threads: usize,
    pieces: Mutex<P>,
    work: W,
    sink: Mutex<S>,
    queue: Mutex<Queue<O>>,
    moved: Condvar,
}

struct Queue<O> {
    done: BTreeMap<usize, O>,
    /// The piece whose result the sink has or gets next.
    due: usize,
    taken: usize,
    closed: bool,
}

impl<I, O: Send, P, W, S> Line<P, W, S, O>
where
    P: Iterator<Item = (usize, I)> + Send,
    W: Fn(I) -> O + Sync,
    S: FnMut(O) -> ControlFlow<()> + Send,
{
    fn run<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let _release_the_others = OnPanic(|| self.close());
        while self.has_room() {
            let Some((index, piece)) = lock(&self.pieces).next() else { return };
            // A thread starts only once there is a piece, so a small job starts few.
            if index + 1 < self.threads {
                scope.spawn(|| self.run(scope));
            }
            self.deliver(index, (self.work)(piece));
        }
    }

    fn has_room(&self) -> bool {
        let full = |q: &mut Queue<O>| !q.closed && q.taken - q.due >= LEAD * self.threads;
        let mut queue = wait(&self.moved, lock(&self.queue), full);
        queue.taken += 1;
        !queue.closed
    }

    fn deliver(&self, index: usize, result: O) {
        let mut queue = lock(&self.queue);
        queue.done.insert(index, result);
        while let (false, due) = (queue.closed, queue.due)
            && let Some(result) = queue.done.remove(&due)
        {
            drop(queue);
            let flow = lock(&self.sink)(result);
            queue = lock(&self.queue);
            queue.due += 1;
            queue.closed |= flow.is_break();
            self.moved.notify_all();
        }
    }

    fn close(&self) {
        lock(&self.queue).closed = true;
        self.moved.notify_all();
    }
}

/// Runs its closure if the thread unwinds, so that a panic in a user's code is not a hang.
pub(crate) struct OnPanic<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

/// Locks, poisoned or not: the scope that owns the threads passes a panic on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn wait<'a, T>(
    signal: &Condvar,
    guard: MutexGuard<'a, T>,
    blocked: impl FnMut(&mut T) -> bool,
) -> MutexGuard<'a, T> {
    signal.wait_while(guard, blocked).unwrap_or_else(PoisonError::into_inner)
}
