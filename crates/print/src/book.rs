//! What a book is to look like.

use crate::{Length, Paper};

/// How to print puzzles. The default is a sheet of A4 with four on a page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// At the head of the pages; 100 characters at most.
    pub title: String,
    /// The size of a page.
    pub paper: Paper,
    /// What stays blank at each edge. By default a twelfth of the shorter side, from 27 to 48 pt.
    pub margin: Option<Length>,
    /// What the binding adds to that: on the left of odd pages, and on the right of even ones.
    pub gutter: Length,
    /// 1, 2, 4 or 6. By default 4, or fewer on small paper and in large print.
    pub per_page: Option<usize>,
    /// Whether pages of answers follow.
    pub answers: bool,
    /// 1, 2, 4, 6, 9 or 12. By default 6, or fewer if the digits would be too small.
    pub answers_per_page: Option<usize>,
    /// Whether each puzzle has its level and rating.
    pub levels: bool,
    /// Whether the puzzles are grouped by level, each group under a heading.
    pub sections: bool,
    /// Whether a leaf with the title and the contents comes first.
    pub title_page: bool,
    /// Whether the type is bold, black and of 16 pt or more, as far as the paper allows.
    pub large_print: bool,
    /// The number of the first puzzle.
    pub first_number: u32,
    /// The number of the first page.
    pub first_page: u32,
}

impl Default for Book {
    fn default() -> Self {
        Self {
            title: "Sudoku".into(),
            paper: Paper::default(),
            margin: None,
            gutter: Length::default(),
            per_page: None,
            answers: false,
            answers_per_page: None,
            levels: true,
            sections: false,
            title_page: false,
            large_print: false,
            first_number: 1,
            first_page: 1,
        }
    }
}

impl Book {
    pub(crate) fn plain_title(&self) -> String {
        self.title.replace(char::is_control, " ")
    }

    /// Whether its pages face each other, where those of a sheet stand alone.
    pub(crate) fn is_bound(&self) -> bool {
        self.gutter.points > 0.0 || self.sections || self.title_page || self.first_page > 1
    }
}
