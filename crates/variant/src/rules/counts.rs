//! Rules about how often digits occur.

use super::{Kind, PLAIN, all_digits, need, no_cell_twice};
use crate::format::{Args, Fields};
use crate::translation::Translation;
use crate::{Constraint, Digits, Ink, MAX_SIZE, Rule, digits, geometry};

/// The most states that a layer may have where one automaton counts several digits.
const FEW_STATES: usize = 256;

/// The most cells of which one automaton remembers all the digits.
const FEW_CELLS: usize = 3;

/// The most sets of digits that counting circles choose among.
const FEW_SETS: usize = 64;

/// How often each digit is wanted, by the digit less one.
type Wanted = [Option<usize>; MAX_SIZE];

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "quadruple",
        iss: Some(("Quad", Args::Square)),
        fpuzzles: Some(("quadruple", Fields::Square)),
        check: |rule| {
            let square = geometry::block(rule.size, rule.cells[0], [2, 2]);
            need(square.as_ref() == Some(&rule.cells), "its cells are not a 2x2 square")?;
            all_digits(rule)
        },
        translate: |rule, to| contain(to, &rule.cells, tally(&rule.numbers), false),
        draw: |rule, canvas| canvas.quadruple(rule.cells[0], &rule.numbers),
        statement: "The digits in a circle on a corner occur in the four cells around it.",
        ..PLAIN
    },
    Kind {
        name: "at-least cage",
        iss: Some(("ContainAtLeast", Args::Values)),
        check: all_digits,
        translate: |rule, to| contain(to, &rule.cells, tally(&rule.numbers), false),
        ink: Ink::Green,
        draw: |rule, canvas| canvas.coloured_cage(&rule.cells, &listed(&rule.numbers)),
        statement: "A {ink} cage holds each listed digit at least as often as it is listed.",
        ..PLAIN
    },
    Kind {
        name: "exact cage",
        iss: Some(("ContainExact", Args::Values)),
        check: all_digits,
        translate: |rule, to| contain(to, &rule.cells, tally(&rule.numbers), true),
        ink: Ink::Purple,
        draw: |rule, canvas| canvas.coloured_cage(&rule.cells, &listed(&rule.numbers)),
        statement: "A {ink} cage holds each listed digit exactly as often as it is listed.",
        ..PLAIN
    },
    Kind {
        name: "look-and-say cage",
        iss: Some(("LookAndSay", Args::Figures)),
        check: |rule| said(rule).map(drop),
        translate: |rule, to| contain(to, &rule.cells, said(rule).expect("it was checked"), true),
        ink: Ink::Orange,
        draw: |rule, canvas| canvas.coloured_cage(&rule.cells, &listed(&rule.numbers)),
        statement: "The clue of a {ink} cage is read aloud: 23 means that it holds exactly two 3s.",
        ..PLAIN
    },
    Kind {
        name: "same digits",
        iss: Some(("SameValues", Args::Number)),
        check: |rule| {
            let divides = rule.number() > 0 && rule.cells.len() % rule.number() as usize == 0;
            need(divides, "its cells do not divide into that many sets")
        },
        restate: |rule, _| {
            let clone = |pair| rule.recast("clone", pair, &[]);
            (part_length(rule) == 1).then(|| rule.cells.windows(2).map(clone).collect())
        },
        translate: |rule, to| {
            let (first, others) = rule.cells.split_at(part_length(rule));
            others.chunks(first.len()).for_each(|other| same_digits(to, first, other));
        },
        ink: Ink::Pink,
        draw: |rule, canvas| {
            let tag = canvas.tag().to_uppercase();
            rule.cells.chunks(part_length(rule)).for_each(|part| canvas.coloured_cage(part, &tag));
        },
        statement: "The {ink} cages with the same capital hold the same digits, in any order.",
        ..PLAIN
    },
    Kind {
        name: "clone",
        fpuzzles: Some(("clone", Fields::Clone)),
        restate: |rule, _| {
            let (cells, copies) = rule.cells.split_at(rule.cells.len() / 2);
            let same = |(&cell, &copy)| rule.recast("same digits", &[cell, copy], &[2]);
            Some(cells.iter().zip(copies).map(same).collect())
        },
        draw: |rule, canvas| {
            let (cells, copies) = rule.cells.split_at(rule.cells.len() / 2);
            canvas.tint(&rule.cells);
            for (&cell, &copy) in cells.iter().zip(copies) {
                let tag = canvas.tag();
                canvas.footnote(cell, &tag);
                canvas.footnote(copy, &tag);
            }
        },
        statement: "The {ink} cells with the same letter hold the same digit.",
        ..PLAIN
    },
    Kind {
        name: "counting circles",
        iss: Some(("CountingCircles", Args::Cells)),
        check: no_cell_twice,
        translate: counting_circles,
        ink: Ink::Blue,
        draw: |rule, canvas| rule.cells.iter().for_each(|&cell| canvas.ring(cell)),
        statement: "A digit in a {ink} circle is the number of such circles that hold it.",
        ..PLAIN
    },
    Kind {
        name: "distinct count",
        title: "from {first}",
        iss: Some(("CountDistinct", Args::Cells)),
        fewest_cells: 2,
        translate: |rule, to| {
            let counted = geometry::each_once(&rule.cells[1..]);
            let step = |&seen: &Digits, place, digit: u8| match place < counted.len() {
                true => Some(seen | digits::only(digit)),
                false => (seen.count_ones() == u32::from(digit)).then_some(0),
            };
            to.automaton(&[&counted, &rule.cells[..1]].concat(), 0, step, |_| true);
        },
        ink: Ink::Orange,
        draw: |rule, canvas| canvas.leash(&rule.cells),
        statement: "The circle of a {ink} line counts the different digits on the rest of it.",
        ..PLAIN
    },
];

/// Digits as a clue shows them: run together, unless one has two figures.
pub(super) fn listed(numbers: &[i32]) -> String {
    let between = if numbers.iter().any(|&number| number > 9) { "," } else { "" };
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
}

fn tally(digits: &[i32]) -> Wanted {
    let mut wanted = Wanted::default();
    digits.iter().for_each(|&digit| *wanted[digit as usize - 1].get_or_insert(0) += 1);
    wanted
}

fn said(rule: &Rule) -> Result<Wanted, &'static str> {
    let mut wanted = Wanted::default();
    for pair in rule.numbers.chunks(2) {
        let &[count, digit] = pair else { return Err("its clue must be pairs of figures") };
        need((1..=rule.size as i32).contains(&digit), "it counts a digit that the grid lacks")?;
        let earlier = wanted[digit as usize - 1].replace(count as usize);
        need(earlier.is_none(), "it counts a digit twice")?;
    }
    Ok(wanted)
}

fn part_length(rule: &Rule) -> usize {
    rule.cells.len() / rule.number() as usize
}

/// Each wanted digit occurs at least that often, or exactly that often.
fn contain(to: &mut Translation, cells: &[usize], wanted: Wanted, is_exact: bool) {
    let counts = || wanted.iter().flatten();
    if counts().sum::<usize>() > cells.len() {
        return to.choice(Vec::new());
    }
    let states = counts().fold(1usize, |states, count| states.saturating_mul(count + 1));
    if states > FEW_STATES && counts().count() > 1 {
        for index in (0..MAX_SIZE).filter(|&index| wanted[index].is_some()) {
            let alone = std::array::from_fn(|other| wanted[other].filter(|_| other == index));
            contain(to, cells, alone, is_exact);
        }
    } else {
        let step = |&owed: &[u16; MAX_SIZE], place: usize, digit: u8| {
            let index = usize::from(digit - 1);
            let is_surplus = is_exact && wanted[index].is_some() && owed[index] == 0;
            let mut owed = owed;
            owed[index] = owed[index].saturating_sub(1);
            let has_room = usize::from(owed.iter().sum::<u16>()) < cells.len() - place;
            (has_room && !is_surplus).then_some(owed)
        };
        to.automaton(cells, wanted.map(|count| count.unwrap_or(0) as u16), step, |_| true);
    }
    if counts().filter(|&&count| count > 0).count() == cells.len() {
        let set = digits::such_that(to.size, |digit| wanted[usize::from(digit - 1)] > Some(0));
        to.push(Constraint::Combination(cells.to_vec(), vec![set]));
    }
}

/// Two lists of one length hold the same digits, each as often.
fn same_digits(to: &mut Translation, left: &[usize], right: &[usize]) {
    to.balance(left, right);
    let cells = [left, right].concat();
    let count =
        |seen: u16, place| if place < left.len() { Some(seen + 1) } else { seen.checked_sub(1) };
    if left.len() > FEW_CELLS {
        for counted in 1..=to.size as u8 {
            let step = |&seen: &u16, place, digit| {
                if digit == counted { count(seen, place) } else { Some(seen) }
            };
            to.automaton(&cells, 0, step, |&seen| seen == 0);
        }
    } else if left.len() > 1 {
        let step = |&seen: &[u16; MAX_SIZE], place, digit: u8| {
            let mut seen = seen;
            seen[usize::from(digit - 1)] = count(seen[usize::from(digit - 1)], place)?;
            Some(seen)
        };
        to.automaton(&cells, [0; MAX_SIZE], step, |_| true);
    }
}

fn counting_circles(rule: &Rule, to: &mut Translation) {
    // A house holds a digit once at most, so each digit is counted house by house.
    let mut most = rule.size;
    for house_of in to.layout.partitions() {
        let house = |cell: &usize| house_of(rule.size, *cell);
        let mut cells = rule.cells.clone();
        cells.sort_by_key(house);
        most = most.min(cells.chunk_by(|a, b| house(a) == house(b)).count());
        let opens: Vec<_> = (0..cells.len())
            .map(|at| at == 0 || house(&cells[at - 1]) != house(&cells[at]))
            .collect();
        for counted in 1..=rule.size as u8 {
            let step = |&(seen, in_house): &(u8, bool), place: usize, digit| {
                let in_house = in_house && !opens[place];
                match digit == counted {
                    true => (seen < counted && !in_house).then_some((seen + 1, true)),
                    false => Some((seen, in_house)),
                }
            };
            to.automaton(&cells, (0, false), step, |&(seen, _)| seen == 0 || seen == counted);
        }
    }
    // The digits that occur add up to the number of circles.
    let fills = |&set: &Digits| digits::total(set) as usize == rule.cells.len();
    let sets: Vec<_> = (0..=digits::all(most)).filter(fills).collect();
    if to.spend(1 << most) && sets.len() <= FEW_SETS {
        let occurs = |digit| to.apart(|to| contain(to, &rule.cells, tally(&[digit]), false));
        let occurs: Vec<_> = (1..=most as i32).map(occurs).collect();
        let branch = |&set: &Digits| {
            let within = rule.cells.iter().map(|&cell| Constraint::Within(cell, set));
            let all_occur = digits::each(set).flat_map(|digit| &occurs[usize::from(digit - 1)]);
            to.apart(|to| within.chain(all_occur.cloned()).for_each(|part| to.push(part)))
        };
        let branches = sets.iter().map(branch).collect();
        to.choice(branches);
    }
}
