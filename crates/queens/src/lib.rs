//! N-Queens: put N queens on an N×N board so that no two share a row, column or diagonal.
//!
//! Rows and columns count from 0 in code and from 1 in text.

mod board;
mod chance;
mod complete;
mod count;
mod list;
mod place;
mod plain;
mod read;
mod size;

pub use board::{Square, Verdict, is_least_of_class, squares, verify, verify_squares};
pub use chance::Puzzle;
pub use complete::{
    Board, Completions, Flaw, OutsideError, complete, count_completions, for_each_completion,
};
pub use count::{Census, Scheme, count, count_unique, unique_of};
pub use list::{Solutions, first, for_each_solution};
pub use place::{place, place_at_random};
pub use plain::Queens;
pub use read::{BoardError, MOST_QUEENS, Position, read, read_board};
pub use size::{Size, SizeError};
