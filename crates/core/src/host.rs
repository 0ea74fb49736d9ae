//! What the core needs of the world.

use std::future::ready;
use std::pin::Pin;
use std::time::Duration;

use backtrail_search::Control;

use crate::Result;

/// How long one search of a request should be given.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// Something that a host may have to wait for.
pub type Wait<T> = Pin<Box<dyn Future<Output = T>>>;

/// A server, a browser's worker or a test.
pub trait Host: Send + Sync {
    /// Seconds since 1970.
    fn now(&self) -> i64;

    /// A seed that differs each time.
    fn seed(&self) -> u64;

    /// The control for a search that a request waits for.
    fn brief(&self) -> Control;

    /// Asks for [`Core::work`](crate::Core::work) to be called in the background.
    fn wake(&self);

    /// Called between the turns of a long import, while the library is free. Where other processes
    /// may want it, this waits for [`backtrail_library::BETWEEN_TURNS`].
    fn stand_back(&self) {}

    /// Gets hold of the library's file, where only one core at a time can have it open.
    fn take_file(&self) -> Wait<Result<()>> {
        Box::pin(ready(Ok(())))
    }

    /// Lets go of it, if it has it. The core does so before each search, which may be long.
    fn release_file(&self) -> Wait<()> {
        Box::pin(ready(()))
    }
}
