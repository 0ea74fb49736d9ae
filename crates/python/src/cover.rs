//! Exact cover, with items and colours as numbers.

use std::sync::Mutex;

use backtrail_cover::{self as cover, OptionError, Plan, Scheme, Solutions, Solver};
use backtrail_search::Control;
use backtrail_search::stored::Subject;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::limits::{Limits, in_slices};
use crate::parts::{Countable, Counted, shard};
use crate::value_error;

#[pyclass(frozen)]
pub struct Cover {
    solver: Solver,
    subject: Subject,
}

impl Cover {
    fn prepare(py: Python, problem: &cover::Cover) -> Self {
        py.detach(|| Self { solver: Solver::new(problem), subject: cover::subject(problem) })
    }
}

#[pymethods]
impl Cover {
    /// `bounds` has those of each primary item, and `None` for each secondary. A bad option raises
    /// an error whose arguments are the cause, its number and the place in it.
    #[new]
    fn new(
        py: Python,
        bounds: Vec<Option<(u32, u32)>>,
        options: Vec<Vec<(usize, Option<u32>)>>,
    ) -> PyResult<Self> {
        let mut problem = cover::Cover::new();
        let item = |bounds| match bounds {
            Some((least, most)) => problem.primary_within(least..=most),
            None => problem.secondary(),
        };
        let items: Vec<_> = bounds.into_iter().map(item).collect();
        for (number, option) in options.into_iter().enumerate() {
            let named = |(item, colour): (usize, Option<u32>)| {
                items
                    .get(item)
                    .map(|&item| colour.map_or(item.into(), |colour| item.coloured(colour)))
            };
            let uses: Option<Vec<_>> = option.into_iter().map(named).collect();
            problem.option(uses.ok_or_else(|| value_error("no such item"))?).map_err(|error| {
                match error {
                    OptionError::Repeated(place) | OptionError::ColouredPrimary(place) => {
                        PyValueError::new_err((error.to_string(), number, place))
                    }
                    _ => value_error(error),
                }
            })?;
        }
        Ok(Self::prepare(py, &problem))
    }

    /// The problem of a file, its options as typed, and the lines of those that are dropped.
    #[staticmethod]
    fn read(py: Python, content: &[u8], name: &str) -> PyResult<(Self, Vec<String>, Vec<u64>)> {
        let listing = py
            .detach(|| cover::read(content))
            .map_err(|error| value_error(format!("{name}:{error}")))?;
        let options =
            (0..).map(|number| listing.option(number)).take_while(|text| !text.is_empty());
        Ok((
            Self::prepare(py, listing.cover()),
            options.map(String::from).collect(),
            listing.dropped_lines().to_vec(),
        ))
    }

    fn countable(&self, scheme: Option<&str>) -> PyResult<Countable> {
        let scheme = scheme.map(str::parse::<Scheme>).transpose().map_err(value_error)?;
        let mut subject = self.subject.clone();
        if let Some(scheme) = scheme {
            subject.scheme = scheme.name().into();
        }
        Ok(Countable { counted: Counted::Cover(self.solver.clone(), scheme), subject })
    }

    /// The scheme that suits a split into so many shards.
    fn scheme(&self, py: Python, shards: i64, limits: &Limits) -> PyResult<String> {
        let shard = shard(1, shards)?;
        let plan =
            limits.search(py, |control| Plan::new(&self.solver, shard, None, None, control))?;
        Ok(plan.subject(self.subject.clone()).scheme)
    }

    fn solve(&self, py: Python, seed: u64, limits: &Limits) -> PyResult<Option<Vec<usize>>> {
        limits.search(py, |control| self.solver.solve(seed, control))
    }

    fn first(&self, py: Python, limits: &Limits) -> PyResult<Option<Vec<usize>>> {
        limits.search(py, |control| self.solver.first(control))
    }

    fn solutions(&self) -> CoverSolutions {
        CoverSolutions(self.solver.solutions(&Control::new()).into())
    }
}

/// The mutex is never locked; it only lets Python move the iterator between threads.
#[pyclass]
pub struct CoverSolutions(Mutex<Solutions>);

#[pymethods]
impl CoverSolutions {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<usize>>> {
        let solutions = self.0.get_mut().map_err(value_error)?;
        in_slices(py, |control| solutions.next_under(control))
    }
}
