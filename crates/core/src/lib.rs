//! The app, as requests and replies. The page draws and forwards; every rule is decided here or
//! below.
//!
//! The core has no socket, thread, clock or entropy of its own. Its [`Host`] hands those in, so a
//! server, a browser's worker and a test all drive the same code. A request is `async` only because
//! a browser's workers must wait their turn for the library's file.

mod board;
mod create;
mod documents;
mod failure;
mod games;
mod host;
mod links;
mod outline;
mod printing;
mod puzzles;
mod queens;
mod reply;
mod routes;
mod shapes;
mod subject;
mod tree;
mod windows;
mod workers;

use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use backtrail_library::{Library, rate_all};
use backtrail_search::Control;

pub use failure::{Cause, Failure, Result};
pub use host::{Host, PATIENCE, Wait};
pub use reply::Reply;
pub use routes::{Request, answer_playing, answer_printing, answer_tools, largest_body};
pub use windows::Windows;
pub use workers::{Worker, Workers};

/// Few enough that a puzzle added meanwhile is rated soon.
const RATED_AT_ONCE: u32 = 64;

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
    pub async fn answer(&self, request: Request<'_>) -> Result<Reply> {
        routes::dispatch(self, request).await
    }

    /// Rates a few of the puzzles that wait for it, and says whether there were any.
    pub async fn work(&self, control: &Control) -> Result<bool> {
        self.with_file(async {
            let entries = self.library().unrated(RATED_AT_ONCE)?;
            let ratings = self.search(|_| rate_all(&entries, control)).await?;
            self.library().set_ratings(&ratings)?;
            Ok(!ratings.is_empty())
        })
        .await
    }

    /// Leaves the library whole in its one file. A host calls this as it stops.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self.library().checkpoint()?)
    }

    /// Does `work`, which may use the library.
    async fn with_file<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let result = match self.take_file().await {
            Ok(()) => work.await,
            Err(failure) => Err(failure),
        };
        self.host.release_file().await;
        result
    }

    async fn take_file(&self) -> Result<()> {
        self.host.take_file().await?;
        // What waits to be saved is then kept for the later release.
        self.library().check_version().map_err(|error| Failure::new(Cause::Unsaved, error))
    }

    /// Runs a search in the middle of such work, and leaves the library to others meanwhile.
    async fn search<T, E>(
        &self,
        search: impl FnOnce(&Control) -> std::result::Result<T, E>,
    ) -> Result<T>
    where
        Failure: From<E>,
    {
        self.host.release_file().await;
        let found = search(&self.host.brief());
        self.take_file().await?;
        Ok(found?)
    }

    /// Hold it briefly, and never during a search: every move waits for it.
    fn library(&self) -> MutexGuard<'_, Library> {
        let _next_in_line = self.turnstile.lock();
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The result of a call to a core whose host never waits for the library's file.
pub fn at_once<T>(call: impl Future<Output = T>) -> T {
    match pin!(call).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("this host has its file all the time"),
    }
}
