//! Marks between two cells, and the negative rules, which speak of the pairs that have none.

use super::{DependsOn, GLOBAL, Kind, PLAIN, gap, need, no_cell_twice, positive, tables};
use crate::format::{Args, Clue, Fields};
use crate::layout::Layout;
use crate::table::Table;
use crate::translation::Translation;
use crate::{Ink, Rule, geometry};

const DOTS: &[&str] = &["white dot", "black dot"];

const MARK: Kind = Kind {
    title: "between {first} and {last}",
    fewest_cells: 2,
    check: |rule| {
        need(rule.cells.len() == 2, "it needs two cells")?;
        no_cell_twice(rule)?;
        if rule.numbers.is_empty() { Ok(()) } else { positive(rule) }
    },
    ..PLAIN
};

const NEGATIVE: Kind = Kind { depends_on: DependsOn::Marks, ..GLOBAL };

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "white dot",
        iss: Some(("WhiteDot", Args::Adjacent(&[1]))),
        fpuzzles: Some(("difference", Fields::Cells(Clue::Or(|_| 1)))),
        restate: |rule, _| tables::restate(rule, [&rule.cells], |a, b| gap(a, b) == rule.number()),
        translate: |rule, to| to.chain(&rule.cells, |a, b| gap(a, b) == rule.number()),
        draw: |rule, canvas| canvas.dot(&rule.cells, Ink::Paper, &number_unless(rule, 1)),
        statement: "Digits across a white dot differ by 1.",
        ..MARK
    },
    Kind {
        name: "black dot",
        iss: Some(("BlackDot", Args::Adjacent(&[2]))),
        fpuzzles: Some(("ratio", Fields::Cells(Clue::Or(|_| 2)))),
        restate: |rule, _| tables::restate(rule, [&rule.cells], |a, b| ratio(a, b, rule.number())),
        translate: |rule, to| to.chain(&rule.cells, |a, b| ratio(a, b, rule.number())),
        draw: |rule, canvas| canvas.dot(&rule.cells, Ink::Black, &number_unless(rule, 2)),
        statement: "Across a black dot one digit is double the other.",
        ..MARK
    },
    Kind {
        name: "X",
        iss: Some(("X", Args::Adjacent(&[10]))),
        fpuzzles: Some(("xv", Fields::Cells(Clue::Letter("X", 10)))),
        restate: as_sum,
        draw: |rule, canvas| canvas.letter(&rule.cells, "X"),
        statement: "Digits across an X add up to 10.",
        ..MARK
    },
    Kind {
        name: "V",
        iss: Some(("V", Args::Adjacent(&[5]))),
        fpuzzles: Some(("xv", Fields::Cells(Clue::Letter("V", 5)))),
        restate: as_sum,
        draw: |rule, canvas| canvas.letter(&rule.cells, "V"),
        statement: "Digits across a V add up to 5.",
        ..MARK
    },
    Kind {
        name: "pair sum",
        title: "{n} between {first} and {last}",
        fpuzzles: Some(("sum", Fields::Cells(Clue::Needed))),
        restate: as_sum,
        draw: |rule, canvas| canvas.letter(&rule.cells, &rule.fill("{n}")),
        statement: "Digits across a bare number add up to it.",
        ..MARK
    },
    Kind {
        name: "greater-than sign",
        iss: Some(("GreaterThan", Args::Adjacent(&[]))),
        restate: |rule, _| {
            Some(vec![rule.recast("thermometer", &[rule.cells[1], rule.cells[0]], &[])])
        },
        draw: |rule, canvas| canvas.sign(rule.cells[0], rule.cells[1]),
        statement: "A sign between two cells points at the lower digit.",
        ..MARK
    },
    Kind {
        name: "strict Kropki",
        iss: Some(("StrictKropki", Args::Flag(&[]))),
        restate: |rule, layout| {
            let both =
                ["non-consecutive", "negative ratio"].map(|kind| rule.recast(kind, &[], &[]));
            layout.all(DOTS).all(is_plain_dot).then(|| both.into())
        },
        translate: |_, to| {
            let table = Table::new(to.size, |a, b| gap(a, b) != 1 && !ratio(a, b, 2));
            let dots = to.layout.all(DOTS).filter(|dot| is_plain_dot(dot));
            unmarked(to.size, dots).iter().for_each(|pair| to.table_chain(pair, table));
            refuse_optional(to, DOTS);
        },
        statement: "All possible dots are given.",
        ..NEGATIVE
    },
    Kind {
        name: "strict XV",
        iss: Some(("StrictXV", Args::Flag(&[]))),
        fpuzzles: Some(("xv", Fields::Negative)),
        translate: |_, to| {
            let table = Table::new(to.size, |a, b| a + b != 5 && a + b != 10);
            let marks = to.layout.all(&["X", "V"]);
            unmarked(to.size, marks).iter().for_each(|pair| to.table_chain(pair, table));
            refuse_optional(to, &["X", "V"]);
        },
        statement: "Adjacent digits with no X or V add up to neither 10 nor 5.",
        ..NEGATIVE
    },
    Kind {
        name: "non-consecutive",
        fpuzzles: Some(("nonconsecutive", Fields::Flag)),
        restate: |rule, layout| match layout.all(DOTS).next() {
            None => Some(vec![rule.recast("anti-consecutive", &[], &[])]),
            Some(_) => forbid(rule, layout, DOTS, |a, b| gap(a, b) == 1),
        },
        statement: "Adjacent digits with no dot between them are not consecutive.",
        ..NEGATIVE
    },
    Kind {
        name: "anti-consecutive",
        iss: Some(("AntiConsecutive", Args::Flag(&[]))),
        restate: |rule, layout| {
            let has_dots = layout.all(DOTS).next().is_some();
            (!has_dots).then(|| vec![rule.recast("non-consecutive", &[], &[])])
        },
        translate: |_, to| {
            let table = Table::new(to.size, |a, b| gap(a, b) != 1);
            geometry::adjacent_pairs(to.size).iter().for_each(|pair| to.table_chain(pair, table));
        },
        statement: "Adjacent digits are never consecutive.",
        ..GLOBAL
    },
    Kind {
        name: "negative ratio",
        fpuzzles: Some(("ratio", Fields::Negative)),
        restate: |rule, layout| {
            let used = numbers_used(layout, "black dot", &[2]);
            forbid(rule, layout, DOTS, |a, b| used.iter().any(|&times| ratio(a, b, times)))
        },
        statement: "Adjacent digits with no dot are not in the ratio of a black dot.",
        ..NEGATIVE
    },
    Kind {
        name: "negative difference",
        fpuzzles: Some(("difference", Fields::Negative)),
        restate: |rule, layout| {
            let used = numbers_used(layout, "white dot", &[1]);
            forbid(rule, layout, DOTS, |a, b| used.contains(&gap(a, b)))
        },
        statement: "Adjacent digits with no dot do not have the difference of a white dot.",
        ..NEGATIVE
    },
    Kind {
        name: "negative sum",
        fpuzzles: Some(("sum", Fields::Negative)),
        restate: |rule, layout| {
            let used = numbers_used(layout, "pair sum", &[]);
            forbid(rule, layout, &["pair sum"], |a, b| used.contains(&(a + b).into()))
        },
        statement: "Adjacent digits with no number between them add up to none of those numbers.",
        ..NEGATIVE
    },
];

fn ratio(a: u8, b: u8, times: i32) -> bool {
    i32::from(a.max(b)) == times * i32::from(a.min(b))
}

fn as_sum(rule: &Rule, _: &Layout) -> Option<Vec<Rule>> {
    Some(vec![rule.recast("sum", &rule.cells, &rule.numbers)])
}

fn number_unless(rule: &Rule, usual: i32) -> String {
    if rule.number() == usual { String::new() } else { rule.fill("{n}") }
}

fn is_plain_dot(dot: &Rule) -> bool {
    matches!((dot.kind(), dot.number()), ("white dot", 1) | ("black dot", 2))
}

fn numbers_used(layout: &Layout, kind: &str, otherwise: &[i32]) -> Vec<i32> {
    let used: Vec<_> = layout.all(&[kind]).map(Rule::number).collect();
    if used.is_empty() { otherwise.to_vec() } else { used }
}

/// The adjacent pairs that have none of the marks.
fn unmarked<'a>(size: usize, marks: impl Iterator<Item = &'a Rule>) -> Vec<[usize; 2]> {
    let marked: hashbrown::HashSet<_> = marks.map(|mark| [mark.cells[0], mark.cells[1]]).collect();
    let mut pairs = geometry::adjacent_pairs(size);
    pairs.retain(|&[a, b]| !marked.contains(&[a, b]) && !marked.contains(&[b, a]));
    pairs
}

fn forbid(
    rule: &Rule,
    layout: &Layout,
    marks: &[&str],
    related: impl Fn(u8, u8) -> bool,
) -> Option<Vec<Rule>> {
    tables::restate(rule, unmarked(rule.size, layout.all(marks)), |a, b| !related(a, b))
}

/// A mark that may or may not hold leaves open whether its pair counts as marked.
fn refuse_optional(to: &mut Translation, marks: &[&str]) {
    fn holds(rule: &Rule, marks: &[&str]) -> bool {
        rule.children.iter().any(|child| marks.contains(&child.kind()) || holds(child, marks))
    }
    if to.layout.list.iter().any(|rule| holds(rule, marks)) {
        to.fail("it has no clear meaning with one of its marks inside Or");
    }
}
