//! Bytes as they arrive, in UTF-8 whatever the input's encoding, with limits.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// The longest line, or XML tag, in bytes. The longest real one, 25x25 candidates, has 15,625.
pub(super) const MAX_LINE: usize = 1 << 20;

/// About 1,600 one-line puzzles: enough to fill the lanes, and small enough to stay in cache.
const CHUNK: usize = 128 << 10;

pub(super) const NOT_TEXT: &str =
    "this is a binary file, not text; unpack it, or save it as CSV or plain text";

pub(super) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    /// The bytes in `start..end` are read and not yet used.
    start: usize,
    end: usize,
    used: u64,
    bytes_per_character: u64,
}

impl<'a> Source<'a> {
    /// Reads just enough to tell the encoding, and whether this is XML.
    pub fn open(input: Box<dyn Read + Send + 'a>) -> Result<Self, ReadError> {
        let mut source = Self::over(input, 1)?;
        let unmarked = || (unmarked_encoding(source.unread()), 0);
        let (encoding, mark) = Encoding::for_bom(source.unread()).unwrap_or_else(unmarked);
        source.consume(mark);
        if encoding != UTF_8 {
            let input = Cursor::new(source.unread().to_vec()).chain(source.input);
            let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input);
            source = Self::over(Box::new(decoded), 2)?;
        }
        if is_binary(&source.unread()[..source.unread().len().min(64)]) {
            return Err(ReadError::new(1, NOT_TEXT));
        }
        Ok(source)
    }

    fn over(input: Box<dyn Read + Send + 'a>, bytes_per_character: u64) -> Result<Self, ReadError> {
        let buffer = Vec::new();
        let mut source = Self { input, buffer, start: 0, end: 0, used: 0, bytes_per_character };
        // No puzzle is shorter, so this never waits on a writer that waits for an answer.
        while source.unread().trim_ascii_start().len() < 16 && source.end < CHUNK {
            if source.fill().map_err(|error| ReadError::new(1, error.to_string()))? == 0 {
                source.input = Box::new(io::empty());
                break;
            }
        }
        Ok(source)
    }

    pub fn is_xml(&self) -> bool {
        let start = self.unread().trim_ascii_start();
        ["<?xml", "<opensudoku", "<!"].iter().any(|opening| start.starts_with(opening.as_bytes()))
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
        self.used += bytes as u64;
    }

    /// About how many bytes of the input have been used.
    pub fn position(&self) -> u64 {
        self.used * self.bytes_per_character
    }

    /// Waits for more bytes, and returns how many came; 0 at the end of the input.
    pub fn fill(&mut self) -> io::Result<usize> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < self.end + CHUNK / 2 {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => return count.inspect(|count| self.end += count),
            }
        }
    }
}

/// UTF-16 shows in the zero byte beside each of the characters that every puzzle has.
fn unmarked_encoding(start: &[u8]) -> &'static Encoding {
    let pairs = start[..start.len().min(4096)].chunks_exact(2);
    let votes = |text: usize| {
        let is_common = |pair: &&[u8]| {
            pair[1 - text] == 0 && matches!(pair[text], b'\n' | b' ' | b'.' | b'0'..=b'9')
        };
        pairs.clone().filter(is_common).count()
    };
    match (votes(0), votes(1)) {
        (little, big) if little.max(big) * 8 <= pairs.len() => UTF_8,
        (little, big) if little > big => UTF_16LE,
        _ => UTF_16BE,
    }
}

/// Whether the bytes hold a control character that no text file has.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    // Tab to carriage return, DOS's end-of-file mark and a terminal's escape are all text.
    bytes.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31))
}
