//! What every command runs within: its control, its output and its exit status.

mod deadline;
mod monitor;
mod output;
mod preflight;
mod progress;
mod screen;
mod stream;

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use backtrail_search::{Control, Stop};

use self::output::Output;
pub use self::preflight::would_overwrite;
use self::progress::Progress;
use crate::args::{Destination, Limits, Style};
use crate::input::Input;

/// How a command ended. A later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    No,
    Stopped,
    Bad,
    Interrupted,
}

impl Status {
    const BY_RANK: [Self; 5] = [Self::Done, Self::No, Self::Stopped, Self::Bad, Self::Interrupted];

    pub fn code(self) -> u8 {
        [0, 1, 3, 2, 130][self as usize]
    }
}

pub struct Session {
    pub control: Control,
    pub progress: Progress,
    output: Mutex<Output>,
    to_terminal: bool,
    status: AtomicU8,
    interrupted: Arc<AtomicBool>,
    /// Whether the process must not end before the command has saved its work.
    saving: AtomicBool,
    limit_reported: AtomicBool,
    started: Instant,
    time_limit: Option<Duration>,
}

impl Session {
    /// Runs `command`, while a second thread draws its progress and sees that it stops on time.
    pub fn run(
        limits: &Limits,
        destination: &Destination,
        inputs: &[Input],
        command: impl FnOnce(&Self) -> Result<()>,
    ) -> Status {
        let session = Self {
            control: limits.control(),
            progress: Progress::new(inputs),
            output: Mutex::new(Output::new(destination.file().cloned())),
            to_terminal: destination.is_terminal(),
            status: AtomicU8::new(0),
            interrupted: Arc::default(),
            saving: AtomicBool::new(false),
            limit_reported: AtomicBool::new(false),
            started: Instant::now(),
            time_limit: limits.time_limit,
        };
        let guarded = || preflight::check(destination, inputs).and_then(|()| command(&session));
        if let Err(error) = monitor::during(&session, guarded)
            && session.status() != Status::Interrupted
        {
            session.complain(format_args!("{error:#}"));
        }
        if session.status() < Status::Stopped {
            // No results still make a file, but a failure leaves an older one alone.
            let _ = session.write(b"");
        }
        if limits.stats {
            session.report_stats();
        }
        session.status()
    }

    /// Runs work that saves itself when it is cancelled. Meanwhile SIGTERM acts as Ctrl-C does, and
    /// both wait for it.
    pub fn while_saving<T>(&self, work: impl FnOnce() -> T) -> T {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, self.interrupted.clone());
        self.saving.store(true, Relaxed);
        let result = work();
        self.saving.store(false, Relaxed);
        result
    }

    /// Writes whole lines. `Break` means that nobody reads them, and the command should end.
    pub fn write(&self, lines: &[u8]) -> ControlFlow<()> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        if output.is_closed() {
            return ControlFlow::Break(());
        }
        let mut write = || output.write(lines, &self.interrupted);
        let Err(error) = (if self.to_terminal { self.progress.aside(write) } else { write() })
        else {
            return ControlFlow::Continue(());
        };
        if ![ErrorKind::BrokenPipe, ErrorKind::Interrupted].contains(&error.kind()) {
            self.complain(format_args!("cannot write to {}: {error}", output.name()));
        }
        self.control.cancel();
        ControlFlow::Break(())
    }

    /// Writes one line.
    pub fn say(&self, line: impl Display) {
        let _ = self.write(format!("{line}\n").as_bytes());
    }

    /// Writes the one line that may have taken days, on standard error if the output fails.
    pub fn say_count(&self, line: impl Display) {
        if self.write(format!("{line}\n").as_bytes()).is_break() && self.status() == Status::Bad {
            self.tell(format_args!("the result is {line}"));
        }
    }

    /// Writes a message to standard error.
    pub fn tell(&self, message: impl Display) {
        // A file's name or content must not be able to steer the terminal.
        let text = message.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
        let _ = self.progress.aside(|| std::io::stderr().write_all(format!("{text}\n").as_bytes()));
    }

    /// Reports bad usage or bad input.
    pub fn complain(&self, message: impl Display) {
        self.tell(message);
        self.note(Status::Bad);
    }

    /// Records a stopped search, and says whether its line should read `stopped`.
    pub fn note_stop(&self, stop: Stop) -> bool {
        let by_limit = stop != Stop::Cancelled;
        if by_limit && !self.limit_reported.swap(true, Relaxed) {
            self.tell(format_args!("stopped: {stop}"));
            self.note(Status::Stopped);
        }
        by_limit
    }

    /// Writes the line of a search that a limit stopped.
    pub fn say_stopped(&self, stop: Stop, style: Style) {
        if self.note_stop(stop) {
            self.say(if style == Style::Json { r#"{"result":"stopped"}"# } else { "stopped" });
        }
    }

    pub fn note(&self, status: Status) {
        self.status.fetch_max(status as u8, Relaxed);
    }

    fn status(&self) -> Status {
        match self.interrupted.load(Relaxed) {
            true => Status::Interrupted,
            false => Status::BY_RANK[usize::from(self.status.load(Relaxed))],
        }
    }

    fn report_stats(&self) {
        let stats = self.control.stats();
        self.tell(format_args!(
            "nodes: {}\ntried: {}\nbacktracks: {}\ndepth: {}\ntime: {:.6} s",
            stats.nodes,
            stats.tried,
            stats.backtracks,
            stats.depth,
            self.started.elapsed().as_secs_f64()
        ));
        for meaning in self.control.meanings() {
            self.tell(format_args!("counted as nodes: {meaning}"));
        }
    }
}
