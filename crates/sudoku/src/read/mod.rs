//! Reading the files that people have, without being told their format.
//!
//! Bytes become lines (`source`), each line is classed as a puzzle, a row of a drawn grid or mere
//! text (`line`), and rows are gathered into grids (`rows`), all under the eye of `text`. Cells get
//! their meaning last (`cells`), because it depends on the whole grid. Nothing is guessed: what
//! looks like a puzzle and is not one becomes an error in its place.

mod cells;
mod common;
mod json;
mod line;
mod prose;
mod rows;
mod source;
mod text;
mod xml;

use std::io::Read;
use std::str::FromStr;

use self::source::Source;
use self::text::TextReader;
use self::xml::XmlReader;
use crate::{Grid, Puzzle};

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
}

/// A puzzle, or a damaged record in the place of one.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, ReadError>,
}

impl Record {
    fn new(line: u64, puzzle: Result<Puzzle, String>) -> Self {
        Self { line, puzzle: puzzle.map_err(|cause| ReadError::new(line, cause)) }
    }
}

/// The records that were at hand without waiting for more input.
#[derive(Debug)]
pub struct Batch {
    /// At least one.
    pub records: Vec<Record>,
    /// How many bytes of input they took.
    pub bytes: u64,
}

/// Reads puzzles in batches, in bounded memory. An `Err` is the last item: the rest of the input
/// cannot be read.
pub struct Reader<'a> {
    state: State<'a>,
    options: ReadOptions,
    bytes: u64,
}

enum State<'a> {
    Unopened(Box<dyn Read + Send + 'a>),
    Text(Source<'a>, TextReader),
    Xml(XmlReader<'a>),
    Ended(Option<ReadError>),
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self { state: State::Unopened(Box::new(input)), options, bytes: 0 }
    }

    /// Reads a little more. Returns how far the input has been read, or `None` at its end.
    fn advance(&mut self, records: &mut Vec<Record>) -> Result<Option<u64>, ReadError> {
        if let State::Unopened(input) = &mut self.state {
            let source = Source::open(std::mem::replace(input, Box::new(std::io::empty())))?;
            self.state = match self.options.layout {
                Layout::OpenSudoku => State::Xml(XmlReader::new(source, self.options)),
                Layout::Detect if source.is_xml() => {
                    State::Xml(XmlReader::new(source, self.options))
                }
                _ => State::Text(source, TextReader::new(self.options)),
            };
        }
        match &mut self.state {
            State::Text(source, text) => Ok(text.read(source, records)?.then(|| source.position())),
            State::Xml(xml) => xml.read(records),
            State::Unopened(_) | State::Ended(_) => Ok(None),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut records, before) = (Vec::new(), self.bytes);
        while records.is_empty() {
            if let State::Ended(error) = &mut self.state {
                return error.take().map(Err);
            }
            match self.advance(&mut records) {
                Ok(Some(position)) => self.bytes = position,
                end => self.state = State::Ended(end.err()),
            }
        }
        Some(Ok(Batch { records, bytes: self.bytes - before }))
    }
}

/// Reads puzzles in any known format, which it tells from the content.
///
/// A damaged record is an `Err` in its place, and reading goes on. So is a failure of the input
/// itself, which is then the last item.
pub fn read<'a>(
    input: impl Read + Send + 'a,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> + 'a {
    Reader::new(input, ReadOptions::default()).flat_map(|batch| match batch {
        Ok(batch) => batch.records.into_iter().map(|record| record.puzzle).collect(),
        Err(error) => vec![Err(error)],
    })
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads exactly one puzzle, in any format that [`read`] knows.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        if let Some(puzzle) = common::puzzle(text.as_bytes().trim_ascii_end()) {
            return Ok(puzzle);
        }
        let mut puzzles = read(text.as_bytes());
        let puzzle = puzzles.next().ok_or_else(|| ReadError::new(1, "there is no puzzle"))??;
        match puzzles.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(ReadError::new(1, "there is more than one puzzle")),
        }
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads the givens of exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(text.parse::<Puzzle>()?.givens().clone())
    }
}
