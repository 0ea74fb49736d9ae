//! JSON: a puzzle or a list of them, on one line or spread over many.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::cells::{Cells, EMPTY, Typed, decode, decode_candidates};
use super::field::{Found, Notation};
use super::line::one_line;
use super::{Batch, ReadOptions, Record, prose, setters};
use crate::{Puzzle, Shape};

/// The most bytes of one value that is spread over lines.
const LARGEST: usize = 64 << 20;

/// Words in the keys that hold a variant's rules, whatever their values look like.
const RULES: [&str; 9] =
    ["cage", "region", "variant", "rule", "constraint", "diagonal", "jigsaw", "killer", "anti"];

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
    warnings: Vec<String>,
}

/// The lines of a value whose brackets are still open.
#[derive(Default)]
pub(super) struct Document {
    pub first_line: u64,
    pub text: String,
    depth: isize,
}

impl Document {
    /// Whether a line is JSON or the start of it, other than one row of numbers.
    pub fn starts_with(line: &str) -> bool {
        let is_row = line.ends_with([']', ',']) && !line.contains('"') && !line.starts_with("[[");
        line.starts_with(['{', '['])
            && !is_row
            && serde_json::from_str::<Value>(line)
                .map_or_else(|error| error.is_eof() || line.contains('"'), |_| true)
    }

    /// Adds a line, and returns whether the value has ended.
    pub fn add(&mut self, number: u64, line: &str) -> bool {
        // The items of a list are read one by one, however many they are.
        if self.text.trim() == "[" && line.starts_with('{') {
            *self = Self::default();
        }
        if self.text.is_empty() {
            self.first_line = number;
        }
        let mut quoted = false;
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => quoted = !quoted,
                b'\\' => drop(bytes.next()),
                b'{' | b'[' if !quoted => self.depth += 1,
                b'}' | b']' if !quoted => self.depth -= 1,
                _ => {}
            }
        }
        self.text.extend([line, "\n"]);
        self.depth <= 0 || self.text.len() > LARGEST
    }

    /// Appends the puzzles. Returns `false` if the lines are better read as text, as a list in
    /// another language is.
    pub fn read(&self, options: ReadOptions, out: &mut Batch) -> bool {
        let has_keys = self.text.contains("\":");
        let value = match serde_json::from_str(self.text.trim_end_matches([',', ';', '\n'])) {
            Ok(value) => value,
            Err(error) => {
                if has_keys {
                    let cause = format!("this is not JSON ({error} of it), and is read as text");
                    out.warn(self.first_line, cause);
                }
                return false;
            }
        };
        let mut notes = Notes::default();
        let mut found = puzzles(&value, options, &mut notes);
        if found.is_empty() && value.is_object() {
            found.push(Err("the object has no `puzzle`".into()));
        }
        if !has_keys && found.iter().all(Result::is_err) {
            return false;
        }
        if !notes.passed_over.is_empty() {
            let keys = Vec::from_iter(notes.passed_over).join("`, `");
            let is_classic = !found.iter().flatten().any(Puzzle::is_variant);
            let so = if is_classic { "; the puzzle is read as a classic one" } else { "" };
            out.warn(self.first_line, format!("passed over `{keys}`{so}"));
        }
        out.warn_of_rules(self.first_line, notes.warnings);
        out.records.extend(found.into_iter().map(|puzzle| Record::new(self.first_line, puzzle)));
        true
    }
}

fn puzzles(value: &Value, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let written = value.as_str().map_or_else(|| setters::object(value), setters::find);
    if let Some(Found { notation: Notation::Setters, puzzle, warnings, .. }) = written {
        notes.warnings.extend(warnings);
        return vec![puzzle];
    }
    match value {
        Value::String(text) => one_line(text, options).into_iter().collect(),
        Value::Object(fields) => object(fields, options, notes),
        Value::Array(items) => {
            if let Some((cells, shape)) = grid(items, options) {
                return vec![decode(&cells, shape, options).map_err(|fault| fault.cause)];
            }
            let found: Vec<_> = items.iter().map(|item| puzzles(item, options, notes)).collect();
            let holders = found.iter().filter(|puzzles| !puzzles.is_empty()).count();
            let or_lost = |(index, found): (usize, Puzzles)| {
                // A string beside a puzzle may be its title, unless it stands among several.
                let is_record =
                    items[index].is_object() && holders > 0 || holders * 2 > items.len();
                match found.is_empty() && is_record {
                    true => vec![Err(format!("item {} of the list holds no puzzle", index + 1))],
                    false => found,
                }
            };
            found.into_iter().enumerate().flat_map(or_lost).collect()
        }
        _ => Vec::new(),
    }
}

/// The puzzles under the first key that names them, or else under any key.
fn object(fields: &Map<String, Value>, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let options = match fields.get("boxes").and_then(Value::as_str).map(Shape::parse_boxes) {
        Some(Ok(boxes)) => ReadOptions { boxes: Some(boxes), ..options },
        Some(Err(cause)) => return vec![Err(cause)],
        None => options,
    };
    let keys = fields.keys().map(String::as_str).filter(|key| !prose::names_solution(key));
    let under = |key| (key, puzzles(&fields[key], options, notes));
    let mut held: Vec<_> = keys.clone().filter(|key| !names_rule(key)).map(under).collect();
    held.retain(|(_, found)| !found.is_empty());
    let is_lost = |key: &str| match fields[key].as_str() {
        Some(text) => key == "puzzle" || prose::names_puzzle(key) && text.is_empty(),
        None => false,
    };
    // Beside a puzzle, a full grid is its solution.
    let is_open = |found: &Puzzles| !found.iter().all(|p| p.as_ref().is_ok_and(Puzzle::is_full));
    if held.iter().any(|(_, found)| is_open(found)) {
        held.retain(|(key, found)| is_open(found) || *key == "puzzle");
    }
    let named = held.iter().position(|(key, _)| *key == "puzzle");
    let rivals = match named.or_else(|| held.iter().position(|(key, _)| prose::names_puzzle(key))) {
        None if keys.clone().any(is_lost) => return vec![Err("`puzzle` holds no grid".into())],
        Some(index) if held[index].1.len() == 1 => {
            held.swap(0, index);
            held.split_off(1)
        }
        // Several lists are several collections.
        _ => Vec::new(),
    };
    let has = |held: &[(&str, Puzzles)], key| held.iter().any(|(own, _)| *own == key);
    for key in keys.filter(|&key| !held.is_empty() && !has(&held, key) && !HARMLESS.contains(&key))
    {
        // Our own answers name the rules that they are about.
        let is_answer = key == "rules" && fields.contains_key("result");
        let matters = has(&rivals, key) || may_be_rules(key, &fields[key]) && !is_answer;
        if matters && notes.passed_over.len() < KEYS_NAMED {
            notes.passed_over.insert(key.into());
        }
    }
    let marks =
        fields.get("candidates").and_then(Value::as_str).filter(|_| !has(&held, "candidates"));
    let with_marks = |puzzle: Result<Puzzle, String>| match marks {
        Some(marks) => marked(puzzle?, marks, options),
        None => puzzle,
    };
    held.into_iter().flat_map(|(_, found)| found).map(with_marks).collect()
}

fn names_rule(text: &str) -> bool {
    let text = text.to_lowercase();
    RULES.iter().any(|word| text.contains(word))
}

fn may_be_rules(key: &str, value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) if ["type", "kind", "mode"].contains(&key) => names_rule(text),
        Value::String(text) => names_rule(key) && !["", "classic"].contains(&&*text.to_lowercase()),
        other => names_rule(key) && *other == true,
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
        item.as_str().and_then(|text| one_line(text, options)).is_some_and(|p| p.is_ok())
    };
    let rows: Option<Vec<_>> = items.iter().map(row).collect();
    let cells: Cells = match rows.filter(|_| !items.iter().all(is_puzzle)) {
        Some(rows) => rows.into_iter().flatten().collect(),
        None => items.iter().map(cell).collect::<Option<_>>()?,
    };
    Shape::with_cells(cells.len()).map(|shape| (cells, shape))
}
