//! Sudoku, always in batches.

mod batch;
mod book;
mod catalogue;
mod deep;
mod explain;
mod file;
mod generate;
mod setting;

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{self as sudoku, Effort, Puzzle, Rating, Shape};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

use self::batch::Batch;
pub use self::book::print_sudoku;
pub use self::catalogue::{SudokuFilter, canonical_sudoku, sudoku_neighbours};
pub use self::deep::rate_sudoku_deep;
pub use self::explain::explain_sudoku;
pub use self::file::SudokuFile;
pub use self::generate::generate_sudoku;
pub use self::setting::{
    has_boxes, minimize_sudoku, sudoku_candidates, sudoku_rules, write_sudoku,
};
use crate::limits::Limits;
use crate::value_error;

/// Raises a `UserWarning`.
fn warn(py: Python, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// For texts a list of lines and `None`s; for digits, digits, which are 0 where there is no solution.
#[pyfunction]
pub fn solve_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Bound<'py, PyAny>> {
    let solve = |puzzles: &[Puzzle], control: &Control| {
        sudoku::solve_batch(puzzles, control).into_iter().collect::<Outcome<Vec<_>>>()
    };
    if let Batch::Digits(digits, cells) = &batch {
        let fill = |bytes: &mut [u8]| {
            let mut grids = bytes.chunks_exact_mut(*cells);
            batch.for_each(py, Effort::Solve, limits, solve, |solutions| {
                for (solution, out) in solutions.iter().zip(&mut grids) {
                    solution.iter().for_each(|grid| out.copy_from_slice(grid.digits()));
                }
            })
        };
        return Ok(PyByteArray::new_with(py, digits.len(), fill)?.into_any());
    }
    // The lines end to end, and where each ends.
    let write = |puzzles: &[Puzzle], control: &Control| {
        let mut text = Vec::with_capacity(81 * puzzles.len());
        let mut ends = Vec::with_capacity(puzzles.len());
        for solution in sudoku::solve_batch(puzzles, control) {
            solution?.inspect(|grid| grid.write_line(&mut text));
            ends.push(text.len());
        }
        Ok((String::from_utf8(text).expect("symbols are ASCII"), ends))
    };
    let lines = PyList::empty(py);
    for (text, ends) in batch.map(py, Effort::Solve, limits, write)? {
        let mut start = 0;
        for end in ends {
            let line = &text[std::mem::replace(&mut start, end)..end];
            lines.append((!line.is_empty()).then_some(line))?;
        }
    }
    Ok(lines.into_any())
}

#[pyfunction]
pub fn check_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<&'py Bound<'py, PyString>>> {
    let words = [intern!(py, "none"), intern!(py, "unique"), intern!(py, "multiple")];
    Ok(batch.counts(py, 2, limits)?.map(|count| words[count as usize]).collect())
}

#[pyfunction]
pub fn count_sudoku(
    py: Python,
    batch: Batch,
    limit: Option<u128>,
    limits: &Limits,
) -> PyResult<Vec<u128>> {
    Ok(batch.counts(py, limit.unwrap_or(u128::MAX), limits)?.collect())
}

/// Each puzzle's rating, infinite beyond the scale, or the word for why it has none.
#[pyfunction]
pub fn rate_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let rate = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| sudoku::rate(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    let ratings = batch.map(py, Effort::Study, limits, rate)?.into_iter().flatten();
    ratings
        .map(|rating| match rating {
            Ok(rating) => figure(rating).into_bound_py_any(py),
            Err(why) => why.to_string().into_bound_py_any(py),
        })
        .collect()
}

fn figure(rating: Rating) -> f64 {
    rating.tenths().map_or(f64::INFINITY, |tenths| f64::from(tenths) / 10.0)
}

/// The rows and columns of a box.
#[pyfunction]
pub fn box_shape(size: usize) -> PyResult<(usize, usize)> {
    Shape::new(size).map(|shape| (shape.box_rows(), shape.box_columns())).map_err(value_error)
}
