//! Packing puzzles.

use std::sync::{Mutex, OnceLock};

use backtrail_pack::{Cell, Placed, PuzzleError, Solution, Solutions, Solver, read};
use backtrail_search::Control;
use pyo3::prelude::*;

use crate::limits::{Limits, in_slices, stopped};
use crate::parts::integer;
use crate::value_error;

#[pyclass(frozen)]
pub struct Pack {
    all: Solver,
    unique: OnceLock<Solver>,
}

impl Pack {
    fn solver(&self, unique: bool) -> &Solver {
        if unique { self.unique.get_or_init(|| self.all.unique()) } else { &self.all }
    }
}

#[pymethods]
impl Pack {
    /// `name` is what errors call the file, and `leave` has the cells to leave open.
    #[new]
    fn new(py: Python, content: &[u8], name: &str, leave: &str) -> PyResult<Self> {
        let prepare = || -> Result<Solver, PuzzleError> {
            let mut puzzle = read(content)?;
            puzzle.leave_open(leave)?;
            Solver::new(&puzzle)
        };
        let all = py.detach(prepare).map_err(|error| value_error(format!("{name}:{error}")))?;
        Ok(Self { all, unique: OnceLock::new() })
    }

    fn misfits(&self) -> Vec<(u64, &str)> {
        self.all.misfits().collect()
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        unique: bool,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyAny>> {
        let count = limits.run(py, |control| self.solver(unique).count(control))?;
        integer(py, &count.map_err(stopped)?)
    }

    fn solve(&self, py: Python, seed: u64, limits: &Limits) -> PyResult<Option<PackSolution>> {
        let found = limits.run(py, |control| self.all.solve(seed, control))?;
        Ok(found.map_err(stopped)?.map(PackSolution))
    }

    fn solutions(&self, py: Python, unique: bool) -> PackSolutions {
        PackSolutions(py.detach(|| self.solver(unique).solutions(&Control::new())).into())
    }

    fn to_cover(&self, py: Python) -> PyResult<String> {
        let mut text = Vec::new();
        py.detach(|| self.all.write_cover(&mut text))?;
        Ok(String::from_utf8(text)?)
    }
}

#[pyclass(frozen)]
pub struct PackSolution(Solution);

/// Layer, row and column.
type Place = (u32, u32, u32);

#[pymethods]
impl PackSolution {
    fn pieces(&self) -> Vec<(&str, Vec<Place>)> {
        let place = |Cell { layer, row, column }| (layer, row, column);
        let piece = |Placed { name, cells, .. }| (name, cells.into_iter().map(place).collect());
        self.0.pieces().map(piece).collect()
    }

    fn to_line(&self) -> String {
        self.0.to_string()
    }

    fn to_text(&self) -> String {
        self.0.to_text()
    }

    fn to_svg(&self) -> String {
        self.0.to_svg()
    }
}

/// The mutex is never locked; it only lets Python move the iterator between threads.
#[pyclass]
pub struct PackSolutions(Mutex<Solutions>);

#[pymethods]
impl PackSolutions {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PackSolution>> {
        let solutions = self.0.get_mut().map_err(value_error)?;
        Ok(in_slices(py, |control| solutions.next_under(control))?.map(PackSolution))
    }
}
