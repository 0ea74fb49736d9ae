//! Reading a pattern as a puzzle, once each of its marks has become a digit.

use backtrail_sudoku::Puzzle;

use crate::{CELLS, Refusal, classic};

const BLANKS: &str = ".0_-·…";

/// What parts cells or encloses them, besides spaces and the characters for drawing boxes.
const PUNCTUATION: &str = ",;:|+=\"'[]{}<>/";

/// Which cells are marked.
pub(super) fn cells(text: &str) -> Result<[bool; CELLS], Refusal> {
    let marked: String = text.split_inclusive(['\n', '\r']).map(with_digits).collect();
    // A puzzle may have `x` or `*` for its blanks, or in its borders.
    match (givens(&marked), givens(text)) {
        (Ok(cells), _) if cells.contains(&false) => Ok(cells),
        (_, Ok(cells)) if cells.contains(&true) => Ok(cells),
        (Ok(_), _) => Err(Refusal("the pattern has no blank; write one as . or 0".into())),
        (Err(refusal), _) => Err(refusal),
    }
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
