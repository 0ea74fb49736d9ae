//! What one line is, judged by itself: a puzzle, a row of a drawn grid, a border or text.

use super::arrangement::{arranged, with_text};
use super::cells::{CLASSIC, CLASSIC_CELLS, Cells, EMPTY, Typed, is_gridlike};
use super::found::Found;
use super::row::{MAX_ROW, Row, is_row, is_spaced};
use super::words::{SHORTEST, is_separator, normalise, offset, words};
use super::{ReadOptions, plain, prose, runs, setters};
use crate::Shape;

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
            Self::Row(row) => row.is_full_4x4(),
            _ => false,
        }
    }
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
    // If no arrangement fits, each character is a cell, and a run is the better reading.
    let cells = arranged(line, lead);
    let is_arranged = cells.is_some();
    let cells = cells.unwrap_or_else(|| Typed::run(&words(lead).collect::<String>()));
    let by_cells = match cells.len() {
        ..=MAX_ROW => row(line, lead, cells, is_arranged || short_run.is_none()),
        _ => {
            let is_meant = is_arranged || words(lead).count() > 1;
            puzzle(cells, is_arranged, short_run.is_none() && is_meant, options)
        }
    };
    by_cells.unwrap_or_else(|| match short_run {
        // A 4x4 puzzle is as long as a row of a 16x16, so the lines around it must decide.
        Some(run) if run.is_within(MAX_ROW) => {
            Line::Row(Row { cells: run.cells, has_solution: run.has_solution, ..Row::default() })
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

/// The row that the cells of a line are. Without `is_likely` only one whose blanks are spaces counts.
fn row(line: &str, lead: &str, cells: Cells, is_likely: bool) -> Option<Line> {
    let spaced = is_spaced(line).then(|| line.into());
    if spaced.is_none() && !(is_likely && is_row(&cells)) {
        return None;
    }
    if prose::is_date(line) || prose::numbers_columns(line) {
        return Some(Line::Text);
    }
    // Text before a last cell is no remark, and no run of cells.
    let is_spoilt = |row: &Cells| {
        row.len() == CLASSIC && row.iter().rfind(|&&cell| cell != EMPTY) != Some(&Typed::Text)
    };
    let spoilt = Shape::new(cells.len()).is_err().then(|| with_text(line).filter(is_spoilt));
    let cells = spoilt.flatten().unwrap_or(cells);
    let parts = lead.split(['|', '!']).filter(|part| !part.trim().is_empty()).count();
    Some(Line::Row(Row { cells, parts, spaced, ..Row::default() }))
}

/// The puzzle, whole or damaged, that the cells of a line are. A damaged one needs `is_likely`.
fn puzzle(
    mut cells: Cells,
    is_arranged: bool,
    is_likely: bool,
    options: ReadOptions,
) -> Option<Line> {
    if Typed::is_rule(&cells) && cells.len() != CLASSIC_CELLS {
        return Some(Line::Border);
    }
    // A table's row may end in a delimiter.
    if cells.ends_with(&[EMPTY]) && Shape::with_cells(cells.len() - 1).is_some() {
        cells.pop();
    }
    let mut found = Found::from_cells(cells, options);
    if !is_arranged {
        let uneven = format!("the {} cells are in groups of uneven length", found.cells.len());
        found.puzzle = found.puzzle.and(Err(uneven));
    }
    (found.puzzle.is_ok() || is_likely && is_gridlike(&found.cells)).then_some(Line::Puzzle(found))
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
    let lines: Vec<_> =
        text.split(['\n', '\r']).map(normalise).filter(|line| !is_border(line)).collect();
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
