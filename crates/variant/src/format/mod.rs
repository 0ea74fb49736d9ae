//! The setters' two formats, ISS strings and f-puzzles, and the links that carry them.

mod fpuzzles;
mod iss;
mod link;
mod lz;
pub(crate) mod sextets;

pub(crate) use fpuzzles::{Clue, Fields};
pub(crate) use iss::Args;
use link::Payload;
use serde_json::Value;

use crate::layout::Layout;
use crate::{Digits, Rule, RuleError, Rules, Variant};

/// The most bytes of an ISS string, and the most characters of a link once it is decompressed.
const MAX_TEXT: usize = 4_000_000;

/// How deep ISS's blocks, and the groups of a regular expression, may nest.
pub(crate) const MAX_DEPTH: usize = 32;

/// The largest number in a clue, of either sign.
const MAX_NUMBER: i32 = 1_000_000;

/// Why a text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// It has a rule or a shape that Backtrail lacks, which this names.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// It breaks its format or a limit.
    #[error("{0}")]
    Malformed(String),
    /// A rule is malformed or too large.
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// A format has no way to say something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold the {rule}")]
pub struct Unwritable {
    format: &'static str,
    rule: String,
}

/// A puzzle as it was read, before its rules are translated.
struct Draft {
    candidates: Vec<Digits>,
    layout: Layout,
    warnings: Vec<String>,
}

impl Draft {
    fn finish(self) -> Result<(Variant, Vec<String>), FormatError> {
        let rules = Rules::translate(self.layout)?;
        Ok((Variant { candidates: self.candidates, rules }, self.warnings))
    }
}

/// Whether a line or a field of a table is meant as an ISS string, a link or compressed f-puzzles
/// text. No classic line is, and it looks at only a few bytes of one.
pub fn looks_like(text: &str) -> bool {
    let text = text.trim_start();
    match text.as_bytes() {
        [b'.', ..] => iss::looks_like(text),
        [b'0'..=b'9', ..] => false,
        _ => link::looks_like(text),
    }
}

/// Reads an ISS string, f-puzzles JSON or its compressed text, or a link to any of them. The
/// warnings tell of drawings and prose that may hold a rule.
pub fn read(text: &str) -> Result<(Variant, Vec<String>), FormatError> {
    let json = match link::payload(text.trim())? {
        Payload::Iss(text) => return iss::read(&text)?.finish(),
        Payload::Json(json) => json.to_owned(),
        Payload::Compressed(text) => lz::decompress(&text)?,
    };
    let malformed =
        |error| FormatError::Malformed(format!("the f-puzzles JSON is broken: {error}"));
    read_json(&serde_json::from_str(&json).map_err(malformed)?)
}

/// The title in f-puzzles text, or in a link to it.
pub fn title(text: &str) -> Option<String> {
    let json = match link::payload(text.trim()).ok()? {
        Payload::Iss(_) => return None,
        Payload::Json(json) => json.to_owned(),
        Payload::Compressed(text) => lz::decompress(&text).ok()?,
    };
    Some(serde_json::from_str::<Value>(&json).ok()?["title"].as_str()?.to_owned())
}

/// Whether a JSON value is meant as an f-puzzles puzzle: its `grid` has rows of objects.
pub fn looks_like_json(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

/// Reads f-puzzles JSON, with warnings as for [`read`].
pub fn read_json(value: &Value) -> Result<(Variant, Vec<String>), FormatError> {
    fpuzzles::read(value)?.finish()
}

impl Rule {
    /// As the ISS string of a grid that has no other rule.
    pub fn to_iss(&self) -> Result<String, Unwritable> {
        let layout = Layout::new(self.size, true, vec![self.clone()]);
        let layout = layout.map_err(|_| Unwritable { format: "ISS", rule: self.to_string() })?;
        iss::write(&layout, &[])
    }

    /// The size of an ISS string's grid, and its rules. They are checked, but not translated.
    pub fn from_iss(text: &str) -> Result<(usize, Vec<Self>), FormatError> {
        let Layout { size, list, .. } = iss::read(text)?.layout;
        Ok((size, list))
    }
}

impl Variant {
    /// As an ISS string. A rule that ISS has no name for is written as pair tables or the like.
    pub fn to_iss(&self) -> Result<String, Unwritable> {
        iss::write(&self.rules.layout, &self.candidates)
    }

    /// As compressed f-puzzles text, which is what follows `?load=` in a link.
    pub fn to_fpuzzles(&self) -> Result<String, Unwritable> {
        Ok(lz_str::compress_to_base64(&fpuzzles::write(self)?.to_string()))
    }

    /// The same for someone to play: with a title, and the rules in prose too, as SudokuPad shows
    /// nothing else of a rule for the whole grid.
    pub fn to_titled_fpuzzles(&self, title: &str) -> Result<String, Unwritable> {
        let mut puzzle = fpuzzles::write(self)?;
        let written = fpuzzles::read(&puzzle).map(|draft| fpuzzles::prose(&draft.layout));
        puzzle["ruleset"] = written.unwrap_or_default().into();
        if !title.is_empty() {
            puzzle["title"] = title.into();
        }
        Ok(lz_str::compress_to_base64(&puzzle.to_string()))
    }

    /// One line that [`read`] turns back into an equal puzzle: an ISS string if that keeps every
    /// rule as it is, and otherwise f-puzzles text. Only a list of rules put together from both
    /// formats may fit neither; it comes back with the same solutions.
    pub fn to_text(&self) -> String {
        let iss = self.to_iss().expect("every kind can be restated for ISS");
        let is_exact = iss::read(&iss).is_ok_and(|draft| draft.layout == *self.rules.layout);
        if is_exact { iss } else { self.to_fpuzzles().unwrap_or(iss) }
    }
}

/// How many times over a rule may be restated for a format.
const MAX_RESTATEMENTS: usize = 3;

/// The rules, with each that the format does not hold restated as some that it does.
fn held_by(
    format: &'static str,
    holds: fn(&Rule) -> bool,
    rules: &[Rule],
    layout: &Layout,
) -> Result<Vec<Rule>, Unwritable> {
    let mut held = Vec::new();
    for rule in rules {
        let mut open = vec![(rule.clone(), 0)];
        while let Some((part, depth)) = open.pop() {
            if holds(&part) {
                held.push(part);
                continue;
            }
            let parts = (part.kind.restate)(&part, layout).filter(|_| depth < MAX_RESTATEMENTS);
            let parts = parts.ok_or_else(|| Unwritable { format, rule: rule.to_string() })?;
            open.extend(parts.into_iter().rev().map(|part| (part, depth + 1)));
        }
    }
    Ok(held)
}

/// A whole number within the limit.
fn number(text: &str) -> Result<i32, String> {
    let number = text.trim().parse().ok().filter(|n| (-MAX_NUMBER..=MAX_NUMBER).contains(n));
    number.ok_or_else(|| {
        format!("{} is not a whole number up to {MAX_NUMBER}", crate::rule::quoted(text))
    })
}
