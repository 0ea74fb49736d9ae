//! Running a search without the GIL, and still hearing Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use backtrail_search::{Control, Outcome, Stop};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::value_error;

/// How long a search runs between two looks for signals.
const TIME_SLICE: Duration = Duration::from_millis(20);

/// The threads and the time limit of one call. The time counts from its making.
#[pyclass(frozen)]
pub struct Limits(Control);

#[pymethods]
impl Limits {
    #[new]
    fn new(threads: Option<i64>, seconds: Option<f64>) -> PyResult<Self> {
        let mut control = Control::new();
        match threads {
            Some(threads @ 1..=1024) => control = control.with_threads(threads as usize),
            Some(_) => return Err(value_error("threads must be from 1 to 1024")),
            None => {}
        }
        if let Some(seconds) = seconds.filter(|&seconds| seconds != f64::INFINITY) {
            let limit = Duration::try_from_secs_f64(seconds);
            control = control.with_time_limit(
                limit.map_err(|_| value_error("time_limit must be 0 or more seconds"))?,
            );
        }
        Ok(Self(control))
    }

    /// Ends the call, from another thread.
    fn cancel(&self) {
        self.0.cancel();
    }
}

pub fn stopped(stop: Stop) -> PyErr {
    PyTimeoutError::new_err(stop.to_string())
}

impl Limits {
    /// Runs `search` on another thread, since only this one may run Python's signal handlers.
    pub fn run<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&Control) -> T + Send,
    ) -> PyResult<T> {
        let control = self.0.child();
        let (searching, ended) = mpsc::channel::<()>();
        py.detach(move || {
            std::thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let _dropped_at_the_end = searching;
                    search(&control)
                });
                while ended.recv_timeout(TIME_SLICE) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| control.cancel())?;
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// [`Self::run`] for a search that may be started over. Most end within a time slice, and would
    /// take less time than starting a thread does.
    pub fn search<T: Send>(
        &self,
        py: Python,
        search: impl Fn(&Control) -> Outcome<T> + Sync,
    ) -> PyResult<T> {
        self.0.proceed().map_err(stopped)?;
        match py.detach(|| search(&self.0.child().with_time_limit(TIME_SLICE))) {
            Ok(answer) => Ok(answer),
            Err(_) => self.run(py, &search)?.map_err(stopped),
        }
    }
}

/// Runs a search that goes on from where it was stopped, a time slice at a time.
pub fn in_slices<T: Send>(
    py: Python,
    mut search: impl FnMut(&Control) -> Outcome<T> + Send,
) -> PyResult<T> {
    // A step may take longer than a time slice, and must get to its end.
    for slices in 1.. {
        match py.detach(|| search(&Control::new().with_time_limit(TIME_SLICE * (1 + slices / 16))))
        {
            Ok(answer) => return Ok(answer),
            Err(_) => py.check_signals()?,
        }
    }
    unreachable!("the slices do not end")
}
