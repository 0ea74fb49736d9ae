//! Writes a puzzle as JSON.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{Clue, DIRECTIONS, Fields};
use crate::format::{Unwritable, held_by};
use crate::geometry::{self, Step};
use crate::layout::Layout;
use crate::{Digits, Rule, Variant, digits};

const FORMAT: &str = "f-puzzles";

/// The lines that f-puzzles draws by itself. The others need a drawing beside them to be seen.
const BUILT_IN_LINES: [&str; 3] = ["thermometer", "palindrome", "betweenline"];

pub(in crate::format) fn write(variant: &Variant) -> Result<Value, Unwritable> {
    let layout = &*variant.rules.layout;
    let size = layout.size;
    // Without boxes the grid holds the jigsaw, and it has room for one.
    let (jigsaws, others): (Vec<_>, Vec<_>) =
        layout.list.iter().cloned().partition(|rule| rule.kind() == "jigsaw" && !layout.has_boxes);
    if jigsaws.len() > 1 {
        return Err(Unwritable { format: FORMAT, rule: "second jigsaw".into() });
    }
    let mut cells: Vec<_> = variant.candidates.iter().map(|&set| cell(size, set)).collect();
    if !layout.has_boxes {
        cells
            .iter_mut()
            .zip(&layout.regions)
            .for_each(|(cell, region)| cell["region"] = json!(region));
    }
    let mut puzzle = Map::new();
    puzzle.insert("size".into(), json!(size));
    puzzle.insert("grid".into(), cells.chunks(size).collect());
    for rule in held_by(FORMAT, holds, &others, layout)? {
        let (key, form) = rule.kind.fpuzzles.expect("f-puzzles holds it");
        match form {
            Fields::Flag => drop(puzzle.insert(key.into(), json!(true))),
            Fields::Negative => append(&mut puzzle, "negative", json!(key)),
            _ => append(&mut puzzle, key, entry(&rule, form)),
        }
        if matches!(form, Fields::Lines(_) | Fields::Sets) && !BUILT_IN_LINES.contains(&key) {
            let [red, green, blue] = rule.kind.ink.rgb();
            let colour = format!("#{red:02X}{green:02X}{blue:02X}");
            let lines = [ids(size, &rule.cells)];
            let picture =
                json!({"lines": lines, "outlineC": colour, "width": 0.25, "isNewConstraint": true});
            append(&mut puzzle, "line", picture);
        }
    }
    Ok(puzzle.into())
}

/// A `ruleset` that says what the keys do, and no more.
pub(in crate::format) fn prose(layout: &Layout) -> String {
    let houses = if layout.has_boxes { "row, column and box" } else { "row and column" };
    let line = |rule: &Rule| {
        let colour = rule.kind.ink.name();
        let is_coloured = matches!(
            rule.kind.fpuzzles,
            Some((key, Fields::Lines(_) | Fields::Sets)) if !BUILT_IN_LINES.contains(&key)
        );
        let colour = if is_coloured { format!(", in {colour}") } else { String::new() };
        format!("\n{} ({}{colour})", rule.statement(), rule.kind())
    };
    let lines: BTreeSet<_> = layout.list.iter().map(line).collect();
    format!("Each {houses} holds every digit once.{}", String::from_iter(lines))
}

fn append(puzzle: &mut Map<String, Value>, key: &str, entry: Value) {
    if let Value::Array(list) = puzzle.entry(key).or_insert(json!([])) {
        list.push(entry);
    }
}

fn cell(size: usize, candidates: Digits) -> Value {
    match digits::each(candidates).collect::<Vec<_>>()[..] {
        _ if candidates == digits::all(size) => json!({}),
        // No marks would mean any digit, so a cell that can hold none gets two that clash.
        [] => json!({"value": 1, "given": true, "givenPencilMarks": [2]}),
        [digit] => json!({"value": digit, "given": true}),
        ref marks => json!({"givenPencilMarks": marks}),
    }
}

fn holds(rule: &Rule) -> bool {
    match rule.kind.fpuzzles.map(|(_, form)| form) {
        None => false,
        Some(Fields::Cells(Clue::Total)) => rule.numbers.iter().all(|&total| total > 0),
        Some(Fields::Lines(Clue::Always(number))) => rule.number() == number(rule.size as i32),
        Some(_) => true,
    }
}

fn id([row, column]: Step) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn ids(size: usize, cells: &[usize]) -> Vec<String> {
    cells.iter().map(|&cell| id(geometry::position(size, cell))).collect()
}

fn entry(rule: &Rule, form: Fields) -> Value {
    let size = rule.size;
    let cells = ids(size, &rule.cells);
    let value = rule.fill("{n}");
    let outside = |step: Step| {
        let [row, column] = geometry::position(size, rule.cells[0]);
        id([row - step[0], column - step[1]])
    };
    let with_value = |mut entry: Value, clue| {
        match clue {
            Clue::Letter(letter, _) => entry["value"] = json!(letter),
            // A plain dot shows no number.
            Clue::Or(usual)
                if matches!(form, Fields::Cells(_)) && rule.number() == usual(size as i32) => {}
            Clue::Total | Clue::Needed | Clue::Or(_) if !value.is_empty() => {
                entry["value"] = json!(value)
            }
            _ => {}
        }
        entry
    };
    match form {
        Fields::Flag | Fields::Negative => Value::Null,
        Fields::Cell => json!({"cell": cells[0]}),
        Fields::Cells(clue) => with_value(json!({"cells": cells}), clue),
        Fields::EachCell => json!({"cells": cells}),
        Fields::Lines(clue) => with_value(json!({"lines": [cells]}), clue),
        Fields::Sets => json!({"lines": [cells]}),
        Fields::Arrow | Fields::Pill => {
            let (bulb, shaft) =
                rule.cells.split_at(rule.numbers.first().map_or(1, |&pill| pill as usize));
            let line = [&[geometry::nearest(size, bulb, shaft[0])], shaft].concat();
            json!({"lines": [ids(size, &line)], "cells": ids(size, bulb)})
        }
        Fields::Square => json!({"cells": cells, "values": rule.numbers}),
        Fields::Clone => {
            let (cells, copies) = cells.split_at(cells.len() / 2);
            json!({"cells": cells, "cloneCells": copies})
        }
        Fields::Outside => json!({"cell": outside(rule.heading()), "value": value}),
        Fields::Diagonal => {
            let step = [rule.numbers[1], rule.numbers[2]];
            let direction = DIRECTIONS.iter().find(|known| known.1 == step).map(|known| known.0);
            json!({"cell": outside(step), "cells": cells, "direction": direction, "value": value})
        }
    }
}
