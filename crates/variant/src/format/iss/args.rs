//! Reads the arguments of one item.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::{Args, diagonal_from};
use crate::format::number;
use crate::rule::{MAX_CELLS, quoted};
use crate::rules::Kind;
use crate::{Rule, geometry};

/// `R1Ca`: each coordinate is one character in base 17.
pub(super) fn cell(size: usize, id: &str) -> Result<usize, String> {
    let coordinate = |symbol: u8| Some(char::from(symbol).to_digit(17)? as i32 - 1);
    let cell = || match *id.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => {
            geometry::cell_at(size, [coordinate(row)?, coordinate(column)?])
        }
        _ => None,
    };
    cell().ok_or_else(|| format!("{} is not a cell of a {size}x{size} grid", quoted(id)))
}

fn cells(size: usize, ids: &[&str]) -> Result<Vec<usize>, String> {
    ids.iter().map(|id| cell(size, id)).collect()
}

fn numbers<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<i32>, String> {
    texts.into_iter().map(number).collect()
}

/// `R3` or `C12`, from the left or the top.
fn line(size: usize, id: &str) -> Result<Vec<usize>, String> {
    let index = id.get(1..).and_then(|index| index.parse::<usize>().ok());
    match (id.bytes().next(), index.filter(|index| (1..=size).contains(index))) {
        (Some(b'R' | b'r'), Some(index)) => Ok(geometry::row(size, index - 1)),
        (Some(b'C' | b'c'), Some(index)) => Ok(geometry::column(size, index - 1)),
        _ => Err(format!("{} is not a row or column of a {size}x{size} grid", quoted(id))),
    }
}

/// Cells parted by `-`.
fn grouped(kind: &'static Kind, size: usize, ids: &[&str]) -> Result<Rule, String> {
    let mut rule = Rule::new(kind, size, &[], &[]);
    for &id in ids {
        match id {
            "-" => rule.numbers.push(rule.cells.len() as i32),
            _ => rule.cells.push(cell(size, id)?),
        }
    }
    Ok(rule)
}

/// The rules that an item of this kind stands for.
pub(super) fn read(
    kind: &'static Kind,
    form: Args,
    size: usize,
    args: &[&str],
) -> Result<Vec<Rule>, String> {
    let rule = |cells: &[usize], numbers: &[i32]| Rule::new(kind, size, cells, numbers);
    let on = |ids: &[&str], numbers: &[i32]| Ok::<_, String>(rule(&cells(size, ids)?, numbers));
    let one = match (form, args) {
        (Args::Flag(expected), _) if args == expected => rule(&[], &[]),
        (Args::Cells, _) => on(args, &[])?,
        (Args::NumberOr(default), [first, ..]) if cell(size, first).is_ok() => {
            on(args, &[default])?
        }
        (Args::Total, [total, ids @ ..]) if total.is_empty() || number(total) == Ok(0) => {
            on(ids, &[])?
        }
        (Args::Loop, [total, ids @ .., "LOOP"]) => on(ids, &[number(total)?, 1])?,
        (Args::Number | Args::NumberOr(_) | Args::Total | Args::Loop, [first, ids @ ..]) => {
            on(ids, &[number(first)?])?
        }
        (Args::Factors, [first, ids @ ..]) => match first.split_once("_=_") {
            Some((total, factors)) => {
                on(ids, &numbers([total].into_iter().chain(factors.split('_')))?)?
            }
            None => on(ids, &[number(first)?])?,
        },
        (Args::Pill, [length, ids @ ..]) => {
            let mut arrow = on(ids, &[number(length)?])?;
            let length = (arrow.number().max(0) as usize).min(ids.len());
            arrow.cells[..length].sort_unstable();
            arrow
        }
        (Args::Values, [values, ids @ ..]) => on(ids, &numbers(values.split('_'))?)?,
        (Args::Figures, [clue, ids @ ..]) if !clue.is_empty() => {
            on(ids, &numbers(clue.split_inclusive(|_| true))?)?
        }
        (Args::Groups, _) => grouped(kind, size, args)?,
        (Args::Square, [corner, values @ ..]) => {
            let square = geometry::block(size, cell(size, corner)?, [2, 2]);
            rule(
                &square.ok_or("its square is not inside the grid")?,
                &numbers(values.iter().copied())?,
            )
        }
        (Args::Diagonal, [total, start]) => {
            let start = cell(size, start)?;
            let step = diagonal_from(size, start).ok_or("no diagonal starts at its cell")?;
            rule(&geometry::ray(size, start, step), &[number(total)?, step[0], step[1]])
        }
        (Args::Line, [total, id]) => rule(&line(size, id)?, &[number(total)?]),
        (Args::Ends, [id, clues @ ..]) if clues.len() <= 2 => {
            let forwards = line(size, id)?;
            let backwards = forwards.iter().rev().copied().collect();
            let ends = clues.iter().zip([forwards, backwards]).filter(|(clue, _)| !clue.is_empty());
            return ends.map(|(clue, cells)| Ok(rule(&cells, &[number(clue)?]))).collect();
        }
        (Args::Adjacent(numbers), _) => {
            let pairs = adjacent_pairs(size, &cells(size, args)?)?;
            return Ok(pairs.iter().map(|pair| rule(pair, numbers)).collect());
        }
        (Args::Each(_), [_, ids @ ..]) => return ids.chunks(1).map(|id| on(id, &[])).collect(),
        (Args::Givens, _) => {
            let given = |arg: &&str| {
                let mut parts = arg.split('_');
                on(&[parts.next().unwrap_or_default()], &numbers(parts)?)
            };
            return args.iter().map(given).collect();
        }
        (Args::Lists | Args::BrokenLists, [code, ids @ ..]) => {
            return lists(kind, form, size, code, ids);
        }
        (Args::Pattern, [code, ids @ ..]) => return lists(kind, form, size, &pattern(code)?, ids),
        (Args::Layout, [layout] | [_, layout]) => return jigsaw(size, layout),
        _ => return Err("it has the wrong arguments".into()),
    };
    Ok(vec![one])
}

/// Every two of the cells that share an edge, the one that is listed earlier first.
fn adjacent_pairs(size: usize, cells: &[usize]) -> Result<Vec<[usize; 2]>, String> {
    let cells = geometry::each_once(cells);
    let mut pairs = Vec::new();
    for (index, &a) in cells.iter().enumerate() {
        let later = cells[index + 1..].iter().filter(|&&b| geometry::distance(size, a, b) == 1);
        pairs.extend(later.map(|&b| [a, b]));
    }
    if pairs.is_empty() { Err("no two of its cells are adjacent".into()) } else { Ok(pairs) }
}

fn lists(
    kind: &'static Kind,
    form: Args,
    size: usize,
    code: &str,
    args: &[&str],
) -> Result<Vec<Rule>, String> {
    let code = Some(Arc::from(code));
    let mut label = None;
    let mut rules = Vec::new();
    let opens_list = |arg: &&str| arg.is_empty() || arg.starts_with('_');
    for mut ids in args.chunk_by(|_, next| !opens_list(next)) {
        if let Some(name) = ids[0].strip_prefix('_').filter(|_| form != Args::Pattern) {
            label =
                (!name.is_empty()).then(|| Arc::from(percent_decode_str(name).decode_utf8_lossy()));
            ids = &ids[1..];
        } else if ids[0].is_empty() {
            ids = &ids[1..];
        }
        if ids.len() > 2 * MAX_CELLS {
            return Err(format!("it lists more than {MAX_CELLS} cells"));
        }
        let list = match form {
            Args::BrokenLists => grouped(kind, size, ids)?,
            _ => Rule::new(kind, size, &cells(size, ids)?, &[]),
        };
        rules.extend((!ids.is_empty()).then(|| Rule {
            code: code.clone(),
            label: label.clone(),
            ..list
        }));
    }
    Ok(rules)
}

/// Old strings have a pattern percent-encoded.
fn pattern(code: &str) -> Result<String, String> {
    let bytes = match code.contains('%') {
        true => Some(percent_decode_str(code).collect()),
        false => BASE64_URL_SAFE_NO_PAD.decode(code.trim_end_matches('=')).ok(),
    };
    let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(text.ok_or("its pattern is not text in base64url")?.split_whitespace().collect())
}

fn jigsaw(size: usize, layout: &str) -> Result<Vec<Rule>, String> {
    let labels: Vec<_> = layout.chars().collect();
    if labels.len() != size * size {
        return Err(format!("its layout has {} cells, not {}", labels.len(), size * size));
    }
    let (regions, others): (Vec<_>, Vec<_>) =
        geometry::groups(&labels).into_iter().partition(|group| group.len() == size);
    match others.len() {
        0 | 1 if regions.is_empty() => Ok(Vec::new()),
        0 | 1 => Ok(vec![Rule::jigsaw(size, &regions)]),
        _ => Err(format!("more than one of its regions does not have {size} cells")),
    }
}
