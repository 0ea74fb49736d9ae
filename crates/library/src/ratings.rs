//! Rating the puzzles that came without one.

use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{Effort, Rating, rate};
use rusqlite::params;

use crate::{Entry, Filter, Library, Result};

impl Library {
    /// How many puzzles wait for a rating.
    pub fn count_unrated(&self) -> Result<u64> {
        self.count(&Filter { unrated: true, ..Filter::default() })
    }

    /// Some puzzles that wait for a rating, the newest first.
    pub fn unrated(&self, limit: u32) -> Result<Vec<Entry>> {
        let mut query = self.db.prepare(
            "SELECT id FROM puzzles WHERE removed = 0 AND level IS NULL ORDER BY id DESC LIMIT ?",
        )?;
        query.query_map([limit], |row| row.get(0))?.map(|id| self.get(id?)).collect()
    }

    /// Stores ratings.
    pub fn set_ratings(&mut self, ratings: &[(i64, Rating)]) -> Result<()> {
        if ratings.is_empty() {
            return Ok(());
        }
        self.atomically(|library| {
            ratings.iter().try_for_each(|&(id, rating)| library.set_rating(id, rating))
        })
    }

    pub(crate) fn set_rating(&self, id: i64, rating: Rating) -> Result<()> {
        let update = "UPDATE puzzles SET rating = ?, level = ? WHERE id = ?";
        let values = params![rating.tenths().unwrap_or(u8::MAX), rating.level() as i64, id];
        self.db.prepare_cached(update)?.execute(values)?;
        Ok(())
    }
}

/// The ratings of entries, worked out on the control's threads and without holding the library.
pub fn rate_all(entries: &[Entry], control: &Control) -> Outcome<Vec<(i64, Rating)>> {
    let alone = control.clone().with_threads(1);
    let mut ratings = Vec::new();
    let rated =
        |entry: &Entry| Ok((entry.id, rate(&entry.puzzle, &alone)?.unwrap_or(Rating::BEYOND)));
    in_order(
        control.threads(),
        Effort::Study.pieces(entries, |entry| &entry.puzzle),
        |some| some.iter().map(rated).collect::<Vec<_>>(),
        |some| {
            ratings.extend(some);
            ControlFlow::Continue(())
        },
    );
    ratings.into_iter().collect()
}
