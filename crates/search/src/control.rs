//! The one handle through which every search is limited, cancelled and watched.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use backtrail_lanes::Vectors;

use crate::clock::Instant;
use crate::{Event, Meaning};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

/// Why a search ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// [`Control::cancel`] was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The node limit was reached.
    #[error("the node limit was reached")]
    NodeLimit,
}

/// How a search ends: with its answer, or stopped early.
///
/// "There is no solution" is an answer, such as `Ok(None)` or `Ok(0)`. A stopped search says
/// nothing about the problem.
pub type Outcome<T> = Result<T, Stop>;

/// The work that searches have done. The fields are described for a [`Problem`](crate::Problem).
/// The fast engines count steps of their own, so compare only the counts of one engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States visited, the starting one included.
    pub nodes: u64,
    /// Choices tried, legal or not.
    pub tried: u64,
    /// Choices taken back.
    pub backtracks: u64,
    /// The most choices in force at once.
    pub depth: u64,
}

impl Stats {
    /// Counts one step of a search that started with one node.
    #[inline]
    pub(crate) fn count(&mut self, event: Event<()>) {
        self.nodes += u64::from(event == Event::Place(()));
        self.tried += u64::from(matches!(event, Event::Place(()) | Event::Reject(())));
        self.backtracks += u64::from(event == Event::Undo(()));
        self.depth = self.depth.max(self.nodes - 1 - self.backtracks);
    }
}

/// Limits, threads, cancelling and progress for any number of searches.
///
/// Clones share one cancel flag and one set of counters, so one thread can watch or stop what
/// another runs. The default uses every core and the fastest vectors, and has no limit.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    threads: Option<usize>,
    vectors: Vectors,
    deadline: Option<Instant>,
    /// With the counters that it was set on, which a child shares.
    node_limit: Option<(u64, Arc<Shared>)>,
    listener: Option<fn()>,
}

#[derive(Debug, Default)]
struct Shared {
    /// Cancelling that control cancels this one.
    parent: Option<Arc<Shared>>,
    cancelled: AtomicBool,
    nodes: AtomicU64,
    tried: AtomicU64,
    backtracks: AtomicU64,
    depth: AtomicU64,
    /// A bit for each [`Meaning`] of the nodes.
    meanings: AtomicU32,
    /// The bits of an `f64`.
    progress: AtomicU64,
}

impl Control {
    /// Every core, the fastest vectors and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, from 1 to 1024.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Uses these vector instructions, or the portable ones if the CPU lacks them.
    #[must_use]
    pub fn with_vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// Stops every search once `limit` has passed, counted from now.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Stops once the searches together have visited `limit` nodes. The classic methods on one
    /// thread stop exactly there; the others may run some thousands of nodes past it.
    #[must_use]
    pub fn with_node_limit(self, limit: u64) -> Self {
        Self { node_limit: Some((limit, self.shared.clone())), ..self }
    }

    /// Calls `listener` whenever a search has reported its work. Without a second thread, that is
    /// the only chance to show progress.
    #[doc(hidden)]
    #[must_use]
    pub fn with_listener(self, listener: fn()) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Stops every search that uses this control or a clone of it, now and from now on.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// `Err` once cancelled or past a limit. A search of your own calls this now and then.
    pub fn proceed(&self) -> Outcome<()> {
        if self.lineage().any(|shared| shared.cancelled.load(Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimeLimit)
        } else if self
            .node_limit
            .as_ref()
            .is_some_and(|(limit, used)| used.nodes.load(Relaxed) > *limit)
        {
            Err(Stop::NodeLimit)
        } else {
            Ok(())
        }
    }

    /// How many threads a search may use.
    pub fn threads(&self) -> usize {
        // Asking the system reads several files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.unwrap_or_else(|| *CORES.get_or_init(cores))
    }

    /// The vector instructions that a search uses.
    pub fn vectors(&self) -> Vectors {
        self.vectors
    }

    /// The work done so far, a few milliseconds behind a running search.
    pub fn stats(&self) -> Stats {
        Stats {
            nodes: self.shared.nodes.load(Relaxed),
            tried: self.shared.tried.load(Relaxed),
            backtracks: self.shared.backtracks.load(Relaxed),
            depth: self.shared.depth.load(Relaxed),
        }
    }

    /// What the engines so far have counted as nodes.
    #[doc(hidden)]
    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        let bits = self.shared.meanings.load(Relaxed);
        Meaning::ALL.into_iter().filter(move |meaning| bits & meaning.bit() != 0)
    }

    /// An estimate, from 0 to 1, of how much of its tree the search has covered. It takes every
    /// branch of a node to be equally large, and suits a control that runs one search.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Relaxed)).clamp(0.0, 1.0)
    }

    /// A control with the same settings, which can be cancelled by itself. Its work counts here too.
    #[must_use]
    pub fn child(&self) -> Self {
        let shared = Shared { parent: Some(self.shared.clone()), ..Shared::default() };
        Self { shared: Arc::new(shared), ..self.clone() }
    }

    /// How many more nodes the limit allows.
    pub(crate) fn nodes_left(&self) -> u64 {
        let left =
            |(limit, used): &(u64, Arc<Shared>)| limit.saturating_sub(used.nodes.load(Relaxed));
        self.node_limit.as_ref().map_or(u64::MAX, left)
    }

    pub(crate) fn report(&self, work: Stats, meanings: u32, progress: f64) {
        let advanced = |bits| Some((f64::from_bits(bits) + progress).to_bits());
        for shared in self.lineage() {
            shared.nodes.fetch_add(work.nodes, Relaxed);
            shared.tried.fetch_add(work.tried, Relaxed);
            shared.backtracks.fetch_add(work.backtracks, Relaxed);
            shared.depth.fetch_max(work.depth, Relaxed);
            shared.meanings.fetch_or(meanings, Relaxed);
            let _ = shared.progress.fetch_update(Relaxed, Relaxed, advanced);
        }
        if let Some(listener) = self.listener {
            listener();
        }
    }

    fn lineage(&self) -> impl Iterator<Item = &Arc<Shared>> {
        std::iter::successors(Some(&self.shared), |shared| shared.parent.as_ref())
    }
}
