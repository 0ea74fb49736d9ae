//! Making a book: checking what is asked for, and writing its pages.

use backtrail_search::Control;
use backtrail_sudoku::Puzzle;

use crate::error::{PrintError, require};
use crate::font::Weight;
use crate::frame::Frame;
use crate::page::Pages;
use crate::plan::Plan;
use crate::{Book, Item, pdf, svg};

/// The whole book is held in memory.
pub const MOST_PUZZLES: usize = 10_000;

/// A longer title would be too small to read at the head of a page.
const LONGEST_TITLE: usize = 100;

/// Of a first puzzle or page. A longer number would crowd its caption.
const HIGHEST_NUMBER: u32 = 1_000_000;

/// What the pages are written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With its fonts embedded.
    Pdf,
    /// One picture, with each page below the last.
    Svg,
}

impl Book {
    /// From 1 to 10,000 unique puzzles as a PDF, with every font embedded.
    pub fn pdf(&self, puzzles: &[Puzzle], control: &Control) -> Result<Vec<u8>, PrintError> {
        let items = self.unique_items(puzzles, Format::Pdf, control)?;
        self.write(&items, Format::Pdf, control)
    }

    /// The same pages as one SVG picture, each below the last.
    pub fn svg(&self, puzzles: &[Puzzle], control: &Control) -> Result<String, PrintError> {
        let items = self.unique_items(puzzles, Format::Svg, control)?;
        Ok(svg::write(&self.pages(&items)?, control)?)
    }

    /// Refuses what is wrong whatever the puzzles, before they take any time.
    #[doc(hidden)]
    pub fn check(&self, format: Format) -> Result<(), PrintError> {
        require(
            self.title.chars().count() <= LONGEST_TITLE,
            format_args!("a title has at most {LONGEST_TITLE} characters"),
        )?;
        require(
            matches!(self.per_page, None | Some(1 | 2 | 4 | 6)),
            "a page holds 1, 2, 4 or 6 puzzles",
        )?;
        require(
            matches!(self.answers_per_page, None | Some(1 | 2 | 4 | 6 | 9 | 12)),
            "a page holds 1, 2, 4, 6, 9 or 12 answers",
        )?;
        require(
            [self.first_number, self.first_page]
                .iter()
                .all(|first| (1..=HIGHEST_NUMBER).contains(first)),
            format_args!("puzzles and pages start at a number from 1 to {HIGHEST_NUMBER}"),
        )?;
        Frame::new(self)?;
        self.check_script(format)
    }

    /// The file of items that are ready.
    #[doc(hidden)]
    pub fn write(
        &self,
        items: &[Item],
        format: Format,
        control: &Control,
    ) -> Result<Vec<u8>, PrintError> {
        self.check_script(format)?;
        let pages = self.pages(items)?;
        match format {
            Format::Pdf => pdf::write(&pages, control),
            Format::Svg => Ok(svg::write(&pages, control)?.into_bytes()),
        }
    }

    fn check_script(&self, format: Format) -> Result<(), PrintError> {
        let is_missing = |&char: &char| {
            [Weight::Regular, Weight::Bold].iter().any(|weight| weight.glyph(char).is_none())
        };
        match self.plain_title().chars().find(is_missing) {
            Some(char) if format == Format::Pdf => Err(PrintError::Unprintable(char)),
            _ => Ok(()),
        }
    }

    fn unique_items(
        &self,
        puzzles: &[Puzzle],
        format: Format,
        control: &Control,
    ) -> Result<Vec<Item>, PrintError> {
        self.check(format)?;
        require(!puzzles.is_empty(), "there is no puzzle to print")?;
        require(
            puzzles.len() <= MOST_PUZZLES,
            format_args!("a booklet holds at most {MOST_PUZZLES} puzzles"),
        )?;
        let items = self.items(puzzles, control, |_, _| {})?;
        match items.iter().enumerate().find_map(|(index, item)| Some((index, item.fault?))) {
            Some((index, fault)) => Err(PrintError::NotUnique(index, fault)),
            None => Ok(items),
        }
    }

    fn pages<'a>(&'a self, items: &'a [Item]) -> Result<Pages<'a>, PrintError> {
        let frame = Frame::new(self)?;
        let plan = Plan::new(self, &frame, items)?;
        Ok(Pages::new(self, frame, plan))
    }
}
