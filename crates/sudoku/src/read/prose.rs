//! The text around puzzles: comments, titles and remarks.

use super::cells::{CLASSIC, Typed};
use super::words::{DELIMITERS, words};

/// Sections of a SadMan file that hold a grid which is not the puzzle.
const OTHER_GRIDS: [&str; 5] = ["state", "pencilmarks", "solution", "colours", "colors"];

/// What follows the `1.` or `2)` of a numbered list.
pub(super) fn without_list_number(text: &str) -> &str {
    let rest = text.trim_start_matches(char::is_numeric);
    rest.strip_prefix(". ").or(rest.strip_prefix(") ")).map_or(text, str::trim_start)
}

/// Whether text amid one-line puzzles is plainly none of them. Any other is reported, since
/// skipping it would shift every later answer by a line.
pub(super) fn is_remark(text: &str, title: Option<&str>, after_break: bool) -> bool {
    let stem = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let is_statistic = text.ends_with(':')
        || text.split_once(": ").is_some_and(|(key, _)| key.contains(char::is_alphabetic));
    let is_sentence = text.ends_with('.') && text.split(' ').count() > 3;
    let ends_quoted_field = text.matches('"').count() % 2 == 1;
    let repeats_title = title.is_some_and(|title| stem(text) == stem(title));
    let has_fields = text.trim_end_matches(DELIMITERS).contains(DELIMITERS);
    is_statistic || is_sentence || ends_quoted_field || repeats_title || after_break && !has_fields
}

/// What a command or a spreadsheet writes in the place of a puzzle.
pub(super) fn is_placeholder(text: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!", "#SPILL!"];
    ["invalid", "none", "multiple", "stopped"].contains(&text)
        || errors.iter().any(|error| text.starts_with(error))
}

pub(super) fn is_comment(text: &str) -> bool {
    let is_brackets =
        text.contains(['{', '}', '[', ']']) && text.chars().all(|char| "{}[],; ".contains(char));
    let is_marked = ["#", "\"#", "//", "%", "```"].iter().any(|start| text.starts_with(start));
    is_brackets || is_marked && !is_placeholder(text) || is_move(text)
}

/// What Simple Sudoku saves below a game: `I049` enters 9 in cell 4, `E08001` excludes 1 from cell 8.
fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'I', _, _, _] | [b'E', _, _, _, _, _])
        && text.bytes().skip(1).all(|byte| byte.is_ascii_digit())
}

/// If the text heads a section of a SadMan file, as `[Puzzle]` does: whether it may hold a puzzle.
pub(super) fn section(text: &str) -> Option<bool> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?.to_lowercase();
    let is_name = name.len() > 1 && name.chars().all(char::is_alphabetic);
    is_name.then(|| !OTHER_GRIDS.contains(&name.as_str()))
}

/// Starts as `2024-01-31` or `31.01.2024` does, or with slashes.
pub(super) fn is_date(line: &str) -> bool {
    let first = line.trim_matches([' ', '"']).split([' ', 'T', ',', ';', '\t', '"']).next();
    ['-', '.', '/'].into_iter().any(|mark| {
        let parts = first.unwrap_or_default().split(mark);
        let lengths: Option<Vec<_>> =
            parts.map(|p| p.parse::<u16>().ok().map(|_| p.len())).collect();
        let recent = first.is_some_and(|first| first.contains("20") || first.contains("19"));
        recent && matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4]))
    })
}

/// Whether the text has as many digits and blanks apart as a row has, as `Row 1: 5 3 . …` does.
pub(super) fn may_hold_row(text: &str) -> bool {
    words(text).filter_map(Typed::single).filter(|cell| cell.is_classic()).count() >= CLASSIC
}

/// If a program names a list and leaves it open, as `board = [[5, 3, 0],` does: the name, and what
/// follows the last opening bracket.
pub(super) fn list_opening(line: &str) -> Option<(&str, &str)> {
    let (name, row) = line.split_at(memchr::memrchr2(b'[', b'{', line.as_bytes())?);
    let is_open = line.matches(['[', '{']).count() > line.matches([']', '}']).count();
    (is_open && name.contains(char::is_alphabetic)).then_some((name, row))
}

/// Whether the words are names that count the columns, as R's `V1` to `V9` do.
pub(super) fn numbers_columns(line: &str) -> bool {
    let number = |word: &str| word.strip_prefix(char::is_alphabetic)?.parse().ok();
    words(line).map(number).eq((1..=CLASSIC).map(Some))
}
