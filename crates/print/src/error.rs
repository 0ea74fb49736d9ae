//! Why a book is refused.

use backtrail_search::Stop;
use backtrail_sudoku::NotUnique;

/// Why there is no book.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The settings or the number of puzzles cannot be printed, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The title has a character that the PDF's fonts cannot show as it should be.
    #[error("the PDF's fonts cannot set {0:?} in the title; print to SVG, which uses the system's")]
    Unprintable(char),
    /// The puzzle with this index, from 0, does not have exactly one solution.
    #[error("puzzle {0} is not unique ({1})")]
    NotUnique(usize, NotUnique),
    /// The control stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

pub(crate) fn require(holds: bool, reason: impl ToString) -> Result<(), PrintError> {
    if holds { Ok(()) } else { Err(PrintError::Refused(reason.to_string())) }
}
