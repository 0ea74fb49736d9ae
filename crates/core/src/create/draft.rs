//! A draft's fields, which are a stored format, and the puzzle that they make.
//!
//! | Field | Holds |
//! |---|---|
//! | `name` | the title |
//! | `size` | the length of a side; 9 if it is left out |
//! | `boxes` | their rows and columns if they are unusual, as in `"3x2"` |
//! | `given.r1c2` | a digit |
//! | `region.9.r1c2` | the region, from 0, to which that cell is moved in a grid of that size |
//! | `rule.KEY` | a [`Sketch`]; the key of a switch is its kind, and any other is random |
//!
//! Each given and rule has a field of its own, so that tabs keep each other's work. What does not
//! fit the size is left out of the puzzle, and comes back when it fits again.

use backtrail_library::Fields;
use backtrail_sudoku::{Grid, Puzzle, Shape};
use backtrail_variant::{Digits, MAX_SIZE, Rule, RuleError, Rules, Variant, digits};
use serde::Deserialize;
use serde_json::{Value, json};

use super::houses::Houses;
use super::place::Place;
use super::sketch::Sketch;
use super::tools::{MARKS, NO_BOXES};
use crate::shapes::is_index;
use crate::{Failure, Result};

pub const RULE: &str = "rule.";

pub const USUAL_SIZE: u64 = 9;
const LARGEST_SIZE: u64 = 25;

/// In a draft that comes from elsewhere. A 16x16 grid has 480 edges to put dots on.
const MOST_RULES: usize = 2000;

/// The shape of a blank draft of each size that one can have.
pub fn shapes() -> impl Iterator<Item = Shape> {
    let blank = |size: u64| Draft::read(&[("size".into(), size.into())].into()).ok();
    (1..=LARGEST_SIZE).filter_map(blank).map(|draft| draft.drawn.shape())
}

pub fn given_field(cell: usize, size: usize) -> String {
    format!("given.{}", Place::of_cell(cell, size))
}

/// Refuses any field but those above, and writes each sketch as the page would have.
pub fn check_fields(content: &mut Fields) -> Result<()> {
    if content.keys().filter(|field| field.starts_with(RULE)).count() > MOST_RULES {
        return Err(Failure::bad("a draft in a link has at most 2,000 rules"));
    }
    for (field, value) in content {
        let number = value.as_u64();
        let is_digit = number.is_some_and(|digit| (1..=LARGEST_SIZE).contains(&digit));
        let is_region = number.is_some_and(|region| region < LARGEST_SIZE);
        let fits = match field.split('.').collect::<Vec<_>>()[..] {
            ["size"] => shapes().any(|shape| number == Some(shape.size() as u64)),
            ["boxes"] => value.is_string(),
            ["given", place] => Place::is_name(place) && is_digit,
            ["region", size, place] => is_index(size) && Place::is_name(place) && is_region,
            ["rule", _, ..] => Sketch::whole(value).map(|it| *value = json!(it)).is_some(),
            _ => false,
        };
        if !fits {
            return Err(Failure::field(field));
        }
    }
    Ok(())
}

/// One of a draft's `rule.` fields.
pub struct Entry {
    pub field: String,
    pub sketch: Sketch,
    /// Or why it is left out of the puzzle.
    pub rule: std::result::Result<Rule, String>,
}

pub struct Draft {
    pub size: usize,
    pub houses: Houses,
    pub entries: Vec<Entry>,
    /// What is drawn: the rules in force, with the pencil marks among them. Regions that are
    /// uneven are not in it.
    pub drawn: Puzzle,
    /// Or why there is none yet.
    pub puzzle: std::result::Result<Puzzle, String>,
}

impl Draft {
    pub fn read(content: &Fields) -> Result<Self> {
        let size = content.get("size").map_or(Some(USUAL_SIZE), Value::as_u64);
        let size = size.filter(|size| (1..=LARGEST_SIZE).contains(size));
        let size =
            size.ok_or_else(|| Failure::bad("the draft has no size that a grid can have"))?;
        let size = size as usize;
        let houses = Houses::read(content, size);
        let (mut entries, is_boxless) = entries(content, size);
        let given = |cell| {
            let digit = content.get(&given_field(cell, size)).and_then(Value::as_u64);
            digit.filter(|&digit| digit <= size as u64).unwrap_or(0) as u8
        };
        let givens: Vec<_> = (0..size * size).map(given).collect();
        if size > MAX_SIZE {
            let grid = Grid::from_digits(&givens).map_err(Failure::bad)?;
            let boxed = houses.boxes.and_then(|boxes| grid.clone().with_shape(boxes));
            let drawn = Puzzle::from(boxed.unwrap_or(grid));
            let puzzle = Ok(drawn.clone());
            return Ok(Self { size, houses, entries, drawn, puzzle });
        }
        let unevenness = houses.unevenness();
        let jigsaw = houses.jigsaw().filter(|_| !is_boxless || !houses.moves.is_empty());
        let has_boxes = jigsaw.is_none() && !is_boxless;
        let jigsaw = jigsaw.filter(|_| unevenness.is_none());
        let rules = translate(size, has_boxes, jigsaw, &mut entries)?;
        let puzzle = match unevenness {
            Some(unevenness) => Err(unevenness),
            None => Ok(puzzle(&rules, &givens)?),
        };
        let drawn = Variant { candidates: vec![digits::all(size); size * size], rules }.into();
        Ok(Self { size, houses, entries, drawn, puzzle })
    }
}

/// The rules in their order, and whether the switch for no boxes is among them.
fn entries(content: &Fields, size: usize) -> (Vec<Entry>, bool) {
    let mut entries = Vec::new();
    let mut is_boxless = false;
    for (field, value) in content.iter().filter(|(field, _)| field.starts_with(RULE)) {
        let field = field.clone();
        match Sketch::deserialize(value) {
            Ok(sketch) if sketch.kind == NO_BOXES => is_boxless = true,
            Ok(sketch) => entries.push(Entry { field, rule: sketch.rule(size), sketch }),
            Err(error) => {
                let rule = Err(format!("it cannot be read: {error}"));
                entries.push(Entry { field, sketch: Sketch::default(), rule });
            }
        }
    }
    entries.sort_by(|a, b| (a.sketch.order, &a.field).cmp(&(b.sketch.order, &b.field)));
    (entries, is_boxless)
}

/// The rules of the entries. One that takes the puzzle over a limit is left out.
fn translate(
    size: usize,
    has_boxes: bool,
    jigsaw: Option<Rule>,
    entries: &mut [Entry],
) -> Result<Rules> {
    loop {
        let made = entries.iter().filter_map(|entry| entry.rule.as_ref().ok());
        match Rules::new(size, has_boxes, jigsaw.iter().chain(made).cloned().collect()) {
            Err(RuleError::Rule { rule: name, cause }) => {
                let is_named =
                    |entry: &&mut Entry| entry.rule.as_ref().is_ok_and(|it| it.to_string() == name);
                let culprit = entries.iter_mut().rfind(is_named);
                let culprit = culprit.ok_or_else(|| Failure::bad(format!("{name}: {cause}")))?;
                culprit.rule = Err(cause);
            }
            rules => return rules.map_err(Failure::bad),
        }
    }
}

/// Pencil marks are drawn as rules, but a puzzle holds them with its givens.
fn puzzle(drawn: &Rules, givens: &[u8]) -> Result<Puzzle> {
    let size = drawn.size();
    let allowed = |&given| if given == 0 { digits::all(size) } else { digits::only(given) };
    let mut candidates: Vec<Digits> = givens.iter().map(allowed).collect();
    let (marks, others): (Vec<_>, Vec<_>) =
        drawn.list().iter().cloned().partition(|rule| rule.kind() == MARKS);
    for rule in &marks {
        let marked = digits::such_that(size, |digit| rule.numbers().contains(&digit.into()));
        candidates[rule.cells()[0]] &= marked;
    }
    let rules = match marks[..] {
        [] => drawn.clone(),
        _ => Rules::new(size, drawn.has_boxes(), others).map_err(Failure::bad)?,
    };
    Ok(Variant { candidates, rules }.into())
}
