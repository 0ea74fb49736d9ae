//! Writes a puzzle as a string.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use hashbrown::HashSet;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Args, diagonal_from, is_replaceable};
use crate::format::{Unwritable, held_by};
use crate::layout::Layout;
use crate::{Digits, Rule, digits, geometry};

pub(in crate::format) fn write(
    layout: &Layout,
    candidates: &[Digits],
) -> Result<String, Unwritable> {
    let size = layout.size;
    let mut text = String::new();
    if !layout.has_boxes && geometry::box_shape(size).is_some() {
        text += ".NoBoxes";
    }
    text += &conjunction(&held_by("ISS", holds, &layout.list, layout)?);
    let narrowed = candidates.iter().enumerate().filter(|(_, set)| **set != digits::all(size));
    let givens: String = narrowed
        .map(|(cell, &set)| format!("~{}", given(size, cell, digits::each(set).map(i32::from))))
        .collect();
    if !givens.is_empty() {
        text += &format!(".{givens}");
    }
    Ok(if size == 9 && !text.is_empty() { text } else { format!(".Shape~{size}x{size}{text}") })
}

/// Whether the rule fits the form of its kind's item. The children of a rule were read as items.
fn holds(rule: &Rule) -> bool {
    let size = rule.size;
    match rule.kind.iss.map(|(_, form)| form) {
        None => false,
        Some(Args::Cells) => rule.numbers.is_empty(),
        Some(Args::Adjacent(numbers)) => {
            rule.numbers == numbers && geometry::distance(size, rule.cells[0], rule.cells[1]) == 1
        }
        Some(Args::Pill) => rule.cells[..rule.number() as usize].windows(2).all(|pair| {
            matches!(geometry::step_between(size, pair[0], pair[1]), [0, 1] | [1, 0] | [1, 1])
        }),
        Some(Args::Diagonal) => diagonal_start(rule).is_some(),
        Some(_) => true,
    }
}

/// The end from which ISS reads the rule's diagonal.
fn diagonal_start(rule: &Rule) -> Option<usize> {
    let ends = [rule.cells[0], rule.cells[rule.cells.len() - 1]];
    let reaches = |from, to| {
        let step = diagonal_from(rule.size, from);
        step.is_some_and(|step| geometry::ray(rule.size, from, step).last() == Some(&to))
    };
    (0..2).find(|&end| reaches(ends[end], ends[1 - end])).map(|end| ends[end])
}

fn id(size: usize, cell: usize) -> String {
    let [row, column] = geometry::position(size, cell)
        .map(|index| char::from_digit(index as u32 + 1, 17).expect("a side is at most 16"));
    format!("R{row}C{column}")
}

fn given(size: usize, cell: usize, digits: impl Iterator<Item = i32>) -> String {
    digits.fold(id(size, cell), |text, digit| format!("{text}_{digit}"))
}

fn joined(numbers: &[i32], between: &str) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
}

/// Items that all hold.
fn conjunction(rules: &[Rule]) -> String {
    let mut text = String::new();
    let mut taken = HashSet::new();
    let share_code = |a: &Rule, b: &Rule| {
        a.code.is_some() && (a.kind, &a.code, &a.label) == (b.kind, &b.code, &b.label)
    };
    for run in rules.chunk_by(share_code) {
        let rule = &run[0];
        let mut cells = rule.cells.clone();
        if !matches!(rule.kind.iss, Some((_, Args::Ends))) {
            cells.sort_unstable();
        }
        // In a block of its own, a second clue on the same cells does not replace the first.
        if is_replaceable(rule) && !cells.is_empty() && !taken.insert((rule.kind(), cells)) {
            text += &format!(".And{}.End", item(rule));
        } else {
            text += &item(rule);
        }
        text.extend(run[1..].iter().map(|list| format!("~~{}", grouped(list))));
    }
    text
}

/// The cells, with `-` at each place that the numbers name.
fn grouped(rule: &Rule) -> String {
    let mut ids: Vec<_> = rule.cells.iter().map(|&cell| id(rule.size, cell)).collect();
    rule.numbers.iter().rev().for_each(|&place| ids.insert(place as usize, "-".into()));
    ids.join("~")
}

fn item(rule: &Rule) -> String {
    let (name, form) = rule.kind.iss.expect("ISS holds it");
    let size = rule.size;
    let cells = rule.cells.iter().map(|&cell| id(size, cell)).collect::<Vec<_>>().join("~");
    let clue = rule.numbers.first().copied().unwrap_or(0);
    let line = || match rule.heading() {
        [0, _] => format!("R{}", rule.cells[0] / size + 1),
        _ => format!("C{}", rule.cells[0] % size + 1),
    };
    let args = match form {
        Args::Flag([]) => return format!(".{name}"),
        Args::Block if rule.kind() == "group" => {
            return format!(".{name}{}.End", conjunction(&rule.children));
        }
        Args::Block => {
            return format!(".{name}{}.End", rule.children.iter().map(item).collect::<String>());
        }
        Args::Givens => {
            return format!(".~{}", given(size, rule.cells[0], rule.numbers.iter().copied()));
        }
        Args::Flag(args) => args.join("~"),
        Args::Cells | Args::Adjacent(_) => cells,
        Args::Factors if rule.numbers.len() > 1 => {
            format!("{clue}_=_{}~{cells}", joined(&rule.numbers[1..], "_"))
        }
        Args::Loop if rule.numbers.len() > 1 => format!("{clue}~{cells}~LOOP"),
        Args::Number
        | Args::NumberOr(_)
        | Args::Total
        | Args::Factors
        | Args::Pill
        | Args::Loop => {
            format!("{clue}~{cells}")
        }
        Args::Values => format!("{}~{cells}", joined(&rule.numbers, "_")),
        Args::Figures => format!("{}~{cells}", joined(&rule.numbers, "")),
        Args::Groups => grouped(rule),
        Args::Each(first) => format!("{first}~{cells}"),
        Args::Square => rule
            .numbers
            .iter()
            .fold(id(size, rule.cells[0]), |text, digit| format!("{text}~{digit}")),
        Args::Diagonal => {
            format!("{clue}~{}", id(size, diagonal_start(rule).expect("ISS holds it")))
        }
        Args::Line => format!("{clue}~{}", line()),
        Args::Ends if rule.cells[0] < rule.cells[1] => format!("{}~{clue}~", line()),
        Args::Ends => format!("{}~~{clue}", line()),
        Args::Lists | Args::BrokenLists => {
            let label =
                utf8_percent_encode(rule.label.as_deref().unwrap_or_default(), NON_ALPHANUMERIC);
            format!("{}~_{label}~{}", rule.code(), grouped(rule))
        }
        Args::Pattern => format!("{}~{cells}", BASE64_URL_SAFE_NO_PAD.encode(rule.code())),
        Args::Layout => {
            let region =
                |cell| rule.cells.iter().position(|&listed| listed == cell).map(|at| at / size);
            let label = |cell| char::from_digit(region(cell).unwrap_or(size) as u32, 36);
            (0..size * size).filter_map(label).collect()
        }
    };
    format!(".{name}~{args}")
}
