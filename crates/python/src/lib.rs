//! `backtrail._native`: the engines for the Python package, which gives them their signatures and
//! documentation. `_native.pyi` declares what is here.

mod cover;
mod limits;
mod pack;
mod parts;
mod queens;
mod sudoku;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::cover::{Cover, CoverSolutions};
    #[pymodule_export]
    use crate::limits::Limits;
    #[pymodule_export]
    use crate::pack::{Pack, PackSolution, PackSolutions};
    #[pymodule_export]
    use crate::parts::{Countable, merge};
    #[pymodule_export]
    use crate::queens::{
        QueensSolutions, complete_queens, count_completions, countable_queens, first_queens,
        place_queens, unique_queens, verify_queens,
    };
    #[pymodule_export]
    use crate::sudoku::{
        SudokuFile, SudokuFilter, box_shape, canonical_sudoku, check_sudoku, count_sudoku,
        explain_sudoku, generate_sudoku, has_boxes, minimize_sudoku, print_sudoku, rate_sudoku,
        rate_sudoku_deep, solve_sudoku, sudoku_candidates, sudoku_neighbours, sudoku_rules,
        write_sudoku,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| backtrail_cli::run(arguments))
    }
}

fn value_error(cause: impl ToString) -> PyErr {
    pyo3::exceptions::PyValueError::new_err(cause.to_string())
}

/// The error that Python's own `open` would raise.
fn open(py: Python, path: &std::path::Path) -> PyResult<std::fs::File> {
    py.import("builtins")?.call_method1("open", (path, "rb"))?.call_method0("close")?;
    Ok(std::fs::File::open(path)?)
}
