//! Adding puzzles: all of an import, or none of it.

use std::ops::ControlFlow;

use backtrail_search::Control;
use backtrail_sudoku::{Level, NotUnique, Puzzle, Recipe, Symmetry, count_batch, generate, solve};
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior, params};

use crate::puzzles::{from_text, words};
use crate::{Error, Library, Result, rate_all};

/// The puzzles of each level that a new library starts with.
const STARTERS: usize = 20;

/// What became of a puzzle in an import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has this number. A puzzle that was removed gets its old one back.
    Added(i64),
    /// The library has it already, under this number.
    Duplicate(i64),
    /// It was left out.
    NotUnique(NotUnique),
}

/// An import in progress. Dropping it leaves the library as it was.
pub struct Import<'a> {
    change: Transaction<'a>,
    title: &'a str,
    notes: &'a str,
    words: String,
}

impl Import<'_> {
    /// Checks and adds some puzzles.
    pub fn add(&mut self, puzzles: &[&Puzzle], control: &Control) -> Result<Vec<Fate>> {
        let counts = count_batch(puzzles, 2, control).into_iter();
        let fate = |(count, puzzle): (backtrail_search::Outcome<u128>, &&Puzzle)| match count? {
            0 => Ok(Fate::NotUnique(NotUnique::None)),
            1 if puzzle.is_variant() => self.insert_variant(puzzle, control),
            1 => self.insert(&puzzle.to_text()),
            _ => Ok(Fate::NotUnique(NotUnique::Multiple)),
        };
        counts.zip(puzzles).map(fate).collect()
    }

    /// The same variant may come in either notation, and with its rules in any order.
    fn insert_variant(&self, puzzle: &Puzzle, control: &Control) -> Result<Fate> {
        let text = puzzle.to_text();
        // One row that cannot be read would spoil every list that it is in.
        let unreadable = || Error::Storage("a variant is too large to be stored".into());
        let stored = from_text(&text).ok_or_else(unreadable)?;
        let solution = solve(puzzle, control)?.map(|grid| grid.to_string());
        let mut alike = self.change.prepare_cached(
            "SELECT puzzles.puzzle FROM variants JOIN puzzles ON id = variants.puzzle
             WHERE solution = ?",
        )?;
        for other in alike.query_map([&solution], |row| row.get::<_, String>(0))? {
            let other = other?;
            if from_text(&other).is_some_and(|other| other.is_same_as(&stored)) {
                return self.insert(&other);
            }
        }
        let fate = self.insert(&text)?;
        if let Fate::Added(id) = fate {
            self.change.execute("INSERT INTO variants VALUES (?, ?)", params![id, solution])?;
        }
        Ok(fate)
    }

    fn insert(&self, text: &str) -> Result<Fate> {
        let mut find =
            self.change.prepare_cached("SELECT id, removed FROM puzzles WHERE puzzle = ?")?;
        Ok(match find.query_row([text], |row| Ok((row.get(0)?, row.get(1)?))).optional()? {
            Some((id, false)) => Fate::Duplicate(id),
            Some((id, true)) => {
                self.change
                    .prepare_cached("UPDATE puzzles SET removed = 0 WHERE id = ?")?
                    .execute([id])?;
                Fate::Added(id)
            }
            None => {
                let insert =
                    "INSERT INTO puzzles (puzzle, title, notes, words) VALUES (?, ?, ?, ?)";
                Fate::Added(
                    self.change
                        .prepare_cached(insert)?
                        .insert(params![text, self.title, self.notes, self.words])?,
                )
            }
        })
    }

    /// Makes the import part of the library.
    pub fn commit(self) -> Result<()> {
        Ok(self.change.commit()?)
    }
}

impl Library {
    /// Starts an import, whose new puzzles all get this title and these notes.
    pub fn import<'a>(&'a mut self, title: &'a str, notes: &'a str) -> Result<Import<'a>> {
        let words = words(title, notes)?;
        Ok(Import {
            change: self.db.transaction_with_behavior(TransactionBehavior::Immediate)?,
            title,
            notes,
            words,
        })
    }

    /// Generates and adds `count` rated puzzles of each of `levels`, and returns the last one's number.
    pub fn add_generated(
        &mut self,
        levels: &[Level],
        count: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Option<i64>> {
        let mut puzzles = Vec::new();
        for level in levels {
            let (mut recipe, enough) = (Recipe::default(), puzzles.len() + count);
            (recipe.ratings, recipe.symmetry) = (level.ratings(), Symmetry::Rotational180);
            generate(&recipe, seed, control, |puzzle| {
                puzzles.push(puzzle);
                if puzzles.len() < enough {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
        }
        // By turns, so that the first page of a list has every level.
        let by_turns = (0..count).flat_map(|turn| puzzles.iter().skip(turn).step_by(count).rev());
        let mut import = self.import("", "")?;
        let fates = import.add(&by_turns.collect::<Vec<_>>(), control)?;
        import.commit()?;
        let stored = |fate| {
            if let Fate::Added(id) | Fate::Duplicate(id) = fate { Some(self.get(id)) } else { None }
        };
        let entries = fates.into_iter().filter_map(stored).collect::<Result<Vec<_>>>()?;
        self.set_ratings(&rate_all(&entries, control)?)?;
        Ok(entries.last().map(|entry| entry.id))
    }

    /// Fills a library that has never held a puzzle with some of each level.
    pub fn stock_if_unused(&mut self, seed: u64, control: &Control) -> Result<()> {
        if self.is_unused()? {
            self.add_generated(&Level::ALL, STARTERS, seed, control)?;
        }
        Ok(())
    }
}
