//! Cages: groups of cells without repeats.

use super::{Kind, PLAIN, need, no_cell_twice, not_negative, outside, positive, sums};
use crate::format::{Args, Clue, Fields};
use crate::translation::Translation;
use crate::{Constraint, Digits, Ink, Rule, digits, geometry};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "cage",
        title: "{n} at {corner}",
        iss: Some(("Cage", Args::Total)),
        fpuzzles: Some(("killercage", Fields::Cells(Clue::Total))),
        translate: cage,
        draw: |rule, canvas| {
            canvas.cage(&rule.cells, &rule.fill("{n}"));
            sums::note_factors(canvas, rule.cells.iter().map(|&cell| (cell, 1)));
        },
        statement: "Digits in a cage do not repeat, and add up to the number in its corner.",
        ..PLAIN
    },
    Kind {
        name: "extra region",
        title: "{n} at {corner}",
        iss: Some(("AllDifferent", Args::Cells)),
        fpuzzles: Some(("extraregion", Fields::Cells(Clue::Total))),
        restate: |rule, _| Some(vec![rule.recast("cage", &rule.cells, &rule.numbers)]),
        translate: cage,
        draw: |rule, canvas| canvas.region(&rule.cells, &rule.fill("{n}")),
        statement: "Digits do not repeat in a shaded or outlined region.",
        ..PLAIN
    },
    Kind {
        name: "Rellik cage",
        title: "{n} at {corner}",
        iss: Some(("RellikCage", Args::Number)),
        check: |rule| positive(rule).and(no_cell_twice(rule)),
        translate: |rule, to| to.combination(&rule.cells, |set| !can_make(set, rule.number())),
        ink: Ink::Red,
        draw: |rule, canvas| canvas.coloured_cage(&rule.cells, &rule.fill("not {n}")),
        statement: "Digits in a {ink} cage do not repeat, and no set of them adds up to its number.",
        ..PLAIN
    },
    Kind {
        name: "equality cage",
        iss: Some(("EqualityCage", Args::Cells)),
        check: |rule| {
            no_cell_twice(rule)?;
            need(rule.cells.len().is_multiple_of(2), "it needs an even number of cells")
        },
        translate: |rule, to| {
            let half = rule.size as u8 / 2;
            let odd = digits::such_that(rule.size, |digit| digit % 2 == 1);
            let low = digits::such_that(rule.size, |digit| digit <= half);
            let high = digits::such_that(rule.size, |digit| digit > rule.size as u8 - half);
            let is_half = |set: Digits| 2 * set.count_ones() as usize == rule.cells.len();
            to.combination(&rule.cells, |set| [odd, low, high].iter().all(|of| is_half(set & of)));
        },
        ink: Ink::Teal,
        draw: |rule, canvas| canvas.coloured_cage(&rule.cells, ""),
        statement: "Digits in a {ink} cage do not repeat; half are odd, half are low and half high.",
        ..PLAIN
    },
    Kind {
        name: "lunchbox",
        title: "{n} from {first}",
        iss: Some(("Lunchbox", Args::Number)),
        fewest_cells: 2,
        check: |rule| not_negative(rule).and(no_cell_twice(rule)),
        translate: |rule, to| {
            to.distinct(&rule.cells);
            outside::sandwich(rule, to);
        },
        ink: Ink::Brown,
        draw: |rule, canvas| {
            canvas.coloured_cage(&rule.cells, &rule.fill("{n}"));
            canvas.thread(&rule.cells);
        },
        statement: "Digits in a {ink} cage do not repeat, and those that lie between its lowest \
                    and its highest add up to its number.",
        ..PLAIN
    },
];

fn cage(rule: &Rule, to: &mut Translation) {
    // A cell that is listed twice counts twice in the total, but need not differ from itself.
    if rule.cells.len() > 1 {
        to.push(Constraint::Distinct(geometry::each_once(&rule.cells)));
    }
    if let Some(&total) = rule.numbers.first() {
        to.total(&rule.cells, total);
    }
}

/// Whether some of the digits add up to `total`.
fn can_make(set: Digits, total: i32) -> bool {
    // What is left out adds up to the rest, and the smaller of the two fits the bits of `sums`.
    let smaller = total.min(digits::total(set) - total);
    let sums = digits::each(set).fold(1u128, |sums, digit| sums | sums << digit);
    smaller >= 0 && sums >> smaller & 1 != 0
}
