//! From a file's bytes to text with line feeds.

use std::io::Read;

use backtrail_text::{Decoder, with_line_feeds};

use crate::error::{Position, Result};

/// The text of an outline or a diagram. Its words are all that it has, so a file whose encoding
/// would be a guess is refused.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"\x1f\x8b") || bytes.starts_with(b"PK\x03\x04") {
        return Err(Position::START.error("this file is compressed; unpack it first"));
    }
    let mut decoder = Decoder::new(bytes);
    let mut text = String::with_capacity(bytes.len());
    decoder.read_to_string(&mut text).map_err(|error| Position::START.error(error.to_string()))?;
    let (at, cause) = match (text.find('\0'), decoder.first_guess()) {
        (Some(zero), _) => (zero, "this is a binary file, not text"),
        (_, Some(guess)) => (guess as usize, "this is not UTF-8 text; save the file as UTF-8"),
        _ => return Ok(with_line_feeds(text)),
    };
    text.truncate(at);
    Err(Position::START.after(&with_line_feeds(text)).error(cause))
}

/// Whether a decoded file is a diagram, and not an outline.
pub fn is_xml(text: &str) -> bool {
    let start = text.trim_start();
    ["<?xml", "<graphml", "<!DOCTYPE", "<!--"].iter().any(|opening| start.starts_with(opening))
        && text.contains("<graphml")
}
