//! The `@` words that start a detail, or name the version.

use super::Tag;
use crate::Language;

pub fn is_detail(content: &str) -> bool {
    version(content).is_some() || split(content).is_some()
}

pub fn version(content: &str) -> Option<&str> {
    let number = content.strip_prefix("@outline")?.trim_start();
    number.starts_with(|first: char| first.is_ascii_digit()).then_some(number)
}

/// A detail's tag, and the text after it.
pub fn split(content: &str) -> Option<(Tag, &str)> {
    let content = content.strip_prefix('@')?;
    let word = content.split(char::is_whitespace).next()?;
    let tag = match &*word.strip_suffix(':').unwrap_or(word).to_ascii_lowercase() {
        "note" => Tag::Note,
        "data" => Tag::Data,
        "code" => Tag::Shared,
        names => Tag::Native(names.split(',').map(Language::named).collect::<Option<_>>()?),
    };
    Some((tag, content[word.len()..].trim_start()))
}
