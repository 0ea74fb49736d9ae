//! Results that come one at a time, perhaps millions a second and perhaps one a minute.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Session, Status};

/// Bytes that are worth a write of their own.
const FULL: usize = 64 << 10;

/// The longest that a line waits for others.
const PATIENCE: Duration = Duration::from_millis(20);

/// Gathers lines into large writes, without holding back those of a slow search.
pub struct Stream<'a> {
    session: &'a Session,
    waiting: Mutex<Vec<u8>>,
}

impl Session {
    /// Runs `search` with a stream, all of which is written by the time it returns.
    pub fn stream<T>(&self, search: impl FnOnce(&Stream) -> T) -> T {
        let stream = &Stream { session: self, waiting: Mutex::default() };
        let (running, ended) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    let _ = stream.append(0, |_| Status::Done);
                }
            });
            let _dropped_at_the_end = running;
            search(stream)
        });
        let _ = stream.append(0, |_| Status::Done);
        result
    }

    /// Writes what `append` adds, and notes its status.
    pub fn show(&self, append: impl FnOnce(&mut Vec<u8>) -> Status) {
        let _ = Stream { session: self, waiting: Mutex::default() }.append(0, append);
    }
}

impl Stream<'_> {
    /// Lets `append` add whole lines. `Break` means that nobody reads them.
    pub fn add(&self, append: impl FnOnce(&mut Vec<u8>) -> Status) -> ControlFlow<()> {
        self.append(FULL, append)
    }

    fn append(&self, keep: usize, append: impl FnOnce(&mut Vec<u8>) -> Status) -> ControlFlow<()> {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let status = append(&mut waiting);
        if status != Status::Done {
            self.session.note(status);
        }
        if waiting.len() > keep {
            let flow = self.session.write(&waiting);
            waiting.clear();
            flow?;
        }
        ControlFlow::Continue(())
    }
}
