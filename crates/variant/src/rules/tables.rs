//! Rules that setters define for themselves: pair tables, automata, and choices among rules.

use std::sync::Arc;

use super::{Kind, LINE, PLAIN, need, sums};
use crate::format::Args;
use crate::nfa::Nfa;
use crate::table::Table;
use crate::{Digits, Ink, Rule, digits};

/// The largest grid in which one automaton may follow every set of digits.
const MAX_SIZE_FOR_SETS: usize = 9;

const CUSTOM: Kind = Kind {
    title: "{label} from {first}",
    ink: Ink::Orange,
    draw: |rule, canvas| canvas.pointer(&rule.cells),
    ..LINE
};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "pair table",
        iss: Some(("Pair", Args::Lists)),
        check: |rule| table(rule).map(drop),
        translate: |rule, to| {
            let table = table(rule).expect("it was checked");
            to.chain(&rule.cells, |a, b| table.allows(a, b));
        },
        statement: "From the dot, neighbours on a {ink} line follow the setter's rule {label}.",
        ..CUSTOM
    },
    Kind {
        name: "all-pairs table",
        iss: Some(("PairX", Args::Lists)),
        check: |rule| need(table(rule)?.is_symmetric(), "its table must be symmetric"),
        translate: |rule, to| {
            let table = table(rule).expect("it was checked");
            if table.forbids_equal() {
                let goes_with = |set, digit| set & !table.partners(digit) == digits::only(digit);
                to.combination(&rule.cells, |set| digits::each(set).all(|d| goes_with(set, d)));
            } else if rule.size <= MAX_SIZE_FOR_SETS {
                let step = |&allowed: &Digits, _, digit| {
                    (allowed & digits::only(digit) != 0).then_some(allowed & table.partners(digit))
                };
                to.automaton(&rule.cells, Digits::MAX, step, |_| true);
            } else {
                for (index, &a) in rule.cells.iter().enumerate() {
                    rule.cells[..index].iter().for_each(|&b| to.table_chain(&[b, a], table));
                }
            }
        },
        draw: |rule, canvas| canvas.line(&rule.cells),
        statement: "Every two digits on a {ink} line follow the setter's rule {label}.",
        ..CUSTOM
    },
    Kind {
        name: "regular expression",
        title: "{code} from {first}",
        iss: Some(("Regex", Args::Pattern)),
        translate: |rule, to| match crate::regex::compile(rule.code(), to) {
            Ok(nfa) => nfa.translate(to, &rule.cells, &[]),
            Err(cause) => to.fail(cause),
        },
        statement: "From the dot, the digits of a {ink} line match {code}.",
        ..CUSTOM
    },
    Kind {
        name: "automaton",
        iss: Some(("NFA", Args::BrokenLists)),
        translate: |rule, to| match Nfa::decode(rule.code()) {
            Some(nfa) => nfa.translate(to, &rule.cells, &rule.numbers),
            None => to.fail("its code is cut short or malformed"),
        },
        draw: |rule, canvas| sums::groups(rule).for_each(|cells| canvas.pointer(cells)),
        statement: "From the dot, a {ink} line follows the setter's rule {label}.",
        ..CUSTOM
    },
    Kind {
        name: "choice",
        iss: Some(("Or", Args::Block)),
        fewest_cells: 0,
        depends_on: super::DependsOn::Regions,
        translate: |rule, to| {
            let branches =
                rule.children.iter().map(|child| to.apart(|to| to.rule(child))).collect();
            to.choice(branches);
        },
        ink: Ink::Red,
        draw: |rule, canvas| canvas.alternatives(&rule.children),
        statement: "The {ink} clues are choices: those marked a1 hold, or those marked a2, and so on.",
        ..PLAIN
    },
    Kind {
        name: "group",
        iss: Some(("And", Args::Block)),
        fewest_cells: 0,
        translate: |rule, to| rule.children.iter().for_each(|child| to.rule(child)),
        ..PLAIN
    },
];

fn table(rule: &Rule) -> Result<Table, &'static str> {
    Table::from_key(rule.size, rule.code()).ok_or("its key is not base64url")
}

/// A pair table along each of the lines, labelled with the kind of `rule`.
pub(super) fn restate(
    rule: &Rule,
    lines: impl IntoIterator<Item: AsRef<[usize]>>,
    related: impl Fn(u8, u8) -> bool,
) -> Option<Vec<Rule>> {
    let mut blank = rule.recast("pair table", &[], &[]);
    blank.code = Some(Table::new(rule.size, related).key(rule.size).into());
    blank.label = Some(Arc::from(rule.kind()));
    Some(
        lines
            .into_iter()
            .map(|cells| Rule { cells: cells.as_ref().into(), ..blank.clone() })
            .collect(),
    )
}
