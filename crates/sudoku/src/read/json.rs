//! A line of JSON: a puzzle, or a list of them.

use serde_json::Value;

use super::cells::{EMPTY, Typed, decode};
use super::line::one_line;
use super::{ReadOptions, cells};
use crate::{Puzzle, Shape};

/// The puzzles in a line, if it is JSON with strings or objects. Rows of bare numbers are left to
/// the reader of drawn grids.
pub(super) fn puzzles(line: &str, options: ReadOptions) -> Option<Vec<Result<Puzzle, String>>> {
    if !line.starts_with(['{', '[']) || !line.contains('"') {
        return None;
    }
    let mut found = Vec::new();
    collect(&serde_json::from_str(line.trim_end_matches(',')).ok()?, options, &mut found);
    if found.is_empty() && line.starts_with('{') {
        found.push(Err("the object has no `puzzle`".into()));
    }
    Some(found).filter(|found| !found.is_empty())
}

fn collect(value: &Value, options: ReadOptions, found: &mut Vec<Result<Puzzle, String>>) {
    match value {
        Value::String(text) if text.len() >= 16 => found.extend(one_line(text, options)),
        Value::Array(items) => match table(items) {
            Some((cells, shape)) => {
                found.push(decode(&cells, shape, options.symbols).map_err(|fault| fault.cause));
            }
            None => items.iter().for_each(|item| collect(item, options, found)),
        },
        Value::Object(fields) => match (fields.get("puzzle"), fields.get("candidates")) {
            (Some(Value::String(givens)), marks) => found.push(marked(givens, marks, options)),
            (Some(puzzle), _) => collect(puzzle, options, found),
            // The first field with a grid holds the puzzle; a later one would be its solution.
            _ => {
                let before = found.len();
                fields.values().any(|field| {
                    collect(field, options, found);
                    found.len() > before
                });
            }
        },
        _ => {}
    }
}

fn marked(givens: &str, marks: Option<&Value>, options: ReadOptions) -> Result<Puzzle, String> {
    let puzzle = one_line(givens, options).ok_or("`puzzle` holds no grid")??;
    let Some(Value::String(marks)) = marks else { return Ok(puzzle) };
    match cells::decode_candidates(&Typed::run(marks)).transpose()? {
        Some(marks) if marks.shape() == puzzle.shape() => {
            Ok(Puzzle::with_marks(puzzle.givens().clone(), marks.allowed()))
        }
        _ => Err("`candidates` does not have a place for each digit of each cell".into()),
    }
}

/// The cells of a grid that is a list of rows, or one flat list.
fn table(items: &[Value]) -> Option<(Vec<Typed>, Shape)> {
    let cell = |value: &Value| match value {
        Value::Null => Some(EMPTY),
        Value::String(text) => Typed::single(text),
        Value::Number(number) => Typed::single(&number.to_string()),
        _ => None,
    };
    let row = |row: &Value| row.as_array().filter(|row| row.len() == items.len()).cloned();
    let rows: Option<Vec<_>> = items.iter().map(row).collect();
    let values = rows.map_or_else(|| items.to_vec(), |rows| rows.concat());
    Some((values.iter().map(cell).collect::<Option<_>>()?, Shape::with_cells(values.len())?))
}
