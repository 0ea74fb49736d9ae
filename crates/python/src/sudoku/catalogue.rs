//! Canonical forms, filters and neighbours.

use std::ops::{ControlFlow, RangeInclusive};

use backtrail_catalogue::{Distinct, Filter, Neighbours, Refusal, canonical_batch, classic};
use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{Effort, Level, Puzzle, Rating, Symmetry, Technique};
use pyo3::prelude::*;

use super::batch::Batch;
use crate::limits::{Limits, stopped};
use crate::value_error;

/// The answers, or an error that names the first puzzle that was refused.
fn accepted<T>(
    batch: &Batch,
    answers: impl Iterator<Item = Result<T, Refusal>>,
) -> PyResult<Vec<T>> {
    let named = |(index, answer): (usize, Result<T, Refusal>)| {
        answer.map_err(|refusal| value_error(batch.about(index, refusal)))
    };
    answers.enumerate().map(named).collect()
}

/// The puzzles of a batch, all of which must be classic 9x9 ones.
pub(super) fn classics(py: Python, batch: &Batch, limits: &Limits) -> PyResult<Vec<Puzzle>> {
    let pieces = batch.map(py, Effort::Scan, limits, |puzzles, _| Ok(puzzles.to_vec()))?;
    let checked = |puzzle: Puzzle| classic(&puzzle).map(drop).map(|()| puzzle);
    accepted(batch, pieces.into_iter().flatten().map(checked))
}

/// The range that the keyword `level` or `rating` asks for.
pub(super) fn ratings(
    level: Option<&str>,
    range: Option<(f64, f64)>,
) -> Result<Option<RangeInclusive<Rating>>, String> {
    let rating = |value: f64| match value {
        f64::INFINITY => Ok(Rating::BEYOND),
        _ => value.to_string().parse::<Rating>().map_err(|error| error.to_string()),
    };
    let ratings = match (level, range) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err("give a level or a rating, not both".into()),
        (None, Some((low, high))) => rating(low)?..=rating(high)?,
        (Some(name), None) => {
            let level = Level::ALL.into_iter().find(|level| level.name() == name);
            let names = Level::ALL.map(Level::name).join(", ");
            level.ok_or(format!("level: give one of {names}"))?.ratings()
        }
    };
    if ratings.is_empty() {
        return Err("the range of ratings ends before it starts".into());
    }
    Ok(Some(ratings))
}

/// Each puzzle's least line, and its number of automorphisms.
#[pyfunction]
pub fn canonical_sudoku(py: Python, batch: Batch, limits: &Limits) -> PyResult<Vec<(String, u32)>> {
    let pieces = batch.map(py, Effort::Scan, limits, |puzzles, control| {
        let forms = canonical_batch(puzzles, control).into_iter();
        forms
            .map(|form| Ok(form?.map(|form| (line(&form.grid), form.automorphisms))))
            .collect::<Outcome<Vec<_>>>()
    })?;
    accepted(&batch, pieces.into_iter().flatten())
}

fn line(grid: &backtrail_sudoku::Grid) -> String {
    let mut line = Vec::with_capacity(grid.digits().len());
    grid.write_line(&mut line);
    String::from_utf8(line).expect("a grid's symbols are ASCII")
}

#[pyfunction]
pub fn sudoku_neighbours(
    py: Python,
    batch: Batch,
    remove: usize,
    add: usize,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let puzzles = classics(py, &batch, limits)?;
    let mut lines = Vec::new();
    let keep = |grid| {
        lines.push(line(&grid));
        ControlFlow::Continue(())
    };
    let end = limits.run(py, |control| Neighbours::new(remove, add).of(&puzzles, control, keep))?;
    end.map_err(stopped)?.map_err(value_error)?;
    Ok(lines)
}

/// The keywords of `sudoku.filter`, not yet checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Conditions {
    level: Option<String>,
    rating: Option<(f64, f64)>,
    technique: Option<String>,
    clues: Option<(usize, usize)>,
    symmetry: String,
    unique: bool,
    minimal: bool,
    distinct: bool,
}

impl Conditions {
    fn filter(&self) -> Result<Filter, String> {
        let mut filter = Filter::default();
        filter.ratings = ratings(self.level.as_deref(), self.rating)?;
        if let Some(name) = &self.technique {
            let mut all = Technique::ALL.iter().chain(Technique::FOR_VARIANTS);
            let technique = all.find(|technique| technique.name() == name);
            filter.technique = Some(*technique.ok_or(format!("no technique is named {name}"))?);
        }
        if self.clues.is_some_and(|(low, high)| low > high) {
            return Err("the range of clues ends before it starts".into());
        }
        filter.clues = self.clues.map(|(low, high)| low..=high);
        filter.symmetry =
            Symmetry::named(&self.symmetry).map_err(|cause| format!("symmetry: {cause}"))?;
        filter.unique = self.unique;
        filter.minimal = self.minimal;
        filter.distinct = self.distinct;
        Ok(filter)
    }
}

/// A filter that remembers what has passed it.
#[pyclass]
pub struct SudokuFilter {
    filter: Filter,
    seen: Distinct,
}

#[pymethods]
impl SudokuFilter {
    #[new]
    fn new(conditions: Conditions) -> PyResult<Self> {
        Ok(Self { filter: conditions.filter().map_err(value_error)?, seen: Distinct::new() })
    }

    /// Whether each puzzle passes. `before` came in earlier batches.
    fn test(
        &mut self,
        py: Python,
        batch: Batch,
        before: usize,
        limits: &Limits,
    ) -> PyResult<Vec<bool>> {
        let filter = &self.filter;
        let judge = |puzzles: &[Puzzle], control: &Control| {
            filter.judge(&Vec::from_iter(puzzles), control).into_iter().collect::<Outcome<Vec<_>>>()
        };
        let judgements = batch.map(py, filter.effort(), limits, judge)?.into_iter().flatten();
        let settle = |(index, judgement): (usize, backtrail_catalogue::Judgement)| {
            let passes = judgement.settle(&mut self.seen);
            passes.map_err(|refusal| value_error(format!("puzzle {index}: {refusal}")))
        };
        (before..).zip(judgements).map(settle).collect()
    }
}
