//! From a file's bytes to text with line feeds.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Position, Result};

/// The text of a file in UTF-8 or UTF-16, or of XML in the encoding that it declares.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"\x1f\x8b") || bytes.starts_with(b"PK\x03\x04") {
        return Err(Position::START.error("this file is compressed; unpack it first"));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (end, _) = decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true);
    let text = with_line_feeds(text);
    if let Some(zero) = text.find('\0') {
        return Err(Position::START.after(&text[..zero]).error("this is a binary file, not text"));
    }
    if end != DecoderResult::InputEmpty {
        let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(Position::START.after(&text).error(cause));
    }
    Ok(text)
}

/// Whether a decoded file is a diagram, and not an outline.
pub fn is_xml(text: &str) -> bool {
    let start = text.trim_start();
    ["<?xml", "<graphml", "<!DOCTYPE", "<!--"].iter().any(|opening| start.starts_with(opening))
        && text.contains("<graphml")
}

pub fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// UTF-16 shows in the zero byte beside each space and line feed.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(4096)];
    let votes = |zero: usize| {
        start.chunks_exact(2).filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count()
    };
    match (votes(1), votes(0)) {
        (little, big) if little.max(big) * 8 <= start.len().max(8) => {
            declared(start).unwrap_or(UTF_8)
        }
        (little, big) if little > big => UTF_16LE,
        _ => UTF_16BE,
    }
}

fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let declaration = start.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let name = rest.split(['"', '\'']).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(name.as_bytes()).map(Encoding::output_encoding)
}
