//! Text as words: the one way in which lines, fields, rows and strings are cut up.

/// What parts the fields of a table.
pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The cells of a 4x4. No puzzle is written in fewer characters.
pub(super) const SHORTEST: usize = 16;

/// No word of any language is longer, so more characters are meant as cells.
pub(super) const LONGEST_WORD: usize = 64;

/// The lengths of the usual hashes in hexadecimal, and of a UUID.
const CHECKSUM_LENGTHS: [usize; 7] = [32, 36, 40, 56, 64, 96, 128];

/// Undoes what word processors, forums and terminals do to typed characters.
pub(super) fn normalise(line: &str) -> String {
    if line.bytes().all(|byte| matches!(byte, b'\t' | b' '..=b'~')) && !line.contains("code]") {
        return line.into();
    }
    let plain = |char: char| match char {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '·' | '•' | '⋅' => Some('.'),
        '\u{2010}'..='\u{2014}' | '−' => Some('-'),
        '‘' | '’' | '“' | '”' => Some('\''),
        '\u{2500}'..='\u{257f}' | '¦' => Some('|'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(char) - 0xfee0),
        _ if char != '\t' && char.is_whitespace() => Some(' '),
        _ => Some(char),
    };
    // A terminal's colours run from an escape to an `m`.
    let mut parts = line.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let coloured = parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest));
    let text: String = std::iter::once(first).chain(coloured).collect();
    let text = text.replace("[code]", "").replace("[/code]", "").replace('…', "...");
    text.chars().filter_map(plain).collect()
}

pub(super) fn is_separator(char: char) -> bool {
    matches!(char, ' ' | '\t' | '\n' | ',' | ';' | ':' | '"' | '\'' | '`' | '|' | '!' | '=')
        || matches!(char, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '/' | '\\' | '&' | '#')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Where a slice of `text` starts.
pub(super) fn offset(word: &str, text: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn is_checksum(word: &str) -> bool {
    CHECKSUM_LENGTHS.contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && word.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// Whether a spreadsheet has taken a puzzle in the text for a number, such as `5.3E+80`.
pub(super) fn has_rounded(text: &str) -> bool {
    let is_huge = |word: &str| word.parse().is_ok_and(|number: f64| number > u32::MAX.into());
    text.contains('+') && words(text).any(|word| word.contains('+') && is_huge(word))
}
