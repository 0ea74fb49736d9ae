//! Bytes as they arrive, in UTF-8 whatever the input's encoding, with limits.

use std::io::{self, ErrorKind, Read};

use backtrail_text::Decoder;

use super::ReadError;

/// The longest line, or XML tag, in bytes. It has room for the longest ISS string.
pub(super) const MAX_LINE: usize = 4 << 20;

/// About 1,600 one-line puzzles: enough to fill the lanes, and small enough to stay in cache.
const CHUNK: usize = 128 << 10;

pub(super) const NOT_TEXT: &str =
    "this is a binary file, not text; unpack it, or save it as CSV or plain text";

pub(super) struct Source<'a> {
    input: Decoder<Box<dyn Read + Send + 'a>>,
    buffer: Vec<u8>,
    /// The bytes in `start..end` are read and not yet used.
    start: usize,
    end: usize,
}

impl<'a> Source<'a> {
    /// Reads just enough to tell whether this is text, and whether it is XML.
    pub fn open(input: Box<dyn Read + Send + 'a>) -> Result<Self, ReadError> {
        let mut source = Self { input: Decoder::new(input), buffer: Vec::new(), start: 0, end: 0 };
        // No puzzle is shorter, so this never waits on a writer that waits for an answer.
        while source.unread().trim_ascii_start().len() < 16 && source.end < CHUNK {
            if source.fill().map_err(|error| ReadError::new(1, error.to_string()))? == 0 {
                break;
            }
        }
        if is_binary(&source.unread()[..source.unread().len().min(64)]) {
            return Err(ReadError::new(1, NOT_TEXT));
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
    }

    /// How many bytes of the input have been read.
    pub fn position(&self) -> u64 {
        self.input.bytes_read()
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

/// Whether the bytes hold a control character that no text file has.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    // Tab to carriage return, DOS's end-of-file mark and a terminal's escape are all text.
    bytes.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31))
}
