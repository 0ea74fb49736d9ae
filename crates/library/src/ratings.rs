//! Rating the puzzles that came without one.

use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{Rating, rate};
use rusqlite::params;

use crate::{Entry, Library, Result};

impl Library {
    /// How many puzzles wait for a rating.
    pub fn count_unrated(&self) -> Result<u64> {
        let query = "SELECT count(*) FROM puzzles WHERE removed = 0 AND level IS NULL";
        Ok(self.db.query_row(query, [], |row| row.get::<_, i64>(0))? as u64)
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
        let change = self.db.transaction()?;
        for &(id, rating) in ratings {
            let mut update =
                change.prepare_cached("UPDATE puzzles SET rating = ?, level = ? WHERE id = ?")?;
            update.execute(params![
                rating.tenths().unwrap_or(u8::MAX),
                rating.level() as i64,
                id
            ])?;
        }
        Ok(change.commit()?)
    }
}

/// The ratings of entries, worked out on the control's threads and without holding the library.
pub fn rate_all(entries: &[Entry], control: &Control) -> Outcome<Vec<(i64, Rating)>> {
    let (alone, mut ratings) = (control.clone().with_threads(1), Vec::new());
    let rated =
        |entry: &Entry| Ok((entry.id, rate(&entry.puzzle, &alone)?.unwrap_or(Rating::BEYOND)));
    in_order(
        control.threads(),
        entries.chunks(8),
        |some| some.iter().map(rated).collect::<Vec<_>>(),
        |some| {
            ratings.extend(some);
            ControlFlow::Continue(())
        },
    );
    ratings.into_iter().collect()
}
