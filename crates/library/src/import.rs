//! Importing files. All of an import is read and checked first, without the library, and waits in
//! a passing database. It is then stored in turns, between which others may write.

use backtrail_search::Control;
use backtrail_sudoku::{
    Batch, Labels, NotUnique, Puzzle, ReadError, Shape, better_boxes, count_each_to_two,
};
use rusqlite::{Connection, params};

use crate::adding::{Checked, Insertion};
use crate::puzzles::{LONGEST_NOTES, words};
use crate::{LONGEST_NAME, Library, Result};

/// The bytes of puzzles and labels that one turn stores while someone else may want the library:
/// about 400 puzzles.
const SHORT_TURN: usize = 32 << 10;

/// The same while nobody does. Each turn rewrites pages all over the index, so few are faster.
const LONG_TURN: usize = 4 << 20;

/// Where a record starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The number that the caller gave its file.
    pub file: u32,
    /// From 1.
    pub line: u64,
}

/// What checking has to say of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// It cannot be read.
    Damaged(ReadError),
    /// It is left out, though it may have a solution with these other boxes.
    NotUnique(NotUnique, Option<Shape>),
    /// It is kept, without the end of its title or notes.
    Cut,
}

impl Finding {
    /// What to say of [`Cut`](Self::Cut).
    pub const CUT: &str = "a title is cut to 200 characters, and notes to 10,000";
}

/// How many records of an import came to each end so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// New to the library, or brought back.
    pub added: u64,
    /// In the library already.
    pub duplicates: u64,
    /// Without exactly one solution.
    pub not_unique: u64,
    /// Not readable.
    pub damaged: u64,
}

/// An import in progress. The library is as it was until [`take_turn`](Self::take_turn).
pub struct Import {
    stage: Connection,
    /// Unless they are empty, these take the place of the files' own.
    labels: Labels,
    staged: i64,
    stored: i64,
    tally: Tally,
}

impl Import {
    /// Starts an import. A title or notes that are not empty are given to all its puzzles.
    pub fn new(labels: Labels) -> Result<Self> {
        words(&labels.title, &labels.notes)?;
        // Without a name, SQLite spills it to a file that is gone once it is closed.
        let stage = Connection::open("")?;
        stage.execute_batch(
            "PRAGMA journal_mode = OFF;
             CREATE TABLE checked (file, line, puzzle, title, notes, solution, kinds);
             BEGIN",
        )?;
        Ok(Self { stage, labels, staged: 0, stored: 0, tally: Tally::default() })
    }

    /// Keeps the unique puzzles of a batch, and returns what there is to say of its records.
    pub fn check(
        &mut self,
        file: u32,
        batch: &Batch,
        control: &Control,
    ) -> Result<Vec<(Place, Finding)>> {
        let puzzles: Vec<_> = batch.records.iter().flat_map(|record| &record.puzzle).collect();
        let mut counts = count_each_to_two(&puzzles, control).into_iter();
        let mut findings = Vec::new();
        for record in &batch.records {
            let place = Place { file, line: record.line };
            let finding = match &record.puzzle {
                Ok(puzzle) => match counts.next().expect("each puzzle has a count")? {
                    1 => self.keep(place, puzzle, batch, control)?,
                    count => {
                        self.tally.not_unique += 1;
                        let why = if count == 0 { NotUnique::None } else { NotUnique::Multiple };
                        Some(Finding::NotUnique(why, better_boxes(puzzle)))
                    }
                },
                Err(error) => {
                    self.tally.damaged += 1;
                    Some(Finding::Damaged(error.clone()))
                }
            };
            findings.extend(finding.map(|finding| (place, finding)));
        }
        Ok(findings)
    }

    fn keep(
        &mut self,
        place: Place,
        puzzle: &Puzzle,
        batch: &Batch,
        control: &Control,
    ) -> Result<Option<Finding>> {
        let mut title = &*self.labels.title;
        let mut notes = &*self.labels.notes;
        if let Some(own) = batch.labels.get(puzzle) {
            title = if title.is_empty() { &own.title } else { title };
            notes = if notes.is_empty() { &own.notes } else { notes };
        }
        let kept = [cut(title, LONGEST_NAME), cut(notes, LONGEST_NOTES)];
        let Checked { text, solution, kinds } = Checked::new(puzzle, control)?;
        self.stage.prepare_cached("INSERT INTO checked VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![place.file, place.line as i64, text, kept[0], kept[1], solution, kinds],
        )?;
        self.staged += 1;
        Ok((kept != [title, notes]).then_some(Finding::Cut))
    }

    /// What has become of the records so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// How many checked puzzles are still to be stored.
    pub fn waiting(&self) -> u64 {
        (self.staged - self.stored) as u64
    }

    /// Stores the next few puzzles in one transaction, a brief one if the library `is_shared`.
    pub fn take_turn(
        &mut self,
        library: &Library,
        is_shared: bool,
    ) -> Result<Vec<(Place, Insertion)>> {
        let most = if is_shared { SHORT_TURN } else { LONG_TURN };
        let mut next =
            self.stage.prepare_cached("SELECT * FROM checked WHERE rowid > ? ORDER BY rowid")?;
        let mut rows = next.query([self.stored])?;
        let mut insertions = Vec::new();
        let mut bytes = 0;
        library.atomically(|library| -> Result<()> {
            let mut adder = library.adder()?;
            while bytes < most
                && let Some(row) = rows.next()?
            {
                let place = Place { file: row.get(0)?, line: row.get::<_, i64>(1)? as u64 };
                let puzzle =
                    Checked { text: row.get(2)?, solution: row.get(5)?, kinds: row.get(6)? };
                let labels = Labels { title: row.get(3)?, notes: row.get(4)? };
                bytes += puzzle.text.len() + labels.title.len() + labels.notes.len();
                insertions.push((place, adder.add(&puzzle, &labels)?));
            }
            Ok(())
        })?;
        let added = insertions
            .iter()
            .filter(|(_, insertion)| matches!(insertion, Insertion::Added(_)))
            .count();
        self.tally.added += added as u64;
        self.tally.duplicates += (insertions.len() - added) as u64;
        self.stored += insertions.len() as i64;
        Ok(insertions)
    }

    /// What to tell the user if the import ends here.
    pub fn if_ended(&self) -> String {
        match self.tally.added {
            0 => "nothing was added".into(),
            added => format!("{added} puzzles were added, and the same import again adds the rest"),
        }
    }
}

fn cut(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}
