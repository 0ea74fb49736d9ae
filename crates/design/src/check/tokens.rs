//! The words and signs of shared code.

use crate::error::Result;
use crate::outline::heading::{is_name_part, is_name_start};
use crate::span::Span;

const MOST_TOKENS: usize = 1000;

/// Each sign as it may be typed, and as the parser knows it.
const SIGNS: [(&str, &str); 15] = [
    ("&&", "and"),
    ("||", "or"),
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("+=", "+="),
    ("-=", "-="),
    ("*=", "*="),
    ("/=", "/="),
    ("%=", "%="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("!", "not"),
];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub word: &'a str,
    pub span: Span<'a>,
}

/// The tokens of `span`, and then an empty one.
pub fn tokens(span: Span<'_>) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = span.text.trim_start();
    while let Some(first) = rest.chars().next() {
        let run =
            |goes_on: fn(char) -> bool| rest.find(|char| !goes_on(char)).unwrap_or(rest.len());
        let sign = SIGNS.iter().find(|(typed, _)| rest.starts_with(typed));
        let length = match (first, sign) {
            (_, Some((typed, _))) => typed.len(),
            ('"', _) => {
                let unclosed = || span.part(rest).error("this text has no closing quote");
                rest[1..].find('"').ok_or_else(unclosed)? + 2
            }
            ('0'..='9', _) => run(|char| char == '.' || is_name_part(char)),
            _ if is_name_start(first) => run(is_name_part),
            _ => first.len_utf8(),
        };
        if tokens.len() == MOST_TOKENS {
            return Err(span.error(format!("shared code has at most {MOST_TOKENS} words a line")));
        }
        let (typed, after) = rest.split_at(length);
        tokens.push(Token { word: sign.map_or(typed, |(_, known)| known), span: span.part(typed) });
        rest = after.trim_start();
    }
    tokens.push(Token { word: "", span: span.part(&span.text[span.text.len()..]) });
    Ok(tokens)
}
