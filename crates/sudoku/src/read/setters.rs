//! Finds the setters' notations in a line or a field: ISS strings, f-puzzles, and links to either.

use backtrail_variant::{FormatError, Variant, looks_like, looks_like_json, read, read_json};
use serde_json::Value;

use super::found::{Found, Notation};
use super::words::{DELIMITERS, offset};
use crate::Puzzle;

/// What parts two fields for certain, and what may also stand within an ISS string.
const ENDS: [char; 5] = ['\t', '"', '`', '<', '>'];
const GAPS: [char; 5] = [' ', ',', ';', '|', '\n'];

/// What prose or a program puts around a word.
const OPENERS: [char; 3] = ['(', '[', '\''];
const CLOSERS: [char; 3] = [')', ']', '\''];

/// What comes before the puzzle in a link that holds one.
const CARRIERS: [&str; 5] = ["q=.", "q=%2E", "load=N4", "fpuzN4", "fpuzzlesN4"];

/// Sites whose links are meant as puzzles even where they hold none.
const SITES: [&str; 4] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic.", "sigh.github.io"];

/// Compressed text is longer than this even for the smallest grid, and an id is not.
const LONGEST_ID: usize = 44;

/// Whether [`find`] could find a puzzle here: `.Cage`, `.~`, `%2E` or `N4` starts each.
pub(super) fn may_start_in(bytes: &[u8]) -> bool {
    let starts = |pair: &[u8]| matches!(pair, [b'.', b'A'..=b'Z' | b'~'] | b"%2" | b"N4");
    // Each also has a small letter or a tilde, unlike a rating.
    bytes.iter().any(|&byte| byte >= b'a') && bytes.windows(2).any(starts)
}

/// The first puzzle that a text holds in one of the notations, or else its first bare link.
pub(super) fn find(text: &str) -> Option<Found> {
    // No early exit, so that the loop is vectorised: nearly every line ends here.
    if text.bytes().fold(0, u8::max) < b'a' {
        return None;
    }
    if text.starts_with('{')
        && let Ok(value) = serde_json::from_str(text)
    {
        return object(&value);
    }
    let mut bare_link = None;
    for field in text.split(ENDS) {
        for word in field.split(GAPS).map(|word| word.trim_start_matches(OPENERS)) {
            let rest = field[offset(word, field)..].trim_end();
            let column = || text[..offset(word, text)].matches(DELIMITERS).count();
            if word.starts_with('.') && looks_like(word) {
                let is_enclosed = field[..offset(word, field)].ends_with(OPENERS);
                let closers = if is_enclosed { &CLOSERS[..] } else { &[] };
                let puzzle = read(iss_string(rest).trim_end_matches(closers));
                return Some(Found { column: column(), ..found(puzzle) });
            }
            let word = word.trim_end_matches(CLOSERS);
            if !looks_like(word) {
                continue;
            }
            let is_compressed = word.starts_with("N4") && rest.len() > LONGEST_ID;
            if is_compressed || CARRIERS.iter().any(|carrier| word.contains(carrier)) {
                // A link may have spaces in its ISS string, or in the place of a `+`.
                let string = iss_string(rest).trim_end_matches(CLOSERS);
                let whole = if word.contains("q=") { string } else { word };
                let puzzle = read(whole).or_else(|error| read(rest).or(Err(error)));
                return Some(Found { column: column(), ..found(puzzle) });
            }
            if bare_link.is_none() && SITES.iter().any(|site| word.contains(site)) {
                let notation = Notation::BareLink;
                bare_link = Some(Found { column: column(), notation, ..found(read(word)) });
            }
        }
    }
    bare_link
}

/// The puzzle of an f-puzzles object.
pub(super) fn object(value: &Value) -> Option<Found> {
    looks_like_json(value).then(|| found(read_json(value)))
}

/// The ISS string that starts a text: up to the last word that may be part of it.
fn iss_string(text: &str) -> &str {
    let is_part = |word: &&str| {
        let starts_item = matches!(word.as_bytes(), [b'.', b'A'..=b'Z', b'a'..=b'z', ..]);
        starts_item || word.contains('~') || offset(word, text) == 0
    };
    let last = text.split(GAPS).rfind(is_part).unwrap_or(text);
    &text[..offset(last, text) + last.len()]
}

fn found(read: Result<(Variant, Vec<String>), FormatError>) -> Found {
    let (puzzle, warnings) = match read {
        Ok((variant, warnings)) => (Ok(Puzzle::from(variant)), warnings),
        Err(error) => (Err(error.to_string()), Vec::new()),
    };
    Found { notation: Notation::Setters, warnings, ..Found::new(puzzle) }
}
