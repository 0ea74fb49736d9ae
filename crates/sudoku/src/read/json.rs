//! JSON: a puzzle or a list of them, on one line or spread over many.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

use serde_json::{Deserializer, Map, Value};

use super::cells::{Cells, EMPTY, Typed, decode, decode_candidates};
use super::found::Notation;
use super::line::in_field;
use super::report::Report;
use super::source::Source;
use super::{Extent, ReadError, ReadOptions, further_lines, prose, setters};
use crate::{Labels, Puzzle, Shape};

/// The most bytes of one value that is spread over lines.
const LARGEST: u64 = 64 << 20;

const NAN: &[u8] = b"NaN";

/// The most keys that one warning names.
const KEYS_NAMED: usize = 20;

/// Keys that change nothing about a puzzle. Most are our own.
const HARMLESS: [&str; 10] = [
    "tags",
    "candidates",
    "minimal",
    "why",
    "cells",
    "removed",
    "redundant",
    "steps",
    "techniques",
    "meta",
];

type Puzzles = Vec<Result<Puzzle, String>>;

/// What the user is told of a value.
#[derive(Default)]
struct Notes {
    /// Keys that may hold rules.
    passed_over: BTreeSet<String>,
    warnings: Vec<(Notation, String)>,
    labels: Vec<(Puzzle, Arc<Labels>)>,
}

/// Reads on without using the input up, so that it can still be read as text.
struct Ahead<'s, 'a> {
    source: &'s mut Source<'a>,
    offset: usize,
    within: Within,
    /// What is left of the `null` that stands for a `NaN`, which is how Python writes a gap.
    null: &'static [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Structure,
    String,
    Escape,
}

impl Ahead<'_, '_> {
    fn is_at(&mut self, word: &[u8]) -> io::Result<bool> {
        for (offset, byte) in (self.offset..).zip(word) {
            if self.source.peek(offset)?.first() != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Read for Ahead<'_, '_> {
    /// Gives one byte, which is all that serde_json asks for.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.null.is_empty() {
            return self.null.read(buffer);
        }
        let Some(&byte) = self.source.peek(self.offset)?.first() else { return Ok(0) };
        if byte == b'N' && self.within == Within::Structure && self.is_at(NAN)? {
            self.offset += NAN.len();
            self.null = b"null";
            return self.null.read(buffer);
        }
        self.within = match (self.within, byte) {
            (Within::Structure, b'"') | (Within::Escape, _) => Within::String,
            (Within::String, b'"') => Within::Structure,
            (Within::String, b'\\') => Within::Escape,
            (same, _) => same,
        };
        self.offset += 1;
        buffer[0] = byte;
        Ok(1)
    }
}

/// Takes the value that starts on the next line, which has this length, and returns its puzzles.
/// `None` leaves the line to be read as text, as a list in another language is.
pub(super) fn read(
    source: &mut Source,
    length: usize,
    out: &mut Report,
) -> Result<Option<(Puzzles, Extent)>, ReadError> {
    let text = source.unread()[..length].trim_ascii();
    let opens_value = match text {
        // The objects of a list are read one by one, however many they are.
        b"[" => !source.unread()[length..].trim_ascii_start().starts_with(b"{"),
        // A list of bare numbers is a row.
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"[") || rest.contains(&b'"'),
        _ => text.starts_with(b"{"),
    };
    if !opens_value {
        return Ok(None);
    }
    let line = source.line;
    let mut ahead = Ahead { source, offset: 0, within: Within::Structure, null: b"" };
    let value = Deserializer::from_reader((&mut ahead).take(LARGEST)).into_iter::<Value>().next();
    let end = ahead.offset;
    let (text, rest) = source.unread().split_at(end);
    let has_keys = text.windows(2).any(|pair| pair == b"\":");
    let next = rest.iter().find(|byte| !b" \t,;".contains(byte));
    let ends_line = rest.iter().find(|byte| !b" \t".contains(byte));
    // Within a value, only line feeds count as lines.
    let has_lines = ends_line.is_none_or(|byte| b"\r\n/#".contains(byte))
        && text.windows(2).all(|pair| pair[0] != b'\r' || pair[1] == b'\n');
    let value = match value {
        Some(Err(error)) if error.is_io() => return Err(source.error(error)),
        // A list in another language fails in its first row, on the first or second line.
        Some(Err(error)) if has_keys || error.line() > 2 => {
            out.warn(line, format!("this is not JSON ({error} of it), and is read as text"));
            return Ok(None);
        }
        // With more than a comment or another value after it, the value is just a field of the line.
        Some(Ok(value)) if next.is_none_or(|byte| b"\r\n{}[]/#".contains(byte)) => value,
        _ => return Ok(None),
    };
    let mut notes = Notes::default();
    let mut found = puzzles(&value, out.options, &mut notes);
    if found.is_empty() && value.is_object() {
        found.push(Err(why_no_puzzle(&value)));
    }
    if !has_keys && found.iter().all(Result::is_err) {
        return Ok(None);
    }
    if !notes.passed_over.is_empty() {
        let keys = Vec::from_iter(notes.passed_over.into_iter().take(KEYS_NAMED)).join("`, `");
        let is_classic = !found.iter().flatten().any(Puzzle::is_variant);
        let so = if is_classic { "; the puzzle is read as a classic one" } else { "" };
        out.warn(line, format!("passed over `{keys}`{so}"));
    }
    notes.warnings.into_iter().for_each(|(notation, warning)| out.pass_on(line, notation, warning));
    notes.labels.into_iter().for_each(|(puzzle, labels)| out.label(&puzzle, labels));
    source.consume(end);
    let is_row = has_lines && found.len() == 1;
    let extent = if is_row { Extent::Row(further_lines(line, source.line)) } else { Extent::Part };
    Ok(Some((found, extent)))
}

fn why_no_puzzle(object: &Value) -> String {
    let mut keys = object.as_object().into_iter().flat_map(Map::keys);
    match keys.find(|key| prose::names_puzzle(key)) {
        Some(key) => format!("`{key}` holds no grid; check its cells and the length of each row"),
        None => "the object has no `puzzle`".into(),
    }
}

fn puzzles(value: &Value, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let found = unlabelled(value, options, notes);
    let text = |name| {
        let field = value.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        field?.1.as_str()
    };
    if let texts @ ([Some(_), _] | [_, Some(_)]) = Labels::NAMES.map(text) {
        let [title, remarks] = texts.map(|text| text.unwrap_or_default().to_owned());
        let labels = Arc::new(Labels { title, notes: remarks });
        notes.labels.extend(found.iter().flatten().map(|puzzle| (puzzle.clone(), labels.clone())));
    }
    found
}

fn unlabelled(value: &Value, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let found = match value {
        Value::String(text) => setters::find(text)
            .filter(|found| found.notation == Notation::Setters)
            .or_else(|| in_field(text, options)),
        _ => setters::object(value),
    };
    if let Some(found) = found.filter(|found| found.notation != Notation::BareLink) {
        notes.warnings.extend(found.warnings.into_iter().map(|warning| (found.notation, warning)));
        return vec![found.puzzle];
    }
    match value {
        Value::Object(fields) => object(fields, options, notes),
        Value::Array(items) => list(items, options, notes),
        _ => Vec::new(),
    }
}

fn list(items: &[Value], options: ReadOptions, notes: &mut Notes) -> Puzzles {
    if let Some((cells, shape)) = grid(items, options) {
        return vec![decode(&cells, shape, options).map_err(|fault| fault.cause)];
    }
    let mut held: Vec<_> = items.iter().map(|item| puzzles(item, options, notes)).collect();
    let holders = held.iter().filter(|found| !found.is_empty()).count();
    for (index, found) in held.iter_mut().enumerate().filter(|(_, found)| found.is_empty()) {
        // A string beside a puzzle may be its title, unless it stands among several.
        if items[index].is_object() && holders > 0 || holders * 2 > items.len() {
            found.push(Err(format!("item {} of the list holds no puzzle", index + 1)));
        }
    }
    let is_solved = |open: &Puzzle, full: &Puzzle| {
        !open.is_full() && full.is_full() && open.is_completed_by(full.givens())
    };
    let found = held.concat();
    match &found[..] {
        [Ok(open), Ok(full)] if is_solved(open, full) => vec![Ok(open.clone())],
        [Ok(full), Ok(open)] if is_solved(open, full) => vec![Ok(open.clone())],
        _ => found,
    }
}

/// The puzzle under the likeliest key; or every collection, if no key is named for puzzles.
fn object(fields: &Map<String, Value>, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let options = match fields.get("boxes").and_then(Value::as_str).map(Shape::parse_boxes) {
        Some(Ok(boxes)) => ReadOptions { boxes: Some(boxes), ..options },
        Some(Err(cause)) => return vec![Err(cause)],
        None => options,
    };
    let mut held = Vec::new();
    let mut passed_over = Vec::new();
    for (key, value) in fields.iter().filter(|(key, _)| !prose::names_solution(key)) {
        if Labels::NAMES.contains(&&**key) && value.is_string() && fields.contains_key("puzzle") {
            continue;
        }
        let found =
            if prose::names_rule(key) { Vec::new() } else { puzzles(value, options, notes) };
        let is_lost = key == "puzzle" && (value.is_string() || value.is_null())
            || prose::names_puzzle(key) && value == "";
        if !found.is_empty() {
            held.push((key, found));
        } else if is_lost {
            held.push((key, vec![Err(format!("`{key}` holds no grid"))]));
        } else if may_be_rules(key, value) {
            passed_over.push(key);
        }
    }
    // Beside a puzzle, a full grid is its solution.
    let is_full = |found: &Puzzles| found.iter().all(|p| p.as_ref().is_ok_and(Puzzle::is_full));
    held.sort_by_key(|(key, found)| {
        (*key != "puzzle", is_full(found), !prose::names_puzzle(key), found[0].is_err())
    });
    let mut held = held.into_iter();
    let Some((key, mut found)) = held.next() else { return lone_solution(fields, options, notes) };
    let is_collection = |key: &str| match &fields[key] {
        Value::Array(items) => grid(items, options).is_none(),
        other => other.is_object(),
    };
    for (other, more) in held.filter(|(_, more)| !is_full(more)) {
        if is_collection(key) && is_collection(other) && !prose::names_puzzle(key) {
            found.extend(more);
        } else if more.iter().any(Result::is_ok) {
            passed_over.push(other);
        }
    }
    // Our own answers name the rules that they are about.
    let is_answer = |key: &str| key == "rules" && fields.contains_key("result");
    passed_over.retain(|key| !HARMLESS.contains(&key.as_str()) && !is_answer(key));
    notes.passed_over.extend(passed_over.into_iter().cloned());
    match fields.get("candidates").and_then(Value::as_str).filter(|_| key != "candidates") {
        Some(marks) => found.into_iter().map(|puzzle| marked(puzzle?, marks, options)).collect(),
        None => found,
    }
}

/// The solution of an object that has no key for a puzzle, as a file of solutions is there to be
/// checked.
fn lone_solution(fields: &Map<String, Value>, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let solution = fields.iter().find(|(key, _)| prose::names_solution(key));
    let solution = solution.filter(|_| !fields.keys().any(|key| prose::names_puzzle(key)));
    let found = solution.map_or_else(Vec::new, |(_, value)| puzzles(value, options, notes));
    if !found.is_empty() {
        notes
            .warnings
            .push((Notation::Cells, "an object has no puzzle, so its solution is read".into()));
    }
    found
}

fn may_be_rules(key: &str, value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) if ["type", "kind", "mode"].contains(&key) => prose::names_rule(text),
        Value::String(text) => prose::names_rule(key) && prose::may_be_rule(text),
        other => prose::names_rule(key) && (*other == true || *other == 1),
    }
}

fn marked(puzzle: Puzzle, marks: &str, options: ReadOptions) -> Result<Puzzle, String> {
    match decode_candidates(&Typed::run(marks), options).transpose()? {
        Some(marks) if marks.shape().size() == puzzle.shape().size() => {
            Ok(puzzle.marked(marks.allowed()))
        }
        _ => Err("`candidates` does not have a place for each digit of each cell".into()),
    }
}

/// The cells of a grid that is a list of rows, or one flat list.
fn grid(items: &[Value], options: ReadOptions) -> Option<(Cells, Shape)> {
    let cell = |value: &Value| match value {
        Value::Null => Some(EMPTY),
        Value::String(text) => Typed::single(text),
        Value::Number(number) => Typed::single(&number.to_string()),
        _ => None,
    };
    let row = |row: &Value| {
        let cells = match row {
            Value::Array(cells) => cells.iter().map(cell).collect::<Option<_>>()?,
            Value::String(text) => Typed::run(&text.replace([' ', '|'], "")),
            _ => return None,
        };
        Some(cells).filter(|cells: &Cells| cells.len() == items.len())
    };
    // Sixteen strings may be as many 4x4 puzzles.
    let is_puzzle = |item: &Value| {
        item.as_str()
            .and_then(|text| in_field(text, options))
            .is_some_and(|grid| grid.puzzle.is_ok())
    };
    let rows: Option<Vec<_>> = items.iter().map(row).collect();
    let cells: Cells = match rows.filter(|_| !items.iter().all(is_puzzle)) {
        Some(rows) => rows.into_iter().flatten().collect(),
        None => items.iter().map(cell).collect::<Option<_>>()?,
    };
    Shape::with_cells(cells.len()).map(|shape| (cells, shape))
}
