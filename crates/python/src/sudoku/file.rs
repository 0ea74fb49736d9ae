//! Reading a file of puzzles.

use std::path::PathBuf;
use std::sync::Mutex;

use backtrail_sudoku::{self as sudoku, ReadError, ReadOptions, Reader, Shape};
use pyo3::prelude::*;

use crate::value_error;

/// A puzzle's givens and a text that keeps its pencil marks, boxes and rules; or `None` and what is damaged.
type Entry = (Option<String>, String);

/// A file's puzzles, some at a time.
#[pyclass]
pub struct SudokuFile {
    reader: Mutex<Reader<'static>>,
    name: String,
}

#[pymethods]
impl SudokuFile {
    #[new]
    #[pyo3(signature = (path, boxes=None))]
    fn new(py: Python, path: PathBuf, boxes: Option<(usize, usize)>) -> PyResult<Self> {
        let boxes = boxes.map(|(rows, columns)| Shape::with_boxes(rows, columns));
        let boxes = boxes.transpose().map_err(value_error)?;
        let options = ReadOptions { boxes, ..ReadOptions::default() };
        let reader = Reader::new(crate::open(py, &path)?, options).into();
        Ok(Self { reader, name: path.display().to_string() })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<Entry>>> {
        let reader = self.reader.get_mut().map_err(value_error)?;
        let message =
            |error: ReadError| format!("{}:{}: {}", self.name, error.line(), error.cause());
        let entry = |record: sudoku::Record| match record.puzzle {
            Ok(puzzle) => (Some(puzzle.givens().to_string()), puzzle.to_text()),
            Err(error) => (None, message(error)),
        };
        let batch =
            py.detach(|| reader.next()).transpose().map_err(|error| value_error(message(error)))?;
        for warning in batch.iter().flat_map(|batch| &batch.warnings) {
            super::warn(py, format!("{}:{}: {}", self.name, warning.line(), warning.message()))?;
        }
        Ok(batch.map(|batch| batch.records.into_iter().map(entry).collect()))
    }
}
