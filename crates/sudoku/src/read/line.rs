//! What one line is, judged by itself: a puzzle, a row of a drawn grid, a border or text.

use super::arrangement::{MIN_ROW, arranged, is_spaced_digits};
use super::cells::{CLASSIC, CLASSIC_CELLS, Cells, EMPTY, Typed, is_gridlike};
use super::found::Found;
use super::words::{SHORTEST, is_separator, normalise, offset, words};
use super::{ReadOptions, plain, prose, runs, setters};
use crate::Shape;
use crate::shape::MAX_SIZE;

/// A row may have a few spare columns; a longer line is meant as a whole puzzle.
pub(super) const MAX_ROW: usize = MAX_SIZE + 3;

/// The widest box. A longer word is a whole row, which a rating may follow.
const WIDEST_BOX: usize = 5;

pub(super) enum Line {
    Puzzle(Found),
    Row(Row),
    Border,
    /// A line without words.
    Gap,
    Text,
}

impl Line {
    /// Whether it is a whole grid without blanks.
    pub fn is_full(&self) -> bool {
        match self {
            Self::Puzzle(found) => found.is_full(),
            Self::Row(row) => row.fits_4x4() && row.givens() == SHORTEST,
            _ => false,
        }
    }
}

/// One row of a drawn grid, it seems.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Cells,
    /// Into how many parts bars cut it.
    pub parts: usize,
    /// The line itself, if its blanks may be spaces.
    pub spaced: Option<Box<str>>,
}

/// The first of these that fits: a run of cells as long as a 9x9, a gap, a border, a row, a puzzle
/// whose cells stand apart or in groups, a shorter run, and text.
pub(super) fn classify(line: &str, options: ReadOptions) -> Line {
    let options = match with_stated_boxes(line, options) {
        Ok(options) => options,
        Err(cause) => return Line::Puzzle(Found::new(Err(cause))),
    };
    let short_run = match runs::find(line, options) {
        Some(run) if !run.is_within(CLASSIC_CELLS - 1) && !is_border(line) => {
            return Line::Puzzle(run);
        }
        shorter => shorter,
    };
    if line.trim_matches(' ').is_empty() {
        return Line::Gap;
    }
    let lead = without_remark(line);
    if is_border(lead) && !is_heading(line, lead) {
        return Line::Border;
    }
    let reading = Reading::of(line, lead, short_run.is_some());
    let by_cells =
        if reading.cells.len() <= MAX_ROW { reading.row() } else { reading.puzzle(options) };
    by_cells.unwrap_or_else(|| match short_run {
        // A 4x4 puzzle is as long as a row of a 16x16, so the lines around it must decide.
        Some(run) if run.is_within(MAX_ROW) => {
            Line::Row(Row { cells: run.cells, ..Row::default() })
        }
        Some(run) => Line::Puzzle(run),
        None if words(line).next().is_none() => Line::Gap,
        None => Line::Text,
    })
}

/// A line may say `boxes=3x2`.
fn with_stated_boxes(line: &str, options: ReadOptions) -> Result<ReadOptions, String> {
    let stated = line.split_once("boxes=").and_then(|(_, rest)| words(rest).next());
    let boxes = stated.map(Shape::parse_boxes).transpose()?;
    Ok(ReadOptions { boxes: boxes.or(options.boxes), ..options })
}

/// Text between two rules, or after a few dashes.
fn is_heading(line: &str, lead: &str) -> bool {
    lead != line && (lead.len() <= CLASSIC || line.ends_with(['-', '=', '*']))
}

/// A line, taken for cells.
struct Reading<'a> {
    line: &'a str,
    /// The line without its remark.
    lead: &'a str,
    cells: Cells,
    /// Whether an arrangement fits it. If none does, each character is a cell.
    is_arranged: bool,
    /// Whether one of its words is a run of cells, which beats a reading that is not arranged.
    has_run: bool,
}

impl<'a> Reading<'a> {
    fn of(line: &'a str, lead: &'a str, has_run: bool) -> Self {
        let cells = arranged(line, lead);
        let is_arranged = cells.is_some();
        let cells = cells.unwrap_or_else(|| Typed::run(&words(lead).collect::<String>()));
        Self { line, lead, cells, is_arranged, has_run }
    }

    fn row(self) -> Option<Line> {
        let Self { line, lead, cells, is_arranged, has_run } = self;
        let spaced = is_spaced(line).then(|| line.into());
        let fits = spaced.is_some() || is_row(&cells) && (is_arranged || !has_run);
        if !fits {
            return None;
        }
        if prose::is_date(line) {
            return Some(Line::Text);
        }
        let parts = lead.split(['|', '!']).filter(|part| !part.trim().is_empty()).count();
        Some(Line::Row(Row { line: 0, cells, parts, spaced }))
    }

    fn puzzle(self, options: ReadOptions) -> Option<Line> {
        let Self { lead, mut cells, is_arranged, has_run, .. } = self;
        if Typed::is_rule(&cells) && cells.len() != CLASSIC_CELLS {
            return Some(Line::Border);
        }
        // A table's row may end in a delimiter.
        if cells.ends_with(&[EMPTY]) && Shape::with_cells(cells.len() - 1).is_some() {
            cells.pop();
        }
        let uneven = format!("the {} cells are in groups of uneven length", cells.len());
        let mut found = Found::from_cells(cells, options);
        if is_arranged && found.puzzle.is_ok() {
            return Some(Line::Puzzle(found));
        }
        let is_damaged = !has_run && words(lead).count() > 1 && is_gridlike(&found.cells);
        found.puzzle = found.puzzle.and(Err(uneven));
        is_damaged.then_some(Line::Puzzle(found))
    }
}

/// The puzzle in a table's field, a JSON string or an XML attribute, which is never just a row.
pub(super) fn in_field(text: &str, options: ReadOptions) -> Option<Found> {
    if text.len() < SHORTEST {
        return setters::find(text);
    }
    if let Some(puzzle) = plain::puzzle(text.as_bytes()) {
        let cells = text.bytes().map(|byte| Typed::Char(byte.into())).collect();
        return Some(Found { cells, ..Found::new(Ok(puzzle)) });
    }
    let lines: Vec<_> = text.lines().map(normalise).filter(|line| !is_border(line)).collect();
    match classify(&lines.join(" "), options) {
        Line::Puzzle(found) => Some(found),
        Line::Row(row) if row.cells.len() >= SHORTEST => {
            Some(Found::from_cells(row.cells, options))
        }
        _ => None,
    }
}

/// The line up to its first word of prose, or the rating after a run of cells.
fn without_remark(line: &str) -> &str {
    let first = words(line).next().unwrap_or_default();
    let is_prose = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count();
        let capitalised = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        // In a grid of letters a box looks like a word, but is as long as the first box.
        let is_group = word.len() == first.len() && !capitalised;
        letters >= 2 && letters * 2 > word.len() && !is_group && Typed::single(word).is_none()
    };
    let is_rating = |word: &str| {
        let digits = word.as_bytes();
        first.len() > WIDEST_BOX && matches!(digits, [b'0'..=b'9', b'.', _] | [b'1', _, b'.', _])
    };
    let mut numbered = words(line).enumerate();
    match numbered.find(|&(index, word)| is_prose(word) || index == 1 && is_rating(word)) {
        Some((_, word)) => {
            line[..offset(word, line)].trim_end_matches(|c| c != '|' && is_separator(c))
        }
        None => line,
    }
}

/// Punctuation that cannot be a row of blanks.
fn is_border(text: &str) -> bool {
    text.chars().all(|char| "-+=|*_.:'\"!~ \t".contains(char))
        && match "-*_.".chars().filter(|&char| text.contains(char)).count() {
            _ if text.contains(['+', '=', '~']) => true,
            0 => !is_spaced(text) && (!text.contains('\t') || text.contains('|')),
            kinds => kinds > 1,
        }
}

/// Symbols and spaces only, between bars or nine wide.
fn is_spaced(line: &str) -> bool {
    let is_digit = |byte: u8| matches!(byte, b'1'..=b'9' | b' ' | b'|');
    let is_symbols = |word: &str| word.bytes().all(is_digit) || word.len() == 1;
    match line.matches('|').count() {
        0 => line.len() == CLASSIC && is_spaced_digits(line),
        bars => {
            bars >= 2
                && !line.contains("|||")
                && line.bytes().all(|byte| is_digit(byte) || byte.is_ascii_uppercase())
                && words(line).all(is_symbols)
        }
    }
}

/// Whether the cells could be a row, perhaps with a slip or with a blank of an unknown kind.
fn is_row(cells: &[Typed]) -> bool {
    let width = cells.len();
    let strays: Cells = cells.iter().copied().filter(|cell| !cell.is_classic()).collect();
    let is_symbol = |cell: &Typed| cell.letter().is_some_and(|index| usize::from(index) <= width);
    let has_digit = cells.iter().any(|cell| matches!(cell, Typed::Char('1'..='9')));
    width >= MIN_ROW
        && (strays.len() * 3 < width
            || has_digit && strays.iter().all(|stray| *stray == strays[0])
            || width > CLASSIC && strays.iter().filter(|stray| !is_symbol(stray)).count() <= 1)
}
