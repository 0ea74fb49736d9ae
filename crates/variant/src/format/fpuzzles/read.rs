//! Reads a whole puzzle: its grid, its keys, and what may hide a rule.

use serde_json::Value;

use super::fields::{self, list, text};
use super::{Clue, Fields};
use crate::format::{Draft, FormatError};
use crate::layout::{Layout, MAX_RULES};
use crate::rule::quoted;
use crate::rules::{self, DependsOn, Kind};
use crate::{Digits, MAX_SIZE, Rule, RuleError, digits, geometry};

/// Keys of the puzzle that hold no rule, or are read apart.
const OTHER_KEYS: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
];

/// The keys that a cell may have.
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "parity",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "c",
    "cArray",
    "highlight",
];

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// A drawing with one of these fields pictures a rule that has a key of its own.
const PICTURES: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// SudokuPad keeps data about the puzzle in cages whose value starts with one of these.
const METADATA: [&str; 7] =
    ["msgcorrect:", "msgincorrect:", "msgvalid:", "msginvalid:", "title:", "author:", "solution:"];

pub(in crate::format) fn read(puzzle: &Value) -> Result<Draft, FormatError> {
    let within =
        |key: &str, cause| FormatError::Malformed(format!("f-puzzles {}: {cause}", quoted(key)));
    let cells = grid(puzzle).map_err(|cause| within("grid", cause))?;
    let size = cells.len().isqrt();
    let mut candidates = Vec::new();
    let mut list = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let mut keys = cell.as_object().into_iter().flatten();
        if let Some((key, _)) =
            keys.find(|(key, value)| !CELL_KEYS.contains(&&key[..]) && !is_blank(value))
        {
            return Err(FormatError::Unsupported(format!(
                "the f-puzzles cell key {}",
                quoted(key)
            )));
        }
        let within = |cause| within("grid", format!("{}: {cause}", geometry::name(size, index)));
        candidates.push(allowed(size, cell).map_err(within)?);
        list.extend(parity(size, index, cell).map_err(within)?);
    }
    let mut warnings = Vec::new();
    for (key, value) in puzzle.as_object().into_iter().flatten() {
        if is_blank(value) || OTHER_KEYS.contains(&&key[..]) || DRAWINGS.contains(&&key[..]) {
            continue;
        }
        let mut unread = false;
        match key_rules(size, key, value, &mut unread) {
            Err(FormatError::Malformed(cause)) => return Err(within(key, cause)),
            rules => list.extend(rules?),
        }
        if unread {
            warnings
                .push(format!("{} has a mark or a value that is not read as a rule", quoted(key)));
        }
    }
    // The writer keeps the rules of a key together, so those of cells must be too.
    let first_of_key: Vec<_> = list.iter().map(key_of).collect();
    list.sort_by_cached_key(|rule| first_of_key.iter().position(|key| *key == key_of(rule)));
    let needs_regions = list.iter().any(|rule| rule.kind.depends_on == DependsOn::Regions);
    let regions = regions(size, &cells).map_err(|cause| within("grid", cause))?;
    let has_boxes = regions == geometry::boxes(size);
    let are_rows =
        regions.len() == size && (0..size).all(|row| regions[row] == geometry::row(size, row));
    if !has_boxes && !regions.is_empty() && (needs_regions || !are_rows) {
        list.insert(0, Rule::jigsaw(size, &regions));
    }
    let layout = Layout::new(size, has_boxes, list)?;
    warnings.extend(hints(puzzle, &layout));
    Ok(Draft { candidates, layout, warnings })
}

fn key_of(rule: &Rule) -> Option<&'static str> {
    rule.kind
        .fpuzzles
        .map(|(key, form)| if matches!(form, Fields::Negative) { "negative" } else { key })
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// The objects of the cells, row by row.
fn grid(puzzle: &Value) -> Result<Vec<&Value>, String> {
    let rows = list(&puzzle["grid"], "it")?;
    let size = rows.len();
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(format!("it has {size} rows, and may have 1 to {MAX_SIZE}"));
    }
    if !puzzle["size"].is_null() && text(&puzzle["size"]) != size.to_string() {
        return Err(format!(
            "it has {size} rows, but the size is {}",
            quoted(&text(&puzzle["size"]))
        ));
    }
    let is_row = |row: &&Vec<Value>| row.len() == size && row.iter().all(Value::is_object);
    let rows: Option<Vec<_>> = rows.iter().map(|row| row.as_array().filter(is_row)).collect();
    Ok(rows
        .ok_or(format!("each row must be a list of {size} objects"))?
        .into_iter()
        .flatten()
        .collect())
}

fn allowed(size: usize, cell: &Value) -> Result<Digits, String> {
    let digit = |value: &Value| {
        let digit = text(value).parse().ok().filter(|digit| (1..=size as u8).contains(digit));
        digit
            .map(digits::only)
            .ok_or(format!("{} is not a digit of the grid", quoted(&text(value))))
    };
    let marks = list(&cell["givenPencilMarks"], "givenPencilMarks")?;
    let marked = marks.iter().try_fold(0, |set, mark| digit(mark).map(|digit| set | digit))?;
    let allowed = if marks.is_empty() { digits::all(size) } else { marked };
    let is_given = !is_blank(&cell["given"]) && cell["given"] != 0;
    let has_value = !is_blank(&cell["value"]) && cell["value"] != 0;
    Ok(if is_given && has_value { allowed & digit(&cell["value"])? } else { allowed })
}

fn parity(size: usize, index: usize, cell: &Value) -> Result<Option<Rule>, String> {
    match &text(&cell["parity"]).to_lowercase()[..] {
        "" | "none" => Ok(None),
        "odd" => Ok(Some(Rule::named("odd cell", size, &[index], &[]))),
        "even" => Ok(Some(Rule::named("even cell", size, &[index], &[]))),
        _ => Err("a parity must be Odd or Even".into()),
    }
}

/// The cells of each region, in the order of their first cells.
fn regions(size: usize, cells: &[&Value]) -> Result<Vec<Vec<usize>>, String> {
    let label = |(index, cell): (usize, &&Value)| match cell.get("region") {
        None => Ok(Some(geometry::box_of(size, index) as u64)),
        Some(Value::Null) => Ok(None),
        Some(region) => {
            text(region).parse().map(Some).map_err(|_| "a region must be a number from 0")
        }
    };
    let labels: Vec<_> = cells.iter().enumerate().map(label).collect::<Result<_, _>>()?;
    let mut regions = geometry::groups(&labels);
    regions.retain(|cells| labels[cells[0]].is_some());
    match regions.iter().find(|cells| cells.len() != size) {
        Some(odd) => {
            let corner = geometry::name(size, odd[0]);
            Err(format!("the region at {corner} has {} cells, not {size}", odd.len()))
        }
        None => Ok(regions),
    }
}

/// The kinds that a key holds, or that a name in `negative` stands for.
fn kinds_of(name: &str, is_negative: bool) -> Result<Vec<(&'static Kind, Fields)>, FormatError> {
    let keyed = rules::kinds().filter_map(|kind| Some((kind, kind.fpuzzles?)));
    let fits = |key, form| key == name && matches!(form, Fields::Negative) == is_negative;
    let kinds: Vec<_> = keyed
        .filter(|&(_, (key, form))| fits(key, form))
        .map(|(kind, (_, form))| (kind, form))
        .collect();
    if kinds.is_empty() {
        let negative = if is_negative { "negative " } else { "" };
        return Err(FormatError::Unsupported(format!(
            "the f-puzzles {negative}rule {}",
            quoted(name)
        )));
    }
    Ok(kinds)
}

fn key_rules(
    size: usize,
    key: &str,
    value: &Value,
    unread: &mut bool,
) -> Result<Vec<Rule>, FormatError> {
    let flag = |kind| Rule::new(kind, size, &[], &[]);
    let entries = || list(value, "it").map_err(FormatError::Malformed);
    let mut rules = Vec::new();
    if key == "negative" {
        // SudokuPad lists its fog here.
        for name in entries()?.iter().map(text).filter(|name| name != "foglight") {
            let rule = flag(kinds_of(&name, true)?[0].0);
            rules.extend((!rules.contains(&rule)).then_some(rule));
        }
        return Ok(rules);
    }
    let kinds = kinds_of(key, false)?;
    if let [(kind, Fields::Flag)] = kinds[..] {
        let is_on = *value == true;
        return if is_on {
            Ok(vec![flag(kind)])
        } else {
            Err(FormatError::Malformed("it must be true or false".into()))
        };
    }
    for entry in entries()? {
        if !entry.is_object() {
            return Err(FormatError::Malformed("it must be a list of objects".into()));
        }
        let before = rules.len();
        for &(kind, form) in &kinds {
            rules.extend(
                fields::read(kind, form, size, entry, unread).map_err(FormatError::Malformed)?,
            );
        }
        *unread |= rules.len() == before && matches!(kinds[0].1, Fields::Cells(Clue::Letter(..)));
        if rules.len() > MAX_RULES {
            return Err(RuleError::TooMany.into());
        }
    }
    Ok(rules)
}

/// Warnings of the prose and the drawings that may stand for a rule that no key holds.
fn hints(puzzle: &Value, layout: &Layout) -> Vec<String> {
    let mut warnings = Vec::new();
    let prose = text(&puzzle["ruleset"]).to_lowercase();
    let prose = prose.trim_end_matches('.');
    if !["", "normal sudoku rules apply", "standard sudoku rules apply"].contains(&prose)
        && puzzle["ruleset"] != super::prose(layout)
    {
        warnings.push(
            "the rules in prose are not read, and may say more than the puzzle's keys".into(),
        );
    }
    let is_explained = |drawing: &Value| {
        let value = text(&drawing["value"]);
        PICTURES.iter().any(|field| !is_blank(&drawing[field]))
            || METADATA.iter().any(|start| value.starts_with(start))
    };
    let has_others = |key: &&str| match &puzzle[key] {
        Value::Array(drawings) => !drawings.iter().all(is_explained),
        other => !is_blank(other),
    };
    let mut drawn: Vec<_> = DRAWINGS.into_iter().filter(has_others).collect();
    let mut cells =
        puzzle["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    if cells.any(|cell| !is_blank(&cell["c"]) || !is_blank(&cell["cArray"])) {
        drawn.push("colours");
    }
    if !drawn.is_empty() {
        warnings.push(format!(
            "the drawings ({}) are not read, and may stand for a rule",
            drawn.join(", ")
        ));
    }
    warnings
}
