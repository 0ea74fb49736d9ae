//! Sheets and books of Sudoku for paper.
//!
//! `plan` says which puzzles go on which page, `frame` where things stand on any page, and `page`
//! lays one out as marks, which `pdf` and `svg` both paint. `make` takes a `book` through them all.

mod book;
mod error;
mod font;
mod frame;
mod grid;
mod item;
mod make;
mod mark;
mod page;
mod paper;
mod pdf;
mod plan;
mod svg;
mod title_page;
mod variant;

pub use book::Book;
pub use error::PrintError;
pub use item::Item;
pub use make::{Format, MOST_PUZZLES};
pub use paper::{Length, Paper, SizeError};
