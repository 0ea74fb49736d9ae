//! What one line is, judged by itself: a puzzle, a row of a drawn grid, a border or text.

use std::borrow::Cow;

use super::cells::{CLASSIC_CELLS, Cells, EMPTY, Typed, is_gridlike, whole};
use super::field::{self, Found, Notation, is_separator, words};
use super::{ReadOptions, prose};
use crate::shape::MAX_SIZE;
use crate::{Puzzle, Shape};

/// What parts the fields of a table.
pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// A row may have a few spare columns; a longer line is meant as a whole puzzle.
const MAX_ROW: usize = MAX_SIZE + 3;
const MIN_ROW: usize = 4;

pub(super) enum Line {
    Puzzle(Found),
    Row(Row),
    Border,
    Text,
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

/// Undoes what word processors and web pages do to typed characters.
pub(super) fn normalise(line: &[u8]) -> Cow<'_, str> {
    let mut text = String::from_utf8_lossy(line);
    if text.contains("code]") {
        text = text.replace("[code]", "").replace("[/code]", "").into();
    }
    if line.iter().all(|&byte| byte == b'\t' || (b' '..=b'~').contains(&byte)) {
        return text;
    }
    let plain = |char: char| match char {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '·' | '•' | '⋅' => Some('.'),
        '\u{2010}'..='\u{2014}' | '−' => Some('-'),
        '‘' | '’' | '“' | '”' => Some('\''),
        '\u{2500}'..='\u{257f}' | '¦' => Some('|'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(char) - 0xfee0),
        _ if char != '\t' && char.is_whitespace() => Some(' '),
        _ => Some(char),
    };
    // A terminal's colours run from an escape to an `m`.
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let coloured = parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest));
    let text: String = std::iter::once(first).chain(coloured).collect();
    text.replace('…', "...").chars().filter_map(plain).collect()
}

pub(super) fn classify(line: &str, options: ReadOptions) -> Line {
    let lead = without_remark(line);
    // Text between two rules, or after a few dashes, is a heading.
    let is_heading = lead != line && (lead.len() <= 9 || line.ends_with(['-', '=', '*']));
    if is_border(lead) && !is_heading {
        return Line::Border;
    }
    let run = match field::choose(field::runs(line, options)) {
        Some(run) if run.length >= CLASSIC_CELLS => return Line::Puzzle(run),
        shorter => shorter,
    };
    let even = arranged(line, lead);
    let is_even = even.is_some();
    let cells = even.unwrap_or_else(|| Typed::run(&words(lead).collect::<String>()));
    if cells.len() <= MAX_ROW {
        let spaced = is_spaced(line).then(|| line.into());
        if spaced.is_none() && !(is_row(&cells) && (is_even || run.is_none())) {
            return run.map_or(Line::Text, Line::from);
        }
        let parts = lead.split(['|', '!']).filter(|part| !part.trim().is_empty()).count();
        let row = Row { line: 0, cells, parts, spaced };
        return if prose::is_date(line) { Line::Text } else { Line::Row(row) };
    }
    if Typed::is_rule(&cells) && cells.len() != CLASSIC_CELLS {
        return Line::Border;
    }
    // A table's row may end in a delimiter.
    let trimmed =
        cells.strip_suffix(&[EMPTY]).filter(|rest| Shape::with_cells(rest.len()).is_some());
    let puzzle = field::told(line, options).and_then(|told| whole(trimmed.unwrap_or(&cells), told));
    match run {
        _ if is_even && puzzle.is_ok() => Line::Puzzle(Found::whole(puzzle)),
        Some(run) => run.into(),
        None if words(lead).count() > 1 && is_gridlike(&cells) => {
            let uneven = format!("the {} cells are in groups of uneven length", cells.len());
            Line::Puzzle(Found::whole(puzzle.and(Err(uneven))))
        }
        None => Line::Text,
    }
}

impl From<Found> for Line {
    /// A 4x4 puzzle is as long as a row of a 16x16, so the lines around it must decide.
    fn from(run: Found) -> Self {
        match run.length {
            ..=MAX_ROW => Self::Row(Row { cells: run.cells, ..Row::default() }),
            _ => Self::Puzzle(run),
        }
    }
}

/// The cells of a line in the first arrangement that fits it. `lead` is the line without its remark.
fn arranged(line: &str, lead: &str) -> Option<Cells> {
    let words: Vec<_> = words(lead).collect();
    if line.len() == CLASSIC_CELLS && is_spaced_digits(line) && line.trim().contains("  ") {
        return Some(Typed::run(line));
    }
    // In `12|34|56|78` the bars part narrow boxes, not cells.
    let are_boxes = words.len() <= 6 && lead.contains('|') && !lead.trim().contains(' ');
    let boxes = are_boxes.then(|| grouped(&words)).flatten();
    boxes
        .or_else(|| delimited(lead))
        .or_else(|| boxed(lead))
        .or_else(|| apart(&words))
        .or_else(|| amid_fields(line))
        .or_else(|| grouped(&words))
}

/// The puzzle in a text that cannot be part of a drawn grid, such as an attribute.
pub(super) fn one_line(text: &str, options: ReadOptions) -> Option<Result<Puzzle, String>> {
    let lines = text.lines().map(|line| normalise(line.as_bytes()));
    let lines: Vec<_> = lines.filter(|line| !is_border(line)).collect();
    match classify(&lines.join(" "), options) {
        Line::Puzzle(found) if found.notation == Notation::BareLink => None,
        Line::Puzzle(found) => Some(found.puzzle),
        Line::Row(row) if row.cells.len() >= field::SHORTEST => Some(whole(&row.cells, options)),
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
        first.len() > 5 && matches!(digits, [b'0'..=b'9', b'.', _] | [b'1', _, b'.', _])
    };
    let mut numbered = words(line).enumerate();
    match numbered.find(|&(index, word)| is_prose(word) || index == 1 && is_rating(word)) {
        Some((_, word)) => {
            line[..field::offset(word, line)].trim_end_matches(|c| c != '|' && is_separator(c))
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
        0 => line.len() == 9 && is_spaced_digits(line),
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
        ..=9 | CLASSIC_CELLS => marked(),
        // One of ten may be a spare column.
        10 => Option::or_else(singles(), marked),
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
            || width > 9 && strays.iter().filter(|stray| !is_symbol(stray)).count() <= 1)
}
