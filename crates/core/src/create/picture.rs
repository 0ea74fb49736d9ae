//! What the page shows of a draft before any search. The fields are listed in its `draft.js`.

use backtrail_sudoku::play::Game;
use backtrail_variant::Rule;
use serde_json::{Value, json};

use super::draft::{Draft, Entry};
use super::tools::{Clue, MARKS, Tool};
use crate::board;
use crate::shapes::geometry;

pub fn describe(draft: &Draft) -> Value {
    let houses = &draft.houses;
    let mut rules = board::rules(&draft.drawn);
    if draft.puzzle.is_err() {
        let over = rules["over"].as_array().into_iter().flatten().cloned();
        rules["over"] = over.chain(houses.borders().iter().map(board::shape)).collect();
        rules["key"] = format!("{} {:?}", rules["key"], houses.labels).into();
        rules["regions"] = json!(houses.labels);
    }
    let in_force = draft.entries.iter().filter(|entry| entry.rule.is_ok()).count();
    let drawn = draft.drawn.rules().map_or(0, |rules| rules.list().len());
    // The jigsaw comes first.
    let mut places = drawn.saturating_sub(in_force)..;
    let entry = |entry: &Entry| {
        let place = entry.rule.is_ok().then(|| places.next());
        describe_entry(entry, place.flatten(), draft.size)
    };
    let clashes = draft.puzzle.as_ref().map(|puzzle| Game::new(puzzle.clone()).clashes());
    json!({
        "shape": geometry(draft.drawn.shape()), "rules": rules, "homes": houses.homes(),
        "entries": draft.entries.iter().map(entry).collect::<Value>(),
        "clashes": clashes.unwrap_or_default(), "problem": draft.puzzle.as_ref().err(),
    })
}

fn describe_entry(entry: &Entry, place: Option<usize>, size: usize) -> Value {
    let Entry { field, sketch, rule } = entry;
    let tool = Tool::of_kind(&sketch.kind);
    let name = match (rule, sketch.cells.iter().find(|place| place.cell(size).is_some())) {
        (Ok(rule), _) if rule.kind() != MARKS => rule.to_string(),
        (_, first) => {
            let kind = tool.map(Tool::name).unwrap_or(&sketch.kind);
            first.map_or(kind.into(), |first| format!("{kind} at {first}"))
        }
    };
    let cells = match rule {
        Ok(rule) => rule.cells().to_vec(),
        Err(_) => sketch.cells.iter().filter_map(|place| place.cell(size)).collect(),
    };
    let usual = match tool.map(|tool| tool.clue) {
        Some(Clue::Usual(_, usual)) => Some(usual(size as i32)),
        _ => None,
    };
    json!({
        "field": field, "name": name, "place": place, "cells": cells, "usual": usual,
        "statement": rule.as_ref().ok().map(Rule::statement), "problem": rule.as_ref().err(),
    })
}
