//! Queens.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use backtrail_queens::{
    self as queens, Board, Census, MOST_QUEENS, Size, Solutions, Square, Verdict,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::limits::{Limits, in_slices, stopped};
use crate::parts::{Countable, Counted, integer};
use crate::value_error;

fn size(n: i64) -> PyResult<Size> {
    Size::new(n.try_into().unwrap_or(0)).map_err(value_error)
}

#[pyfunction]
pub fn countable_queens(
    n: i64,
    scheme: Option<&str>,
    checkpoint: Option<PathBuf>,
) -> PyResult<Countable> {
    let scheme = scheme.map(str::parse).transpose().map_err(value_error)?;
    let census = Census::resuming(size(n)?, scheme, checkpoint.as_deref()).map_err(value_error)?;
    Ok(Countable { subject: census.subject(), counted: Counted::Queens(census) })
}

#[pyfunction]
pub fn unique_queens(py: Python, n: i64, all: u128, limits: &Limits) -> PyResult<u128> {
    let size = size(n)?;
    limits.search(py, |control| queens::unique_of(size, all, control))
}

#[pyfunction]
pub fn first_queens(py: Python, n: i64, limits: &Limits) -> PyResult<Option<Vec<u32>>> {
    let size = size(n)?;
    limits.search(py, |control| queens::first(size, control))
}

#[pyfunction]
pub fn place_queens(
    py: Python,
    n: i64,
    seed: Option<u64>,
    limits: &Limits,
) -> PyResult<Option<Vec<u32>>> {
    let n = u32::try_from(n).ok().filter(|n| (1..=MOST_QUEENS).contains(n));
    let n = n.ok_or_else(|| value_error(format!("N must be from 1 to {MOST_QUEENS}")))?;
    let place = |control: &_| {
        seed.map_or_else(|| Ok(queens::place(n)), |seed| queens::place_at_random(n, seed, control))
    };
    limits.run(py, place)?.map_err(stopped)
}

#[pyfunction]
pub fn verify_queens(columns: Vec<i64>) -> bool {
    let columns: Vec<_> =
        columns.into_iter().map(|column| column.try_into().unwrap_or(u32::MAX)).collect();
    queens::verify(&columns) == Verdict::Valid
}

type Squares = Vec<[i64; 2]>;

fn board(n: i64, placed: Squares, blocked: Squares) -> PyResult<Board> {
    let mut board = Board::new(n.try_into().unwrap_or(0)).map_err(value_error)?;
    for (squares, add) in [(placed, Board::place as fn(&mut _, _) -> _), (blocked, Board::block)] {
        for [row, column] in squares {
            let square = row.try_into().ok().zip(column.try_into().ok());
            let added =
                square.and_then(|(row, column)| add(&mut board, Square { row, column }).ok());
            added.ok_or_else(|| {
                value_error(format!(
                    "({row}, {column}) is off the board, which counts from 0 to {}",
                    n - 1
                ))
            })?;
        }
    }
    Ok(board)
}

#[pyfunction]
pub fn complete_queens(
    py: Python,
    n: i64,
    placed: Squares,
    blocked: Squares,
    limits: &Limits,
) -> PyResult<Option<Vec<u32>>> {
    let board = board(n, placed, blocked)?;
    limits.search(py, |control| queens::complete(&board, control))
}

#[pyfunction]
pub fn count_completions<'py>(
    py: Python<'py>,
    n: i64,
    placed: Squares,
    blocked: Squares,
    limits: &Limits,
) -> PyResult<Bound<'py, PyAny>> {
    let board = board(n, placed, blocked)?;
    integer(py, &limits.search(py, |control| queens::count_completions(&board, control))?)
}

/// Solutions are found ahead in ever larger batches, up to this many, as each search has a cost.
const MOST_AHEAD: usize = 256;

#[pyclass]
pub struct QueensSolutions {
    rest: Solutions,
    ahead: VecDeque<Vec<u32>>,
    batch: usize,
}

#[pymethods]
impl QueensSolutions {
    #[new]
    fn new(n: i64) -> PyResult<Self> {
        Ok(Self { rest: Solutions::new(size(n)?), ahead: VecDeque::new(), batch: 0 })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Self { rest, ahead, batch } = self;
        if ahead.is_empty() {
            *batch = (2 * *batch).clamp(1, MOST_AHEAD);
            in_slices(py, |control| {
                let end = rest.go_on(control, |columns| {
                    ahead.push_back(columns.to_vec());
                    if ahead.len() < *batch { Continue(()) } else { Break(()) }
                });
                // The next one does not wait for the rest of a slow batch.
                if ahead.is_empty() { end.map(drop) } else { Ok(()) }
            })?;
        }
        ahead.pop_front().map(|columns| PyTuple::new(py, columns)).transpose()
    }
}
