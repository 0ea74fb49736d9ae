//! The text around puzzles: comments, titles, labels and remarks.

use super::field::words;
use super::line::DELIMITERS;

/// How the names of a puzzle's column or key start.
const PUZZLE_NAMES: [&str; 13] = [
    "puzzle", "quiz", "question", "board", "grid", "given", "clue", "problem", "unsolved",
    "sudoku", "mission", "rätsel", "grille",
];

const SOLUTION_NAMES: [&str; 9] = [
    "solution",
    "answer",
    "solved",
    "lösung",
    "solución",
    "soluzione",
    "solução",
    "oplossing",
    "решение",
];

pub(super) fn names_puzzle(name: &str) -> bool {
    let name = name.trim_start_matches(['#', '%', ' ']).to_lowercase();
    PUZZLE_NAMES.iter().any(|start| name.starts_with(start)) && !names_solution(&name)
}

pub(super) fn names_solution(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(['_', ' ', '#'])
        .any(|word| SOLUTION_NAMES.iter().any(|&start| word.starts_with(start)))
}

/// Whether a word of the line says that a solution follows.
pub(super) fn labels_solution(text: &str) -> bool {
    let is_label = |word: &str| word.chars().all(char::is_alphabetic) && names_solution(word);
    // So ends the heading of a board that `solve` has drawn, which is there to be read back.
    !text.ends_with(": solved") && words(text).any(is_label)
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
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!"];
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

/// The name of a section of a SadMan file, such as `[Puzzle]`.
pub(super) fn section(text: &str) -> Option<&str> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then_some(name)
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
