//! Whole counts, shards and checkpoints, of queens and of exact cover alike.

use std::path::{Path, PathBuf};

use backtrail_cover::{Plan, Scheme, Solver};
use backtrail_queens::Census;
use backtrail_search::stored::{CheckpointError, Merge, Part, Record, Shard, Subject};
use backtrail_search::{Control, Count, Outcome};
use pyo3::exceptions::{PyBlockingIOError, PyRuntimeWarning};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::limits::{Limits, stopped};
use crate::value_error;

/// A search whose solutions can be counted.
#[pyclass(frozen)]
pub struct Countable {
    pub counted: Counted,
    pub subject: Subject,
}

pub enum Counted {
    Queens(Census),
    /// Without a scheme, each count chooses its own.
    Cover(Solver, Option<Scheme>),
}

#[pymethods]
impl Countable {
    /// What tells this count from every other.
    fn identity(&self) -> String {
        let Subject { problem, fingerprint, scheme } = &self.subject;
        format!("{problem}, fingerprint {fingerprint}, scheme {scheme}")
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        checkpoint: Option<PathBuf>,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let (Counted::Cover(solver, _), None) = (&self.counted, &checkpoint) {
            return integer(py, &limits.search(py, |control| solver.count(control))?);
        }
        integer(py, &self.record(py, Shard::WHOLE, checkpoint, limits)?.count)
    }

    fn count_shard(
        &self,
        py: Python,
        number: i64,
        of: i64,
        checkpoint: Option<PathBuf>,
        limits: &Limits,
    ) -> PyResult<String> {
        Ok(self.record(py, shard(number, of)?, checkpoint, limits)?.to_string())
    }

    /// Whether `text` is a sound record of that shard of this count.
    fn is_record(&self, text: &str, number: i64, of: i64) -> PyResult<bool> {
        let shard = shard(number, of)?;
        Ok(text
            .parse()
            .is_ok_and(|record: Record| record.subject == self.subject && record.shard == shard))
    }
}

pub fn shard(number: i64, of: i64) -> PyResult<Shard> {
    Shard::new(number.try_into().unwrap_or(0), of.try_into().unwrap_or(0)).map_err(value_error)
}

impl Countable {
    fn with_part<T>(
        &self,
        shard: Shard,
        checkpoint: Option<&Path>,
        control: &Control,
        count: impl FnOnce(Part) -> T,
    ) -> Outcome<T> {
        let subject = self.subject.clone();
        Ok(match &self.counted {
            Counted::Queens(census) => count(Part { search: census, subject, shard }),
            Counted::Cover(solver, scheme) => {
                let plan = Plan::new(solver, shard, *scheme, checkpoint, control)?;
                count(Part { search: &plan, subject: plan.subject(subject), shard })
            }
        })
    }

    fn record(
        &self,
        py: Python,
        shard: Shard,
        checkpoint: Option<PathBuf>,
        limits: &Limits,
    ) -> PyResult<Record> {
        let Some(path) = checkpoint else {
            return limits.search(py, |control| {
                self.with_part(shard, None, control, |part| part.count(control))?
            });
        };
        let named = |error: &CheckpointError| format!("{}: {error}", path.display());
        let warn = |error| {
            // A warning that is set to raise has nowhere to go on this thread.
            let _ = Python::attach(|py| {
                let category = py.get_type::<PyRuntimeWarning>();
                py.import("warnings")?.call_method1("warn", (named(&error), category)).map(drop)
            });
        };
        let count = |control: &Control| {
            let count = |part: Part| part.count_with_checkpoint(&path, control, &warn);
            self.with_part(shard, Some(&path), control, count)
        };
        match limits.run(py, count)?.map_err(stopped)? {
            Ok(record) => record.map_err(stopped),
            Err(error) => Err(match &error {
                CheckpointError::InUse => PyBlockingIOError::new_err(named(&error)),
                CheckpointError::Read(io) | CheckpointError::Write(io) => {
                    std::io::Error::new(io.kind(), named(&error)).into()
                }
                _ => value_error(named(&error)),
            }),
        }
    }
}

/// Through bytes, as Python refuses to read an integer of many thousand digits.
pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>()
        .call_method1("from_bytes", (PyBytes::new(py, &count.to_le_bytes()), "little"))
}

#[pyfunction]
pub fn merge(py: Python<'_>, records: Vec<String>) -> PyResult<Bound<'_, PyAny>> {
    let mut merge = Merge::default();
    for (place, record) in (1..).zip(&records).filter(|(_, record)| !record.trim().is_empty()) {
        merge.add(record, format!("record {place}"));
    }
    integer(py, &merge.total().map_err(value_error)?.count)
}
