//! The next step, as the page is told of it.

use backtrail_sudoku::play::Hint;
use backtrail_sudoku::{Link, Puzzle};
use serde_json::{Value, json};

use crate::shapes::index;

pub fn describe(puzzle: &Puzzle, hint: &Hint) -> Value {
    let shape = puzzle.shape();
    let step = &hint.step;
    let advice = hint.advice();
    let link = |link: &Link| {
        json!({
            "cell": index(link.candidate.cell(), shape), "digit": link.candidate.digit(),
            "isTrue": link.is_true, "isAssumed": link.is_assumed,
            "text": link.to_string(), "reason": link.reason,
        })
    };
    let is_used = |name: &String| {
        names(&step.reason, name) || step.links.iter().any(|link| names(&link.reason, name))
    };
    let rules = puzzle.rule_names();
    json!({
        "technique": step.technique.name(), "meaning": step.technique.meaning(),
        "reason": step.reason, "summary": step.summary(),
        "links": step.links.iter().map(link).collect::<Vec<_>>(),
        "cells": step.cells.iter().map(|&cell| index(cell, shape)).collect::<Vec<_>>(),
        "rules": (0..rules.len()).filter(|&rule| is_used(&rules[rule])).collect::<Vec<_>>(),
        "candidates": advice.candidates,
        "placements": advice.placements, "eliminations": advice.eliminations,
        "earlier": hint.earlier.iter().map(|step| &step.reason).collect::<Vec<_>>(),
    })
}

/// Whether a reason names a rule. "The cage at r1c10" does not name the cage at r1c1.
fn names(reason: &str, rule: &str) -> bool {
    let goes_on = |end: usize| reason[end..].starts_with(|next: char| next.is_ascii_digit());
    reason.match_indices(rule).any(|(start, _)| !goes_on(start + rule.len()))
}
