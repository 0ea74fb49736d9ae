//! Results that come one at a time, perhaps millions a second and perhaps one a minute.

use std::io::{self, ErrorKind, Write};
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

    /// Writes a text that may be too large to hold, in whole lines.
    pub fn document(&self, write: impl FnOnce(&mut Document) -> io::Result<()>) {
        let mut document = Document { session: self, waiting: Vec::new() };
        // The session has reported any failure.
        let _ = write(&mut document).and_then(|()| document.flush());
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

pub struct Document<'a> {
    session: &'a Session,
    waiting: Vec<u8>,
}

impl Write for Document<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.waiting.extend_from_slice(bytes);
        if self.waiting.len() > FULL && bytes.ends_with(b"\n") {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flow = self.session.write(&self.waiting);
        self.waiting.clear();
        if flow.is_break() { Err(ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}
