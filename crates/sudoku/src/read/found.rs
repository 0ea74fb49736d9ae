//! The grids that a line or a table's row offers, and which of them is its puzzle.

use super::ReadOptions;
use super::cells::{Cells, whole};
use super::words::{SHORTEST, has_rounded};
use crate::Puzzle;

/// A word up to this long may be an id, so it yields to any longer grid.
pub(super) const LONGEST_ID: usize = 40;

pub(super) const ONLY_SOLUTION: &str = "the puzzle is damaged, and only its solution is whole";
pub(super) const READS_SOLUTION: &str = "there is no puzzle, so its solution is read";

/// How a puzzle is written. Of several on a line, the earliest kind here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Notation {
    /// ISS's or f-puzzles', which have rules.
    Setters,
    Cells,
    /// A link to a puzzle that is not in the link. Beside a puzzle it is a mere credit.
    BareLink,
}

/// A puzzle on one line, whole or damaged.
pub(super) struct Found {
    pub puzzle: Result<Puzzle, String>,
    /// The cells as they were typed, if it is written in cells.
    pub cells: Cells,
    /// How many fields stand before it.
    pub column: usize,
    pub notation: Notation,
    /// Whether a full grid stands beside it.
    pub has_solution: bool,
    /// What was passed over on the way to it.
    pub warnings: Vec<String>,
}

impl Found {
    pub fn new(puzzle: Result<Puzzle, String>) -> Self {
        let notation = Notation::Cells;
        let cells = Cells::new();
        Self { puzzle, cells, column: 0, notation, has_solution: false, warnings: Vec::new() }
    }

    pub fn from_cells(cells: Cells, options: ReadOptions) -> Self {
        let puzzle = whole(&cells, options);
        Self { cells, ..Self::new(puzzle) }
    }

    /// Stands for the puzzle that `text` should have had.
    pub fn lost(text: &str, cause: &str) -> Self {
        let rounded = "a spreadsheet has rounded this puzzle to a number; store it as text";
        Self::new(Err(if has_rounded(text) { rounded } else { cause }.into()))
    }

    pub fn is_full(&self) -> bool {
        self.notation == Notation::Cells && self.puzzle.as_ref().is_ok_and(Puzzle::is_full)
    }

    pub fn is_open(&self) -> bool {
        self.puzzle.is_ok() && !self.is_full()
    }

    /// Whether it is written in cells, and in no more than these.
    pub fn is_within(&self, cells: usize) -> bool {
        self.notation == Notation::Cells && self.cells.len() <= cells
    }
}

/// The puzzle among the grids of a record: the first that is neither an id nor a full grid, and
/// before all the one in the `usual` column.
pub(super) fn choose(mut grids: Vec<Found>, usual: Option<usize>) -> Option<Found> {
    let sure = grids.iter().filter(|grid| grid.puzzle.is_ok() || !grid.is_within(LONGEST_ID));
    let longest = sure.map(|grid| grid.cells.len()).max();
    let is_id = |grid: &Found| grid.is_within(LONGEST_ID) && Some(grid.cells.len()) != longest;
    let rank =
        |grid: &Found| (grid.notation, is_id(grid), grid.is_full(), Some(grid.column) != usual);
    let index = (0..grids.len()).min_by_key(|&index| rank(&grids[index]))?;
    let mut chosen = grids.remove(index);
    chosen.has_solution = grids.iter().any(Found::is_full);
    let Ok(puzzle) = &chosen.puzzle else { return Some(chosen) };
    // A full grid after the puzzle is taken for its solution unseen, as the short cut takes it.
    let is_rival = |(at, grid): (usize, &Found)| match &grid.puzzle {
        Ok(other) if other.is_full() => at < index && !puzzle.is_completed_by(other.givens()),
        Ok(other) => !is_id(grid) && other.givens().digits() != puzzle.givens().digits(),
        Err(_) => false,
    };
    if grids.iter().enumerate().any(is_rival) {
        chosen.warnings.push("a second puzzle on this line is passed over".into());
    }
    let is_remnant = |grid: &Found| grid.puzzle.is_err() && grid.cells.len() > SHORTEST;
    if chosen.is_full() && Some(chosen.column) != usual && grids[..index].iter().any(is_remnant) {
        chosen.puzzle = Err(ONLY_SOLUTION.into());
    }
    Some(chosen)
}
