//! Prose that would be misread if it were written as it is.
//!
//! Such prose is written after a backslash, with `\n`, `\\` and `\u{…}` in it. Other prose has no
//! escapes, so that `C:\new` and `\section` mean what they say.

use std::borrow::Cow;
use std::fmt::Write;

use super::{Kind, bullet, heading, tag};

/// Prose as an outline has it.
pub fn protect(prose: &str) -> Cow<'_, str> {
    match needs_escape(prose) {
        true => format!("\\{}", encode(prose).replace('\n', "\\n")).into(),
        false => prose.into(),
    }
}

/// The prose that is written so.
pub fn reveal(written: &str) -> String {
    let escaped = written.strip_prefix('\\').and_then(decode);
    escaped.as_deref().filter(|prose| needs_escape(prose)).map_or(written, str::trim).into()
}

fn needs_escape(prose: &str) -> bool {
    prose.is_empty()
        || prose.starts_with(['\\', '\u{feff}'])
        || prose.contains(|char| char == '\n' || is_unwritable(char))
        || bullet::strip(prose) != prose
        || heading::split(prose).0 != Kind::Block
        || tag::is_detail(prose)
}

/// Whether XML cannot hold a character, or an editor may take it for the end of a line.
pub fn is_unwritable(char: char) -> bool {
    char.is_control() && !matches!(char, '\n' | '\t')
        || matches!(char, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Escapes backslashes and unwritable characters.
pub fn encode(text: &str) -> String {
    let mut encoded = String::with_capacity(text.len());
    for char in text.chars() {
        match char {
            '\\' => encoded.push_str("\\\\"),
            _ if is_unwritable(char) => drop(write!(encoded, "{}", char.escape_unicode())),
            _ => encoded.push(char),
        }
    }
    encoded
}

/// Undoes [`encode`], unless a backslash starts no escape.
pub fn decode(mut text: &str) -> Option<String> {
    let mut decoded = String::with_capacity(text.len());
    while let Some((before, escape)) = text.split_once('\\') {
        let (char, rest) = match escape.split_at_checked(1)? {
            ("\\", rest) => ('\\', rest),
            ("n", rest) => ('\n', rest),
            ("u", rest) => {
                let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)
            }
            _ => return None,
        };
        decoded.push_str(before);
        decoded.push(char);
        text = rest;
    }
    Some(decoded + text)
}
