//! Marks on single cells, and cells that point at others.

use super::{DependsOn, Kind, LINE, PLAIN, all_digits, tables};
use crate::format::{Args, Fields};
use crate::layout::Layout;
use crate::translation::Translation;
use crate::{Ink, Rule, geometry};

const INDEXER: Kind = Kind { draw: |rule, canvas| canvas.tint(&rule.cells), ..PLAIN };

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "given",
        iss: Some(("Given", Args::Givens)),
        check: all_digits,
        translate: |rule, to| {
            to.within(rule.cells[0], |digit| rule.numbers.contains(&digit.into()))
        },
        draw: |rule, canvas| canvas.footnote(rule.cells[0], &super::counts::listed(&rule.numbers)),
        statement: "A cell with small digits at its foot holds one of them.",
        ..PLAIN
    },
    Kind {
        name: "odd cell",
        fpuzzles: Some(("odd", Fields::Cell)),
        restate: |rule, _| every_other_digit(rule, 1),
        draw: |rule, canvas| canvas.disc(rule.cells[0]),
        statement: "A grey disc holds an odd digit.",
        ..PLAIN
    },
    Kind {
        name: "even cell",
        fpuzzles: Some(("even", Fields::Cell)),
        restate: |rule, _| every_other_digit(rule, 2),
        draw: |rule, canvas| canvas.square(rule.cells[0]),
        statement: "A grey square holds an even digit.",
        ..PLAIN
    },
    Kind {
        name: "maximum",
        fpuzzles: Some(("maximum", Fields::Cell)),
        depends_on: DependsOn::Marks,
        restate: |rule, layout| {
            let sign = |other| rule.recast("greater-than sign", &[rule.cells[0], other], &[]);
            Some(unmarked_neighbours(rule, layout).map(sign).collect())
        },
        draw: |rule, canvas| {
            canvas.extreme(rule.cells[0], unmarked_neighbours(rule, canvas.layout), 1.0)
        },
        statement: "A grey cell is higher than each neighbour that it points at.",
        ..PLAIN
    },
    Kind {
        name: "minimum",
        fpuzzles: Some(("minimum", Fields::Cell)),
        depends_on: DependsOn::Marks,
        restate: |rule, layout| {
            let sign = |other| rule.recast("greater-than sign", &[other, rule.cells[0]], &[]);
            Some(unmarked_neighbours(rule, layout).map(sign).collect())
        },
        draw: |rule, canvas| {
            canvas.extreme(rule.cells[0], unmarked_neighbours(rule, canvas.layout), -1.0)
        },
        statement: "A grey cell is lower than each neighbour that it points away from.",
        ..PLAIN
    },
    Kind {
        name: "row indexer",
        iss: Some(("Indexing", Args::Each("R"))),
        fpuzzles: Some(("rowindexer", Fields::EachCell)),
        translate: |rule, to| {
            let cell = rule.cells[0];
            index(to, cell, &geometry::column(rule.size, cell % rule.size), cell / rule.size + 1);
        },
        ink: Ink::Blue,
        statement: "A {ink} cell names the row in which its column has the number of its own row.",
        ..INDEXER
    },
    Kind {
        name: "column indexer",
        iss: Some(("Indexing", Args::Each("C"))),
        fpuzzles: Some(("columnindexer", Fields::EachCell)),
        translate: |rule, to| {
            let cell = rule.cells[0];
            index(to, cell, &geometry::row(rule.size, cell / rule.size), cell % rule.size + 1);
        },
        ink: Ink::Red,
        statement: "A {ink} cell names the column in which its row has the number of its own column.",
        ..INDEXER
    },
    Kind {
        name: "box indexer",
        fpuzzles: Some(("boxindexer", Fields::EachCell)),
        depends_on: DependsOn::Regions,
        restate: |rule, layout| {
            let Some((region, own)) = place_in_region(rule, layout) else {
                return Some(Vec::new());
            };
            let others = (1..).zip(region).filter(|&(_, cell)| cell != rule.cells[0]);
            let pair = |(place, cell): (u8, usize)| {
                let points = |a, b| (a == place) == (usize::from(b) == own);
                tables::restate(rule, [[rule.cells[0], cell]], points)?.pop()
            };
            others.map(pair).collect()
        },
        translate: |rule, to| {
            if let Some((region, own)) = place_in_region(rule, to.layout) {
                index(to, rule.cells[0], &region, own);
            }
        },
        ink: Ink::Green,
        statement: "A {ink} cell names the place at which its region has the number of its own place.",
        ..INDEXER
    },
    Kind {
        name: "value indexer",
        iss: Some(("ValueIndexing", Args::Cells)),
        fewest_cells: 3,
        translate: |rule, to| {
            // The state is the value, and how many cells on it must be found; then nothing.
            let step = |&[value, ahead]: &[u8; 2], place, digit| match (place, ahead) {
                (0, _) => Some([digit, 0]),
                (1, _) => Some([value, digit]),
                (_, 0) => Some([0, 0]),
                (_, 1) => (digit == value).then_some([0, 0]),
                _ => Some([value, ahead - 1]),
            };
            to.automaton(&rule.cells, [0, 0], step, |&[_, ahead]| ahead == 0);
        },
        ink: Ink::Teal,
        draw: |rule, canvas| canvas.pointer(&rule.cells),
        statement: "The digit at the dot of a {ink} line recurs as many cells beyond the second \
                    cell as that cell's digit says.",
        ..LINE
    },
];

fn every_other_digit(rule: &Rule, from: i32) -> Option<Vec<Rule>> {
    let digits: Vec<_> = (from..=rule.size as i32).step_by(2).collect();
    Some(vec![rule.recast("given", &rule.cells, &digits)])
}

/// The cells beside the rule's that lack the same mark.
fn unmarked_neighbours(rule: &Rule, layout: &Layout) -> impl Iterator<Item = usize> {
    let beside = geometry::SIDES.map(|side| geometry::moved(rule.size, rule.cells[0], side));
    let is_marked = move |cell| layout.all(&[rule.kind()]).any(|other| other.cells == [cell]);
    beside.into_iter().flatten().filter(move |&cell| !is_marked(cell))
}

/// The region of the rule's cell, and the cell's place in it from 1.
fn place_in_region(rule: &Rule, layout: &Layout) -> Option<(Vec<usize>, usize)> {
    let region = layout.regions[rule.cells[0]]?;
    let cells = (0..layout.regions.len()).filter(|&cell| layout.regions[cell] == Some(region));
    let cells: Vec<_> = cells.collect();
    let place = cells.binary_search(&rule.cells[0]).ok()?;
    Some((cells, place + 1))
}

/// `pointer`, which is a cell of `house`, holds the place at which the house has `value`.
pub(super) fn index(to: &mut Translation, pointer: usize, house: &[usize], value: usize) {
    let mut places: Vec<_> = (1..).zip(house.iter().copied()).collect();
    places.sort_by_key(|&(_, cell)| cell != pointer);
    // The state is the place that is pointed at, until it is passed.
    let step = |&pointed: &u8, read: usize, digit: u8| {
        let pointed = if read == 0 { digit } else { pointed };
        let is_pointed = pointed == places[read].0;
        (is_pointed == (usize::from(digit) == value)).then_some(if is_pointed {
            0
        } else {
            pointed
        })
    };
    let cells: Vec<_> = places.iter().map(|&(_, cell)| cell).collect();
    to.automaton(&cells, 0, step, |_| true);
}
