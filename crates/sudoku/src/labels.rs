//! A puzzle's title and notes, as CSV and JSON carry them.

use serde_json::Value;

use crate::{Format, Puzzle};

/// A spreadsheet takes text that starts with one of these for a formula.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'];

/// A spreadsheet takes whatever follows this for text.
const GUARD: char = '\'';

/// What a user has written about a puzzle. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// What it is called.
    pub title: String,
    /// Anything else.
    pub notes: String,
}

impl Labels {
    /// Their columns and keys, in any case.
    pub(crate) const NAMES: [&str; 2] = ["title", "notes"];

    /// What comes before the first puzzle, if the format carries labels.
    pub fn header(format: Format) -> Option<&'static str> {
        match format {
            Format::Csv => Some("puzzle,title,notes\n"),
            Format::Json => Some(""),
            _ => None,
        }
    }

    /// Appends the whole puzzle with these labels, as JSON or else as CSV. Returns what the user
    /// should know of it.
    pub fn write(
        &self,
        puzzle: &Puzzle,
        format: Format,
        out: &mut Vec<u8>,
    ) -> Option<&'static str> {
        if format == Format::Json {
            format.write(puzzle, out);
            out.truncate(out.len() - "}\n".len());
            let [title, notes] = [&self.title, &self.notes].map(|text| Value::from(&**text));
            out.extend(format!(",\"title\":{title},\"notes\":{notes}}}\n").bytes());
            return None;
        }
        let [title, notes] = [&self.title, &self.notes].map(|text| text_field(text));
        let row = format!("{},{title},{notes}\n", puzzle_field(puzzle));
        out.extend(row.replace(is_binary, " ").bytes());
        let caveat =
            "CSV has spaces for the control characters in titles and notes; json keeps them";
        row.contains(is_binary).then_some(caveat)
    }
}

/// Tab to carriage return, DOS's end-of-file mark and a terminal's escape are all text.
pub(crate) fn is_binary(char: char) -> bool {
    matches!(u32::from(char), 0..=8 | 14..=25 | 28..=31)
}

fn puzzle_field(puzzle: &Puzzle) -> String {
    let mut line = Vec::new();
    Format::Line.write_whole(puzzle, &mut line);
    let line = String::from_utf8_lossy(line.trim_ascii_end());
    if puzzle.is_variant() {
        quoted(&line)
    } else if line.contains("..") {
        line.into()
    } else {
        // Lone dots could be a decimal point, or part the thousands.
        format!("{GUARD}{line}")
    }
}

fn text_field(text: &str) -> String {
    match text {
        "" => String::new(),
        _ if needs_guard(text) => quoted(&format!("{GUARD}{text}")),
        _ => quoted(text),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Text that looks guarded already gets a further guard, so that taking one off is always right.
fn needs_guard(text: &str) -> bool {
    let is_lead = |char| char == GUARD || char == ' ' || is_binary(char);
    text.trim_start_matches(is_lead).starts_with(FORMULA_STARTS)
}

/// The text of a field, without the guard that it was written with.
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix(GUARD).filter(|text| needs_guard(text)).unwrap_or(field)
}
