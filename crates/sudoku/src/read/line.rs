//! What one line is, judged by itself: a puzzle, a row of a drawn grid, a border or text.

use super::cells::{CLASSIC, CLASSIC_CELLS, Cells, EMPTY, Typed, is_gridlike};
use super::found::Found;
use super::words::{DELIMITERS, SHORTEST, is_separator, normalise, offset, words};
use super::{ReadOptions, common, prose, runs, setters};
use crate::Shape;
use crate::shape::MAX_SIZE;

/// A row may have a few spare columns; a longer line is meant as a whole puzzle.
pub(super) const MAX_ROW: usize = MAX_SIZE + 3;
const MIN_ROW: usize = 4;

/// The most boxes side by side that are taken for such in `12|34|56|78`, rather than for cells.
const MOST_STACKS: usize = 6;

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

pub(super) fn classify(line: &str, options: ReadOptions) -> Line {
    let boxes = line.split_once("boxes=").and_then(|(_, rest)| words(rest).next());
    let options = match boxes.map(Shape::parse_boxes).transpose() {
        Ok(boxes) => ReadOptions { boxes: boxes.or(options.boxes), ..options },
        Err(cause) => return Line::Puzzle(Found::new(Err(cause))),
    };
    let run = match runs::find(line, options) {
        Some(run) if !run.is_within(CLASSIC_CELLS - 1) && !is_border(line) => {
            return Line::Puzzle(run);
        }
        shorter => shorter,
    };
    let lead = without_remark(line);
    // Text between two rules, or after a few dashes, is a heading.
    let is_heading = lead != line && (lead.len() <= CLASSIC || line.ends_with(['-', '=', '*']));
    if line.trim_matches(' ').is_empty() {
        return Line::Gap;
    } else if is_border(lead) && !is_heading {
        return Line::Border;
    }
    let even = arranged(line, lead);
    let is_even = even.is_some();
    let mut cells = even.unwrap_or_else(|| Typed::run(&words(lead).collect::<String>()));
    if cells.len() <= MAX_ROW {
        let spaced = is_spaced(line).then(|| line.into());
        if spaced.is_some() || is_row(&cells) && (is_even || run.is_none()) {
            let parts = lead.split(['|', '!']).filter(|part| !part.trim().is_empty()).count();
            let row = Row { line: 0, cells, parts, spaced };
            return if prose::is_date(line) { Line::Text } else { Line::Row(row) };
        }
    } else if Typed::is_rule(&cells) && cells.len() != CLASSIC_CELLS {
        return Line::Border;
    } else {
        // A table's row may end in a delimiter.
        if cells.ends_with(&[EMPTY]) && Shape::with_cells(cells.len() - 1).is_some() {
            cells.pop();
        }
        let uneven = format!("the {} cells are in groups of uneven length", cells.len());
        let found = Found::from_cells(cells, options);
        if is_even && found.puzzle.is_ok() {
            return Line::Puzzle(found);
        } else if run.is_none() && words(lead).count() > 1 && is_gridlike(&found.cells) {
            return Line::Puzzle(Found { puzzle: found.puzzle.and(Err(uneven)), ..found });
        }
    }
    match run {
        // A 4x4 puzzle is as long as a row of a 16x16, so the lines around it must decide.
        Some(run) if run.is_within(MAX_ROW) => {
            Line::Row(Row { cells: run.cells, ..Row::default() })
        }
        Some(run) => Line::Puzzle(run),
        None if words(line).next().is_none() => Line::Gap,
        None => Line::Text,
    }
}

/// The puzzle in a table's field, a JSON string or an XML attribute, which is never just a row.
pub(super) fn in_field(text: &str, options: ReadOptions) -> Option<Found> {
    if text.len() < SHORTEST {
        return setters::find(text);
    }
    if let Some(puzzle) = common::puzzle(text.as_bytes()) {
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

/// The cells of a line in the first arrangement that fits it. `lead` is the line without its remark.
fn arranged(line: &str, lead: &str) -> Option<Cells> {
    let words: Vec<_> = words(lead).collect();
    if line.len() == CLASSIC_CELLS && is_spaced_digits(line) && line.trim().contains("  ") {
        return Some(Typed::run(line));
    }
    // In `12|34|56|78` the bars part narrow boxes, not cells.
    let are_boxes = words.len() <= MOST_STACKS && lead.contains('|') && !lead.trim().contains(' ');
    let boxes = are_boxes.then(|| grouped(&words)).flatten();
    boxes
        .or_else(|| delimited(lead))
        .or_else(|| boxed(lead))
        .or_else(|| apart(&words))
        .or_else(|| amid_fields(line))
        .or_else(|| grouped(&words))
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

fn is_spaced_digits(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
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

/// A cell to each field, where a field may be empty.
fn delimited(line: &str) -> Option<Cells> {
    let parts_a_row = |&delimiter: &char| line.matches(delimiter).count() + 1 >= MIN_ROW;
    let delimiter = DELIMITERS.into_iter().find(parts_a_row)?;
    let line = if line.contains(']') { line.trim_end_matches([',', ' ']) } else { line };
    let fields = line.split(delimiter).filter(|field| field.trim() != "|");
    apart(&fields.map(|field| field.trim_matches(is_separator)).collect::<Vec<_>>())
}

/// Bars between all cells, so that a space is a blank.
fn boxed(line: &str) -> Option<Cells> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let fields = inside.split('|').filter(|field| !field.is_empty());
    let cells: Cells = fields.map(|field| Typed::single(field.trim())).collect::<Option<_>>()?;
    (cells.len() >= MIN_ROW).then_some(cells)
}

/// A cell to each word. Up to 9x9, a word of several digits is pencil marks.
fn apart(words: &[&str]) -> Option<Cells> {
    let count = words.len();
    let singles = || words.iter().map(|word| Typed::single(word)).collect();
    let marked = || words.iter().map(|word| Typed::marks(word).or(Typed::single(word))).collect();
    // As many digits in each word as there are words make a solution; marks would be sorted.
    let are_rows = words.iter().all(|word| word.len() == count)
        && !words.iter().all(|word| word.as_bytes().is_sorted());
    match count {
        ..MIN_ROW => None,
        _ if are_rows => singles(),
        ..=CLASSIC | CLASSIC_CELLS => marked(),
        // One of ten may be a spare column.
        _ if count == CLASSIC + 1 => Option::or_else(singles(), marked),
        _ => singles(),
    }
}

/// Groups of one length, such as boxes or rows.
fn grouped(words: &[&str]) -> Option<Cells> {
    let groups: Vec<_> = words.iter().map(|word| Typed::run(word)).collect();
    let are_equal = groups.windows(2).all(|pair| pair[0].len() == pair[1].len());
    are_equal.then(|| groups.into_iter().flatten().collect())
}

/// A puzzle of 9x9 or more in words of one length, with other fields on either side.
fn amid_fields(line: &str) -> Option<Cells> {
    let length = |word: &str| Typed::single(word).map_or(word.len(), |_| 1);
    let words: Vec<_> = words(line).collect();
    let mut stretches = words.chunk_by(|one, next| length(one) == length(next));
    let stretch = stretches
        .find(|words| words.len() > 2 && words.len() * length(words[0]) >= CLASSIC_CELLS)?;
    if length(stretch[0]) == 1 { apart(stretch) } else { grouped(stretch) }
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
