//! Variant Sudoku. A named rule translates to a few general [`Constraint`]s, and the solver knows
//! only those.
//!
//! Cells are numbered from 0, row by row, and digits run from 1 to the size of the grid.

mod automaton;
mod constraint;
pub mod digits;

pub use automaton::{Automaton, TooLarge};
pub use constraint::Constraint;
pub use digits::Digits;

/// The side of the largest grid that may have rules.
pub const MAX_SIZE: usize = 16;
