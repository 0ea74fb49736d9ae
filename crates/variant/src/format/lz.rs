//! Decompresses lz-string's base64. The output can grow with the square of the input and the crates
//! for this format take no limit, so they only compress here.

use std::ops::Range;

use super::{FormatError, MAX_TEXT, sextets};

const NARROW_LITERAL: usize = 0;
const WIDE_LITERAL: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

pub(super) fn decompress(text: &str) -> Result<String, FormatError> {
    let broken =
        || FormatError::Malformed("the compressed f-puzzles text is cut short or damaged".into());
    // A link that went through a form has spaces for its plus signs.
    let symbols = text.trim_end_matches('=').bytes().filter(|byte| !b"\r\n".contains(byte));
    let sextets = symbols.map(|byte| sextets::value(if byte == b' ' { b'+' } else { byte }));
    let sextets: Vec<u8> = sextets.collect::<Option<_>>().ok_or_else(broken)?;
    let mut bits =
        sextets.iter().flat_map(|six| (0..6).rev().map(move |bit| usize::from(six >> bit & 1)));
    let mut take = |width: u32| {
        (0..width).try_fold(0, |value, bit| Some(value | bits.next()? << bit)).ok_or_else(broken)
    };

    // Each phrase of the dictionary is a stretch of the output.
    let mut output: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        // The previous phrase and the first character of this one make a phrase, already usable.
        let joined = previous.map(|previous| previous.start..start + 1);
        match take((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&output)),
            code @ (NARROW_LITERAL | WIDE_LITERAL) => {
                output.push(take(if code == WIDE_LITERAL { 16 } else { 8 })? as u16);
                phrases.push(start..start + 1);
                phrases.extend(joined);
            }
            code => {
                phrases.extend(joined);
                for at in phrases.get(code - FIRST_PHRASE).ok_or_else(broken)?.clone() {
                    output.push(output[at]);
                }
            }
        }
        if output.len() > MAX_TEXT {
            let cause =
                format!("the f-puzzles text decompresses to more than {MAX_TEXT} characters");
            return Err(FormatError::Malformed(cause));
        }
        previous = Some(start..output.len());
    }
}
