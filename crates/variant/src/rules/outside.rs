//! Clues outside the grid. The cells of one are those that it looks along, the nearest first.

use super::{Kind, PLAIN, cells, not_negative, positive};
use crate::drawing::Frame;
use crate::format::{Args, Fields};
use crate::translation::Translation;
use crate::{Digits, Rule, digits};

/// The largest grid in which an automaton knows which digits make up a total.
const MAX_SIZE_FOR_SETS: usize = 9;

const CLUE: Kind = Kind { title: "{n} {side}", fewest_cells: 2, check: positive, ..PLAIN };

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "little killer",
        title: "{n} from {first}",
        iss: Some(("LittleKiller", Args::Diagonal)),
        fpuzzles: Some(("littlekillersum", Fields::Diagonal)),
        restate: |rule, _| Some(vec![rule.recast("sum", &rule.cells, &[rule.number()])]),
        translate: |rule, to| to.total(&rule.cells, rule.number()),
        draw: |rule, canvas| {
            canvas.diagonal_clue(rule.cells[0], [rule.numbers[1], rule.numbers[2]], rule.number());
        },
        statement: "A number with an arrow is the sum of that diagonal, where digits may repeat.",
        ..PLAIN
    },
    Kind {
        name: "sandwich",
        iss: Some(("Sandwich", Args::Line)),
        fpuzzles: Some(("sandwichsum", Fields::Outside)),
        check: not_negative,
        translate: sandwich,
        draw: |rule, canvas| canvas.outside_clue(rule, Frame::None),
        statement: "A bare number outside is the sum of the digits that lie between the lowest \
                    and the highest of its line.",
        ..CLUE
    },
    Kind {
        name: "X-sum",
        iss: Some(("XSum", Args::Ends)),
        fpuzzles: Some(("xsum", Fields::Outside)),
        translate: x_sum,
        draw: |rule, canvas| canvas.outside_clue(rule, Frame::Circle),
        statement: "A circled number outside is the sum of the first X digits, X being the first.",
        ..CLUE
    },
    Kind {
        name: "skyscraper",
        iss: Some(("Skyscraper", Args::Ends)),
        fpuzzles: Some(("skyscraper", Fields::Outside)),
        translate: |rule, to| {
            let step = |&(tallest, seen): &(u8, i32), place: usize, digit: u8| {
                if digit > tallest {
                    return (seen < rule.number()).then_some((digit, seen + 1));
                }
                // The digits so far differ, so there are only so many to hide behind the tallest.
                (digit < tallest && place < tallest.into()).then_some((tallest, seen))
            };
            to.automaton(&rule.cells, (0, 0), step, |&end| end == (rule.size as u8, rule.number()));
        },
        draw: |rule, canvas| canvas.outside_clue(rule, Frame::Square),
        statement: "A boxed number outside counts the digits that are higher than all before them.",
        ..CLUE
    },
    Kind {
        name: "hidden skyscraper",
        iss: Some(("HiddenSkyscraper", Args::Ends)),
        translate: |rule, to| {
            // The state is the tallest so far, until the clue has been found.
            let step = |&tallest: &Option<u8>, _, digit: u8| match tallest {
                Some(tallest) if i32::from(digit) == rule.number() => {
                    (digit < tallest).then_some(None)
                }
                Some(tallest) => (digit > tallest).then_some(Some(digit)),
                None => (i32::from(digit) != rule.number()).then_some(None),
            };
            to.automaton(&rule.cells, Some(0), step, Option::is_none);
        },
        draw: |rule, canvas| canvas.outside_clue(rule, Frame::DashedSquare),
        statement: "A number in a dashed box is the first digit that is lower than one before it.",
        ..CLUE
    },
    Kind {
        name: "numbered room",
        iss: Some(("NumberedRoom", Args::Ends)),
        translate: |rule, to| cells::index(to, rule.cells[0], &rule.cells, rule.number() as usize),
        draw: |rule, canvas| canvas.outside_clue(rule, Frame::Diamond),
        statement: "A number in a diamond is the Xth digit of its line, X being the first.",
        ..CLUE
    },
];

/// Distinct digits that must still add up to a total, and those left for the other cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Filling {
    total: i32,
    inside: Digits,
    outside: Digits,
}

impl Filling {
    /// In a small grid one for each set that `fits`, and in a large one a single loose one.
    fn all(size: usize, from: Digits, total: i32, fits: impl Fn(Digits) -> bool) -> Vec<Self> {
        if size > MAX_SIZE_FOR_SETS {
            return vec![Self { total, inside: from, outside: from }];
        }
        let subsets = std::iter::successors(Some(from), |&set| Some(set.checked_sub(1)? & from));
        let sets = subsets.filter(|&set| fits(set) && digits::total(set) == total);
        sets.map(|set| Self { total, inside: set, outside: from & !set }).collect()
    }

    fn take(self, size: usize, digit: u8) -> Option<Self> {
        let total = self.total - i32::from(digit);
        let used = if size > MAX_SIZE_FOR_SETS { 0 } else { digits::only(digit) };
        (total >= 0 && self.inside & digits::only(digit) != 0).then_some(Self {
            total,
            inside: self.inside & !used,
            ..self
        })
    }

    fn pass(self, digit: u8) -> Option<Self> {
        (self.outside & digits::only(digit) != 0).then_some(self)
    }
}

/// The cells, which are distinct, have the rule's total between their lowest and highest digits.
pub(super) fn sandwich(rule: &Rule, to: &mut Translation) {
    let size = rule.size;
    let length = rule.cells.len();
    // A state is the crusts that are still to come, and the filling.
    let mut starts = Vec::new();
    for low in 1..=size as u8 {
        for high in (usize::from(low) + length - 1..=size).map(|high| high as u8) {
            let between = digits::such_that(size, |digit| low < digit && digit < high);
            let fits = |set: Digits| set.count_ones() as usize <= length - 2;
            let crusts = digits::only(low) | digits::only(high);
            let fillings = Filling::all(size, between, rule.number(), fits);
            starts.extend(fillings.into_iter().map(|filling| (crusts, filling)));
        }
    }
    let step = |&(crusts, filling): &(Digits, Filling), place: usize, digit| {
        let next = if crusts & digits::only(digit) != 0 {
            let crusts = crusts & !digits::only(digit);
            (crusts != 0 || filling.total == 0).then_some((crusts, filling))
        } else if crusts.count_ones() == 1 {
            Some((crusts, filling.take(size, digit)?))
        } else {
            Some((crusts, filling.pass(digit)?))
        };
        next.filter(|(crusts, filling)| {
            let inside = if size > MAX_SIZE_FOR_SETS { 0 } else { filling.inside };
            ((crusts | inside).count_ones() as usize) < length - place
        })
    };
    to.automaton_from(&rule.cells, &starts, step, |_| true);
}

fn x_sum(rule: &Rule, to: &mut Translation) {
    let size = rule.size;
    // A state is X and the filling, which is of the cells after the first.
    let mut starts = Vec::new();
    for x in 1..=size as u8 {
        let others = digits::all(size) & !digits::only(x);
        let fits = |set: Digits| set.count_ones() + 1 == u32::from(x);
        let fillings = Filling::all(size, others, rule.number() - i32::from(x), fits);
        starts.extend(fillings.into_iter().map(|filling| (x, filling)));
    }
    let step = |&(x, filling): &(u8, Filling), place: usize, digit| {
        let filling = match place {
            0 => (digit == x).then_some(filling)?,
            _ if place < x.into() => filling.take(size, digit)?,
            _ => filling.pass(digit)?,
        };
        let ahead = usize::from(x).saturating_sub(place + 1) as i32;
        let least = ahead * (ahead + 1) / 2;
        let most = ahead * (size as i32 + 1) - least;
        (least..=most).contains(&filling.total).then_some((x, filling))
    };
    to.automaton_from(&rule.cells, &starts, step, |_| true);
}
