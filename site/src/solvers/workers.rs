//! The search of one solver. The page gives each solver a worker, so here there is only ever one.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use backtrail_core::{Result, Worker, Workers};
use backtrail_search::{Control, Outcome, Pace, Sliced, Snapshot, Watcher};
use wasm_bindgen::prelude::*;

/// A worker hears its orders between slices, so this is how long Pause may take.
const SLICE: Duration = Duration::from_millis(20);

#[wasm_bindgen(raw_module = "./news.js")]
extern "C" {
    fn progress();
}

/// Searches for a while, and says when to call it again.
type Task = Box<dyn FnMut() -> Option<Duration>>;

#[derive(Default)]
pub struct ThisWorker(RefCell<Option<Task>>);

impl ThisWorker {
    pub fn advance(&self) -> Option<Duration> {
        self.0.borrow_mut().as_mut()?()
    }

    fn begin<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        mut advance: impl FnMut(&Sliced<B>) -> Option<Duration> + 'static,
    ) -> Box<dyn Worker<B>> {
        let sliced = Arc::new(Sliced::new(board, pace));
        let watched = Arc::downgrade(&sliced);
        self.0.replace(Some(Box::new(move || advance(&*watched.upgrade()?))));
        Box::new(Handle(sliced))
    }
}

impl Workers for ThisWorker {
    const CAN_WAIT: bool = false;

    fn control(&self) -> Control {
        Control::new()
    }

    /// The search runs to its end in one slice. To stop it, the page ends the worker.
    fn start<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>> {
        let control = control.clone().with_listener(progress);
        let mut search = Some(search);
        Ok(self.begin(board, pace, move |it| it.advance(Duration::MAX, &control, search.take()?)))
    }

    fn start_resumable<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        mut search: impl FnMut(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>> {
        let control = control.clone();
        Ok(self.begin(board, pace, move |it| it.advance(SLICE, &control, &mut search)))
    }
}

struct Handle<B>(Arc<Sliced<B>>);

impl<B: Clone + Send + 'static> Worker<B> for Handle<B> {
    fn snapshot(&self) -> Snapshot<B> {
        self.0.snapshot()
    }

    fn set_pace(&self, pace: Pace) {
        self.0.set_pace(pace);
    }
}
