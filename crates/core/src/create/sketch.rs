//! A rule as a setter drew it: a tool, cells and a typed value. A draft stores that and not the
//! rule, so drawing waits for no answer, and a rule that is unfinished or does not fit is kept.

use backtrail_variant::{MAX_SIZE, Rule};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::place::{Place, Step};
use super::tools::{Closing, Clue, Form, Tool};

/// The formats' limit on a clue.
const LARGEST_NUMBER: i32 = 1_000_000;

/// The cells round a corner.
const MOST_AT_CORNER: usize = 4;

/// A cause is a sentence without its capital and full stop.
type Made<T> = Result<T, String>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sketch {
    pub kind: String,
    /// Rules are listed and coloured in this order.
    pub order: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Place>,
    /// The cells of a clone's copy, or only the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copy: Vec<Place>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub value: String,
    /// In place of the last three, for a rule that no tool makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iss: Option<String>,
}

impl Sketch {
    /// Reads one, unless it has a field that would be lost.
    pub fn whole(value: &Value) -> Option<Self> {
        const FIELDS: [&str; 6] = ["kind", "order", "cells", "copy", "value", "iss"];
        let is_known = value.as_object()?.keys().all(|field| FIELDS.contains(&field.as_str()));
        Self::deserialize(value).ok().filter(|_| is_known)
    }

    /// One sketch, unless the rule can be kept only as several that have the same solutions.
    pub fn of_rule(rule: &Rule, size: usize) -> Made<Vec<Self>> {
        let drawn = Tool::of_kind(rule.kind()).and_then(|tool| Self::traced(rule, tool, size));
        if let Some(sketch) = drawn.filter(|sketch| sketch.rule(size).as_ref() == Ok(rule)) {
            return Ok(vec![sketch]);
        }
        let written = |rule: &Rule| rule.to_iss().map_err(|error| error.to_string());
        let (_, parts) = Rule::from_iss(&written(rule)?).map_err(|error| error.to_string())?;
        let kept = |part: &Rule| {
            Ok(Self { kind: part.kind().into(), iss: Some(written(part)?), ..Self::default() })
        };
        parts.iter().map(kept).collect()
    }

    /// How the tool would have drawn it, which may not be exact.
    fn traced(rule: &Rule, tool: &Tool, size: usize) -> Option<Self> {
        let mut cells: Vec<_> = rule.cells().iter().map(|&at| Place::of_cell(at, size)).collect();
        let mut copy = Vec::new();
        let from_outside = |first: Place, step: Step| vec![first.moved(backwards(step)), first];
        match tool.form {
            Form::Copy => copy = cells.split_off(cells.len() / 2),
            Form::Outside => cells = from_outside(cells[0], cells[0].step_to(*cells.get(1)?)),
            Form::Diagonal => cells = from_outside(cells[0], *rule.numbers().last_chunk()?),
            _ => {}
        }
        let numbers = rule.numbers().iter().map(i32::to_string);
        let value = match tool.clue {
            Clue::None | Clue::Fixed(_) => String::new(),
            Clue::Digits => numbers.collect::<Vec<_>>().join(if size > 9 { " " } else { "" }),
            _ => numbers.take(1).collect(),
        };
        Some(Self { kind: tool.kind.into(), cells, copy, value, ..Self::default() })
    }

    /// The rule that it stands for in a grid of this size, or why there is none.
    pub fn rule(&self, size: usize) -> Made<Rule> {
        if size > MAX_SIZE {
            return Err(format!("a grid with rules is at most {MAX_SIZE}x{MAX_SIZE}"));
        }
        if let Some(text) = &self.iss {
            return match Rule::from_iss(text).map_err(|error| error.to_string())? {
                (own, _) if own != size => Err(format!("it is for a {own}x{own} grid")),
                (_, mut rules) if rules.len() == 1 => Ok(rules.remove(0)),
                _ => Err("it is not one rule".into()),
            };
        }
        let tool = Tool::of_kind(&self.kind).filter(|tool| tool.form != Form::Regions);
        let tool = tool.ok_or("this version of Backtrail cannot draw it")?;
        let mut cells = self.cells(tool.form, size)?;
        let mut numbers = self.numbers(tool.clue, size)?;
        match tool.form {
            Form::Diagonal => numbers.extend(self.cells[0].step_to(self.cells[1])),
            Form::Pill => {
                // Its number reads to the right or down, whichever end the arrow leaves from.
                let length = cells.len().min(numbers[0] as usize);
                cells[..length].sort_unstable();
            }
            Form::Loop(closing) if cells.len() > 2 && cells.first() == cells.last() => {
                cells.pop();
                match closing {
                    Closing::Runs(length) => go_round(&mut cells, length),
                    Closing::RunsOfNumber => go_round(&mut cells, numbers[0] as usize),
                    Closing::Flag => numbers.push(1),
                }
            }
            Form::Corner if numbers.len() > MOST_AT_CORNER => {
                return Err(format!("it has room for {MOST_AT_CORNER} digits"));
            }
            _ => {}
        }
        Rule::of_kind(tool.kind, size, &cells, &numbers)
    }

    fn cells(&self, form: Form, size: usize) -> Made<Vec<usize>> {
        let outside = || format!("it does not fit in a {size}x{size} grid");
        let inside = |places: &[Place]| -> Made<Vec<usize>> {
            places.iter().map(|place| place.cell(size).ok_or_else(outside)).collect()
        };
        match (form, &self.cells[..]) {
            (Form::Switch, _) => Ok(Vec::new()),
            (Form::Outside | Form::Diagonal, &[from, to]) => {
                let step = from.step_to(to);
                match (form, step.map(i32::abs)) {
                    (Form::Outside, [0, 1] | [1, 0]) | (Form::Diagonal, [1, 1]) => {}
                    (Form::Outside, _) => return Err("it must look along a row or column".into()),
                    _ => return Err("it must look along a diagonal".into()),
                }
                let first = to.ray(backwards(step), size).last().ok_or_else(outside)?;
                Ok(Place::of_cell(first, size).ray(step, size).collect())
            }
            (Form::Outside | Form::Diagonal, _) => Err("it needs two cells for its way".into()),
            (Form::Pair, &[a, b]) if a.step_to(b).iter().any(|length| length.abs() > 1) => {
                Err("its cells must touch".into())
            }
            (Form::Cell, [_, _, ..]) => Err("it is for one cell".into()),
            (Form::Copy, shape) => {
                let copy = match (shape, &self.copy[..]) {
                    (&[first, ..], &[to]) => {
                        shape.iter().map(|place| place.moved(first.step_to(to))).collect()
                    }
                    (_, copy) if copy.len() == shape.len() => copy.to_vec(),
                    _ => return Err("its copy must have as many cells".into()),
                };
                inside(&[shape, &copy].concat())
            }
            (_, places) => inside(places),
        }
    }

    fn numbers(&self, clue: Clue, size: usize) -> Made<Vec<i32>> {
        Ok(match (clue, self.value.trim()) {
            (Clue::None, _) | (Clue::Total, "") => Vec::new(),
            (Clue::Fixed(number), _) => vec![number],
            (Clue::Usual(_, usual), "") => vec![usual(size as i32)],
            (Clue::Number(label), "") => {
                return Err(format!("it needs its {}", label.to_lowercase()));
            }
            (Clue::Total, total) => Vec::from_iter(Some(number(total)?).filter(|&total| total > 0)),
            (Clue::Number(_) | Clue::Usual(..), text) => vec![number(text)?],
            (Clue::Digits, text) => digits(text, size)?,
        })
    }
}

/// Repeats a loop's first cells, so that the line has each of the loop's runs of this length.
fn go_round(cells: &mut Vec<usize>, run: usize) {
    cells.extend_from_within(..run.saturating_sub(1).clamp(1, cells.len()));
}

fn backwards(step: Step) -> Step {
    step.map(|length| -length)
}

fn number(text: &str) -> Made<i32> {
    let number = text.parse().ok().filter(|number| (0..=LARGEST_NUMBER).contains(number));
    number.ok_or_else(|| format!("its value must be a whole number up to {LARGEST_NUMBER}"))
}

/// Digits may be run together, unless the grid has some of two figures. Those may be letters too,
/// as in the cells.
fn digits(text: &str, size: usize) -> Made<Vec<i32>> {
    let mut digits = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let symbol = |symbol: char| match symbol.to_digit(36) {
            Some(figure @ 0..=9) if size <= 9 => Ok(figure as i32),
            Some(letter @ 10..) if size > 9 => Ok(letter as i32 - 9),
            _ => Err("its value must be digits of the grid".to_owned()),
        };
        match word.parse() {
            Ok(digit) if size > 9 => digits.push(digit),
            _ => digits.extend(word.chars().map(symbol).collect::<Made<Vec<_>>>()?),
        }
    }
    if digits.is_empty() { Err("it needs its digits".into()) } else { Ok(digits) }
}
