//! Queens.

use backtrail_queens::{self as queens, Board, Census, MOST_QUEENS, Queens, Size, Square, Verdict};
use backtrail_search::{Event, Stepper};
use pyo3::prelude::*;

use crate::limits::{Limits, in_breaths, stopped};
use crate::parts::{Countable, Counted, integer};
use crate::value_error;

fn size(n: i64) -> PyResult<Size> {
    Size::new(n.try_into().unwrap_or(0)).map_err(value_error)
}

#[pyfunction]
pub fn countable_queens(n: i64) -> PyResult<Countable> {
    let census = Census::new(size(n)?);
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

#[pyclass]
pub struct QueensSolutions(Stepper<Queens>);

#[pymethods]
impl QueensSolutions {
    #[new]
    fn new(n: i64) -> PyResult<Self> {
        Ok(Self(Stepper::new(Queens::new(size(n)?.get() as u16))))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<u32>>> {
        in_breaths(py, |control| {
            loop {
                for _ in 0..4096 {
                    match self.0.next() {
                        Some(Event::Solution) => {
                            return Ok(Some(self.0.problem().columns().to_vec()));
                        }
                        None => return Ok(None),
                        Some(_) => {}
                    }
                }
                control.proceed()?;
            }
        })
    }
}
