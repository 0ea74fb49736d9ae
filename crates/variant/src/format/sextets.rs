//! ISS's sets of bits: six to a base64url character, the lowest first.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The six bits of a character of either base64 alphabet.
pub(crate) fn value(symbol: u8) -> Option<u8> {
    match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'-' | b'+' => Some(62),
        b'_' | b'/' => Some(63),
        _ => None,
    }
}

pub(crate) fn unpack(text: &str) -> Option<Vec<bool>> {
    let mut bits = Vec::with_capacity(6 * text.len());
    for symbol in text.bytes() {
        let value = value(symbol)?;
        bits.extend((0..6).map(|bit| value >> bit & 1 != 0));
    }
    Some(bits)
}

pub(crate) fn pack(bits: &[bool]) -> String {
    let value = |six: &[bool]| six.iter().rfold(0, |value, &bit| 2 * value + usize::from(bit));
    bits.chunks(6).map(|six| char::from(ALPHABET[value(six)])).collect()
}
