//! Links that open a puzzle in the setters' other programs, and what each cannot carry.

use std::collections::BTreeSet;

use backtrail_sudoku::Puzzle;
use backtrail_variant::{Rule, Rules, Variant};
use serde_json::{Value, json};

const ISS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?";
const F_PUZZLES: &str = "https://www.f-puzzles.com/?load=";
const SUDOKUPAD: &str = "https://sudokupad.app/fpuzzles";

/// The kinds whose keys user scripts and solvers have added to the f-puzzles format.
const ADDED_TO_F_PUZZLES: [&str; 17] = [
    "slow thermometer",
    "renban",
    "region sum line",
    "zipper",
    "double arrow",
    "entropic line",
    "whisper",
    "modular line",
    "lockout line",
    "nabner",
    "pair sum",
    "negative sum",
    "X-sum",
    "skyscraper",
    "row indexer",
    "column indexer",
    "box indexer",
];

/// Each has a `name`, and either an `address` with `notes` or a `refusal`.
pub fn describe(puzzle: &Puzzle, title: &str) -> Value {
    let variant = puzzle.to_variant().map_err(|error| error.to_string());
    let iss = variant.clone().and_then(|variant| iss(&variant, title));
    let fpuzzles = |start| variant.clone().and_then(|variant| fpuzzles(&variant, title, start));
    let links =
        [("SudokuPad", fpuzzles(SUDOKUPAD)), ("f-puzzles", fpuzzles(F_PUZZLES)), ("ISS", iss)];
    let describe = |(name, link): (&str, Result<Link, String>)| match link {
        Ok(Link { address, notes }) => json!({ "name": name, "address": address, "notes": notes }),
        Err(refusal) => json!({ "name": name, "refusal": refusal }),
    };
    links.into_iter().map(describe).collect()
}

struct Link {
    address: String,
    notes: Vec<String>,
}

fn iss(variant: &Variant, title: &str) -> Result<Link, String> {
    let text = variant.to_iss().map_err(|error| error.to_string())?;
    let query = serde_urlencoded::to_string([("q", &text)]).map_err(|error| error.to_string())?;
    // A tilde needs no escape, and there is one before each cell.
    let address = format!("{ISS}{}", query.replace("%7E", "~"));
    let mut notes = Vec::from_iter(restated(&variant.rules, &address)?);
    notes.extend((!title.is_empty()).then(|| "it has no place for the title".into()));
    Ok(Link { address, notes })
}

fn fpuzzles(variant: &Variant, title: &str, start: &str) -> Result<Link, String> {
    let text = variant.to_titled_fpuzzles(title).map_err(|error| error.to_string())?;
    let address = format!("{start}{text}");
    let mut notes = Vec::from_iter(restated(&variant.rules, &address)?);
    let mut added = kinds(&variant.rules);
    added.retain(|kind| ADDED_TO_F_PUZZLES.contains(kind));
    notes.extend(listed(added).map(|added| {
        format!("plain f-puzzles lacks these, so it carries their words and lines, but they may go unchecked or unseen: {added}")
    }));
    Ok(Link { address, notes })
}

/// A note of the kinds of rule that do not come back from a link as they went in.
fn restated(rules: &Rules, address: &str) -> Result<Option<String>, String> {
    let (back, _) = backtrail_variant::read(address).map_err(|error| error.to_string())?;
    let count = |rules: &Rules, kind| rules.list().iter().filter(|it| it.kind() == kind).count();
    let mut changed = kinds(rules);
    changed.retain(|&kind| count(&back.rules, kind) < count(rules, kind));
    Ok(listed(changed)
        .map(|kinds| format!("these take another form, with the same solutions: {kinds}")))
}

fn kinds(rules: &Rules) -> BTreeSet<&'static str> {
    rules.list().iter().map(Rule::kind).collect()
}

fn listed(kinds: BTreeSet<&str>) -> Option<String> {
    (!kinds.is_empty()).then(|| Vec::from_iter(kinds).join(", "))
}
