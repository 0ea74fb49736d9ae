//! JSON: a puzzle or a list of them, on one line or spread over many.

use serde_json::{Map, Value};

use super::cells::{Cells, EMPTY, Typed, decode, decode_candidates};
use super::line::one_line;
use super::{Batch, ReadOptions, Record, prose};
use crate::{Puzzle, Shape};

/// The most bytes of one value that is spread over lines.
const LARGEST: usize = 64 << 20;

/// Words in the keys that hold a variant's rules, whatever their values look like.
const RULES: [&str; 9] =
    ["cage", "region", "variant", "rule", "constraint", "diagonal", "jigsaw", "killer", "anti"];

/// Keys of lists that change nothing about a puzzle. Most are our own.
const HARMLESS: [&str; 7] =
    ["tags", "cells", "removed", "redundant", "steps", "techniques", "meta"];

type Puzzles = Vec<Result<Puzzle, String>>;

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
        let mut passed_over = Vec::new();
        let mut found = puzzles(&value, options, &mut passed_over);
        if found.is_empty() && value.is_object() {
            found.push(Err("the object has no `puzzle`".into()));
        }
        if !has_keys && found.iter().all(Result::is_err) {
            return false;
        }
        if !passed_over.is_empty() {
            let keys = passed_over.join("`, `");
            out.warn(
                self.first_line,
                format!("passed over `{keys}`; only the classic rules apply"),
            );
        }
        out.records.extend(found.into_iter().map(|puzzle| Record::new(self.first_line, puzzle)));
        true
    }
}

fn puzzles(value: &Value, options: ReadOptions, passed_over: &mut Vec<String>) -> Puzzles {
    match value {
        Value::String(text) => one_line(text, options).into_iter().collect(),
        Value::Object(fields) => object(fields, options, passed_over),
        Value::Array(items) => {
            if let Some((cells, shape)) = grid(items, options) {
                return vec![decode(&cells, shape, options).map_err(|fault| fault.cause)];
            }
            let found: Vec<_> =
                items.iter().map(|item| puzzles(item, options, passed_over)).collect();
            let Some(model) = found.iter().position(|puzzles| !puzzles.is_empty()) else {
                return Vec::new();
            };
            // An item like those that hold a puzzle has lost its own.
            let is_alike =
                |item| std::mem::discriminant(item) == std::mem::discriminant(&items[model]);
            let or_lost = |(index, found): (usize, Puzzles)| match &items[index] {
                item if found.is_empty() && is_alike(item) => {
                    vec![Err(format!("item {} of the list holds no puzzle", index + 1))]
                }
                _ => found,
            };
            found.into_iter().enumerate().flat_map(or_lost).collect()
        }
        _ => Vec::new(),
    }
}

/// The puzzles under the first key that names them, or else under any key.
fn object(
    fields: &Map<String, Value>,
    options: ReadOptions,
    passed_over: &mut Vec<String>,
) -> Puzzles {
    let options = match fields.get("boxes").and_then(Value::as_str).map(Shape::parse_boxes) {
        Some(Ok(boxes)) => ReadOptions { boxes: Some(boxes), ..options },
        Some(Err(cause)) => return vec![Err(cause)],
        None => options,
    };
    let is_rule = |key: &str| RULES.iter().any(|word| key.to_lowercase().contains(word));
    let keys = fields.keys().filter(|key| !prose::names_solution(key));
    let mut inner = Vec::new();
    let under = |key| (key, puzzles(&fields[key], options, &mut inner));
    let mut held: Vec<(&String, _)> = keys.clone().filter(|key| !is_rule(key)).map(under).collect();
    held.retain(|(_, found)| !found.is_empty());
    let is_open = |found: &Puzzles| found.iter().flatten().any(|puzzle| !puzzle.is_full());
    let named = held.iter().position(|(key, _)| *key == "puzzle");
    let named = named.or_else(|| held.iter().position(|(key, _)| prose::names_puzzle(key)));
    match named {
        None if fields.get("puzzle").is_some_and(Value::is_string) => {
            return vec![Err("`puzzle` holds no grid".into())];
        }
        // Several lists are several collections.
        Some(index) if held[index].1.len() == 1 => held = vec![held.swap_remove(index)],
        _ if held.iter().any(|(_, found)| is_open(found)) => {
            held.retain(|(_, found)| is_open(found))
        }
        _ => held.truncate(1),
    }
    let matters = |key: &&String| match &fields[*key] {
        _ if held.iter().any(|(used, _)| used == key) || HARMLESS.contains(&key.as_str()) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) => is_rule(key) && !["", "classic"].contains(&&*text.to_lowercase()),
        other => is_rule(key) && other.as_bool() == Some(true),
    };
    if !held.is_empty() {
        for key in keys.filter(matters).cloned().chain(inner) {
            if passed_over.len() < 20 && !passed_over.contains(&key) {
                passed_over.push(key);
            }
        }
    }
    let marks = fields
        .get("candidates")
        .and_then(Value::as_str)
        .filter(|_| held.iter().all(|(key, _)| *key != "candidates"));
    let found = held.into_iter().flat_map(|(_, found)| found);
    found
        .map(|puzzle| marks.map_or(puzzle.clone(), |marks| marked(puzzle?, marks, options)))
        .collect()
}

fn marked(puzzle: Puzzle, marks: &str, options: ReadOptions) -> Result<Puzzle, String> {
    match decode_candidates(&Typed::run(marks), options).transpose()? {
        Some(marks) if marks.shape().size() == puzzle.shape().size() => {
            Ok(Puzzle::with_marks(puzzle.givens().clone(), marks.allowed()))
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
