//! Finding, describing and removing puzzles.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use backtrail_search::Random;
use backtrail_sudoku::{Puzzle, Rating};
use rusqlite::{Row, params, params_from_iter};

use crate::{Error, Filter, LONGEST_NAME, Library, Progress, Result};

/// The characters of a puzzle's notes.
pub const LONGEST_NOTES: usize = 10_000;

/// A puzzle in the library.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its number, which is never given to another.
    pub id: i64,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// May be empty.
    pub title: String,
    /// May be empty.
    pub notes: String,
    /// `None` until it has been rated.
    pub rating: Option<Rating>,
    /// How far it has been played.
    pub progress: Progress,
    /// For how long, since the latest restart.
    pub seconds: u32,
    /// The fewest seconds in which it was solved.
    pub result: Option<u32>,
}

const COLUMNS: &str = "id, puzzle, title, notes, rating, progress, seconds, result";

fn entry(row: &Row) -> Result<Entry> {
    let id = row.get(0)?;
    let text = row.get::<_, String>(1)?;
    let progress = row.get::<_, u8>(5)?;
    let damaged = || Error::Damaged(format!("puzzle {id} cannot be read"));
    Ok(Entry {
        id,
        puzzle: from_text(&text).ok_or_else(damaged)?,
        title: row.get(2)?,
        notes: row.get(3)?,
        rating: row.get::<_, Option<u8>>(4)?.map(Rating::from_tenths),
        progress: *Progress::ALL.get(usize::from(progress)).ok_or_else(damaged)?,
        seconds: row.get(6)?,
        result: row.get(7)?,
    })
}

/// Reads a plain line directly, as the reader of files is slow to start for a million rows.
pub(crate) fn from_text(text: &str) -> Option<Puzzle> {
    if text.starts_with('{') {
        return Puzzle::parse_text(text, drop).ok();
    }
    let digit = |byte: u8| match byte {
        b'.' => 0,
        b'1'..=b'9' => byte - b'0',
        _ => byte.wrapping_sub(b'A' - 1),
    };
    match backtrail_sudoku::Grid::from_digits(&text.bytes().map(digit).collect::<Vec<_>>()) {
        Ok(grid) => Some(grid.into()),
        // The setters' notations have small letters or tildes, and a damaged line has neither.
        Err(_) => Puzzle::parse_text(text, drop).ok().filter(|_| text.contains(|c: char| c >= 'a')),
    }
}

/// What a search looks through, if the title and notes are not too long.
pub(crate) fn words(title: &str, notes: &str) -> Result<String> {
    if title.chars().count() > LONGEST_NAME || notes.chars().count() > LONGEST_NOTES {
        return Err(Error::TooLong);
    }
    Ok(format!("{title}\n{notes}").trim().to_lowercase())
}

/// The kinds of rule that a puzzle has, in the order of the alphabet.
pub fn rule_kinds(puzzle: &Puzzle) -> Vec<&'static str> {
    let kinds = puzzle.rules().into_iter().flat_map(|rules| rules.list()).map(|rule| rule.kind());
    kinds.collect::<BTreeSet<_>>().into_iter().collect()
}

impl Library {
    /// The puzzle with this number.
    pub fn get(&self, id: i64) -> Result<Entry> {
        self.get_among(id, false)
    }

    /// The same, even if it is removed.
    pub fn get_any(&self, id: i64) -> Result<Entry> {
        self.get(id).or_else(|_| self.get_among(id, true))
    }

    fn get_among(&self, id: i64, removed: bool) -> Result<Entry> {
        let query = format!("SELECT {COLUMNS} FROM puzzles WHERE id = ? AND removed = ?");
        let mut query = self.db.prepare_cached(&query)?;
        entry(query.query(params![id, removed])?.next()?.ok_or(Error::Missing(id))?)
    }

    /// Whether the puzzle with this number has rules.
    pub fn is_variant(&self, id: i64) -> Result<bool> {
        Ok(self.db.prepare_cached("SELECT 1 FROM variants WHERE puzzle = ?")?.exists([id])?)
    }

    /// The kinds of rule that the puzzles which are not removed have, in the order of the alphabet.
    pub fn rule_kinds(&self) -> Result<Vec<String>> {
        let mut query = self.db.prepare_cached(
            "SELECT kind FROM (SELECT DISTINCT kind FROM rule_kinds) AS kinds WHERE EXISTS (
                 SELECT 1 FROM rule_kinds CROSS JOIN puzzles ON id = rule_kinds.puzzle
                 WHERE kind = kinds.kind AND removed = 0
             ) ORDER BY kind COLLATE NOCASE",
        )?;
        query.query_and_then([], |row| Ok(row.get(0)?))?.collect()
    }

    /// How many puzzles pass a filter.
    pub fn count(&self, filter: &Filter) -> Result<u64> {
        let (source, values) = filter.source();
        let mut query = self.db.prepare_cached(&format!("SELECT count(*) {source}"))?;
        let count: i64 = query.query_row(params_from_iter(values), |row| row.get(0))?;
        Ok(count as u64)
    }

    /// Up to `limit` puzzles, the newest first, after skipping `skip`.
    pub fn page(&self, filter: &Filter, skip: u64, limit: u32) -> Result<Vec<Entry>> {
        let (source, values) = filter.source();
        let skip = skip.min(i64::MAX as u64);
        let mut query = self
            .db
            .prepare(&format!("SELECT id {source} ORDER BY id DESC LIMIT {limit} OFFSET {skip}"))?;
        let ids = query.query_map(params_from_iter(values), |row| row.get(0))?;
        ids.map(|id| self.get_among(id?, filter.removed)).collect()
    }

    /// Shows `visit` every puzzle that passes a filter, the oldest first, until it breaks.
    pub fn for_each(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<()> {
        let (source, values) = filter.source();
        let mut query =
            self.db.prepare_cached(&format!("SELECT {COLUMNS} {source} ORDER BY id"))?;
        let mut rows = query.query(params_from_iter(values))?;
        while let Some(row) = rows.next()?
            && visit(entry(row)?).is_continue()
        {}
        Ok(())
    }

    /// One of the puzzles that pass a filter, each as likely as any other.
    pub fn random(&self, filter: &Filter, random: &mut Random) -> Result<Option<Entry>> {
        let skip = random.below(self.count(filter)? as usize);
        Ok(self.page(filter, skip as u64, 1)?.pop())
    }

    /// Changes a puzzle's title, its notes, or both.
    pub fn edit(&mut self, id: i64, title: Option<&str>, notes: Option<&str>) -> Result<()> {
        self.get(id)?;
        self.relabel(id, title, notes)
    }

    /// The same, even if it is removed.
    pub fn relabel(&self, id: i64, title: Option<&str>, notes: Option<&str>) -> Result<()> {
        let old = self.get_any(id)?;
        let title = title.unwrap_or(&old.title);
        let notes = notes.unwrap_or(&old.notes);
        let update = "UPDATE puzzles SET title = ?, notes = ?, words = ? WHERE id = ?";
        self.db.execute(update, params![title, notes, words(title, notes)?, id])?;
        Ok(())
    }

    /// Stores an entry's progress, clock and result.
    pub fn set_standing(&self, entry: &Entry) -> Result<()> {
        let update = "UPDATE puzzles SET progress = ?, seconds = ?, result = ? WHERE id = ?";
        let values = params![entry.progress as i64, entry.seconds, entry.result, entry.id];
        self.db.prepare_cached(update)?.execute(values)?;
        Ok(())
    }

    /// Removes puzzles, or brings them back with their games: all of them, or none.
    pub fn set_removed(&mut self, ids: &[i64], removed: bool) -> Result<()> {
        let change = self.db.transaction()?;
        for &id in ids {
            if change
                .execute("UPDATE puzzles SET removed = ? WHERE id = ?", params![removed, id])?
                == 0
            {
                return Err(Error::Missing(id));
            }
        }
        Ok(change.commit()?)
    }

    /// The highest number of any puzzle, removed or not; 0 if the library has never held one.
    pub fn last_id(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(max(id), 0) FROM puzzles", [], |row| row.get(0))?)
    }
}
