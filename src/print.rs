//! Sheets and books of Sudoku, as `backtrail sudoku print` makes them. It needs the `print` feature,
//! which the default features include.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::print::Book;
//!
//! let mut book = Book::default();
//! book.title = "Small Sudoku".into();
//! book.paper = "6x9in".parse()?;
//! book.gutter = "0.25in".parse()?;
//! book.sections = true;
//! book.answers = true;
//!
//! let puzzles = ["123.3...21....2.".parse()?];
//! assert!(book.pdf(&puzzles, &Control::new())?.starts_with(b"%PDF"));
//! assert!(book.svg(&puzzles, &Control::new())?.contains("answer on page 2"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_print::{Book, Length, Paper, PrintError, SizeError};
