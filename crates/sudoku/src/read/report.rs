//! Where every layout hands in its records and warnings, and where a record is held against those
//! before it.

use std::collections::HashMap;
use std::sync::Arc;

use super::found::{Found, Notation, ONLY_SOLUTION, READS_SOLUTION};
use super::solutions::{Solutions, solves};
use super::words::SHORTEST;
use super::{Batch, Extent, ReadOptions, ReadWarning, Record};
use crate::{Labels, Puzzle};

/// How often one input gets the same warning.
const MOST_REPEATS: u64 = 5;

const MAY_BE_SOLUTION: &str = "this full grid solves the puzzle before it, but is read as a puzzle \
     too; if it is none, label it `Solution:`";

/// The latest record.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Latest {
    #[default]
    Nothing,
    /// A one-line puzzle of this size, and its column if it had blanks.
    OneLine { size: usize, column: Option<usize> },
    /// A drawn grid, or a part of a document.
    Spread,
}

#[derive(Default)]
pub(super) struct Report {
    pub batch: Batch,
    pub options: ReadOptions,
    pub latest: Latest,
    pub solutions: Solutions,
    pub is_for_keeps: bool,
    /// The last record of the batch before.
    previous: Option<Record>,
    repeats: HashMap<String, u64>,
}

impl Report {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn take_batch(&mut self) -> Batch {
        self.previous = self.batch.records.last().cloned().or(self.previous.take());
        std::mem::take(&mut self.batch)
    }

    pub fn is_amid_lines(&self) -> bool {
        matches!(self.latest, Latest::OneLine { .. })
    }

    pub fn warn(&mut self, line: u64, message: impl Into<String>) {
        let mut message = message.into();
        let repeats = self.repeats.entry(message.clone()).or_default();
        *repeats += 1;
        if *repeats == MOST_REPEATS {
            message.push_str("; further such lines are not named");
        }
        if *repeats <= MOST_REPEATS {
            self.batch.warnings.push(ReadWarning { line, message });
        }
    }

    /// Gives a warning that came with a puzzle. One about a variant's rules is never held back.
    pub fn pass_on(&mut self, line: u64, notation: Notation, message: String) {
        match notation {
            Notation::Setters => self.batch.warnings.push(ReadWarning { line, message }),
            _ => self.warn(line, message),
        }
    }

    /// Gives a puzzle its title and notes, unless it has some.
    pub fn label(&mut self, puzzle: &Puzzle, labels: Arc<Labels>) {
        if self.is_for_keeps && *labels != Labels::default() {
            self.batch.labels.entry(puzzle.clone()).or_insert(labels);
        }
    }

    /// Adds a drawn grid, or a part of a document.
    pub fn add(&mut self, mut record: Record) {
        // A 4x4 on one line comes this way too, as it might have been a row.
        if record.puzzle.as_ref().is_ok_and(|puzzle| puzzle.shape().cells() == SHORTEST) {
            self.refuse_if_cut(&mut record);
        }
        if !self.solutions.include(&record) {
            self.push(record, Latest::Spread);
        }
    }

    /// Adds the puzzle of a line, or of a table's row.
    pub fn add_found(&mut self, line: u64, extent: Extent, found: Found) {
        let is_cells = found.notation == Notation::Cells;
        let column = found.is_open().then_some(found.column);
        let mut record = Record { extent, ..Record::new(line, found.puzzle) };
        if self.solutions.include(&record) {
            return;
        }
        if let Latest::OneLine { column: usual, .. } = self.latest
            && record.is_full()
        {
            match usual.filter(|&usual| usual != found.column) {
                Some(usual) => record.refuse(format!("column {} holds no puzzle", usual + 1)),
                None if self.solutions.are_beside && !found.has_solution => {
                    record.refuse(ONLY_SOLUTION)
                }
                None => {}
            }
        }
        if is_cells {
            self.refuse_if_cut(&mut record);
        }
        if record.puzzle.is_ok() {
            // That the first line has lost its puzzle shows only now.
            if let ([first], None) = (&mut self.batch.records[..], &self.previous)
                && found.has_solution
                && !self.solutions.are_beside
                && first.is_full()
            {
                first.refuse(ONLY_SOLUTION);
            }
            self.solutions.are_beside = found.has_solution;
        }
        let size = record.puzzle.iter().find(|_| is_cells).map_or(0, |it| it.shape().size());
        found.warnings.into_iter().for_each(|warning| self.pass_on(line, found.notation, warning));
        self.push(record, Latest::OneLine { size, column });
    }

    fn push(&mut self, record: Record, latest: Latest) {
        if !record.is_full() {
            self.solutions.note(std::slice::from_ref(&record));
        }
        if record.puzzle.is_ok() || self.latest == Latest::Nothing {
            self.latest = latest;
        }
        if let Ok(shape) = record.puzzle.as_ref().map(Puzzle::shape)
            && self.options.shape_for(shape) != shape
        {
            let message = match shape.has_boxes() {
                true => format!("the grid shows boxes of {}, and keeps them", shape.boxes()),
                false => "the puzzle's rules leave it without boxes".into(),
            };
            self.warn(record.line, message);
        }
        let previous = self.batch.records.last().or(self.previous.as_ref());
        if previous.is_some_and(|previous| solves(&record, previous)) {
            self.warn(record.line, MAY_BE_SOLUTION);
        }
        if let Some(record) = self.solutions.hold(record) {
            self.release();
            self.batch.records.push(record);
        }
    }

    /// Takes the full grids that have waited for puzzles after all.
    pub fn release(&mut self) {
        let held = self.solutions.release();
        if let Some(first) = held.first() {
            self.warn(first.line, READS_SOLUTION);
            self.batch.records.extend(held);
        }
    }

    /// Catches a line that was cut to the length of a smaller grid.
    fn refuse_if_cut(&self, record: &mut Record) {
        if let (Latest::OneLine { size, .. }, Ok(puzzle)) = (self.latest, &record.puzzle)
            && puzzle.shape().size() < size
            && !is_plausible(puzzle)
        {
            record.refuse(format!(
                "the puzzle has {} cells, not {}",
                puzzle.shape().cells(),
                size * size
            ));
        }
    }
}

/// Whether a puzzle could be meant as it is: it lacks one digit at most, and none clash.
pub(super) fn is_plausible(puzzle: &Puzzle) -> bool {
    let digits = 1..=puzzle.shape().size() as u8;
    let lacking = digits.filter(|digit| !puzzle.givens().digits().contains(digit));
    puzzle.is_variant() || lacking.count() <= 1 && puzzle.flaw().is_none()
}
