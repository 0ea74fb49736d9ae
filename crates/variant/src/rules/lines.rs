//! Lines that compare their digits.

use super::{
    Kind, LINE, gap, mirror_pairs, nine_digits, no_cell_twice, not_negative, positive, tables,
};
use crate::format::{Args, Clue, Fields};
use crate::table::Table;
use crate::translation::Translation;
use crate::{Digits, Ink, Rule, digits, geometry};

/// The most classes for which one automaton remembers the order of the last few cells.
const FEW_CLASSES: usize = 4;

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "thermometer",
        iss: Some(("Thermo", Args::Cells)),
        fpuzzles: Some(("thermometer", Fields::Lines(Clue::None))),
        translate: |rule, to| {
            to.table_chain(&rule.cells, Table::new(rule.size, |a, b| a < b));
            to.distinct(&rule.cells);
        },
        draw: |rule, canvas| canvas.thermometer(&rule.cells),
        statement: "Digits on a {ink} thermometer rise from its bulb.",
        ..LINE
    },
    Kind {
        name: "slow thermometer",
        fpuzzles: Some(("slowthermometer", Fields::Lines(Clue::None))),
        restate: |rule, _| tables::restate(rule, [&rule.cells], |a, b| a <= b),
        ink: Ink::Blue,
        draw: |rule, canvas| canvas.thermometer(&rule.cells),
        statement: "Digits on a {ink} thermometer rise or stay the same from its bulb.",
        ..LINE
    },
    Kind {
        name: "whisper",
        iss: Some(("Whisper", Args::NumberOr(5))),
        fpuzzles: Some(("whispers", Fields::Lines(Clue::Or(|size| (size + 1) / 2)))),
        check: not_negative,
        translate: |rule, to| to.chain(&rule.cells, |a, b| gap(a, b) >= rule.number()),
        ink: Ink::Green,
        statement: "Neighbours on a {ink} line differ by {n} or more.",
        ..LINE
    },
    Kind {
        name: "renban",
        iss: Some(("Renban", Args::Cells)),
        fpuzzles: Some(("renban", Fields::Sets)),
        check: no_cell_twice,
        translate: |rule, to| {
            to.combination(&rule.cells, |set| (set & !(set << 1)).count_ones() == 1)
        },
        ink: Ink::Purple,
        statement: "A {ink} line holds a run of consecutive digits, in any order.",
        ..LINE
    },
    Kind {
        name: "nabner",
        fpuzzles: Some(("nabner", Fields::Sets)),
        restate: |rule, _| {
            let line = tables::restate(rule, [&rule.cells], |a, b| gap(a, b) > 1)?.pop()?;
            Some(vec![Rule { kind: rule.recast("all-pairs table", &[], &[]).kind, ..line }])
        },
        ink: Ink::Yellow,
        statement: "No two digits on a {ink} line are equal or consecutive.",
        ..LINE
    },
    Kind {
        name: "palindrome",
        iss: Some(("Palindrome", Args::Cells)),
        fpuzzles: Some(("palindrome", Fields::Lines(Clue::None))),
        translate: |rule, to| mirror_pairs(&rule.cells).for_each(|[a, b]| to.balance(&[a], &[b])),
        statement: "A {ink} line reads the same from either end.",
        ..LINE
    },
    Kind {
        name: "modular line",
        iss: Some(("Modular", Args::Number)),
        fpuzzles: Some(("modularline", Fields::Lines(Clue::Always(|_| 3)))),
        check: positive,
        translate: |rule, to| {
            let modulus = rule.number() as usize;
            cycle(rule, to, modulus, |digit| (usize::from(digit - 1) % modulus) as u8);
        },
        ink: Ink::Teal,
        statement: "Any {n} digits in a row on a {ink} line leave different remainders when \
                    divided by {n}.",
        ..LINE
    },
    Kind {
        name: "entropic line",
        iss: Some(("Entropic", Args::Cells)),
        fpuzzles: Some(("entropicline", Fields::Lines(Clue::None))),
        check: nine_digits,
        translate: |rule, to| cycle(rule, to, 3, |digit| (digit - 1) / 3),
        ink: Ink::Orange,
        statement: "Any three digits in a row on a {ink} line are one each of 123, 456 and 789.",
        ..LINE
    },
    Kind {
        name: "between line",
        iss: Some(("Between", Args::Cells)),
        fpuzzles: Some(("betweenline", Fields::Lines(Clue::None))),
        fewest_cells: 3,
        translate: |rule, to| bounded(rule, to, 1, |low, high, digit| low < digit && digit < high),
        draw: |rule, canvas| canvas.between_circles(&rule.cells),
        statement: "Digits on a {ink} line with circles lie strictly between those in the circles.",
        ..LINE
    },
    Kind {
        name: "lockout line",
        iss: Some(("Lockout", Args::Number)),
        fpuzzles: Some(("lockout", Fields::Lines(Clue::Always(|size| size / 2)))),
        fewest_cells: 2,
        check: not_negative,
        translate: |rule, to| {
            bounded(rule, to, rule.number(), |low, high, digit| digit < low || high < digit);
        },
        ink: Ink::Blue,
        draw: |rule, canvas| canvas.between_diamonds(&rule.cells),
        statement: "The diamonds of a {ink} line differ by {n} or more, and its other digits lie \
                    outside their range.",
        ..LINE
    },
];

/// Any `period` cells in a row are of different classes, of which there are as many.
fn cycle(rule: &Rule, to: &mut Translation, period: usize, class: impl Fn(u8) -> u8) {
    let windows: Vec<_> = rule.cells.windows(period.min(rule.cells.len())).map(Vec::from).collect();
    windows.iter().for_each(|window| to.distinct(window));
    if period <= FEW_CLASSES {
        let step = |&recent: &[Option<u8>; FEW_CLASSES], place: usize, digit| {
            let class = Some(class(digit));
            let fits = if place < period {
                !recent.contains(&class)
            } else {
                recent[place % period] == class
            };
            let mut recent = recent;
            recent[place % period] = class;
            fits.then_some(recent)
        };
        to.automaton(&rule.cells, [None; FEW_CLASSES], step, |_| true);
    } else if period < rule.size {
        let step = |&seen: &Digits, _, digit| {
            let class = 1 << class(digit);
            (seen & class == 0).then_some(seen | class)
        };
        to.repeat(&windows, |to, places| to.automaton(places, 0, step, |_| true));
    }
}

/// The ends differ, by `least_gap` or more, and `allows` each other digit given the lower end and
/// the higher.
fn bounded(rule: &Rule, to: &mut Translation, least_gap: i32, allows: fn(u8, u8, u8) -> bool) {
    let [first, ref inner @ .., last] = rule.cells[..] else { return };
    let inner = geometry::each_once(inner);
    let in_house = |house_of: &fn(usize, usize) -> usize| {
        let houses: Vec<_> = inner.iter().map(|&cell| house_of(rule.size, cell)).collect();
        geometry::groups(&houses).iter().map(Vec::len).max()
    };
    let different = to.layout.partitions().iter().filter_map(in_house).max().unwrap_or(0);
    // The state is the first digit, and from then on the digits that the inner cells may hold.
    let step = |&state: &Digits, place, digit: u8| match place {
        0 => Some(Digits::from(digit)),
        1 => {
            let [low, high] = [digit.min(state as u8), digit.max(state as u8)];
            let allowed = digits::such_that(rule.size, |inner| allows(low, high, inner));
            let has_room = allowed.count_ones() as usize >= different;
            (gap(low, high) >= least_gap.max(1) && has_room).then_some(allowed)
        }
        _ => (state & digits::only(digit) != 0).then_some(state),
    };
    to.automaton(&[&[first, last], &inner[..]].concat(), 0, step, |_| true);
    inner.iter().for_each(|&cell| to.distinct(&[first, last, cell]));
}
