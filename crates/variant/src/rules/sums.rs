//! Arrows, and other rules that equate sums. Digits may repeat in all of them.

use std::collections::BTreeMap;

use super::{DependsOn, Kind, LINE, PLAIN, mirror_pairs, need, positive};
use crate::drawing::Canvas;
use crate::format::{Args, Clue, Fields};
use crate::translation::Translation;
use crate::{Constraint, Ink, Rule};

/// The most groups of which every two are equated, rather than each with the smallest.
const FEW_GROUPS: usize = 6;

/// ISS's limit on a factor.
const MAX_FACTOR: i32 = 100;

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "arrow",
        iss: Some(("Arrow", Args::Cells)),
        fpuzzles: Some(("arrow", Fields::Arrow)),
        fewest_cells: 2,
        translate: |rule, to| {
            to.balance(&rule.cells[1..], &rule.cells[..1]);
        },
        draw: |rule, canvas| canvas.arrow(&rule.cells[..1], &rule.cells[1..]),
        statement: "Digits on an arrow add up to the digit in its circle.",
        ..LINE
    },
    Kind {
        name: "pill arrow",
        iss: Some(("PillArrow", Args::Pill)),
        fpuzzles: Some(("arrow", Fields::Pill)),
        check: |rule| {
            need(matches!(rule.number(), 2 | 3), "its pill must have 2 or 3 cells")?;
            need(rule.cells.len() > rule.number() as usize, "it needs a cell beyond its pill")
        },
        restate: |rule, _| {
            let (pill, shaft) = rule.cells.split_at(rule.number() as usize);
            let factors = [&[0], &[-100, -10, -1][3 - pill.len()..], &vec![1; shaft.len()]];
            let decimal = |&cell| rule.recast("given", &[cell], &[1, 2, 3, 4, 5, 6, 7, 8, 9]);
            let decimals = pill[1..].iter().filter(|_| rule.size > 9).map(decimal);
            Some(decimals.chain([rule.recast("sum", &rule.cells, &factors.concat())]).collect())
        },
        draw: |rule, canvas| {
            let (pill, shaft) = rule.cells.split_at(rule.number() as usize);
            canvas.arrow(pill, shaft);
        },
        statement: "Digits on an arrow add up to the number spelt in its pill.",
        ..LINE
    },
    Kind {
        name: "double arrow",
        iss: Some(("DoubleArrow", Args::Cells)),
        fpuzzles: Some(("doublearrow", Fields::Lines(Clue::None))),
        fewest_cells: 3,
        translate: |rule, to| {
            let last = rule.cells.len() - 1;
            to.balance(&rule.cells[1..last], &[rule.cells[0], rule.cells[last]]);
        },
        ink: Ink::Pink,
        draw: |rule, canvas| canvas.between_circles(&rule.cells),
        statement: "Digits on a {ink} line with circles add up to the sum of those in the circles.",
        ..LINE
    },
    Kind {
        name: "sum",
        title: "{n} at {corner}",
        iss: Some(("Sum", Args::Factors)),
        check: |rule| {
            let factors = &rule.numbers[1..];
            let are_matched = factors.is_empty() || factors.len() == rule.cells.len();
            need(are_matched, "it needs as many factors as cells")?;
            need(factors.iter().all(|f| f.abs() <= MAX_FACTOR), "a factor must be -100 to 100")
        },
        translate: |rule, to| to.push(Constraint::Sum(terms(rule).collect(), rule.number())),
        ink: Ink::Blue,
        draw: |rule, canvas| {
            canvas.coloured_cage(&rule.cells, &rule.fill("{n}"));
            note_factors(canvas, terms(rule));
        },
        statement: "Digits in a {ink} cage may repeat, and add up to its number.",
        ..PLAIN
    },
    Kind {
        name: "equal sums",
        iss: Some(("EqualSum", Args::Groups)),
        check: |rule| need(groups(rule).all(|group| !group.is_empty()), "it has an empty group"),
        translate: |rule, to| equate(to, &groups(rule).collect::<Vec<_>>()),
        ink: Ink::Green,
        draw: |rule, canvas| {
            let tag = canvas.tag();
            groups(rule).for_each(|group| canvas.coloured_cage(group, &format!("={tag}")));
        },
        statement: "The {ink} cages with the same letter have the same sum.",
        ..PLAIN
    },
    Kind {
        name: "region sum line",
        iss: Some(("RegionSumLine", Args::Cells)),
        fpuzzles: Some(("regionsumline", Fields::Lines(Clue::None))),
        depends_on: DependsOn::Regions,
        translate: |rule, to| {
            let regions = &to.layout.regions;
            let pieces: Vec<_> = rule.cells.chunk_by(|&a, &b| regions[a] == regions[b]).collect();
            equate(to, &pieces);
        },
        ink: Ink::Blue,
        statement: "Region borders cut a {ink} line into pieces that have the same sum.",
        ..LINE
    },
    Kind {
        name: "zipper",
        iss: Some(("Zipper", Args::Cells)),
        fpuzzles: Some(("zipperline", Fields::Lines(Clue::None))),
        translate: |rule, to| {
            let pairs: Vec<_> = mirror_pairs(&rule.cells).collect();
            let middle = &rule.cells[pairs.len()..rule.cells.len() - pairs.len()];
            let groups = pairs.iter().map(|pair| &pair[..]).chain([middle]);
            equate(to, &groups.filter(|group| !group.is_empty()).collect::<Vec<_>>());
        },
        ink: Ink::Pink,
        statement: "Digits equally far from the middle of a {ink} line have the same sum, which \
                    is the middle digit if there is one.",
        ..LINE
    },
    Kind {
        name: "sum line",
        title: "{n} from {first}",
        iss: Some(("SumLine", Args::Loop)),
        check: positive,
        translate: |rule, to| {
            // The state is how much of a run came before the first cell, and before this one.
            let total = rule.number();
            let most_before = (total - 1).min((rule.size * rule.cells.len()) as i32);
            let before = 0..=if is_loop(rule) { most_before } else { 0 };
            let starts: Vec<_> = before.map(|before| [before; 2]).collect();
            let step = |&[first, run]: &[i32; 2], _, digit: u8| {
                let run = run + i32::from(digit);
                (run <= total).then_some([first, run % total])
            };
            to.automaton_from(&rule.cells, &starts, step, |[first, run]| first == run);
        },
        ink: Ink::Brown,
        draw: |rule, canvas| {
            canvas.line(&[&rule.cells[..], &rule.cells[..usize::from(is_loop(rule))]].concat());
        },
        statement: "A {ink} line can be cut into pieces that each add up to {n}.",
        ..LINE
    },
];

fn is_loop(rule: &Rule) -> bool {
    rule.numbers.len() > 1
}

fn terms(rule: &Rule) -> impl Iterator<Item = (usize, i32)> {
    let factors = rule.numbers[1..].iter().copied().chain(std::iter::repeat(1));
    rule.cells.iter().copied().zip(factors)
}

/// Marks the cells that do not count just once.
pub(super) fn note_factors(canvas: &mut Canvas, terms: impl Iterator<Item = (usize, i32)>) {
    let mut factors = BTreeMap::new();
    terms.for_each(|(cell, factor)| *factors.entry(cell).or_insert(0) += factor);
    for (cell, factor) in factors.into_iter().filter(|&(_, factor)| factor != 1) {
        canvas.note("A cell marked ×2 counts twice, and so on.");
        canvas.footnote(cell, &format!("×{factor}"));
    }
}

/// The cells of a rule whose numbers are the places at which a new group starts.
pub(super) fn groups(rule: &Rule) -> impl Iterator<Item = &[usize]> {
    let ends = rule.numbers.iter().map(|&end| end as usize).chain([rule.cells.len()]);
    ends.scan(0, |start, end| Some(&rule.cells[std::mem::replace(start, end)..end]))
}

/// All groups have one sum. A single cell passes on all that is known of that sum, but a larger
/// group does not, so without one every two are equated.
fn equate(to: &mut Translation, groups: &[&[usize]]) {
    let mut groups = groups.to_vec();
    groups.sort_by_key(|group| group.len());
    let hubs = if groups[0].len() == 1 || groups.len() > FEW_GROUPS { 1 } else { groups.len() };
    for (index, hub) in groups.iter().enumerate().take(hubs) {
        groups[index + 1..].iter().for_each(|group| to.balance(group, hub));
    }
}
