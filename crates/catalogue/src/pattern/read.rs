//! Reading a pattern as a puzzle, once each of its marks has become a digit.

use backtrail_sudoku::Puzzle;

use crate::{CELLS, Refusal, classic};

const BLANKS: &str = ".0_-·…";

/// The blanks of a picture that has none of the usual ones.
const HOLLOW: &str = "oO○◯⚪□◻⬜☐░♡🤍";

/// Follows a character to make an emoji of it.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// What parts cells or encloses them, besides spaces and the characters for drawing boxes.
const PUNCTUATION: &str = ",;:|+=\"'[]{}<>/";

/// Which cells are marked.
pub(super) fn cells(text: &str) -> Result<[bool; CELLS], Refusal> {
    let text = text.replace(EMOJI_SELECTOR, "");
    as_puzzle(&text).or_else(|refusal| as_picture(&text).ok_or(refusal))
}

fn as_puzzle(text: &str) -> Result<[bool; CELLS], Refusal> {
    let marked: String = text.split_inclusive(['\n', '\r']).map(with_digits).collect();
    // A puzzle may have `x` or `*` for its blanks, or in its borders.
    match (givens(&marked), givens(text)) {
        (Ok(cells), _) if cells.contains(&false) => Ok(cells),
        (_, Ok(cells)) if cells.contains(&true) => Ok(cells),
        (Ok(_), _) => Err(Refusal("the pattern has no blank; write one as . or 0".into())),
        (Err(refusal), _) => Err(refusal),
    }
}

/// Nine bare rows with one mark, which may be one that a puzzle has in its borders.
fn as_picture(text: &str) -> Option<[bool; CELLS]> {
    let blanks = [BLANKS, HOLLOW].into_iter().find(|set| text.contains(|c| set.contains(c)));
    let is_mark = |c: &char| !c.is_whitespace() && blanks.is_none_or(|set| !set.contains(*c));
    let mark = text.chars().find(is_mark)?;
    let mut rows: Vec<_> = text.lines().map(str::trim_end).collect();
    while rows.len() > 9 && rows.last() == Some(&"") {
        rows.pop();
    }
    let mut cells = Vec::new();
    for row in rows {
        let row = match blanks {
            Some(_) => row.replace(' ', ""),
            // Editors drop the spaces that end a line.
            None => format!("{row:9}"),
        };
        if row.chars().count() != 9 || row.chars().any(|c| c != mark && (is_mark(&c) || c == '\t'))
        {
            return None;
        }
        cells.extend(row.chars().map(|c| c == mark));
    }
    cells.try_into().ok().filter(|cells: &[bool; CELLS]| cells.contains(&false))
}

fn givens(text: &str) -> Result<[bool; CELLS], Refusal> {
    let puzzle = text.parse::<Puzzle>().map_err(|error| Refusal(error.to_string()))?;
    Ok(classic(&puzzle)?.map(|digit| digit != 0))
}

/// The line with a 1 for each mark, unless it is a title or a remark.
fn with_digits(line: &str) -> String {
    let tokens = || line.split_inclusive(is_punctuation);
    if tokens().any(is_word) && tokens().all(|token| token.len() < CELLS) {
        return line.into();
    }
    let is_mark = |c: char| !(is_punctuation(c) || c.is_ascii_digit() || BLANKS.contains(c));
    tokens()
        .map(|token| if is_word(token) { token.into() } else { token.replace(is_mark, "1") })
        .collect()
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || PUNCTUATION.contains(c)
        || matches!(c, '\u{2500}'..='\u{257f}' | '\u{200b}' | '\u{feff}')
}

/// Whether it has different letters, and is not as long as a row with a blank in it.
fn is_word(token: &str) -> bool {
    let mut letters = token.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase);
    let first = letters.next();
    let is_cells = token.trim_end_matches(is_punctuation).chars().count().is_multiple_of(9)
        && token.contains(|c| BLANKS.contains(c));
    letters.any(|letter| Some(letter) != first) && !is_cells
}
