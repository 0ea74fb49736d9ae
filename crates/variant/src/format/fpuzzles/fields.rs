//! Reads one object from the list of a key.

use serde_json::Value;

use super::{Clue, DIRECTIONS, Fields};
use crate::Rule;
use crate::format::number;
use crate::geometry::{self, Step};
use crate::rule::quoted;
use crate::rules::Kind;

/// A list, where `null` or nothing is an empty one.
pub(super) fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value], String> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(format!("{name} must be a list")),
    }
}

/// A string or a number, as text. `null` or nothing is empty.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        // This writes 9.0 as 9.
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

/// The row and column of `R10C12`, from 0. They may lie just outside the grid.
fn position(id: &Value) -> Result<Step, String> {
    let id = text(id);
    let index = |text: &str| Some(i32::from(text.parse::<u8>().ok()?) - 1);
    let parts = id.strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    let position = parts.and_then(|(row, column)| Some([index(row)?, index(column)?]));
    position.ok_or_else(|| format!("{} is not a cell", quoted(&id)))
}

fn cell(size: usize, id: &Value) -> Result<usize, String> {
    let outside = || format!("{} is not a cell of a {size}x{size} grid", quoted(&text(id)));
    geometry::cell_at(size, position(id)?).ok_or_else(outside)
}

fn cells(size: usize, ids: &Value) -> Result<Vec<usize>, String> {
    list(ids, "a set of cells")?.iter().map(|id| cell(size, id)).collect()
}

/// The cells that a clue looks along from its place outside the grid.
fn seen_from(size: usize, place: Step, step: Step) -> Result<Vec<usize>, String> {
    let first = geometry::cell_at(size, [place[0] + step[0], place[1] + step[1]]);
    let first = first.filter(|_| geometry::cell_at(size, place).is_none());
    Ok(geometry::ray(size, first.ok_or("a clue does not point into the grid from outside")?, step))
}

/// The numbers of a rule, or `None` if the value makes no rule of this kind.
fn numbers(
    clue: Clue,
    size: usize,
    value: &str,
    unread: &mut bool,
) -> Result<Option<Vec<i32>>, String> {
    // A clue such as "?" or "<10" is for the eye, and what it means is in the prose.
    let is_words = !value.is_empty() && value.parse::<f64>().is_err();
    Ok(match clue {
        Clue::Letter(letter, number) => value.eq_ignore_ascii_case(letter).then(|| vec![number]),
        Clue::None => {
            *unread |= !value.is_empty();
            Some(Vec::new())
        }
        Clue::Total | Clue::Needed if value.is_empty() || is_words => {
            *unread |= is_words;
            matches!(clue, Clue::Total).then(Vec::new)
        }
        Clue::Or(default) | Clue::Always(default) if value.is_empty() => {
            Some(vec![default(size as i32)])
        }
        Clue::Total => Some(Vec::from_iter(Some(number(value)?).filter(|&total| total > 0))),
        Clue::Needed | Clue::Or(_) | Clue::Always(_) => Some(vec![number(value)?]),
    })
}

/// The rules of this kind that an object stands for. `unread` is set if it has a value that is not
/// understood.
pub(super) fn read(
    kind: &'static Kind,
    form: Fields,
    size: usize,
    object: &Value,
    unread: &mut bool,
) -> Result<Vec<Rule>, String> {
    let clue = match form {
        Fields::Cells(clue) | Fields::Lines(clue) => clue,
        Fields::Outside | Fields::Diagonal => Clue::Needed,
        _ => Clue::None,
    };
    let Some(mut numbers) = numbers(clue, size, &text(&object["value"]), unread)? else {
        return Ok(Vec::new());
    };
    // A misspelt field must not make a rule vanish.
    let field = |name: &str| object.get(name).ok_or(format!("an entry has no {name}"));
    let own_cells = || cells(size, field("cells")?);
    let lines = || -> Result<Vec<Vec<usize>>, String> {
        list(field("lines")?, "lines")?.iter().map(|line| cells(size, line)).collect()
    };
    let lists = match form {
        Fields::Flag | Fields::Negative => Vec::new(),
        Fields::Cell => vec![vec![cell(size, field("cell")?)?]],
        Fields::Cells(_) => vec![own_cells()?],
        Fields::EachCell => own_cells()?.into_iter().map(|cell| vec![cell]).collect(),
        Fields::Lines(_) => {
            // The editor lets a setter leave a line too short to say anything.
            let mut lines = lines()?;
            *unread |= lines.iter().any(|line| line.len() < kind.fewest_cells);
            lines.retain(|line| line.len() >= kind.fewest_cells);
            lines
        }
        Fields::Sets => lines()?.iter().map(|line| geometry::each_once(line)).collect(),
        Fields::Arrow | Fields::Pill => {
            let bulb = own_cells()?;
            let is_pill = matches!(form, Fields::Pill);
            numbers.extend(is_pill.then_some(bulb.len() as i32));
            let mut lines = lines()?;
            *unread |= lines.iter().all(|line| line.len() < 2);
            lines.retain(|line| line.len() > 1 && is_pill == (bulb.len() > 1));
            if bulb.len() > size || lines.iter().any(|line| !bulb.contains(&line[0])) {
                return Err("a line does not start on its circle or pill".into());
            }
            lines.iter().map(|line| [&bulb, &line[1..]].concat()).collect()
        }
        Fields::Square => {
            let values =
                list(&object["values"], "values")?.iter().map(|value| number(&text(value)));
            numbers = values.collect::<Result<_, _>>()?;
            let mut square = own_cells()?;
            square.sort_unstable();
            Vec::from_iter((!numbers.is_empty()).then_some(square))
        }
        Fields::Clone => {
            let halves = [own_cells()?, cells(size, field("cloneCells")?)?];
            if halves[0].len() != halves[1].len() {
                return Err("cells and cloneCells differ in length".into());
            }
            vec![halves.concat()]
        }
        Fields::Outside => {
            let place = position(field("cell")?)?;
            let inwards = geometry::SIDES.iter().map(|&step| seen_from(size, place, step));
            vec![inwards.reduce(Result::or).expect("there are sides")?]
        }
        Fields::Diagonal => {
            let direction = text(field("direction")?);
            let known = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&direction));
            let (_, step) = known.ok_or("a direction must be UL, UR, DL or DR")?;
            numbers.extend(step);
            vec![seen_from(size, position(field("cell")?)?, *step)?]
        }
    };
    let lists = lists.iter().filter(|cells| !cells.is_empty());
    Ok(lists.map(|cells| Rule::new(kind, size, cells, &numbers)).collect())
}
