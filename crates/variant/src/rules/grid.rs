//! Rules for every cell of the grid and those around it.

use super::{GLOBAL, Kind, nine_digits};
use crate::format::{Args, Fields};
use crate::geometry::{self, Step};
use crate::table::Table;
use crate::translation::Translation;

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "anti-knight",
        iss: Some(("AntiKnight", Args::Flag(&[]))),
        fpuzzles: Some(("antiknight", Fields::Flag)),
        translate: |_, to| differ(to, &[[1, -2], [1, 2], [2, -1], [2, 1]]),
        statement: "Cells a knight's move apart hold different digits.",
        ..GLOBAL
    },
    Kind {
        name: "anti-king",
        iss: Some(("AntiKing", Args::Flag(&[]))),
        fpuzzles: Some(("antiking", Fields::Flag)),
        translate: |_, to| differ(to, &[[1, -1], [1, 1]]),
        statement: "Cells that touch at a corner hold different digits.",
        ..GLOBAL
    },
    Kind {
        name: "anti-taxicab",
        iss: Some(("AntiTaxicab", Args::Flag(&[]))),
        translate: |_, to| {
            for digit in 2..=to.size as i32 {
                let table = Table::new(to.size, |a, b| a != b || i32::from(a) != digit);
                let steps =
                    (1..digit).flat_map(|down| [[down, down - digit], [down, digit - down]]);
                for pair in geometry::pairs(to.size, &steps.collect::<Vec<_>>()) {
                    to.table_chain(&pair, table);
                }
            }
        },
        statement: "No digit X is X steps from another X, going along rows and columns.",
        ..GLOBAL
    },
    Kind {
        name: "global entropy",
        iss: Some(("GlobalEntropy", Args::Flag(&[]))),
        check: nine_digits,
        translate: |_, to| squares_meet_three_classes(to, |digit| (digit - 1) / 3),
        statement: "Every 2x2 square has a digit from each of 123, 456 and 789.",
        ..GLOBAL
    },
    Kind {
        name: "global mod",
        iss: Some(("GlobalMod", Args::Flag(&[]))),
        check: nine_digits,
        translate: |_, to| squares_meet_three_classes(to, |digit| digit % 3),
        statement: "Every 2x2 square has a digit from each of 147, 258 and 369.",
        ..GLOBAL
    },
    Kind {
        name: "Dutch flatmates",
        iss: Some(("DutchFlatmates", Args::Flag(&[]))),
        check: nine_digits,
        translate: |_, to| {
            // The state is the digit above where it matters: a 1, or a 5 that has no 1 above it.
            let step = |&above: &u8, _, digit| match (above, digit) {
                (5, 1..=8) => None,
                (0, 5) | (_, 1) => Some(digit),
                _ => Some(0),
            };
            let columns: Vec<_> = (0..9).map(|index| geometry::column(9, index)).collect();
            to.repeat(&columns, |to, places| to.automaton(places, 0, step, |&last| last != 5));
        },
        statement: "Every 5 has a 1 just above it or a 9 just below it.",
        ..GLOBAL
    },
];

fn differ(to: &mut Translation, steps: &[Step]) {
    geometry::pairs(to.size, steps).iter().for_each(|pair| to.distinct(pair));
}

fn squares_meet_three_classes(to: &mut Translation, class: fn(u8) -> u8) {
    let size = to.size;
    let squares: Vec<_> =
        (0..size * size).filter_map(|at| geometry::block(size, at, [2, 2])).collect();
    let step = |&met: &u8, _, digit| Some(met | 1 << class(digit));
    to.repeat(&squares, |to, places| to.automaton(places, 0, step, |&met| met == 0b111));
}
