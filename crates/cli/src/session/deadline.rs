//! Holding to the time limit through work that never looks at the clock.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backtrail_search::{Outcome, Stop};

use super::Session;
use crate::system::STACK;

/// An answer that was found in time still gets this long to be put into words.
const GRACE: Duration = Duration::from_millis(100);

impl Session {
    /// The result of `work`, unless the time limit comes first. It is then left to end with the
    /// process, so it must write nothing.
    pub fn within_limit<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Outcome<T> {
        let Some(limit) = self.time_limit else { return Ok(work()) };
        let (sender, receiver) = mpsc::channel();
        let worker =
            thread::Builder::new().stack_size(STACK).spawn(move || drop(sender.send(work())));
        let worker = worker.expect("the system gives a thread");
        let left = limit.saturating_sub(self.started.elapsed());
        match receiver.recv_timeout(left.saturating_add(GRACE)) {
            Ok(result) => Ok(result),
            Err(RecvTimeoutError::Timeout) => Err(Stop::TimeLimit),
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
            }
        }
    }
}
