//! A line that may be a row of a drawn grid.

use super::arrangement::{MIN_ROW, is_spaced_digits, with_text};
use super::cells::{CLASSIC, Cells, EMPTY, Typed};
use super::words::{SHORTEST, words};
use crate::shape::MAX_SIZE;

/// A row may have a few spare columns; a longer line is meant as a whole puzzle.
pub(super) const MAX_ROW: usize = MAX_SIZE + 3;

/// No 4x4 puzzle with fewer givens is unique, so such a line may well be a row of a 16x16.
const FEWEST_GIVENS: usize = 4;

/// The most digits of a count or a serial number above a grid.
const LONGEST_NUMBER: usize = 12;

/// One row of a drawn grid, it seems.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Cells,
    /// Whether a full grid stands beside it, if it is a 4x4.
    pub has_solution: bool,
    /// Into how many parts bars cut it.
    pub parts: usize,
    /// The line itself, if its blanks may be spaces.
    pub spaced: Option<Box<str>>,
}

impl Row {
    /// The row that a text would be, were it not for one of its fields.
    pub fn spoilt(line: u64, text: &str) -> Option<Self> {
        let cells = with_text(text).filter(|cells| cells.len() <= MAX_ROW)?;
        Some(Self { line, cells, ..Self::default() })
    }

    pub fn with_cells(&self, cells: Cells) -> Self {
        Self { cells, spaced: None, ..*self }
    }

    /// Blanks only, which may be a row of the grid or a line drawn through it.
    pub fn is_doubtful(&self) -> bool {
        Typed::is_rule(&self.cells)
    }

    pub fn filled(&self) -> impl Iterator<Item = Typed> {
        self.cells.iter().copied().filter(|&cell| cell != EMPTY)
    }

    /// Text alone, which may stand in the place of a row or between two.
    pub fn is_title(&self) -> bool {
        self.filled().eq([Typed::Text])
    }

    /// A number or checksum that happens to look like a row.
    pub fn is_label(&self) -> bool {
        (self.cells.len() <= LONGEST_NUMBER || self.cells.iter().any(|cell| !cell.is_classic()))
            && self
                .cells
                .iter()
                .all(|cell| matches!(cell, Typed::Char(c) if c.is_ascii_alphanumeric()))
            && self.cells.iter().filter(|cell| cell.may_be_blank()).count() * 2
                <= self.cells.len() + 2
    }

    pub fn fits_4x4(&self) -> bool {
        let fits = |cell: &Typed| cell.may_be_blank() || matches!(cell, Typed::Char('1'..='4'));
        self.cells.len() == SHORTEST && self.cells.iter().all(fits)
    }

    pub fn is_full_4x4(&self) -> bool {
        self.fits_4x4() && !self.cells.iter().any(|cell| cell.may_be_blank())
    }

    /// Whether it has too few givens for a 4x4 puzzle.
    pub fn is_sparse(&self) -> bool {
        self.cells.iter().filter(|cell| !cell.may_be_blank()).count() < FEWEST_GIVENS
    }
}

/// Symbols and spaces only, between bars or nine wide.
pub(super) fn is_spaced(line: &str) -> bool {
    let is_digit = |byte: u8| matches!(byte, b'1'..=b'9' | b' ' | b'|');
    let is_symbols = |word: &str| word.bytes().all(is_digit) || word.len() == 1;
    match line.matches('|').count() {
        0 => line.len() == CLASSIC && is_spaced_digits(line),
        bars => {
            bars >= 2
                && !line.contains("|||")
                && line.bytes().all(|byte| is_digit(byte) || byte.is_ascii_uppercase())
                && words(line).all(is_symbols)
        }
    }
}

/// Whether the cells could be a row, perhaps with a slip or with a blank of an unknown kind.
pub(super) fn is_row(cells: &[Typed]) -> bool {
    let width = cells.len();
    let strays: Cells = cells.iter().copied().filter(|cell| !cell.is_classic()).collect();
    let is_symbol = |cell: &Typed| cell.letter().is_some_and(|index| usize::from(index) <= width);
    let has_digit = cells.iter().any(|cell| matches!(cell, Typed::Char('1'..='9')));
    width >= MIN_ROW
        && (strays.len() * 3 < width
            || has_digit && strays.iter().all(|stray| *stray == strays[0])
            || width > CLASSIC && strays.iter().filter(|stray| !is_symbol(stray)).count() <= 1)
}
