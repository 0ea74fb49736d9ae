//! The app, as requests and replies. The page draws and forwards; every rule is decided here or
//! below.
//!
//! The core has no socket, thread, clock or entropy of its own. Its [`Host`] hands those in, so a
//! server, a browser's worker and a test all drive the same code.

mod board;
mod create;
mod documents;
mod failure;
mod games;
mod links;
mod outline;
mod printing;
mod puzzles;
mod queens;
mod routes;
mod shapes;
mod subject;
mod tree;
mod windows;

use std::sync::{Mutex, MutexGuard, PoisonError};

use backtrail_library::{Library, rate_all};
use backtrail_search::Control;

pub use failure::{Cause, Failure, Result};
pub use routes::{Reply, Request, largest_body};
pub use windows::{Windows, Worker, Workers};

/// Few enough that a puzzle added meanwhile is rated soon.
const RATED_AT_ONCE: u32 = 64;

/// What the core needs of the world.
pub trait Host: Send + Sync {
    /// Seconds since 1970.
    fn now(&self) -> i64;

    /// A seed that differs each time.
    fn seed(&self) -> u64;

    /// The control for a search that a request waits for.
    fn brief(&self) -> Control;

    /// Asks for [`Core::work`] to be called in the background.
    fn wake(&self);

    /// Called between the turns of a long import, while the library is free. Where other processes
    /// may want it, this waits for [`backtrail_library::BETWEEN_TURNS`].
    fn stand_back(&self) {}
}

/// The app on one library. Any number of threads may ask it at once.
pub struct Core {
    library: Mutex<Library>,
    /// Whoever waits for the library holds this, so a long job that lets go between its batches
    /// cannot take the library straight back.
    turnstile: Mutex<()>,
    host: Box<dyn Host>,
    /// Tells this run's stamps from those of an earlier one.
    run: u64,
    design_runs: outline::Runs,
}

impl Core {
    /// Takes over a library.
    pub fn new(library: Library, host: impl Host + 'static) -> Self {
        host.wake();
        let run = host.seed();
        Self {
            library: library.into(),
            turnstile: ().into(),
            host: Box::new(host),
            run,
            design_runs: outline::Runs::default(),
        }
    }

    /// Does what a request asks. What it changes is saved before this returns.
    pub fn answer(&self, request: Request) -> Result<Reply> {
        routes::dispatch(self, request)
    }

    /// Rates a few of the puzzles that wait for it, and says whether there were any.
    pub fn work(&self, control: &Control) -> Result<bool> {
        let entries = self.library().unrated(RATED_AT_ONCE)?;
        let ratings = rate_all(&entries, control)?;
        self.library().set_ratings(&ratings)?;
        Ok(!ratings.is_empty())
    }

    /// Hold it briefly, and never during a search: every move waits for it.
    fn library(&self) -> MutexGuard<'_, Library> {
        let _next_in_line = self.turnstile.lock();
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
