//! Generating puzzles.

use std::ops::ControlFlow;

use backtrail_catalogue::Series;
use backtrail_search::Random;
use backtrail_sudoku::{self as sudoku, Puzzle, Recipe, VariantKind};
use pyo3::prelude::*;

use super::batch::Batch;
use super::catalogue::{classics, ratings};
use crate::limits::{Limits, stopped};
use crate::value_error;

/// The keywords of `sudoku.generate` that make a series, not yet checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    variant: Option<String>,
    size: usize,
    symmetry: String,
    level: Option<String>,
    rating: Option<(f64, f64)>,
    pattern: Option<String>,
    distinct: bool,
    exclude: Option<Batch>,
    spread: bool,
}

impl Request {
    fn recipe(&self) -> Result<Recipe, String> {
        let mut recipe = Recipe::default();
        if let Some(name) = &self.variant {
            let names: Vec<_> = VariantKind::ALL.iter().map(|kind| kind.name()).collect();
            let kind = VariantKind::ALL.iter().find(|kind| kind.name() == name);
            recipe.variant =
                Some(*kind.ok_or(format!("variant: give one of {}", names.join(", ")))?);
        }
        recipe.shape = recipe.shape_for(self.size).map_err(|cause| format!("size: {cause}"))?;
        recipe.symmetry = sudoku::Symmetry::named(&self.symmetry)
            .map_err(|cause| format!("symmetry: {cause}"))?;
        recipe.ratings = ratings(self.level.as_deref(), self.rating)?.unwrap_or(recipe.ratings);
        recipe.difficulty_fault().map_or(Ok(recipe), Err)
    }

    fn series(&self, py: Python, limits: &Limits) -> PyResult<Series> {
        let mut series = Series::default();
        series.recipe = self.recipe().map_err(value_error)?;
        let pattern = self.pattern.as_deref().map(str::parse).transpose();
        series.pattern = pattern.map_err(|refusal| value_error(format!("pattern: {refusal}")))?;
        series.distinct = self.distinct;
        series.spread = self.spread;
        for puzzle in self.exclude.as_ref().map_or(Ok(vec![]), |all| classics(py, all, limits))? {
            series.exclude.insert(&puzzle).map_err(value_error)?;
        }
        Ok(series)
    }
}

#[pyfunction]
pub fn generate_sudoku(
    py: Python,
    count: usize,
    seed: Option<u64>,
    request: Request,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let series = request.series(py, limits)?;
    let seed = seed.unwrap_or_else(Random::fresh_seed);
    let mut lines = Vec::new();
    let keep = |puzzle: Puzzle| {
        lines.push(puzzle.to_word());
        if lines.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    if count > 0 {
        let end = limits.run(py, |control| series.generate(seed, control, keep))?;
        end.map_err(stopped)?.map_err(value_error)?;
    }
    if lines.len() < count { Err(value_error(Recipe::TOO_RARE)) } else { Ok(lines) }
}
