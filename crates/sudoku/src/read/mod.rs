//! Reading the files that people have, without being told their format.
//!
//! 1. `source` gives lines, and `text` hands each to its layout: `json`, a `table`, or a `line` by
//!    itself, which is a puzzle, a `row` of a `drawn` grid or `prose`. `xml` takes a whole file.
//! 2. Lines, fields and strings are all cut into `words` and read by `line`. Where a record has
//!    several grids, `found` chooses its puzzle, helped by the `names` of columns and keys.
//! 3. `cells` get their meaning last, because it depends on the whole grid.
//! 4. Every record and warning goes to the `report`, which leaves out the `solutions` under a
//!    heading. What looks like a puzzle and is not one becomes an error in its place.
//!
//! docs/formats.md states each grammar.
//!
//! Variants come in notations of their own, which `setters` finds in any line, field, string or
//! object.

mod arrangement;
mod cells;
mod common;
mod drawn;
mod found;
mod json;
mod line;
mod names;
mod plain;
mod prose;
mod report;
mod row;
mod runs;
mod setters;
mod solutions;
mod source;
mod table;
mod text;
mod words;
mod xml;

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::str::FromStr;
use std::sync::Arc;

use backtrail_text::Decoder;

use self::report::{Latest, Report};
use self::source::{Input, Source};
use self::text::TextReader;
use self::xml::XmlReader;
use crate::{Grid, Labels, Puzzle, Shape};

/// Why a record, or the rest of the input, could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: String,
}

impl ReadError {
    fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Something in the input that was passed over, and may matter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadWarning {
    line: u64,
    message: String,
}

impl ReadWarning {
    /// The line that it concerns, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was passed over.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// How puzzles are laid out in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Tell from the content.
    #[default]
    Detect,
    /// Never more than a line to a puzzle.
    Lines,
    /// Several lines to a puzzle, where a line could be either.
    Grids,
    /// Every cell's candidates, where a line could be those or a larger grid.
    Candidates,
    /// OpenSudoku's XML.
    OpenSudoku,
}

/// How the digits of a grid larger than 9x9 are written, a character each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// `A` is the first.
    Letters,
    /// `0` to `9`, then letters: hexadecimal at 16x16.
    FromZero,
    /// `1` to `9`, then letters.
    FromOne,
}

/// What the reader is told rather than left to find out.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// How puzzles are laid out.
    pub layout: Layout,
    /// How large grids write their digits.
    pub symbols: Option<Symbols>,
    /// The writer may be waiting for an answer, so a pause in the input ends a grid.
    pub interactive: bool,
    /// The shape of grids of its size that do not show their own.
    pub boxes: Option<Shape>,
}

impl ReadOptions {
    fn shape_for(self, usual: Shape) -> Shape {
        self.boxes.filter(|boxes| boxes.size() == usual.size()).unwrap_or(usual)
    }
}

/// A puzzle, or a damaged record in the place of one.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The lines that it takes.
    pub extent: Extent,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, ReadError>,
}

/// How a record lies in its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A line, a table's row or a JSON value, which goes on for this many further lines.
    Row(u32),
    /// A drawn grid, whose last row is this many lines below its first.
    Drawn(u32),
    /// A part of an XML or JSON document, which has no lines of its own.
    Part,
}

/// How far the `last` line is below the `first`.
fn further_lines(first: u64, last: u64) -> u32 {
    (last - first).try_into().unwrap_or(u32::MAX)
}

impl Record {
    fn new(line: u64, puzzle: Result<Puzzle, String>) -> Self {
        let puzzle = puzzle.map_err(|cause| ReadError::new(line, cause));
        Self { line, extent: Extent::Row(0), puzzle }
    }

    fn refuse(&mut self, cause: impl Into<String>) {
        self.puzzle = Err(ReadError::new(self.line, cause));
    }

    fn is_full(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(Puzzle::is_full)
    }
}

/// The records that were at hand without waiting for more input.
#[derive(Debug, Default)]
pub struct Batch {
    /// At least one, unless there are warnings.
    pub records: Vec<Record>,
    /// What the user should be told.
    pub warnings: Vec<ReadWarning>,
    /// The titles and notes of those that have any, if they are read [for keeps](Reader::for_keeps).
    pub labels: HashMap<Puzzle, Arc<Labels>>,
    /// How many bytes of input they took.
    pub bytes: u64,
}

/// Reads puzzles in batches, in bounded memory. An `Err` is the last item: the rest of the input
/// cannot be read.
pub struct Reader<'a> {
    state: State<'a>,
    report: Report,
    bytes: u64,
}

enum State<'a> {
    Unopened(Box<dyn Input + 'a>),
    Text(Source<'a>, Box<TextReader>),
    Xml(XmlReader<'a>),
    Ended(Option<ReadError>),
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        let input: Box<dyn Read + Send + 'a> = Box::new(input);
        Self::of_input(Box::new(Decoder::new(input)), options)
    }

    /// A reader of what is text already, whatever encoding an XML declaration in it names.
    pub fn of_text(text: &'a str, options: ReadOptions) -> Self {
        let unmarked = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self::of_input(Box::new(Cursor::new(unmarked)), options)
    }

    fn of_input(input: Box<dyn Input + 'a>, options: ReadOptions) -> Self {
        Self { state: State::Unopened(input), report: Report::new(options), bytes: 0 }
    }

    fn puzzles(
        self,
        mut warn: impl FnMut(ReadWarning) + 'a,
    ) -> impl Iterator<Item = Result<Puzzle, ReadError>> + 'a {
        self.flat_map(move |batch| match batch {
            Ok(batch) => {
                batch.warnings.into_iter().for_each(&mut warn);
                batch.records.into_iter().map(|record| record.puzzle).collect()
            }
            Err(error) => vec![Err(error)],
        })
    }

    /// For puzzles that will be stored: also reads their titles and notes, and warns of all text
    /// that is passed over but comments.
    pub fn for_keeps(mut self) -> Self {
        self.report.is_for_keeps = true;
        self
    }

    /// Reads a little more. Returns how far the input has been read, or `None` at its end.
    fn advance(&mut self) -> Result<Option<u64>, ReadError> {
        let out = &mut self.report;
        if let State::Unopened(input) = &mut self.state {
            let source = Source::open(std::mem::replace(input, Box::new(Cursor::new(""))))?;
            let layout = out.options.layout;
            let is_xml =
                layout == Layout::OpenSudoku || layout == Layout::Detect && source.is_xml();
            self.state = match is_xml {
                true => State::Xml(XmlReader::new(source)),
                false => State::Text(source, Box::default()),
            };
        }
        let position = match &mut self.state {
            State::Text(source, text) => text.read(source, out)?.then(|| source.position()),
            State::Xml(xml) => xml.read(out)?,
            State::Unopened(_) | State::Ended(_) => None,
        };
        if position.is_none() && out.latest == Latest::Nothing {
            out.warn(1, "there is no puzzle in this input");
        }
        Ok(position)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let before = self.bytes;
        while self.report.batch.records.is_empty() && self.report.batch.warnings.is_empty() {
            if let State::Ended(error) = &mut self.state {
                return error.take().map(Err);
            }
            match self.advance() {
                Ok(Some(position)) => self.bytes = position,
                end => self.state = State::Ended(end.err()),
            }
        }
        Some(Ok(Batch { bytes: self.bytes - before, ..self.report.take_batch() }))
    }
}

/// Reads puzzles in any known format, which it tells from the content.
///
/// A damaged record is an `Err` in its place, and reading goes on. So is a failure of the input
/// itself, which is then the last item. [`read_with`] also tells what was passed over.
pub fn read<'a>(
    input: impl Read + Send + 'a,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> + 'a {
    read_with(input, None, drop)
}

/// [`read`], with `boxes` as the shape of grids of that size that do not show their own, and with
/// each warning shown to `warn`.
pub fn read_with<'a>(
    input: impl Read + Send + 'a,
    boxes: Option<Shape>,
    warn: impl FnMut(ReadWarning) + 'a,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> + 'a {
    Reader::new(input, ReadOptions { boxes, ..ReadOptions::default() }).puzzles(warn)
}

impl Puzzle {
    /// Reads exactly one puzzle, and shows each warning to `warn`.
    #[doc(hidden)]
    pub fn parse_with(text: &str, warn: impl FnMut(ReadWarning)) -> Result<Self, ReadError> {
        Self::parse_by(text, |text, options| Reader::new(text.as_bytes(), options), warn)
    }

    /// The same without the `Decoder`, whose tables would not fit in the site's first module.
    #[doc(hidden)]
    pub fn parse_text(text: &str, warn: impl FnMut(ReadWarning)) -> Result<Self, ReadError> {
        Self::parse_by(text, Reader::of_text, warn)
    }

    fn parse_by<'a>(
        text: &'a str,
        reader: impl FnOnce(&'a str, ReadOptions) -> Reader<'a>,
        warn: impl FnMut(ReadWarning) + 'a,
    ) -> Result<Self, ReadError> {
        if let Some(puzzle) = plain::puzzle(text.as_bytes().trim_ascii_end()) {
            return Ok(puzzle);
        }
        let mut puzzles = reader(text, ReadOptions::default()).puzzles(warn);
        let puzzle = puzzles.next().ok_or_else(|| ReadError::new(1, "there is no puzzle"))??;
        match puzzles.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(ReadError::new(1, "there is more than one puzzle")),
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads exactly one puzzle, in any format that [`read`] knows.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse_with(text, drop)
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads the givens of exactly one puzzle. A variant is an error, as a grid has no rules.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.parse::<Puzzle>()? {
            puzzle if puzzle.is_variant() => Err(ReadError::new(1, "a grid cannot hold rules")),
            puzzle => Ok(puzzle.givens().clone()),
        }
    }
}
