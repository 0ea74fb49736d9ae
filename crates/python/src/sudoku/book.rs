//! Sheets and books.

use backtrail_print::{Book, PrintError};
use backtrail_sudoku::{Effort, Puzzle};
use pyo3::prelude::*;

use super::batch::Batch;
use crate::limits::{Limits, stopped};
use crate::value_error;

/// The keywords of `sudoku.book`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    title: String,
    paper: String,
    margin: Option<String>,
    gutter: String,
    per_page: Option<i64>,
    answers: bool,
    answers_per_page: Option<i64>,
    levels: bool,
    sections: bool,
    title_page: bool,
    large_print: bool,
    first_number: i64,
    first_page: i64,
}

/// A number out of range becomes 0, which the book refuses in its own words.
fn number<T: TryFrom<i64> + Default>(number: i64) -> T {
    number.try_into().unwrap_or_default()
}

impl Settings {
    fn book(self) -> PyResult<Book> {
        let mut book = Book::default();
        book.title = self.title;
        book.paper = self.paper.parse().map_err(value_error)?;
        book.margin = self.margin.map(|margin| margin.parse()).transpose().map_err(value_error)?;
        book.gutter = self.gutter.parse().map_err(value_error)?;
        book.per_page = self.per_page.map(number);
        book.answers = self.answers;
        book.answers_per_page = self.answers_per_page.map(number);
        book.levels = self.levels;
        book.sections = self.sections;
        book.title_page = self.title_page;
        book.large_print = self.large_print;
        book.first_number = number(self.first_number);
        book.first_page = number(self.first_page);
        Ok(book)
    }
}

/// The bytes of the file.
#[pyfunction]
pub fn print_sudoku(
    py: Python,
    batch: Batch,
    format: &str,
    settings: Settings,
    limits: &Limits,
) -> PyResult<Vec<u8>> {
    if !["pdf", "svg"].contains(&format) {
        return Err(value_error("a book is written as pdf or svg"));
    }
    let book = settings.book()?;
    let puzzles: Vec<Puzzle> =
        batch.map(py, Effort::Scan, limits, |puzzles, _| Ok(puzzles.to_vec()))?.concat();
    let written = limits.run(py, |control| match format {
        "pdf" => book.pdf(&puzzles, control),
        _ => book.svg(&puzzles, control).map(String::into_bytes),
    })?;
    written.map_err(|error| match error {
        PrintError::Stopped(stop) => stopped(stop),
        error => value_error(error),
    })
}
