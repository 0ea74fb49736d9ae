//! Reading a text file into memory.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ReadError;

/// All of `input`, without its byte order mark and with UTF-16 turned into UTF-8.
///
/// It is read in pieces, so that a binary file or an endless stream is refused early.
pub fn read_whole(input: impl Read, most_bytes: usize) -> Result<Vec<u8>, ReadError> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut bytes = Vec::new();
    loop {
        let start = bytes.len();
        let read = input.by_ref().take(1 << 20).read_to_end(&mut bytes);
        let (at, cause) = match (read, memchr::memchr(0, &bytes[start..])) {
            (_, Some(zero)) => (start + zero, "this is a binary file, not text".into()),
            (Err(error), _) => (bytes.len(), error.to_string()),
            (Ok(0), _) => return Ok(bytes),
            _ if bytes.len() > most_bytes => (bytes.len(), too_large(most_bytes)),
            _ => continue,
        };
        let line = memchr::memchr_iter(b'\n', &bytes[..at]).count() as u64 + 1;
        return Err(ReadError { line, cause });
    }
}

fn too_large(most_bytes: usize) -> String {
    match most_bytes >> 30 {
        0 => format!("the file is larger than {} MiB", most_bytes >> 20),
        gibibytes => format!("the file is larger than {gibibytes} GiB"),
    }
}
