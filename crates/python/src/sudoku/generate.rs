//! Generating puzzles.

use std::ops::ControlFlow;

use backtrail_search::Random;
use backtrail_sudoku::{self as sudoku, Level, Puzzle, Rating, Recipe, VariantKind};
use pyo3::prelude::*;

use crate::limits::{Limits, stopped};
use crate::value_error;

/// The keywords of `sudoku.generate` that make a recipe, not yet checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    variant: Option<String>,
    size: usize,
    symmetry: String,
    level: Option<String>,
    rating: Option<(f64, f64)>,
}

impl Wish {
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
        if let Some(name) = &self.level {
            let level = Level::ALL.into_iter().find(|level| level.name() == name);
            recipe.ratings = level
                .ok_or(format!("level: give one of {}", Level::ALL.map(Level::name).join(", ")))?
                .ratings();
        }
        if let Some((low, high)) = self.rating {
            let rating = |value: f64| {
                if value == f64::INFINITY { Ok(Rating::BEYOND) } else { value.to_string().parse() }
            };
            recipe.ratings = rating(low)
                .and_then(|low| Ok(low..=rating(high)?))
                .map_err(|error| error.to_string())?;
        }
        match (&self.level, self.rating) {
            (Some(_), Some(_)) => Err("give a level or a rating, not both".into()),
            _ if recipe.ratings.is_empty() => {
                Err("the range of ratings ends before it starts".into())
            }
            _ => recipe.difficulty_fault().map_or(Ok(recipe), Err),
        }
    }
}

#[pyfunction]
pub fn generate_sudoku(
    py: Python,
    count: usize,
    seed: Option<u64>,
    wish: Wish,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let (recipe, seed, mut lines) =
        (wish.recipe().map_err(value_error)?, seed.unwrap_or_else(Random::fresh_seed), Vec::new());
    let keep = |puzzle: Puzzle| {
        lines.push(puzzle.to_word());
        if lines.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    if count > 0 {
        limits
            .run(py, |control| sudoku::generate(&recipe, seed, control, keep))?
            .map_err(stopped)?;
    }
    if lines.len() < count { Err(value_error(Recipe::TOO_RARE)) } else { Ok(lines) }
}
