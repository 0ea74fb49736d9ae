//! Telling the encoding from the start of a file.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Enough for an XML declaration, and less than a 9x9 puzzle.
const SHORTEST_SAMPLE: usize = 64;
const LONGEST_SAMPLE: usize = 4096;
const LONGEST_MARK: usize = 3;

/// In any script, one character in so many is a space, a line end or other ASCII.
const CHARACTERS_PER_ASCII: usize = 8;

/// Whether `start` is enough to go by. One line is, as its writer may be waiting for an answer.
pub fn is_sample(start: &[u8]) -> bool {
    let has_line = || start.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
    start.len() >= SHORTEST_SAMPLE || (start.len() > LONGEST_MARK && has_line())
}

/// The encoding, and the length of its mark.
pub fn of(start: &[u8]) -> (&'static Encoding, usize) {
    let sample = &start[..start.len().min(LONGEST_SAMPLE)];
    let unmarked = || utf16(sample).or_else(|| declared(sample)).unwrap_or(UTF_8);
    Encoding::for_bom(sample).unwrap_or_else(|| (unmarked(), 0))
}

fn utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = sample.as_chunks();
    let ascii = |order: fn([u8; 2]) -> u16| {
        units.iter().filter(|&&unit| matches!(order(unit), 0x09..=0x0d | 0x20..=0x7e)).count()
    };
    let little = ascii(u16::from_le_bytes);
    let big = ascii(u16::from_be_bytes);
    // One zero byte is damage, however short the file.
    let by_chance = (units.len() / CHARACTERS_PER_ASCII).max(1);
    (little.max(big) > by_chance).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

fn declared(sample: &[u8]) -> Option<&'static Encoding> {
    let declaration = sample.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let name = rest.split(['"', '\'']).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(name.as_bytes()).map(Encoding::output_encoding)
}
