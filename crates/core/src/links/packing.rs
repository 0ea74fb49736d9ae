//! Bytes as the end of an address: `#/link/1/` and their gzip in unpadded base64url.
//!
//! Gzip's checksum and length show up a link that is damaged or cut short. Its last byte is 0 for
//! anything this small, so a link ends in `A`, and never in a mark that a chat program would drop.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::bufread::{GzDecoder, GzEncoder};

use crate::{Cause, Failure, Result};

const MARK: &str = "#/link/";
const VERSION: u32 = 1;

/// The characters after the version.
const LONGEST: usize = 100_000;

/// The bytes that they may unpack to.
const LARGEST: usize = 1_000_000;

/// Whether a text starts with a link. A file of puzzles may have one among its notes.
pub fn is_link(text: &str) -> bool {
    let start = text.trim_start_matches(is_added_by_mail);
    let is_in_address = |symbol: char| !symbol.is_whitespace() && symbol != '"';
    start.split_once(MARK).is_some_and(|(address, _)| address.chars().all(is_in_address))
}

/// Mail breaks a long line, and quotes it.
fn is_added_by_mail(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '>'
}

pub fn pack(bytes: &[u8]) -> Result<String> {
    if bytes.len() > LARGEST {
        return Err(too_large());
    }
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).map_err(Failure::bad)?;
    match BASE64_URL_SAFE_NO_PAD.encode(packed) {
        code if code.len() > LONGEST => Err(too_large()),
        code => Ok(format!("{MARK}{VERSION}/{code}")),
    }
}

/// Takes a whole address, of any copy of the app.
pub fn unpack(link: &str) -> Result<Vec<u8>> {
    let code = code(link)?;
    if code.len() > LONGEST {
        return Err(too_large());
    }
    let packed = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    let mut unpacked = GzDecoder::new(&packed[..]).take(LARGEST as u64 + 1);
    unpacked.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > LARGEST { Err(too_large()) } else { Ok(bytes) }
}

/// What follows the version, without any punctuation that closes it.
fn code(link: &str) -> Result<String> {
    let (_, rest) = link.split_once(MARK).ok_or_else(damaged)?;
    if rest.contains(MARK) {
        return Err(Failure::bad("there are several links there; paste one at a time"));
    }
    let (version, code) = rest.split_once('/').ok_or_else(damaged)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(1..) => return Err(Failure::bad("a newer Backtrail made this link; update to open it")),
        _ => return Err(damaged()),
    }
    let code = code.trim_end_matches(|symbol: char| !symbol.is_ascii_alphanumeric());
    Ok(code.replace(is_added_by_mail, ""))
}

fn damaged() -> Failure {
    Failure::bad("the link is cut short or damaged; copy all of it, or ask for it again")
}

fn too_large() -> Failure {
    let limits = "100,000 characters, which unpack to at most 1 MB";
    Failure::new(Cause::TooLarge, format!("that is too large for a link, which has up to {limits}"))
}
