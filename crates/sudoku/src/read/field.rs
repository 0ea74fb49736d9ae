//! The puzzles that are one word: which words of a line or of a table's field are such runs of
//! cells, and which of a row's runs is its puzzle.

use super::cells::{CLASSIC_CELLS, Cells, Typed, is_gridlike, whole};
use super::line::DELIMITERS;
use super::{ReadOptions, setters};
use crate::bits::bit;
use crate::{Puzzle, Shape};

/// The cells of a 4x4.
pub(super) const SHORTEST: usize = 16;

/// A run up to this long may be an id, so it counts only where the line has no longer one.
const LONGEST_ID: usize = 40;

/// No word of any language is longer, so a longer one is meant as cells.
const LONGEST_WORD: usize = 64;

/// The runs of one text that are looked at.
const MOST_RUNS: usize = 16;

/// How a puzzle is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Cells,
    /// ISS's or f-puzzles'. It has rules, so it counts before any cells on its line.
    Setters,
    /// A link to a puzzle that is not in the link. Beside a puzzle it is a mere credit.
    BareLink,
}

/// A puzzle on one line, whole or damaged.
pub(super) struct Found {
    pub puzzle: Result<Puzzle, String>,
    /// How many cells were typed.
    pub length: usize,
    /// Those cells, if they are one run.
    pub cells: Cells,
    /// How many fields stand before it.
    pub column: usize,
    /// Whether an empty or rounded field before it may have been a puzzle.
    pub after_loss: bool,
    /// Whether the line has another puzzle, which is passed over.
    pub has_rival: bool,
    pub notation: Notation,
    /// What its notation has passed over.
    pub warnings: Vec<String>,
}

impl Found {
    /// A puzzle that is no run of cells.
    pub fn whole(puzzle: Result<Puzzle, String>) -> Self {
        let length = puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().cells());
        Self {
            puzzle,
            length,
            cells: Cells::new(),
            column: 0,
            after_loss: false,
            has_rival: false,
            notation: Notation::Cells,
            warnings: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.notation == Notation::Cells && self.puzzle.as_ref().is_ok_and(Puzzle::is_full)
    }
}

/// What a text offers as puzzles. Each line, table field, JSON string and XML attribute comes
/// through here whole, so a notation of its own, as HoDoKu's is, is tried here first.
pub(super) fn runs(text: &str, options: ReadOptions) -> Vec<Found> {
    if let Some(puzzle) = library_line(text, options) {
        return vec![Found { length: CLASSIC_CELLS, ..Found::whole(puzzle) }];
    }
    let written = setters::find(text);
    let has_rules = written.as_ref().is_some_and(|found| found.notation == Notation::Setters);
    let run = |word: &str| {
        let before = &text[..offset(word, text)];
        // A link's query starts with what is elsewhere a blank.
        let query = word.split_once('?').filter(|_| before.ends_with('/'));
        let cells = Typed::run(query.map_or(word, |(_, query)| query));
        let is_run = (cells.len() > LONGEST_WORD || is_gridlike(&cells))
            && (cells.len() == CLASSIC_CELLS || !Typed::is_rule(&cells));
        is_run.then(|| Found {
            puzzle: told(text, options).and_then(|told| whole(&cells, told)),
            length: cells.len(),
            cells,
            column: before.matches(DELIMITERS).count(),
            after_loss: is_loss(before),
            has_rival: false,
            notation: Notation::Cells,
            warnings: Vec::new(),
        })
    };
    let long = words(text).filter(|word| word.len() >= SHORTEST && !is_checksum(word));
    let runs = long.filter_map(run).filter(|run| !has_rules || run.puzzle.is_ok());
    written.into_iter().chain(runs).take(MOST_RUNS).collect()
}

/// The puzzle among the runs of a line or a row: the first that is no full grid.
pub(super) fn choose(mut runs: Vec<Found>) -> Option<Found> {
    if runs.iter().any(|run| run.notation != Notation::BareLink) {
        runs.retain(|run| run.notation != Notation::BareLink);
    }
    if let Some(index) = runs.iter().position(|run| run.notation == Notation::Setters) {
        let chosen = runs.remove(index);
        let givens = chosen.puzzle.as_ref().map(|puzzle| puzzle.givens().digits());
        let mut others = runs.iter().filter(|run| !run.is_full()).flat_map(|run| &run.puzzle);
        let has_rival =
            others.any(|other| givens.is_ok_and(|givens| givens != other.givens().digits()));
        return Some(Found { has_rival, ..chosen });
    }
    let longest = runs.iter().map(|run| run.length).max()?;
    let counts = |run: &Found| run.length > LONGEST_ID || run.length == longest;
    let Some(index) = runs.iter().position(|run| counts(run) && !run.is_full()) else {
        let index = runs.iter().position(counts)?;
        let after_remnant = runs[..index].iter().any(|run| run.length > SHORTEST);
        let mut full = runs.swap_remove(index);
        if full.after_loss || after_remnant {
            full.puzzle = Err("the puzzle is damaged, and only its solution is whole".into());
        }
        return Some(full);
    };
    let mut chosen = runs.remove(index);
    let Ok(puzzle) = &chosen.puzzle else { return Some(chosen) };
    let is_rival = |(at, run): (usize, &Found)| match &run.puzzle {
        Ok(other) if other.is_full() => at < index && !puzzle.is_completed_by(other.givens()),
        Ok(other) => other.givens() != puzzle.givens(),
        Err(_) => false,
    };
    chosen.has_rival = runs.iter().enumerate().filter(|(_, run)| counts(run)).any(is_rival);
    Some(chosen)
}

/// The options, with the boxes that a text names as `boxes=3x2`.
pub(super) fn told(text: &str, options: ReadOptions) -> Result<ReadOptions, String> {
    match text.split_once("boxes=").and_then(|(_, rest)| words(rest).next()) {
        Some(boxes) => Ok(ReadOptions { boxes: Some(Shape::parse_boxes(boxes)?), ..options }),
        None => Ok(options),
    }
}

/// HoDoKu's `:technique:digits:grid:deleted:…`, where `725` deletes 7 from row 2, column 5.
fn library_line(text: &str, options: ReadOptions) -> Option<Result<Puzzle, String>> {
    let mut parts = text.trim_start_matches([' ', '"']).strip_prefix(':')?.split(':').skip(2);
    let mut cells = Typed::run(parts.next()?);
    let deleted =
        parts.next().filter(|list| cells.len() == CLASSIC_CELLS && !list.trim().is_empty())?;
    for cell in cells.iter_mut().filter(|cell| cell.may_be_blank()) {
        *cell = Typed::Marks(Shape::CLASSIC.all_digits());
    }
    for candidate in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = candidate.as_bytes()
        else {
            let cause = format!("the deleted candidate {candidate:?} is no digit, row and column");
            return Some(Err(cause));
        };
        if let Typed::Marks(marks) = &mut cells[usize::from((row - b'1') * 9 + (column - b'1'))] {
            *marks &= !bit(digit - b'0');
        }
    }
    Some(whole(&cells, options))
}

pub(super) fn is_separator(char: char) -> bool {
    matches!(char, ' ' | '\t' | '\n' | ',' | ';' | ':' | '"' | '\'' | '`' | '|' | '!' | '=')
        || matches!(char, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '/' | '\\' | '&' | '#')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Where a slice of `text` starts.
pub(super) fn offset(word: &str, text: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether the fields before a run are all empty, or hold a number that a spreadsheet has rounded.
fn is_loss(before: &str) -> bool {
    before.contains([',', ';']) && words(before).next().is_none() || is_rounded(before)
}

pub(super) fn is_rounded(text: &str) -> bool {
    text.contains("E+") || text.contains("e+")
}

/// A hash or a UUID.
fn is_checksum(word: &str) -> bool {
    [32, 36, 40, 56, 64, 96, 128].contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && word.bytes().any(|byte| byte.is_ascii_alphabetic())
}
