//! The files and examples that open as designs.

use backtrail_design::{EXAMPLES, Example, Imported, Outline, decode, import, is_xml};
use serde_json::{Value, json};

use crate::{Failure, Reply, Result};

/// The text of an outline's file, which may have faults to mend, or the outline of a diagram's.
fn opened(bytes: &[u8]) -> Result<Imported> {
    let text = decode(bytes)?;
    if is_xml(&text) {
        return Ok(import(&text)?);
    }
    match foreign_kind(text.trim()) {
        Some(kind) => Err(Failure::bad(format!(
            "this is {kind}, which holds no design; open an outline or a GraphML file"
        ))),
        None => Ok(Imported { outline: text, warnings: Vec::new() }),
    }
}

/// Nearly any text reads as an outline, so what people mistake for one is told by its shape.
fn foreign_kind(text: &str) -> Option<&'static str> {
    if text.starts_with("%PDF-") {
        Some("a PDF document")
    } else if is_dot(text) {
        Some("a DOT picture")
    } else if !is_markup(text) {
        None
    } else if text.contains("<svg") && !text.contains("<html") {
        Some("an SVG picture")
    } else {
        Some("an XML or HTML document")
    }
}

fn is_markup(text: &str) -> bool {
    let start = text.chars().take("<!doctype".len()).collect::<String>().to_lowercase();
    ["<?xml", "<!doctype", "<svg", "<html"].iter().any(|opening| start.starts_with(opening))
        || start.starts_with("<!--") && text.ends_with("</svg>")
}

/// Whether it is `graph NAME { … }` or the like, perhaps after comments.
fn is_dot(text: &str) -> bool {
    let mut rest = text;
    while let Some(end) = comment_end(rest) {
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    let Some((heading, body)) = rest.split_once('{') else { return false };
    let heading = heading.to_lowercase();
    let mut words = heading.split_whitespace().skip_while(|&word| word == "strict");
    matches!(words.next(), Some("graph" | "digraph"))
        && !heading.trim_end().contains('\n')
        && body.contains('}')
}

/// What ends the comment of DOT that `text` starts with.
fn comment_end(text: &str) -> Option<&'static str> {
    let kinds = [("/*", "*/"), ("//", "\n"), ("#", "\n")];
    kinds.iter().find(|(start, _)| text.starts_with(start)).map(|&(_, end)| end)
}

pub fn open(bytes: &[u8]) -> Result<Reply> {
    Ok(json!(opened(bytes)?.outline).into())
}

/// As [`open`], with the warnings.
pub fn read(bytes: &[u8]) -> Result<Reply> {
    let Imported { outline, warnings } = opened(bytes)?;
    let warnings: Vec<_> = warnings.iter().map(|warning| &warning.cause).collect();
    Ok(json!({ "text": outline, "warnings": warnings }).into())
}

/// Each as the start of a document, with what its first step says.
pub fn examples() -> Result<Reply> {
    let describe = |Example { name, text }: &Example| {
        let pictures = match name.split('-').next() {
            Some("queens") => json!({ "column": { "as": "queens", "rows": "row" } }),
            Some("sudoku") => json!({ "grid": { "as": "grid" } }),
            Some("knights") => json!({ "board": { "as": "grid" } }),
            _ => Value::Null,
        };
        Ok(json!({
            "aim": Outline::parse(text)?.steps()[0].label(), "isExercise": name.ends_with("-exercise"),
            "content": { "name": name, "text": text }, "view": { "pictures": pictures },
        }))
    };
    EXAMPLES.iter().map(describe).collect::<Result<Value>>().map(Reply::from)
}
