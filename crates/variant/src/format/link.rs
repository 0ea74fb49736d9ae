//! Finds the puzzle in a link.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::FormatError;

/// How a link may start.
const STARTS: [&str; 8] = [
    "https://",
    "http://",
    "www.f-puzzles.com/",
    "f-puzzles.com/",
    "sudokupad.app/",
    "sigh.github.io/",
    "fpuz",
    "sclN4",
];

pub(super) enum Payload<'a> {
    Iss(Cow<'a, str>),
    Json(&'a str),
    Compressed(Cow<'a, str>),
}

pub(super) fn looks_like(text: &str) -> bool {
    is_compressed(text) || STARTS.iter().any(|start| text.starts_with(start))
}

/// Compressed JSON starts with `N4`, from its brace. A large classic grid may too, but its letters
/// are all of one case.
fn is_compressed(text: &str) -> bool {
    let start = text
        .bytes()
        .take(32)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"+/%".contains(byte));
    text.starts_with("N4") && start.into_iter().any(|byte| byte.is_ascii_lowercase())
}

fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

pub(super) fn payload(text: &str) -> Result<Payload<'_>, FormatError> {
    let refuse = |why: &str| Err(FormatError::Malformed(why.into()));
    if text.starts_with('.') {
        return Ok(Payload::Iss(text.into()));
    } else if text.starts_with('{') {
        return Ok(Payload::Json(text));
    } else if is_compressed(text) {
        return Ok(Payload::Compressed(decoded(text)));
    } else if !looks_like(text) {
        return refuse("this is not an ISS string, f-puzzles text or a link to either");
    }
    let address = text.split('#').next().unwrap_or(text);
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
    if let Some(string) = parameter("q=") {
        return Ok(Payload::Iss(decoded(&string.replace('+', " ")).into_owned().into()));
    }
    if let Some(data) = parameter("load=") {
        return Ok(Payload::Compressed(decoded(data)));
    }
    // SudokuPad names the format before the data, in the path or in a parameter.
    let after_slashes = address.match_indices('/').map(|(at, _)| &address[at + 1..]);
    for name in parameter("puzzleid=").into_iter().chain([address]).chain(after_slashes) {
        let data_after = |prefix| name.strip_prefix(prefix).filter(|data| data.starts_with("N4"));
        if let Some(data) = data_after("fpuzzles").or(data_after("fpuz")) {
            return Ok(Payload::Compressed(decoded(data)));
        }
        if data_after("scl").or(data_after("ctc")).is_some() {
            return refuse(
                "this link is in SudokuPad's own format, which holds drawings rather than rules; \
                 use the setter's f-puzzles link",
            );
        }
    }
    refuse(
        "this link does not hold its puzzle, and Backtrail fetches nothing; use the full link, \
         which has ?load=, /fpuzzles or ?q= in it",
    )
}
