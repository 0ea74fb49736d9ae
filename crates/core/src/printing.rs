//! Puzzles on paper.

use backtrail_print::{Book, Format, Item};
use backtrail_search::Control;

use crate::{Failure, Reply, Result};

/// A page for each puzzle.
pub fn sheet(title: String) -> Book {
    let mut book = Book::default();
    book.per_page = Some(1);
    if !title.is_empty() {
        book.title = title;
    }
    book
}

/// A PDF to download, or SVG if the title is in a script that the PDF's fonts lack.
pub fn printed(book: &Book, items: &[Item], name: &str) -> Result<Reply> {
    let write = |format, extension| {
        let bytes = book.write(items, format, &Control::new());
        bytes.map(|bytes| Reply::file(&format!("{name}.{extension}"), bytes))
    };
    write(Format::Pdf, "pdf").or_else(|_| write(Format::Svg, "svg")).map_err(Failure::bad)
}
