//! Puzzles that Backtrail makes for a library.

use std::ops::ControlFlow;

use backtrail_search::Control;
use backtrail_sudoku::{Labels, Level, Rating, Recipe, Symmetry, generate, rate};

use crate::adding::Checked;
use crate::{Library, Result};

/// The puzzles of each level that a new library starts with.
const STARTERS: usize = 20;

/// A new puzzle, ready to be stored.
pub struct Generated {
    /// Empty at first.
    pub labels: Labels,
    puzzle: Checked,
    rating: Rating,
}

impl Generated {
    /// Makes and rates `count` puzzles, or fewer if the recipe is met too rarely.
    pub fn by(recipe: &Recipe, count: usize, seed: u64, control: &Control) -> Result<Vec<Self>> {
        let mut puzzles = Vec::new();
        generate(recipe, seed, control, |puzzle| {
            puzzles.push(puzzle);
            if puzzles.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let rated = |puzzle| {
            let rating = rate(puzzle, control)?.unwrap_or(Rating::BEYOND);
            Ok(Self { labels: Labels::default(), puzzle: Checked::new(puzzle, control)?, rating })
        };
        puzzles.iter().map(rated).collect()
    }

    /// The same for classic puzzles of a level.
    pub fn at(level: Level, count: usize, seed: u64, control: &Control) -> Result<Vec<Self>> {
        let mut recipe = Recipe::default();
        recipe.ratings = level.ratings();
        recipe.symmetry = Symmetry::Rotational180;
        Self::by(&recipe, count, seed, control)
    }
}

impl Library {
    /// Adds puzzles with their ratings, and returns the last one's number.
    pub fn add_generated<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Generated>,
    ) -> Result<Option<i64>> {
        self.atomically(|library| {
            let mut adder = library.adder()?;
            let mut last = None;
            for Generated { labels, puzzle, rating } in puzzles {
                let id = adder.add(puzzle, labels)?.id();
                library.set_rating(id, *rating)?;
                last = Some(id);
            }
            Ok(last)
        })
    }

    /// Fills a library that has never held a puzzle with some of each level.
    pub fn stock_if_unused(&mut self, seed: u64, control: &Control) -> Result<()> {
        if self.last_id()? == 0 {
            let made =
                Level::ALL.iter().map(|&level| Generated::at(level, STARTERS, seed, control));
            let levels = made.collect::<Result<Vec<_>>>()?;
            // By turns, so that the first page of a list has every level.
            let round = |turn| levels.iter().rev().filter_map(move |made| made.get(turn));
            self.add_generated((0..STARTERS).flat_map(round))?;
        }
        Ok(())
    }
}
