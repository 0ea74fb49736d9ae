//! Ratings with nested chains.

use backtrail_deep::{DeepRating, Unrated, rate_deep};
use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{Effort, Puzzle};
use pyo3::prelude::*;

use super::batch::Batch;
use super::figure;
use crate::limits::Limits;
use crate::value_error;

/// Each puzzle's ER, EP and ED, if it is unique.
#[pyfunction]
pub fn rate_sudoku_deep(
    py: Python,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Option<[f64; 3]>>> {
    let rate = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| rate_deep(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    let ratings = batch.map(py, Effort::Slow, limits, rate)?.into_iter().flatten();
    let figures = |(index, rating): (usize, Result<DeepRating, _>)| match rating {
        Ok(deep) => Ok(Some([deep.rating, deep.pearl, deep.diamond].map(figure))),
        Err(Unrated::NotUnique(_)) => Ok(None),
        Err(why) => Err(value_error(batch.about(index, why))),
    };
    ratings.enumerate().map(figures).collect()
}
