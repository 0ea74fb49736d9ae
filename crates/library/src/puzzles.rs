//! Finding, describing and removing puzzles.

use std::ops::ControlFlow;

use backtrail_search::Random;
use backtrail_sudoku::{Level, Puzzle, Rating};
use rusqlite::types::Value;
use rusqlite::{OptionalExtension, Row, params, params_from_iter};

use crate::{Error, LONGEST_NAME, Library, Result};

/// How far a puzzle has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// No move is in force.
    New,
    /// Some are.
    Started,
    /// The grid is rightly filled, or once was.
    Solved,
}

impl Progress {
    /// In the order of their stored numbers.
    pub const ALL: [Self; 3] = [Self::New, Self::Started, Self::Solved];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["new", "started", "solved"][self as usize]
    }
}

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
    let (id, text, progress) = (row.get(0)?, row.get::<_, String>(1)?, row.get::<_, u8>(5)?);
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
        return text.parse().ok();
    }
    let digit = |byte: u8| match byte {
        b'.' => 0,
        b'1'..=b'9' => byte - b'0',
        _ => byte.wrapping_sub(b'A' - 1),
    };
    match backtrail_sudoku::Grid::from_digits(&text.bytes().map(digit).collect::<Vec<_>>()) {
        Ok(grid) => Some(grid.into()),
        // The setters' notations have small letters or tildes, and a damaged line has neither.
        Err(_) => text.parse().ok().filter(|_| text.contains(|c: char| c >= 'a')),
    }
}

/// What a search looks through, if the title and notes are not too long.
pub(crate) fn words(title: &str, notes: &str) -> Result<String> {
    if title.chars().count() > LONGEST_NAME || notes.chars().count() > 10_000 {
        return Err(Error::TooLong);
    }
    Ok(format!("{title}\n{notes}").trim().to_lowercase())
}

/// Which puzzles are meant. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Text in the title or notes, in any case; or `#` and a puzzle's number; or a puzzle itself.
    pub search: String,
    /// A puzzle that is not rated yet has none.
    pub level: Option<Level>,
    /// How far it has been played.
    pub progress: Option<Progress>,
    /// Only variants, or only classic puzzles.
    pub variants: Option<bool>,
}

impl Filter {
    /// The part of a query from `FROM` on, and its parameters.
    fn source(&self) -> (String, Vec<Value>) {
        let search = self.search.trim();
        let id = search.strip_prefix('#').and_then(|id| id.parse::<i64>().ok());
        let puzzle: Option<Puzzle> =
            Some(search).filter(|text| text.len() >= 16).and_then(|text| text.parse().ok());
        // Without statistics SQLite would not know which index is the narrow one.
        let (index, mut terms) = match (id, puzzle) {
            (Some(id), _) => ("", vec![("id = ?", id.into())]),
            (_, Some(puzzle)) => ("", vec![("puzzle = ?", puzzle.to_text().into())]),
            _ if !search.is_empty() => (
                "INDEXED BY by_words",
                vec![("words <> '' AND instr(words, ?)", Value::from(search.to_lowercase()))],
            ),
            _ => ("", Vec::new()),
        };
        terms.extend(self.level.map(|level| ("level = ?", (level as i64).into())));
        terms.extend(self.progress.map(|progress| ("progress = ?", (progress as i64).into())));
        let (mut conditions, values): (Vec<_>, _) = terms.into_iter().unzip();
        conditions.extend(self.variants.map(|wanted| match wanted {
            true => "id IN (SELECT puzzle FROM variants)",
            false => "id NOT IN (SELECT puzzle FROM variants)",
        }));
        (
            format!(
                "FROM puzzles {index} WHERE {}",
                [&["removed = 0"], &conditions[..]].concat().join(" AND ")
            ),
            values,
        )
    }
}

impl Library {
    /// The puzzle with this number.
    pub fn get(&self, id: i64) -> Result<Entry> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT {COLUMNS} FROM puzzles WHERE id = ? AND removed = 0"
        ))?;
        entry(query.query([id])?.next()?.ok_or(Error::Missing(id))?)
    }

    /// The same, for whoever would show a variant without its rules.
    pub fn get_classic(&self, id: i64) -> Result<Entry> {
        Some(self.get(id)?).filter(|entry| !entry.puzzle.is_variant()).ok_or(Error::Variant(id))
    }

    /// How many puzzles pass a filter.
    pub fn count(&self, filter: &Filter) -> Result<u64> {
        let (source, values) = filter.source();
        let count: i64 = self.db.query_row(
            &format!("SELECT count(*) {source}"),
            params_from_iter(values),
            |row| row.get(0),
        )?;
        Ok(count as u64)
    }

    /// Up to `limit` puzzles, the newest first, after skipping `skip`.
    pub fn page(&self, filter: &Filter, skip: u64, limit: u32) -> Result<Vec<Entry>> {
        let ((source, values), skip) = (filter.source(), skip.min(i64::MAX as u64));
        let mut query = self
            .db
            .prepare(&format!("SELECT id {source} ORDER BY id DESC LIMIT {limit} OFFSET {skip}"))?;
        let ids = query.query_map(params_from_iter(values), |row| row.get(0))?;
        ids.map(|id| self.get(id?)).collect()
    }

    /// Shows `visit` every puzzle that passes a filter, the oldest first, until it breaks.
    pub fn for_each(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<()> {
        let (source, values) = filter.source();
        let mut query = self.db.prepare(&format!("SELECT {COLUMNS} {source} ORDER BY id"))?;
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
        let old = self.get(id)?;
        let (title, notes) = (title.unwrap_or(&old.title), notes.unwrap_or(&old.notes));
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

    /// Whether the library has never held a puzzle.
    pub(crate) fn is_unused(&self) -> Result<bool> {
        Ok(self.db.query_row("SELECT 1 FROM puzzles LIMIT 1", [], |_| Ok(())).optional()?.is_none())
    }
}
