//! Why a clue rules something out, in a solver's words.

use backtrail_variant::{Digits, digits};

use super::balance::Balance;
use super::cells::Cells;
use super::clue::{Clue, Source};
use super::grounds::{self, grounds};
use super::houses;
use super::position::{Position, highest, lowest};
use super::sum::Fillings;
use super::words::{capitalised, joined};
use crate::Technique;
use crate::human::board::either;

/// More combinations than this are counted, not listed.
const MAX_LISTED: usize = 12;

pub(super) fn narrowing(position: &Position, clue: &Clue, losses: &[(usize, Digits)]) -> String {
    let opening = opening(position, clue);
    if clue.cage_total.is_none() {
        return format!("{opening} {}", inference(position, clue, losses));
    }
    // That digits of no combination go needs no more words.
    let used = fitting(position, clue).iter().fold(0, |all, set| all | set);
    let rest = losses.iter().map(|&(cell, lost)| (cell, lost & used));
    match &rest.filter(|&(_, lost)| lost != 0).collect::<Vec<_>>()[..] {
        [] => opening,
        rest => format!("{opening} {}", inference(position, clue, rest)),
    }
}

/// The same for all the neighbours of one cell.
pub(super) fn around(
    position: &Position,
    clue: &Clue,
    centre: usize,
    losses: &[(usize, Digits)],
) -> String {
    let layout = position.layout;
    let ruled_out = |&(cell, lost): &(usize, Digits)| {
        (cell, format!("cannot be {}", layout.name_options(lost)))
    };
    format!(
        "{} As {} is {}, {}.",
        opening(position, clue),
        layout.shape.cell(centre),
        layout.name_options(position.candidates[centre]),
        layout.claims(losses.iter().map(ruled_out))
    )
}

pub(super) fn needed(position: &Position, clue: &Clue, digit: u8, targets: Cells) -> String {
    let layout = position.layout;
    let places = clue.set & position.places(digit);
    let symbol = layout.shape.symbol(digit);
    let why = match clue.cage_total {
        Some(_) => "So".to_owned(),
        None => {
            let mut without = position.candidates.clone();
            places.iter().for_each(|cell| without[cell] ^= digits::only(digit));
            let mut grounds = grounds(position, clue, without, &[]);
            for (cell, set) in grounds.iter_mut().filter(|(cell, _)| places.has(*cell)) {
                *set = position.candidates[*cell];
            }
            premises(position, clue, &grounds)
        }
    };
    let holds = |set: Cells| (places | targets).is_within(set);
    let others = match layout.houses.iter().find(|house| holds(house.set)) {
        Some(house) => format!("no other cell of {} can be {symbol}", house.name),
        None => format!(
            "no cell that sees {} can be {symbol}{}",
            if places.len() == 2 { "both" } else { "them all" },
            houses::sight(position, places, targets)
        ),
    };
    let places = either(places.iter().map(|cell| layout.shape.cell(cell)));
    format!("{} {why} {places} must be {symbol}, and {others}.", opening(position, clue))
}

/// What the clue demands.
fn opening(position: &Position, clue: &Clue) -> String {
    let layout = position.layout;
    let name = capitalised(&layout.name_clue(clue));
    let blanks = clue.set & position.blanks;
    let filled = clue.set - position.blanks;
    let remainder = grounds::remainder(position, clue);
    let placed = || joined(digits::each(position.digits_of(filled)), "+");
    let cells = layout.name_cells(blanks);
    let demand = match (&clue.source, clue.cage_total) {
        (Source::Balance(balance), None) => return arithmetic(position, balance),
        (Source::Balance(balance), _) if filled.is_empty() => arithmetic(position, balance),
        (Source::Balance(balance), _) => {
            let sum = arithmetic(position, balance);
            format!("{sum} Less the {} placed, that leaves {remainder} for {cells}.", placed())
        }
        (&Source::Rule(rule), None) => {
            return match layout.rule(rule).kind() {
                "thermometer" => format!("Digits rise along {}.", layout.name_rule(rule)),
                "strict Kropki" => {
                    "Neighbours with no dot are not consecutive, nor is one double the other."
                        .into()
                }
                _ => format!("{name}: {}", uncapitalised(&layout.rule(rule).statement())),
            };
        }
        _ if clue.cells.len() == 1 => format!("{name} has no other cell."),
        _ if filled.is_empty() => format!("{name} covers {cells}."),
        _ => format!("{name} has {}, and needs {remainder} more from {cells}.", placed()),
    };
    if blanks.len() == 1 { demand } else { format!("{demand} {}", combinations(position, clue)) }
}

fn uncapitalised(sentence: &str) -> String {
    let (first, rest) = sentence.split_at_checked(1).unwrap_or(("", sentence));
    first.to_lowercase() + rest
}

fn arithmetic(position: &Position, balance: &Balance) -> String {
    let layout = position.layout;
    let count = balance.houses.len();
    let houses = match count {
        1 => format!("adds up to {}", balance.houses_total),
        _ => format!(
            "add up to {count} × {} = {}",
            balance.houses_total / count as i32,
            balance.houses_total
        ),
    };
    let total: i32 = balance.cages.iter().sum();
    let cages = match balance.cages[..] {
        [_] => format!("A cage of {total} covers"),
        _ => format!("Cages of {} = {total} cover", joined(balance.cages.iter(), "+")),
    };
    let area = if count == 1 { "it" } else { "them" };
    let innies = layout.name_cells(balance.innies);
    let outies = layout.name_cells(balance.outies);
    let cover = match (innies.is_empty(), outies.is_empty()) {
        (false, true) => format!("all of {area} but {innies}"),
        (true, _) => format!("{area} and also {outies}"),
        (false, false) => format!("all of {area} but {innies}, and also {outies}"),
    };
    let name = capitalised(&layout.name_area(balance));
    format!("{name} {houses}. {cages} {cover}, so {}.", layout.equation(balance))
}

/// The combinations that can be arranged in the blanks.
fn fitting(position: &Position, clue: &Clue) -> Vec<Digits> {
    let blanks: Vec<_> = (clue.set & position.blanks).iter().collect();
    let fillings = Fillings::new(&blanks, &position.candidates, position.layout.size);
    let mut combinations = grounds::combinations(position, clue);
    combinations.retain(|&set| fillings.whole().any(|filling| filling == set));
    combinations
}

fn combinations(position: &Position, clue: &Clue) -> String {
    let name = |sets: &[Digits]| match sets.len() {
        ..=MAX_LISTED => either(sets.iter().map(|&set| joined(digits::each(set), "+"))),
        count => format!("one of {count} combinations"),
    };
    let blanks = (clue.set & position.blanks).len();
    let every_digit = digits::all(position.layout.size);
    let all = super::sum::combinations(every_digit, blanks, grounds::remainder(position, clue));
    let fitting = fitting(position, clue);
    match fitting.len() {
        1 if all.len() == 1 => format!("The only combination is {}.", name(&all)),
        count if count == all.len() => format!("They hold {}.", name(&all)),
        _ => format!("Their candidates allow only {}.", name(&fitting)),
    }
}

/// `As r1c1 is at least 4, r1c2 must be at least 5.`
fn inference(position: &Position, clue: &Clue, losses: &[(usize, Digits)]) -> String {
    let layout = position.layout;
    let is_bounds = grounds::technique(position, clue) == Technique::ThermometerBounds;
    let conclusion = |&(cell, lost): &(usize, Digits)| {
        let left = position.candidates[cell] & !lost;
        let least = layout.shape.symbol(lowest(left));
        let most = layout.shape.symbol(highest(left));
        let claim = match (lowest(lost) < lowest(left), highest(lost) > highest(left)) {
            _ if left.is_power_of_two() => format!("must be {least}"),
            (true, false) if is_bounds => format!("must be at least {least}"),
            (false, true) if is_bounds => format!("must be at most {most}"),
            (true, true) if is_bounds => format!("must be from {least} to {most}"),
            _ => format!("cannot be {}", layout.name_options(lost)),
        };
        (cell, claim)
    };
    let grounds = grounds(position, clue, position.candidates.clone(), losses);
    let conclusions = layout.claims(losses.iter().map(conclusion));
    format!("{} {conclusions}.", premises(position, clue, &grounds))
}

/// `As r1c1 is 4 or 6,` or, without any, `So`.
fn premises(position: &Position, clue: &Clue, grounds: &[(usize, Digits)]) -> String {
    let layout = position.layout;
    let all = digits::all(layout.size);
    let premise = |&(cell, set): &(usize, Digits)| {
        let symbol = |digit| layout.shape.symbol(digit);
        let is_top = |set: Digits| set == all & !digits::all(usize::from(lowest(set)) - 1);
        let claim = match set.count_ones() {
            ..=2 => format!("is {}", layout.name_options(set)),
            _ if is_top(set) => format!("is at least {}", symbol(lowest(set))),
            _ if is_top(all ^ set) => format!("is at most {}", symbol(highest(set))),
            count if count as usize + 2 >= layout.size => {
                format!("is not {}", layout.name_options(all ^ set))
            }
            _ => format!("is {}", layout.name_options(set)),
        };
        (cell, claim)
    };
    // The opening of a cage has told of its filled cells.
    let is_news = |&&(cell, set): &&(usize, Digits)| {
        set != all && (clue.cage_total.is_none() || position.blanks.has(cell))
    };
    match layout.claims(grounds.iter().filter(is_news).map(premise)) {
        none if none.is_empty() => "So".to_owned(),
        claims => format!("As {claims},"),
    }
}
