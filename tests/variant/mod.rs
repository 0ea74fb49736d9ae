//! Variant rules: their meanings, their formats and their drawings.

mod checker;
pub mod commands;
mod corpus;
mod drawing;
mod explain;
mod formats;
mod fuzz;
mod generate;
mod library;
mod meanings;
mod rules;
mod solver;

use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome};
use backtrail_variant::{Solver, Variant};

fn variant(text: &str) -> Variant {
    backtrail_variant::read(text).unwrap_or_else(|error| panic!("{text}: {error}")).0
}

/// Up to `most` solutions, in order.
fn solutions(variant: &Variant, most: usize) -> Vec<Vec<u8>> {
    search(variant, most, &Control::new()).unwrap()
}

fn search(variant: &Variant, most: usize, control: &Control) -> Outcome<Vec<Vec<u8>>> {
    let mut found = Vec::new();
    let keep = |grid: &[u8]| {
        found.push(grid.to_vec());
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Solver::new(&variant.rules, &variant.candidates).for_each_solution(u64::MAX, control, keep)?;
    found.sort();
    Ok(found)
}

/// An empty f-puzzles grid with the keys of an object.
fn fpuzzle(size: usize, mut keys: serde_json::Value) -> serde_json::Value {
    keys["size"] = size.into();
    if keys["grid"].is_null() {
        keys["grid"] = vec![vec![serde_json::json!({}); size]; size].into();
    }
    keys
}
