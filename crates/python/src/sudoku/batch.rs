//! A batch of puzzles from Python, and its division among threads.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{self as sudoku, Effort, Grid, Puzzle, ReadWarning};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyList;

use crate::limits::{Limits, stopped};
use crate::value_error;

/// Puzzles as Python has them.
pub enum Batch {
    Texts(Vec<PyBackedStr>),
    /// Digits end to end, and how many make a grid.
    Digits(PyBackedBytes, usize),
}

impl<'py> FromPyObject<'_, 'py> for Batch {
    type Error = PyErr;

    fn extract(batch: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match batch.cast::<PyList>() {
            Ok(texts) => {
                Ok(Self::Texts(texts.iter().map(|text| text.extract()).collect::<PyResult<_>>()?))
            }
            Err(_) => batch
                .extract()
                .map(|(digits, cells): (_, usize)| Self::Digits(digits, cells.max(1))),
        }
    }
}

impl Batch {
    fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Digits(digits, cells) => digits.len() / cells,
        }
    }

    fn puzzle(&self, index: usize, warn: impl FnMut(ReadWarning)) -> Result<Puzzle, String> {
        let puzzle = match self {
            Self::Texts(texts) => {
                Puzzle::parse_with(&texts[index], warn).map_err(|error| error.to_string())
            }
            Self::Digits(digits, cells) => Grid::from_digits(&digits[index * cells..][..*cells])
                .map(Puzzle::from)
                .map_err(|error| error.to_string()),
        };
        puzzle.map_err(|cause| self.about(index, cause))
    }

    fn puzzles(
        &self,
        range: Range<usize>,
        warn: impl Fn(ReadWarning),
    ) -> Result<Vec<Puzzle>, String> {
        if let Self::Digits(digits, 81) = self
            && let Some(puzzles) = sudoku::classic_puzzles(&digits.as_chunks().0[range.clone()])
        {
            return Ok(puzzles);
        }
        let mut puzzles = Vec::with_capacity(range.len());
        for index in range {
            puzzles.push(self.puzzle(index, &warn)?);
        }
        Ok(puzzles)
    }

    /// A message about one of the puzzles.
    pub fn about(&self, index: usize, cause: impl Display) -> String {
        if self.len() == 1 { cause.to_string() } else { format!("puzzle {index}: {cause}") }
    }

    /// What `work` makes of each piece of the batch, in order. Each thread reads its own puzzles.
    pub fn map<T: Send>(
        &self,
        py: Python,
        effort: Effort,
        limits: &Limits,
        work: impl Fn(&[Puzzle], &Control) -> Outcome<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let mut answers = Vec::new();
        self.for_each(py, effort, limits, work, |answer| answers.push(answer))?;
        Ok(answers)
    }

    /// [`map`](Self::map), with each answer handed to `take` while it is still in the cache.
    pub fn for_each<T: Send>(
        &self,
        py: Python,
        effort: Effort,
        limits: &Limits,
        work: impl Fn(&[Puzzle], &Control) -> Outcome<T> + Sync,
        take: impl FnMut(T) + Send,
    ) -> PyResult<()> {
        let warnings = Mutex::new(BTreeSet::new());
        let note = |warning: ReadWarning| {
            drop(warnings.lock().map(|mut all| all.insert(warning.message().to_owned())));
        };
        self.for_each_noting(py, effort, limits, note, work, take)?;
        for message in warnings.into_inner().map_err(value_error)? {
            super::warn(py, message)?;
        }
        Ok(())
    }

    fn for_each_noting<T: Send>(
        &self,
        py: Python,
        effort: Effort,
        limits: &Limits,
        note: impl Fn(ReadWarning) + Sync,
        work: impl Fn(&[Puzzle], &Control) -> Outcome<T> + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> PyResult<()> {
        let answer = |range: Range<usize>, control: &Control| match self.puzzles(range, &note) {
            Ok(puzzles) => work(&puzzles, control).map(Ok),
            Err(cause) => Ok(Err(value_error(cause))),
        };
        if self.len() <= 1 {
            return limits.search(py, |control| answer(0..self.len(), control))?.map(take);
        }
        let piece = self.puzzle(0, drop).map_or(1, |first| effort.piece_length(&first));
        limits.run(py, |control| {
            let alone = control.clone().with_threads(1);
            let mut end = Ok(());
            let pieces =
                (0..self.len()).step_by(piece).map(|start| start..self.len().min(start + piece));
            in_order(
                control.threads(),
                pieces,
                |range| answer(range, &alone),
                |piece| {
                    end = piece.map_err(stopped).flatten().map(&mut take);
                    if end.is_ok() {
                        return ControlFlow::Continue(());
                    }
                    control.cancel();
                    ControlFlow::Break(())
                },
            );
            end
        })?
    }

    pub fn counts(
        &self,
        py: Python,
        limit: u128,
        limits: &Limits,
    ) -> PyResult<impl Iterator<Item = u128> + use<>> {
        let effort = if limit <= 2 { Effort::Solve } else { Effort::Study };
        let count = |puzzles: &[Puzzle], control: &Control| {
            sudoku::count_batch(puzzles, limit, control).into_iter().collect::<Outcome<Vec<_>>>()
        };
        Ok(self.map(py, effort, limits, count)?.into_iter().flatten())
    }
}
