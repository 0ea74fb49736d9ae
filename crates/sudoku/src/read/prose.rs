//! The text around puzzles: comments, titles, a table's header and remarks.

use super::line::DELIMITERS;

fn is_table(text: &str) -> bool {
    text.trim_end_matches(DELIMITERS).contains(DELIMITERS)
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(DELIMITERS).map(|field| field.trim_matches(['"', ' ']))
}

/// Whether `line` has as many fields as `header` or more, and is neither it again nor empty.
pub(super) fn is_row_of(header: &str, line: &str) -> bool {
    fields(line).count() >= fields(header).count()
        && line.trim() != header
        && fields(line).any(|field| !field.is_empty())
}

/// Whether `text` is a row of data in the table that `header` heads.
pub(super) fn is_record_under(header: &str, text: &str) -> bool {
    let all_words = |text| fields(text).all(|field| field.starts_with(char::is_alphabetic));
    is_table(text)
        && fields(text).count() == fields(header).count()
        && all_words(header)
        && !all_words(text)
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
    is_statistic
        || is_sentence
        || ends_quoted_field
        || repeats_title
        || after_break && !is_table(text)
}

/// The column that a header gives to the solution, if it gives another to the puzzle.
pub(super) fn solution_column(header: &str) -> Option<usize> {
    let header = header.to_lowercase();
    let column = |names: &[&str]| {
        fields(&header).position(|field| names.iter().any(|name| field.starts_with(name)))
    };
    let puzzle =
        ["puzzle", "quiz", "question", "board", "grid", "given", "clue", "problem", "unsolved"];
    column(&["solution", "answer", "solved"]).filter(|_| column(&puzzle).is_some())
}

/// A table's row with one field emptied.
pub(super) fn without_field(line: &str, column: usize) -> String {
    let (mut quoted, mut field) = (false, 0);
    let keep = |&char: &char| {
        quoted ^= char == '"';
        let parts = !quoted && DELIMITERS.contains(&char);
        field += usize::from(parts);
        parts || field != column
    };
    line.chars().filter(keep).collect()
}

/// What stands in the place of a puzzle in the output of a command.
pub(super) fn is_placeholder(text: &str) -> bool {
    ["invalid", "none", "multiple", "stopped"].contains(&text)
}

pub(super) fn is_comment(text: &str) -> bool {
    // JSON that is spread over lines has its brackets and its solutions on lines of their own.
    text.contains(['{', '}', '[', ']']) && text.chars().all(|c| "{}[], ".contains(c))
        || ["#", "\"#", "//", "%", "```", "\"solution\":"]
            .iter()
            .any(|start| text.starts_with(start))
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
