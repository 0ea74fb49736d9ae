//! The input in UTF-8, whatever its encoding: as bytes or as lines, counted and with limits.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};

use backtrail_text::Decoder;

use super::ReadError;
use super::words::{SHORTEST, normalise};
use crate::labels::is_binary;

/// The longest line, table row or XML tag, in bytes. It has room for the longest ISS string.
pub(super) const MAX_LINE: usize = 4 << 20;

/// About 1,600 one-line puzzles: enough to fill the lanes, and small enough to stay in cache.
const CHUNK: usize = 128 << 10;

/// A binary file shows what it is within this many bytes.
const SIGNATURE: usize = 64;

/// UTF-8 without a byte order mark.
pub(super) trait Input: Read + Send {
    /// How many bytes of the file have been read to give that.
    fn position(&self) -> u64;
}

impl<R: Read + Send> Input for Decoder<R> {
    fn position(&self) -> u64 {
        self.bytes_read()
    }
}

impl Input for Cursor<&str> {
    fn position(&self) -> u64 {
        Cursor::position(self)
    }
}

pub(super) struct Source<'a> {
    input: Box<dyn Input + 'a>,
    buffer: Vec<u8>,
    /// The bytes in `start..end` are read and not yet used.
    start: usize,
    end: usize,
    /// The number of the line at `start`.
    pub line: u64,
    /// A line feed may yet come to complete the last line's ending.
    after_return: bool,
}

impl<'a> Source<'a> {
    /// Reads just enough to tell whether this is text, and whether it is XML.
    pub fn open(input: Box<dyn Input + 'a>) -> Result<Self, ReadError> {
        let mut source =
            Self { input, buffer: Vec::new(), start: 0, end: 0, line: 1, after_return: false };
        // No puzzle is shorter, so this never waits on a writer that waits for an answer.
        while source.unread().trim_ascii_start().len() < SHORTEST && source.end < CHUNK {
            if source.fill().map_err(|error| source.error(error))? == 0 {
                break;
            }
        }
        source.admit(source.end.min(SIGNATURE))?;
        Ok(source)
    }

    pub fn is_xml(&self) -> bool {
        let start = self.unread().trim_ascii_start();
        ["<?xml", "<opensudoku", "<!"].iter().any(|opening| start.starts_with(opening.as_bytes()))
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// How many bytes of the input have been read.
    pub fn position(&self) -> u64 {
        self.input.position()
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::new(self.line, cause.to_string())
    }

    /// The length of the next line, if all of it has come.
    #[inline]
    pub fn line_at_hand(&self) -> Option<usize> {
        memchr::memchr2(b'\n', b'\r', self.unread())
    }

    /// The length of the next line, or `None` at the end of the input.
    pub fn wait_for_line(&mut self) -> Result<Option<usize>, ReadError> {
        while self.line_at_hand().is_none() {
            self.admit(self.unread().len())?;
            if !self.wait_for_more()? {
                break;
            }
        }
        Ok(self.line_at_hand())
    }

    /// Returns whether more bytes came. A last line without an ending gets one.
    pub fn wait_for_more(&mut self) -> Result<bool, ReadError> {
        let has_more = self.fill().map_err(|error| self.error(error))? > 0;
        let is_open = !has_more && self.unread().last().is_some_and(|last| !b"\r\n".contains(last));
        if is_open {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        Ok(has_more || is_open)
    }

    /// Moves past a line and its ending.
    #[inline]
    pub fn skip_line(&mut self, length: usize) {
        let rest = &self.unread()[length..];
        let ending = if rest.starts_with(b"\r\n") { 2 } else { 1 };
        self.after_return = rest == b"\r";
        self.start += length + ending;
        self.line += 1;
    }

    /// Moves past the lines that these many bytes reach into.
    pub fn skip_lines(&mut self, bytes: usize) -> Result<(), ReadError> {
        let end = self.start + bytes;
        while let Some(length) = self.line_at_hand().filter(|_| self.start < end) {
            self.admit(length)?;
            self.skip_line(length);
        }
        Ok(())
    }

    /// Moves on to the start of a line, from which `left` bytes are at hand.
    pub fn skip_to(&mut self, line: u64, left: usize) {
        self.line = line;
        self.start = self.end - left;
    }

    /// The next line in plain characters.
    pub fn text(&self, length: usize) -> String {
        normalise(&String::from_utf8_lossy(&self.unread()[..length]))
    }

    /// Refuses unread bytes that cannot be a line, or the start of one.
    fn admit(&self, length: usize) -> Result<(), ReadError> {
        if self.unread()[..length].iter().any(|&byte| is_binary(byte.into())) {
            let cause =
                "this is a binary file, not text; unpack it, or save it as CSV or plain text";
            Err(self.error(cause))
        } else if length > MAX_LINE {
            Err(self.error("the line is longer than 4 MB; reading stops here"))
        } else {
            Ok(())
        }
    }

    /// Waits for more bytes, and returns how many came; 0 at the end of the input.
    fn fill(&mut self) -> io::Result<usize> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        if self.buffer.len() < self.end + CHUNK / 2 {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        self.end += count;
        if std::mem::take(&mut self.after_return) && self.unread().starts_with(b"\n") {
            self.start += 1;
        }
        Ok(count)
    }

    /// The unread bytes from `offset` on. It waits for some, unless the input has ended.
    pub fn peek(&mut self, offset: usize) -> io::Result<&[u8]> {
        while self.unread().len() == offset && self.fill()? > 0 {}
        Ok(&self.unread()[offset..])
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(0)
    }

    fn consume(&mut self, bytes: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.unread()[..bytes]).count() as u64;
        self.start += bytes;
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.peek(0)?.read(buffer).inspect(|&bytes| self.consume(bytes))
    }
}
