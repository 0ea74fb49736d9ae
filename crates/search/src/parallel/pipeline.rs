//! Independent pieces of work on several threads, with results in the order of the pieces.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::thread::Scope;

use super::sync::{OnPanic, lock, wait_while};
use crate::{Control, Outcome};

/// The pieces in flight for each thread. It bounds the results that wait for an earlier one.
const WINDOW_A_THREAD: usize = 4;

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
    run(threads, WINDOW_A_THREAD * threads, pieces, work, sink);
}

/// Adds up `count` over the pieces, on the control's threads. It ends early, with `limit`, once
/// the sum gets there.
pub fn sum<I>(
    control: &Control,
    limit: u128,
    pieces: impl Iterator<Item = I> + Send,
    count: impl Fn(I) -> Outcome<u128> + Sync,
) -> Outcome<u128> {
    let total: Mutex<Outcome<u128>> = Mutex::new(Ok(0));
    let is_open = |total: &Outcome<u128>| total.is_ok_and(|total| total < limit);
    let add = |piece| {
        let part = count(piece);
        let mut total = lock(&total);
        if is_open(&total) {
            *total = total.and_then(|total| Ok(total.saturating_add(part?).min(limit)));
        }
    };
    // Pieces differ widely in size. With no window and nothing for the sink, a slow one holds no
    // other up.
    let pieces = pieces.take_while(|_| is_open(&lock(&total)));
    run(control.threads(), usize::MAX, pieces, add, |()| ControlFlow::Continue(()));
    *lock(&total)
}

fn run<I, O: Send>(
    threads: usize,
    window: usize,
    mut pieces: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> O + Sync,
    mut sink: impl FnMut(O) -> ControlFlow<()> + Send,
) {
    if threads <= 1 {
        let _ = pieces.try_for_each(|piece| sink(work(piece)));
        return;
    }
    let mut pieces = pieces.fuse().enumerate();
    let reorder = Reorder { finished: BTreeMap::new(), due: 0, admitted: 0, is_closed: false };
    let pipeline = Pipeline {
        threads,
        window,
        pieces: Mutex::new(&mut pieces),
        work: &work,
        sink: Mutex::new(&mut sink),
        reorder: Mutex::new(reorder),
        advanced: Condvar::new(),
    };
    std::thread::scope(|scope| pipeline.serve(scope));
}

struct Pipeline<'a, I, O> {
    threads: usize,
    /// The most pieces that are begun and not delivered.
    window: usize,
    pieces: Mutex<&'a mut (dyn Iterator<Item = (usize, I)> + Send)>,
    work: &'a (dyn Fn(I) -> O + Sync),
    sink: Mutex<&'a mut (dyn FnMut(O) -> ControlFlow<()> + Send)>,
    reorder: Mutex<Reorder<O>>,
    advanced: Condvar,
}

/// The reorder buffer: results wait here for those before them.
struct Reorder<O> {
    finished: BTreeMap<usize, O>,
    /// The piece whose result the sink has or gets next.
    due: usize,
    /// The pieces that have been let into the window.
    admitted: usize,
    is_closed: bool,
}

impl<I, O: Send> Pipeline<'_, I, O> {
    fn serve<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let _release_the_others = OnPanic(|| self.close());
        while self.admit() {
            let Some((index, piece)) = lock(&self.pieces).next() else { return };
            // A thread starts only once there is a piece, so a small job starts few.
            if index + 1 < self.threads {
                scope.spawn(|| self.serve(scope));
            }
            self.deliver(index, (self.work)(piece));
        }
    }

    /// Waits for room in the window. Returns false if no more is wanted.
    fn admit(&self) -> bool {
        let is_full = |it: &mut Reorder<O>| !it.is_closed && it.admitted - it.due >= self.window;
        let mut reorder = wait_while(&self.advanced, lock(&self.reorder), is_full);
        reorder.admitted += 1;
        !reorder.is_closed
    }

    /// Files a result, and gives the sink all that are now due.
    fn deliver(&self, index: usize, result: O) {
        let mut reorder = lock(&self.reorder);
        reorder.finished.insert(index, result);
        while let Some(result) = reorder.take_due() {
            drop(reorder);
            let flow = lock(&self.sink)(result);
            reorder = lock(&self.reorder);
            reorder.due += 1;
            reorder.is_closed |= flow.is_break();
            self.advanced.notify_all();
        }
    }

    fn close(&self) {
        lock(&self.reorder).is_closed = true;
        self.advanced.notify_all();
    }
}

impl<O> Reorder<O> {
    fn take_due(&mut self) -> Option<O> {
        if self.is_closed { None } else { self.finished.remove(&self.due) }
    }
}
