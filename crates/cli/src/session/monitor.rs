//! The thread that hears Ctrl-C, draws progress, and ends a command that is stuck on a pipe.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use backtrail_search::Stop;
use signal_hook::consts::SIGINT;

use super::Session;
use super::output::WRITES;

const TICK: Duration = Duration::from_millis(10);

/// How long a cancelled command gets to end by itself, and then a write to finish.
const GRACE: Duration = Duration::from_millis(20);

/// How long after the time limit the rest of the input is still answered with `stopped`.
const DRAIN: Duration = Duration::from_secs(1);

/// Runs `command` under the monitor.
pub fn during<T>(session: &Session, command: impl FnOnce() -> T) -> T {
    let handler = signal_hook::flag::register(SIGINT, session.interrupted.clone());
    let over = AtomicBool::new(false);
    let result = thread::scope(|scope| {
        let monitor = scope.spawn(|| watch(session, &over));
        let _end_it_even_on_a_panic = Ending { over: &over, monitor: monitor.thread() };
        command()
    });
    session.progress.finish();
    if let Ok(handler) = handler {
        signal_hook::low_level::unregister(handler);
    }
    result
}

struct Ending<'a> {
    over: &'a AtomicBool,
    monitor: &'a thread::Thread,
}

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.over.store(true, Relaxed);
        self.monitor.unpark();
    }
}

fn watch(session: &Session, over: &AtomicBool) {
    let mut cancelled_at = None;
    while !over.load(Relaxed) {
        if session.interrupted.load(Relaxed) {
            session.control.cancel();
        }
        let elapsed = session.started.elapsed();
        if session.control.proceed() == Err(Stop::Cancelled) {
            let is_late = cancelled_at.get_or_insert_with(Instant::now).elapsed() >= GRACE;
            if is_late && !session.saving.load(Relaxed) {
                exit(session);
            }
        } else if session.time_limit.is_some_and(|limit| elapsed > limit.saturating_add(DRAIN))
            && session.progress.is_reading()
            && let Ok(_between_lines) = session.output.try_lock()
        {
            session.note_stop(Stop::TimeLimit);
            session.tell("the rest of the input was not read");
            session.progress.finish();
            std::process::exit(session.status().code().into());
        }
        session.progress.draw(&session.control, elapsed);
        thread::park_timeout(TICK);
    }
}

/// Ends the process between two writes, or within one that a full pipe blocks.
fn exit(session: &Session) -> ! {
    let mut moved = (WRITES.load(Relaxed), Instant::now());
    let _between_lines = loop {
        if WRITES.load(Relaxed) != moved.0 {
            moved = (WRITES.load(Relaxed), Instant::now());
        }
        match session.output.try_lock() {
            Err(_) if moved.1.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
            lock => break lock,
        }
    };
    session.progress.finish();
    std::process::exit(session.status().code().into())
}
