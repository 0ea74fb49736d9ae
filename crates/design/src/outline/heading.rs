//! The keywords that start a structure.

use super::Kind;

/// A longer keyword stands before one that it starts with, and a kind's own before its aliases.
const KEYWORDS: [(&str, Kind); 12] = [
    ("if", Kind::If),
    ("else if", Kind::ElseIf),
    ("elif", Kind::ElseIf),
    ("else", Kind::Else),
    ("while", Kind::While),
    ("while", Kind::DoWhile),
    ("do", Kind::Do),
    ("until", Kind::Until),
    ("for", Kind::For),
    ("procedure", Kind::Procedure),
    ("call", Kind::Call),
    ("return", Kind::Return),
];

/// The kind of a line, and what stands between its keyword and its colon.
pub fn split(line: &str) -> (Kind, &str) {
    let structure = line.strip_suffix([':', '：']).and_then(keyword);
    structure.unwrap_or((Kind::Block, line))
}

/// The keyword that `text` starts with, in any case, and what follows it.
pub fn keyword(text: &str) -> Option<(Kind, &str)> {
    KEYWORDS.iter().find_map(|&(keyword, kind)| {
        Some((kind, keyword.split(' ').try_fold(text, after_word)?.trim_end()))
    })
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let ends = rest.chars().next().is_none_or(|next| next.is_whitespace() || next == '(');
    (ends && start.eq_ignore_ascii_case(word)).then(|| rest.trim_start())
}

/// The keyword of a kind and then `text`.
pub fn join(kind: Kind, text: &str) -> String {
    match KEYWORDS.iter().find(|(_, known)| *known == kind) {
        None => text.into(),
        Some((keyword, _)) if text.is_empty() => (*keyword).into(),
        Some((keyword, _)) => format!("{keyword} {text}"),
    }
}

pub fn needs_text(kind: Kind) -> bool {
    !matches!(kind, Kind::Else | Kind::Do | Kind::Return)
}

/// The identifier that the heading of a procedure or a call starts with: `is free(row)` has
/// `is_free`.
pub fn procedure_name(text: &str) -> String {
    let name = text.split('(').next().unwrap_or_default();
    identifier(name.split("->").next().unwrap_or_default())
}

pub fn identifier(words: &str) -> String {
    let words = words.split(|char| !is_name_part(char)).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    if name.starts_with(is_name_start) { name } else { format!("step_{name}") }
}

pub fn is_name_start(char: char) -> bool {
    char == '_' || unicode_ident::is_xid_start(char)
}

/// The joiners and katakana's dots came to identifiers too recently for some compilers.
pub fn is_name_part(char: char) -> bool {
    unicode_ident::is_xid_continue(char) && !"\u{200c}\u{200d}・･".contains(char)
}
