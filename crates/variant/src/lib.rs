//! Variant Sudoku. A named rule translates to a few general [`Constraint`]s, and the solver knows
//! only those.
//!
//! Cells are numbered from 0, row by row, and digits run from 1 to the size of the grid.

mod automaton;
mod constraint;
pub mod digits;
mod drawing;
mod format;
mod geometry;
mod layout;
mod narrow;
mod nfa;
mod regex;
mod rule;
mod rules;
mod ruleset;
mod solver;
mod table;
mod translation;
mod variant;

pub use automaton::{Automaton, TooLarge};
pub use constraint::Constraint;
pub use digits::Digits;
pub use drawing::{Drawing, Ink, Paint, Point, Primitive, Stroke};
pub use format::{FormatError, Unwritable, looks_like, looks_like_json, read, read_json, title};
pub use layout::RuleError;
pub use rule::Rule;
pub use ruleset::Rules;
pub use solver::Solver;
pub use variant::Variant;

/// The side of the largest grid that may have rules.
pub const MAX_SIZE: usize = 16;
