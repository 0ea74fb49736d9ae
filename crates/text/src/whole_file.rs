//! Reading a text file into memory.

use std::io::Read;

use crate::Decoder;

/// So much is read at a time, so that a binary file or an endless stream is refused early.
const PIECE: u64 = 1 << 20;

/// Why a file could not be read.
#[derive(Debug)]
pub struct Error {
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

/// All the text of `input`, with line feeds for line ends.
pub fn read_whole(input: impl Read, most_bytes: usize) -> Result<String, Error> {
    let mut input = Decoder::new(input);
    let mut bytes = Vec::new();
    loop {
        let start = bytes.len();
        let read = input.by_ref().take(PIECE).read_to_end(&mut bytes);
        let (at, cause) = match (read, memchr::memchr(0, &bytes[start..])) {
            (_, Some(zero)) => (start + zero, "this is a binary file, not text".into()),
            (Err(error), _) => (bytes.len(), error.to_string()),
            (Ok(0), _) => break,
            _ if bytes.len() > most_bytes => (bytes.len(), too_large(most_bytes)),
            _ => continue,
        };
        let line = memchr::memchr_iter(b'\n', &bytes[..at]).count() as u64 + 1;
        return Err(Error { line, cause });
    }
    Ok(with_line_feeds(String::from_utf8(bytes).expect("a decoder writes UTF-8")))
}

/// The text with a line feed for each CRLF or CR.
pub fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn too_large(most_bytes: usize) -> String {
    match most_bytes >> 30 {
        0 => format!("the file is larger than {} MiB", most_bytes >> 20),
        gibibytes => format!("the file is larger than {gibibytes} GiB"),
    }
}
