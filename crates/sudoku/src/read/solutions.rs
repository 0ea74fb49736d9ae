//! Telling solutions from puzzles that are full, by the headings and records before them.

use super::Record;
use crate::Puzzle;

/// More full grids than these in a row are what the file is for, whatever its heading.
const MOST_HELD: usize = 10_000;

/// The first puzzles are kept, to know their solutions in the back of a book.
const MOST_KEPT: usize = 1000;

/// A heading that speaks of solutions, since the latest puzzle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Heading {
    #[default]
    None,
    Direct,
    /// Other text has followed, which may be a caption or the title of a new puzzle.
    Interrupted,
}

#[derive(Default)]
pub(super) struct Solutions {
    /// The first records that were no full grids.
    puzzles: Vec<Record>,
    heading: Heading,
    /// The full grids under a heading that no puzzle comes before. They wait to see whether their
    /// puzzles follow.
    held: Option<Vec<Record>>,
    /// Whether the latest puzzle had its solution on its line.
    pub are_beside: bool,
}

impl Solutions {
    pub fn follow_puzzles(&self) -> bool {
        !self.puzzles.is_empty()
    }

    pub fn are_expected(&self) -> bool {
        self.heading != Heading::None || self.held.is_some()
    }

    /// Takes note of a heading that speaks of solutions. Above all puzzles it may be the file's
    /// title, unless it `is_label`.
    pub fn announce(&mut self, is_label: bool) {
        let is_sure = is_label || self.follow_puzzles();
        self.heading = if is_sure { Heading::Direct } else { Heading::None };
        if !self.follow_puzzles() {
            self.held.get_or_insert_default();
        }
    }

    /// Takes note of other text.
    pub fn interrupt(&mut self) {
        if self.heading == Heading::Direct {
            self.heading = Heading::Interrupted;
        }
    }

    /// Takes note of records that are no full grids.
    pub fn note(&mut self, puzzles: &[Record]) {
        self.heading = Heading::None;
        self.puzzles.extend(puzzles.iter().take(MOST_KEPT - self.puzzles.len()).cloned());
    }

    /// Whether the record is a solution that a heading has announced.
    pub fn include(&self, record: &Record) -> bool {
        match self.heading {
            Heading::None => false,
            Heading::Direct => record.is_full(),
            Heading::Interrupted => self.puzzles.iter().any(|puzzle| solves(record, puzzle)),
        }
    }

    /// Keeps a record that may be a solution, and hands any other back. A puzzle that one of those
    /// kept solves shows that they all are.
    pub fn hold(&mut self, record: Record) -> Option<Record> {
        let Some(held) = &mut self.held else { return Some(record) };
        if record.is_full() && held.len() < MOST_HELD {
            held.push(record);
            return None;
        }
        if held.iter().any(|full| solves(full, &record)) {
            held.clear();
        }
        Some(record)
    }

    /// The full grids that have waited in vain.
    pub fn release(&mut self) -> Vec<Record> {
        self.held.take().unwrap_or_default()
    }
}

pub(super) fn solves(full: &Record, open: &Record) -> bool {
    matches!((&full.puzzle, &open.puzzle), (Ok(full), Ok(open)) if completes(full, open))
}

pub(super) fn completes(full: &Puzzle, open: &Puzzle) -> bool {
    full.is_full() && !open.is_full() && open.is_completed_by(full.givens())
}
