//! Where every layout hands in its records and warnings, and where a record is held against those
//! before it.

use std::collections::HashMap;
use std::sync::Arc;

use super::found::{Found, Notation, ONLY_SOLUTION};
use super::words::SHORTEST;
use super::{Batch, Extent, ReadOptions, ReadWarning, Record};
use crate::{Labels, Puzzle};

/// How often one input gets the same warning.
const MOST_REPEATS: u64 = 5;

/// More full grids than these in a row are what the file is for, whatever its heading.
const MOST_HELD: usize = 10_000;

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
    /// Whether any puzzle so far had blanks. If none had, full grids are what the file is for.
    pub has_blanks: bool,
    /// A heading has announced solutions, so full grids are passed over until a puzzle comes.
    pub in_solutions: bool,
    /// The full grids under a heading such as `Solution` that no puzzle comes before. They wait to
    /// see whether their puzzles follow.
    pub held: Option<Vec<Record>>,
    /// Whether the latest puzzle had its solution on its line.
    pub has_solutions: bool,
    pub is_for_keeps: bool,
    repeats: HashMap<String, u64>,
}

impl Report {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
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
        let is_full = found.is_full();
        let is_cells = found.notation == Notation::Cells;
        let puzzle = match self.latest {
            Latest::OneLine { column: Some(usual), .. }
                if is_full && usual != found.column && !self.in_solutions =>
            {
                Err(format!("column {} holds no puzzle", usual + 1))
            }
            Latest::OneLine { .. }
                if is_full && self.has_solutions && !found.has_solution && !self.in_solutions =>
            {
                Err(ONLY_SOLUTION.into())
            }
            _ if is_cells => found.puzzle.and_then(|puzzle| self.unless_cut(puzzle)),
            _ => found.puzzle,
        };
        if puzzle.is_ok() {
            // That the first line has lost its puzzle shows only now.
            if let [first] = &mut self.batch.records[..]
                && found.has_solution
                && !self.has_solutions
                && first.puzzle.as_ref().is_ok_and(Puzzle::is_full)
            {
                first.puzzle = Record::new(first.line, Err(ONLY_SOLUTION.into())).puzzle;
            }
            self.has_solutions = found.has_solution;
        }
        let size = puzzle.iter().find(|_| is_cells).map_or(0, |puzzle| puzzle.shape().size());
        let column = (puzzle.is_ok() && !is_full).then_some(found.column);
        found.warnings.into_iter().for_each(|warning| self.pass_on(line, found.notation, warning));
        self.push(Record { extent, ..Record::new(line, puzzle) }, Latest::OneLine { size, column });
    }

    fn push(&mut self, record: Record, latest: Latest) {
        let is_full = record.puzzle.as_ref().is_ok_and(Puzzle::is_full);
        if is_full && self.in_solutions {
            return;
        }
        self.in_solutions = false;
        self.has_blanks |= !is_full;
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
        if let Some(held) = &mut self.held {
            if is_full && held.len() < MOST_HELD {
                return held.push(record);
            }
            let is_solved = |open: &Puzzle| {
                let mut grids = held.iter().flat_map(|full| &full.puzzle);
                grids.any(|full| open.is_completed_by(full.givens()))
            };
            if !is_full && record.puzzle.as_ref().is_ok_and(is_solved) {
                held.clear();
            }
            self.release();
        }
        self.batch.records.push(record);
    }

    /// Takes the full grids that have waited for puzzles after all.
    pub fn release(&mut self) {
        self.batch.records.extend(self.held.take().into_iter().flatten());
    }

    /// Takes note of a heading that speaks of solutions.
    pub fn expect_solutions(&mut self) {
        match self.has_blanks {
            true => self.in_solutions = true,
            false => self.held = self.held.take().or(Some(Vec::new())),
        }
    }

    /// Catches a line that was cut to the length of a smaller grid.
    fn unless_cut(&self, puzzle: Puzzle) -> Result<Puzzle, String> {
        let shape = puzzle.shape();
        match self.latest {
            Latest::OneLine { size, .. } if shape.size() < size && !is_plausible(&puzzle) => {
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
