//! This machine's clock, entropy and threads, handed to the core.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::SystemTime;

use backtrail_core::{Core, Failure, Host, PATIENCE, Result, Worker, Workers, at_once};
use backtrail_library::{BETWEEN_TURNS, Library};
use backtrail_search::{Control, Job, Outcome, Pace, Random, Snapshot, Watcher, spawn_job};

/// Each has a thread, and most keep a core busy.
const MOST_WORKERS: usize = 64;

/// The core, with a thread for its background work that ends when the core is dropped.
pub fn start(library: Library, control: &Control) -> Arc<Core> {
    let control = control.clone().with_threads(1);
    let (bell, rings) = sync_channel(1);
    let core = Arc::new(Core::new(library, Machine { control: control.clone(), bell }));
    let weak = Arc::downgrade(&core);
    std::thread::spawn(move || {
        give_way();
        // A failure shows itself to the next request; the work waits for the next ring.
        for () in rings {
            while weak.upgrade().is_some_and(|core| at_once(core.work(&control)).unwrap_or(false)) {
            }
        }
    });
    core
}

struct Machine {
    control: Control,
    bell: SyncSender<()>,
}

impl Host for Machine {
    fn now(&self) -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
    }

    fn seed(&self) -> u64 {
        Random::fresh_seed()
    }

    fn brief(&self) -> Control {
        self.control.clone().with_time_limit(PATIENCE)
    }

    fn wake(&self) {
        // If the bell is full, it has been rung already.
        let _ = self.bell.try_send(());
    }

    fn stand_back(&self) {
        std::thread::sleep(BETWEEN_TURNS);
    }
}

/// A thread for each solve window, in all tabs.
#[derive(Clone)]
pub struct Threads {
    control: Control,
    /// Its weak references are the running threads.
    permits: Arc<()>,
}

impl Threads {
    pub fn new(control: &Control) -> Self {
        Self { control: control.clone(), permits: Arc::default() }
    }
}

struct Thread<B> {
    job: Job<B>,
    _permit: std::sync::Weak<()>,
}

impl Workers for Threads {
    fn control(&self) -> Control {
        self.control.child()
    }

    fn start<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>> {
        let permit = Arc::downgrade(&self.permits);
        if Arc::weak_count(&self.permits) > MOST_WORKERS {
            let message = format!("{MOST_WORKERS} solvers are running already; close one first");
            return Err(Failure::bad(message));
        }
        let job = spawn_job(board, pace, control, |control, watcher| {
            give_way();
            search(control, watcher)
        });
        Ok(Box::new(Thread { job, _permit: permit }))
    }
}

impl<B: Clone + Send> Worker<B> for Thread<B> {
    fn snapshot(&self) -> Snapshot<B> {
        self.job.snapshot()
    }

    fn set_pace(&self, pace: Pace) {
        self.job.set_pace(pace);
    }
}

/// Lets the calling thread, and any that it starts, run only when the page and its requests do not
/// need the processor. Linux has a priority for each thread; elsewhere this does nothing.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 19);
}
