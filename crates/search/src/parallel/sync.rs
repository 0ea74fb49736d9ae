//! Locks that outlast a panic. The scope that owns the threads passes the panic on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Runs its closure if the thread unwinds, so that a panic in a user's code is not a hang.
pub(crate) struct OnPanic<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn wait_while<'a, T>(
    signal: &Condvar,
    guard: MutexGuard<'a, T>,
    is_blocked: impl FnMut(&mut T) -> bool,
) -> MutexGuard<'a, T> {
    signal.wait_while(guard, is_blocked).unwrap_or_else(PoisonError::into_inner)
}
