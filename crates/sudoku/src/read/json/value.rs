//! The puzzles in a JSON value.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::read::arrangement::MIN_ROW;
use crate::read::cells::{Cells, EMPTY, Typed, decode, decode_candidates};
use crate::read::found::{Notation, READS_SOLUTION};
use crate::read::line::in_field;
use crate::read::report::Report;
use crate::read::solutions::completes;
use crate::read::{ReadOptions, names, setters};
use crate::{Labels, Puzzle, Shape};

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

pub(super) type Puzzles = Vec<Result<Puzzle, String>>;

/// What the user is told of a value.
#[derive(Default)]
pub(super) struct Notes {
    /// Keys that hold a second puzzle or may hold rules, and whether any is of that second kind.
    passed_over: BTreeSet<String>,
    may_have_rules: bool,
    warnings: Vec<(Notation, String)>,
    labels: Vec<(Puzzle, Arc<Labels>)>,
}

impl Notes {
    pub fn tell(self, line: u64, found: &Puzzles, out: &mut Report) {
        if !self.passed_over.is_empty() {
            let keys = Vec::from_iter(self.passed_over.into_iter().take(KEYS_NAMED)).join("`, `");
            let is_classic = self.may_have_rules && !found.iter().flatten().any(Puzzle::is_variant);
            let so = if is_classic { "; the puzzle is read as a classic one" } else { "" };
            out.warn(line, format!("passed over `{keys}`{so}"));
        }
        self.warnings
            .into_iter()
            .for_each(|(notation, warning)| out.pass_on(line, notation, warning));
        self.labels.into_iter().for_each(|(puzzle, labels)| out.label(&puzzle, labels));
    }
}

pub(super) fn why_no_puzzle(object: &Value) -> String {
    let mut keys = object.as_object().into_iter().flat_map(Map::keys);
    match keys.find(|key| names::names_puzzle(key)) {
        Some(key) => format!("`{key}` holds no grid; check its cells and the length of each row"),
        None => "the object has no `puzzle`".into(),
    }
}

pub(super) fn puzzles(value: &Value, options: ReadOptions, notes: &mut Notes) -> Puzzles {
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
    match &held.concat()[..] {
        [Ok(open), Ok(full)] | [Ok(full), Ok(open)] if completes(full, open) => {
            return vec![Ok(open.clone())];
        }
        _ => {}
    }
    let holders = held.iter().filter(|found| !found.is_empty()).count();
    let sample = held.iter().position(|found| found.len() == 1).map(|index| &items[index]);
    for (index, found) in held.iter_mut().enumerate().filter(|(_, found)| found.is_empty()) {
        // A string beside a puzzle may be its title, unless it stands among several.
        let item = &items[index];
        let is_grid = sample.is_some_and(|sample| is_alike(item, sample));
        if is_grid || item.is_object() && holders > 0 || holders * 2 > items.len() {
            found.push(Err(format!("item {} of the list holds no puzzle", index + 1)));
        }
    }
    match &held.concat()[..] {
        [Err(cause), Ok(full)] | [Ok(full), Err(cause)]
            if full.is_full() && !items[0].is_object() =>
        {
            vec![Err(cause.clone())]
        }
        found => found.to_vec(),
    }
}

/// Whether a value is a list like that of a grid, give or take a slip.
fn is_alike(value: &Value, grid: &Value) -> bool {
    let (Value::Array(items), Value::Array(others)) = (value, grid) else { return false };
    others.len() >= MIN_ROW
        && items.len().abs_diff(others.len()) <= 1
        && items[0].is_array() == others[0].is_array()
}

/// The puzzle under the likeliest key; or those of every collection, if no key is named for
/// puzzles; or all, if the keys are numbers.
fn object(fields: &Map<String, Value>, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let options = match fields.get("boxes").and_then(Value::as_str).map(Shape::parse_boxes) {
        Some(Ok(boxes)) => ReadOptions { boxes: Some(boxes), ..options },
        Some(Err(cause)) => return vec![Err(cause)],
        None => options,
    };
    let mut held = Vec::new();
    let mut passed_over = Vec::new();
    for (key, value) in fields.iter().filter(|(key, _)| !names::names_solution(key)) {
        if Labels::NAMES.contains(&&**key) && value.is_string() && fields.contains_key("puzzle") {
            continue;
        }
        let found =
            if names::names_rule(key) { Vec::new() } else { puzzles(value, options, notes) };
        let is_lost = key == "puzzle" && (value.is_string() || value.is_null() || value == -1)
            || names::names_puzzle(key) && value == "";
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
    let is_numbered = fields.keys().all(|key| key.parse::<u64>().is_ok());
    held.sort_by_key(|(key, found)| {
        (
            *key != "puzzle",
            is_full(found),
            !names::names_puzzle(key),
            found[0].is_err() && !is_numbered,
        )
    });
    // Our own answers name the rules that they are about.
    let is_answer = |key: &str| key == "rules" && fields.contains_key("result");
    let matters = |key: &&String| !HARMLESS.contains(&key.as_str()) && !is_answer(key);
    let mut held = held.into_iter();
    let Some((key, mut found)) = held.next() else { return lone_solution(fields, options, notes) };
    notes.may_have_rules |= passed_over.iter().any(matters);
    let is_collection = |key: &str| match &fields[key] {
        Value::Array(items) => grid(items, options).is_none(),
        other => other.is_object(),
    };
    for (other, more) in held.filter(|(_, more)| !is_full(more)) {
        if is_numbered || is_collection(key) && is_collection(other) && !names::names_puzzle(key) {
            found.extend(more);
        } else if more.iter().any(Result::is_ok) {
            passed_over.push(other);
        }
    }
    notes.passed_over.extend(passed_over.into_iter().filter(matters).cloned());
    match fields.get("candidates").and_then(Value::as_str).filter(|_| key != "candidates") {
        Some(marks) => found.into_iter().map(|puzzle| marked(puzzle?, marks, options)).collect(),
        None => found,
    }
}

/// The solution of an object that has no key for a puzzle, as a file of solutions is there to be
/// checked.
fn lone_solution(fields: &Map<String, Value>, options: ReadOptions, notes: &mut Notes) -> Puzzles {
    let solution = fields.iter().find(|(key, _)| names::names_solution(key));
    // Its puzzle may be there, but damaged.
    let is_alone = |(name, solution): &(&String, &Value)| {
        !fields.iter().any(|(key, value)| {
            names::names_puzzle(key) || key != *name && is_alike(value, solution)
        })
    };
    let solution = solution.filter(is_alone);
    let found = solution.map_or_else(Vec::new, |(_, value)| puzzles(value, options, notes));
    if !found.is_empty() {
        notes.warnings.push((Notation::Cells, READS_SOLUTION.into()));
    }
    found
}

fn may_be_rules(key: &str, value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) if ["type", "kind", "mode"].contains(&key) => names::names_rule(text),
        Value::String(text) => names::names_rule(key) && names::may_be_rule(text),
        other => names::names_rule(key) && (*other == true || *other == 1),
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
