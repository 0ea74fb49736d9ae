//! Storing one puzzle, unless the library has it.

use backtrail_search::Control;
use backtrail_sudoku::{Labels, Puzzle, solve};
use rusqlite::{CachedStatement, Connection, OptionalExtension, params};

use crate::puzzles::{from_text, rule_kinds, words};
use crate::{Error, Library, Result};

/// What became of a unique puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insertion {
    /// It has this number. One that was removed gets its old one back, with any new title or notes.
    Added(i64),
    /// The library has it already, and it stays as it is.
    Duplicate {
        /// Its number.
        id: i64,
        /// Whether it came with another title or other notes.
        has_other_labels: bool,
    },
}

impl Insertion {
    /// The puzzle's number in the library.
    pub fn id(self) -> i64 {
        let (Self::Added(id) | Self::Duplicate { id, .. }) = self;
        id
    }
}

/// A unique puzzle, with all that takes a search worked out, so that storing it takes none.
pub(crate) struct Checked {
    pub text: String,
    /// A variant's.
    pub solution: Option<String>,
    /// The kinds of a variant's rules, a line each.
    pub kinds: String,
}

impl Checked {
    /// The caller knows that the puzzle has exactly one solution.
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let text = puzzle.to_text();
        if !puzzle.is_variant() {
            return Ok(Self { text, solution: None, kinds: String::new() });
        }
        // One row that cannot be read would spoil every list that it is in.
        let unreadable = || Error::Storage("a variant is too large to be stored".into());
        let stored = from_text(&text).ok_or_else(unreadable)?;
        let solution = solve(puzzle, control)?.map(|grid| grid.to_string());
        Ok(Self { text, solution, kinds: rule_kinds(&stored).join("\n") })
    }
}

/// Adds puzzles within a transaction.
pub(crate) struct Adder<'a> {
    db: &'a Connection,
    find: CachedStatement<'a>,
    insert: CachedStatement<'a>,
}

impl Library {
    pub(crate) fn adder(&self) -> Result<Adder<'_>> {
        let db = &self.db;
        let find = "SELECT id, removed, title, notes FROM puzzles WHERE puzzle = ?";
        let insert = "INSERT INTO puzzles (puzzle, title, notes, words) VALUES (?, ?, ?, ?)";
        Ok(Adder { db, find: db.prepare_cached(find)?, insert: db.prepare_cached(insert)? })
    }
}

impl Adder<'_> {
    pub fn add(&mut self, puzzle: &Checked, labels: &Labels) -> Result<Insertion> {
        let twin = self.twin(puzzle)?;
        let text = twin.as_ref().unwrap_or(&puzzle.text);
        let found = self.find.query_row([text], |row| row.try_into()).optional()?;
        let Some((id, is_removed, old_title, old_notes)) = found else {
            return self.insert(puzzle, labels).map(Insertion::Added);
        };
        let title: &String = if labels.title.is_empty() { &old_title } else { &labels.title };
        let notes: &String = if labels.notes.is_empty() { &old_notes } else { &labels.notes };
        if is_removed {
            let restore =
                "UPDATE puzzles SET (removed, title, notes, words) = (0, ?, ?, ?) WHERE id = ?";
            let values = params![title, notes, words(title, notes)?, id];
            self.db.prepare_cached(restore)?.execute(values)?;
            return Ok(Insertion::Added(id));
        }
        Ok(Insertion::Duplicate {
            id,
            has_other_labels: [title, notes] != [&old_title, &old_notes],
        })
    }

    fn insert(&mut self, puzzle: &Checked, Labels { title, notes }: &Labels) -> Result<i64> {
        let id = self.insert.insert(params![puzzle.text, title, notes, words(title, notes)?])?;
        if let Some(solution) = &puzzle.solution {
            self.db
                .prepare_cached("INSERT INTO variants VALUES (?, ?)")?
                .execute(params![id, solution])?;
            store_kinds(self.db, id, puzzle.kinds.lines())?;
        }
        Ok(id)
    }

    /// The stored text of the same variant, which may be in the other notation, or have its rules
    /// in another order.
    fn twin(&self, puzzle: &Checked) -> Result<Option<String>> {
        let Some(solution) = &puzzle.solution else { return Ok(None) };
        let mut alike = self.db.prepare_cached(
            "SELECT puzzles.puzzle FROM variants JOIN puzzles ON id = variants.puzzle
             WHERE solution = ?",
        )?;
        let mut own = None;
        for other in alike.query_map([solution], |row| row.get::<_, String>(0))? {
            let other = other?;
            if other == puzzle.text {
                return Ok(Some(other));
            }
            let own = own.get_or_insert_with(|| from_text(&puzzle.text)).as_ref();
            if from_text(&other).zip(own).is_some_and(|(other, own)| other.is_same_as(own)) {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}

fn store_kinds<'a>(
    db: &Connection,
    id: i64,
    kinds: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    for kind in kinds {
        db.prepare_cached("INSERT INTO rule_kinds VALUES (?, ?)")?.execute(params![kind, id])?;
    }
    Ok(())
}

/// Up to version 2 a library did not know the kinds of its variants' rules.
pub(crate) fn store_all_kinds(db: &Connection) -> Result<()> {
    let variants = "SELECT id, puzzle FROM puzzles WHERE id IN (SELECT puzzle FROM variants)";
    for variant in db.prepare(variants)?.query_map([], |row| row.try_into())? {
        let (id, text): (i64, String) = variant?;
        store_kinds(db, id, from_text(&text).iter().flat_map(rule_kinds))?;
    }
    Ok(())
}
