//! JSON: a puzzle or a list of them, on one line or spread over many.

mod value;

use std::io::{self, BufRead, Read};

use serde_json::{Deserializer, Value};

use self::value::{Notes, Puzzles, puzzles, why_no_puzzle};
use super::report::Report;
use super::source::Source;
use super::{Extent, ReadError, further_lines};

/// The most bytes of one value that is spread over lines.
const LARGEST: u64 = 64 << 20;

/// Reads on without using the input up, so that it can still be read as text.
struct Ahead<'s, 'a> {
    source: &'s mut Source<'a>,
    offset: usize,
    within: Within,
}

#[derive(Clone, Copy)]
enum Within {
    Structure,
    String,
    Escape,
    /// After the `N`, and after the `Na`, of Python's `NaN`.
    N,
    Na,
}

impl Read for Ahead<'_, '_> {
    /// Gives one byte, which is all that serde_json asks for. `NaN` becomes the blank ` -1`.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(&byte) = self.source.peek(self.offset)?.first() else { return Ok(0) };
        (self.within, buffer[0]) = match (self.within, byte) {
            (Within::Structure, b'"') | (Within::Escape, _) => (Within::String, byte),
            (Within::String, b'"') => (Within::Structure, byte),
            (Within::String, b'\\') => (Within::Escape, byte),
            (Within::Structure, b'N') => (Within::N, b' '),
            (Within::N, b'a') => (Within::Na, b'-'),
            (Within::Na, b'N') => (Within::Structure, b'1'),
            // No value starts or goes on with an `N`, so the parser stops.
            (Within::N | Within::Na, _) => (Within::Structure, b'N'),
            (same, _) => (same, byte),
        };
        self.offset += 1;
        Ok(1)
    }
}

/// Takes the value that starts on the next line, which has this length, and returns its puzzles.
/// `None` leaves the line to be read as text, as a list in another language is.
pub(super) fn read(
    source: &mut Source,
    length: usize,
    out: &mut Report,
) -> Result<Option<(Puzzles, Extent)>, ReadError> {
    let text = source.unread()[..length].trim_ascii();
    let opens_value = match text {
        // The objects of a list are read one by one, however many they are.
        b"[" => !source.unread()[length..].trim_ascii_start().starts_with(b"{"),
        // A list of bare numbers is a row.
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"[") || rest.contains(&b'"'),
        _ => text.starts_with(b"{"),
    };
    if !opens_value {
        return Ok(None);
    }
    let line = source.line;
    let mut ahead = Ahead { source, offset: 0, within: Within::Structure };
    let value = Deserializer::from_reader((&mut ahead).take(LARGEST)).into_iter::<Value>().next();
    let end = ahead.offset;
    let (text, rest) = source.unread().split_at(end);
    let has_keys = text.windows(2).any(|pair| pair == b"\":");
    let next = rest.iter().find(|byte| !b" \t,;".contains(byte));
    let ends_line = rest.iter().find(|byte| !b" \t".contains(byte));
    // Within a value, only line feeds count as lines.
    let has_lines = ends_line.is_none_or(|byte| b"\r\n/#".contains(byte))
        && text.windows(2).all(|pair| pair[0] != b'\r' || pair[1] == b'\n');
    let value = match value {
        Some(Err(error)) if error.is_io() => return Err(source.error(error)),
        // A list in another language fails in its first row, on the first or second line.
        Some(Err(error)) if has_keys || error.line() > 2 => {
            out.warn(line, format!("this is not JSON ({error} of it), and is read as text"));
            return Ok(None);
        }
        // With more than a comment or another value after it, the value is just a field of the line.
        Some(Ok(value)) if next.is_none_or(|byte| b"\r\n{}[]/#".contains(byte)) => value,
        _ => return Ok(None),
    };
    let mut notes = Notes::default();
    let mut found = puzzles(&value, out.options, &mut notes);
    if found.is_empty() && value.is_object() {
        found.push(Err(why_no_puzzle(&value)));
    }
    // As text, a list may be a row of a 16x16, and a fault in a row gets its own line.
    let is_one_grid = found.len() == 1 && text.contains(&b'\n');
    if !has_keys && !is_one_grid && found.iter().all(Result::is_err) {
        return Ok(None);
    }
    notes.tell(line, &found, out);
    source.consume(end);
    let is_row = has_lines && found.len() == 1;
    let extent = if is_row { Extent::Row(further_lines(line, source.line)) } else { Extent::Part };
    Ok(Some((found, extent)))
}
