//! N-Queens: put N queens on an N×N board so that no two share a row, column or diagonal.
//!
//! Rows and columns count from 0 in code and from 1 in text.

mod count;
mod size;

pub use count::{count, count_unique};
pub use size::{Size, SizeError};
