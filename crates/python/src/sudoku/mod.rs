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
    let pieces = batch.map(py, Effort::Solve, limits, |puzzles, control| {
        let mut out = Vec::with_capacity(82 * puzzles.len());
        for solution in sudoku::solve_batch(puzzles, control) {
            match (&batch, solution?) {
                (Batch::Digits(..), Some(grid)) => out.extend_from_slice(grid.digits()),
                (Batch::Digits(_, cells), None) => out.resize(out.len() + cells, 0),
                (Batch::Texts(_), grid) => {
                    grid.inspect(|grid| grid.write_line(&mut out));
                    out.push(b'\n');
                }
            }
        }
        Ok(out)
    })?;
    if let Batch::Digits(digits, _) = &batch {
        let fill = |bytes: &mut [u8]| {
            pieces.into_iter().try_for_each({
                let mut rest = bytes;
                move |piece| std::io::Write::write_all(&mut rest, &piece)
            })?;
            Ok(())
        };
        return Ok(PyByteArray::new_with(py, digits.len(), fill)?.into_any());
    }
    let lines = PyList::empty(py);
    for piece in pieces {
        for line in str::from_utf8(&piece).map_err(value_error)?.split_terminator('\n') {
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
