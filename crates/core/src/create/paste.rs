//! A puzzle in any format, as the fields of a draft.

use backtrail_library::{Fields, LONGEST_NAME};
use backtrail_sudoku::Puzzle;
use backtrail_variant::{MAX_SIZE, Rule, Rules, digits};
use serde_json::json;

use super::draft::{RULE, USUAL_SIZE, given_field};
use super::houses::region_field;
use super::sketch::Sketch;
use super::tools::{MARKS, NO_BOXES, REGIONS};
use crate::links::{self, Parcel};
use crate::{Core, Failure, Reply, Result};

pub fn read(core: &Core, text: String) -> Result<Reply> {
    if !links::is_link(&text) {
        let title = backtrail_variant::title(&text).unwrap_or_default();
        return read_puzzle(core, &text, &title);
    }
    match links::read(&text)? {
        Parcel::Puzzle { text, title, .. } => read_puzzle(core, &text, &title),
        Parcel::Draft { mut content } => {
            let title = content.remove("name").unwrap_or_else(|| "".into());
            content.entry("size".into()).or_insert(USUAL_SIZE.into());
            Ok(json!({ "content": content, "title": title, "warnings": [] }).into())
        }
        Parcel::Queens { .. } | Parcel::Design { .. } => {
            Err(Failure::bad("that link holds no Sudoku; paste it under Open"))
        }
    }
}

fn read_puzzle(core: &Core, text: &str, title: &str) -> Result<Reply> {
    let mut warnings = Vec::new();
    let puzzle = Puzzle::parse_text(text, |warning| warnings.push(warning.message().to_owned()));
    let puzzle = puzzle.map_err(|error| match text.trim().contains('\n') {
        true => Failure::bad(error),
        false => Failure::bad(error.cause()),
    })?;
    let shape = puzzle.shape();
    let size = shape.size();
    if puzzle.has_marks() && size > MAX_SIZE {
        return Err(Failure::bad(format!("a draft has pencil marks up to {MAX_SIZE}x{MAX_SIZE}")));
    }
    let mut content = Fields::new();
    content.insert("size".into(), size.into());
    if !shape.is_usual() {
        content.insert("boxes".into(), shape.boxes().into());
    }
    for (cell, &digit) in puzzle.givens().digits().iter().enumerate() {
        content.extend((digit != 0).then(|| (given_field(cell, size), digit.into())));
    }
    let mut rules = puzzle.rules().map_or(Vec::new(), |rules| beside_houses(rules, &mut content));
    rules.extend(pencil_marks(&puzzle).map_err(Failure::bad)?);
    let mut sketches = Vec::new();
    for rule in &rules {
        let kept = Sketch::of_rule(rule, size).map_err(Failure::bad)?;
        if kept.iter().any(|sketch| sketch.kind != rule.kind()) {
            warnings.push(format!("the {rule} is kept in another form, with the same solutions"));
        }
        sketches.extend(kept);
    }
    let seed = core.host.seed();
    for (order, sketch) in (1..).zip(sketches) {
        let is_switch = sketch.cells.is_empty() && sketch.iss.is_none();
        let key = if is_switch { sketch.kind.clone() } else { format!("{seed:x}-{order}") };
        content.insert(format!("{RULE}{key}"), json!(Sketch { order, ..sketch }));
    }
    let title: String = title.trim().chars().take(LONGEST_NAME).collect();
    Ok(json!({ "content": content, "title": title, "warnings": warnings }).into())
}

/// Puts the boxes or the jigsaw in their fields, and returns the other rules.
fn beside_houses(rules: &Rules, content: &mut Fields) -> Vec<Rule> {
    let size = rules.size();
    let mut list = rules.list().to_vec();
    if rules.has_boxes() {
        return list;
    }
    let jigsaws: Vec<_> = (0..list.len()).filter(|&at| list[at].kind() == REGIONS).collect();
    match jigsaws[..] {
        [only] if list[only].cells().len() == size * size => {
            for (place, &cell) in list.remove(only).cells().iter().enumerate() {
                content.insert(region_field(cell, size), (place / size).into());
            }
        }
        _ => drop(content.insert(format!("{RULE}{NO_BOXES}"), json!({ "kind": NO_BOXES }))),
    }
    list
}

fn pencil_marks(puzzle: &Puzzle) -> std::result::Result<Vec<Rule>, String> {
    let size = puzzle.shape().size();
    let mut marks = Vec::new();
    for (cell, allowed) in puzzle.allowed().into_iter().enumerate() {
        let lists = match allowed.count_ones() as usize {
            // No digit is in both.
            0 => vec![vec![1], vec![2]],
            count if count == 1 || count == size => Vec::new(),
            _ => vec![digits::each(allowed as u16).map(i32::from).collect()],
        };
        for list in lists {
            marks.push(Rule::of_kind(MARKS, size, &[cell], &list)?);
        }
    }
    Ok(marks)
}
