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
    /// A one-line puzzle of this size.
    OneLine(usize),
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
        matches!(self.latest, Latest::OneLine(_))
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
        if let Ok(puzzle) = &record.puzzle
            && puzzle.shape().cells() == SHORTEST
        {
            record.puzzle = Record::new(record.line, self.unless_cut(puzzle.clone())).puzzle;
        }
        self.push(record, Latest::Spread);
    }

    /// Adds the puzzle of a line, or of a table's row.
    pub fn add_found(&mut self, line: u64, extent: Extent, found: Found) {
        let is_cells = found.notation == Notation::Cells;
        let is_lone = found.is_full() && !found.has_solution && !self.solutions.are_announced;
        let puzzle = match found.puzzle {
            Ok(_) if is_lone && self.solutions.are_beside && self.is_amid_lines() => {
                Err(ONLY_SOLUTION.into())
            }
            Ok(puzzle) if is_cells => self.unless_cut(puzzle),
            other => other,
        };
        if found.has_solution && puzzle.is_ok() && !self.solutions.are_beside {
            self.solutions.are_beside = true;
            // That the first line has lost its puzzle shows only now.
            if let ([first], None) = (&mut self.batch.records[..], &self.previous)
                && first.is_full()
            {
                first.puzzle = Record::new(first.line, Err(ONLY_SOLUTION.into())).puzzle;
            }
        }
        let size = puzzle.iter().find(|_| is_cells).map_or(0, |puzzle| puzzle.shape().size());
        found.warnings.into_iter().for_each(|warning| self.pass_on(line, found.notation, warning));
        self.push(Record { extent, ..Record::new(line, puzzle) }, Latest::OneLine(size));
    }

    fn push(&mut self, record: Record, latest: Latest) {
        if self.solutions.passes_over(&record) {
            return;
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
    fn unless_cut(&self, puzzle: Puzzle) -> Result<Puzzle, String> {
        let shape = puzzle.shape();
        match self.latest {
            Latest::OneLine(size) if shape.size() < size && !is_plausible(&puzzle) => {
                Err(format!("the puzzle has {} cells, not {}", shape.cells(), size * size))
            }
            _ => Ok(puzzle),
        }
    }
}

/// Whether a puzzle could be meant as it is: it lacks one digit at most, and none clash.
fn is_plausible(puzzle: &Puzzle) -> bool {
    let digits = 1..=puzzle.shape().size() as u8;
    let lacking = digits.filter(|digit| !puzzle.givens().digits().contains(digit));
    puzzle.is_variant() || lacking.count() <= 1 && puzzle.flaw().is_none()
}
