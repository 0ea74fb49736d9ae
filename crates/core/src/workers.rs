//! What a host provides for searches that go on between requests.

use backtrail_search::{Control, Outcome, Pace, Snapshot, Watcher};

use crate::Result;

/// Where searches run that no request waits for.
pub trait Workers {
    /// Whether a search can wait in the middle of a step, as on a thread. Only then can one that
    /// recurses be paused.
    const CAN_WAIT: bool = true;

    /// The control for one such search.
    fn control(&self) -> Control;

    /// Starts a search from `board`, or says that too many are running.
    fn start<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>>;

    /// The same for a search that can be broken off by its watcher, and goes on when called again.
    fn start_resumable<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        search: impl FnMut(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>> {
        self.start(board, pace, control, search)
    }
}

/// A running search. Dropping it ends the search.
pub trait Worker<B>: Send {
    /// The search as it is now.
    fn snapshot(&self) -> Snapshot<B>;

    /// Changes how fast it goes.
    fn set_pace(&self, pace: Pace);
}
