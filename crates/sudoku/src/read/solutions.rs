//! Telling solutions from puzzles that are full, by the headings and records before them.

use super::Record;
use crate::Puzzle;

/// More full grids than these in a row are what the file is for, whatever its heading.
const MOST_HELD: usize = 10_000;

#[derive(Default)]
pub(super) struct Solutions {
    /// How many records were no full grids, and how many full grids were passed over.
    puzzles: usize,
    passed: usize,
    /// A heading has announced solutions, so full grids are passed over.
    pub are_announced: bool,
    /// The full grids under such a heading that no puzzle comes before. They wait to see whether
    /// their puzzles follow.
    held: Option<Vec<Record>>,
    /// Whether a line has had both a puzzle and a full grid.
    pub are_beside: bool,
}

impl Solutions {
    pub fn follow_puzzles(&self) -> bool {
        self.puzzles > 0
    }

    pub fn are_expected(&self) -> bool {
        self.are_announced || self.held.is_some()
    }

    /// Takes note of a heading that speaks of solutions. Above all puzzles it may be the file's
    /// title, unless it `is_label`.
    pub fn announce(&mut self, is_label: bool) {
        self.are_announced = is_label || self.follow_puzzles();
        if !self.follow_puzzles() {
            self.held.get_or_insert_default();
        }
    }

    /// Takes note of other text, which is a mere caption while some puzzle lacks its solution.
    pub fn interrupt(&mut self) {
        self.are_announced &= self.passed < self.puzzles;
    }

    pub fn count_puzzles(&mut self, count: usize) {
        self.puzzles += count;
        self.are_announced &= count == 0;
    }

    /// Whether the record is an announced solution.
    pub fn passes_over(&mut self, record: &Record) -> bool {
        let is_solution = self.are_announced && record.is_full();
        self.passed += usize::from(is_solution);
        self.count_puzzles(usize::from(!record.is_full()));
        is_solution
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
