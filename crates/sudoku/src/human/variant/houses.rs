//! Singles, locked candidates and subsets in houses of any shape, and digits that may not repeat.

use std::ops::ControlFlow::{Break, Continue};

use backtrail_variant::{Digits, MAX_SIZE, digits};

use super::cells::Cells;
use super::house::House;
use super::position::{Position, lowest};
use crate::Step;
use crate::Technique::*;
use crate::bits::ones;
use crate::human::board::{list, worth};
use crate::human::tuples::tuples;

pub(super) fn hidden_single(position: &Position) -> Option<Step> {
    let layout = position.layout;
    let single_in = |house: &House| {
        let mut once: Digits = 0;
        let mut twice = 0;
        let mut blanks = 0;
        for &cell in house.cells.iter().filter(|&&cell| position.blanks.has(cell)) {
            twice |= once & position.candidates[cell];
            once |= position.candidates[cell];
            blanks += 1;
        }
        let tenths = match blanks {
            1 => 10,
            _ if house.is_block() => 12,
            _ => 15,
        };
        (once != twice).then(|| (tenths, lowest(once ^ twice)))
    };
    let singles = layout.houses.iter().filter_map(|house| Some((single_in(house)?, house)));
    let ((tenths, digit), house) = singles.min_by_key(|((tenths, _), _)| *tenths)?;
    let cell = (position.places(digit) & house.set).iter().next()?;
    Some(position.placing(worth(HiddenSingle, tenths), (cell, digit), || {
        let cell = layout.shape.cell(cell);
        let digit = layout.shape.symbol(digit);
        let reason = match tenths {
            10 => format!("{cell} is the last free cell of {}, so it is {digit}.", house.name),
            _ => format!("In {}, {digit} fits only in {cell}.", house.name),
        };
        (house.set, reason)
    }))
}

/// It is easier to see under a clue, where a solver keeps pencil marks.
pub(super) fn naked_single(position: &Position) -> Option<Step> {
    let layout = position.layout;
    let singles = position.blanks.iter().filter(|&c| position.candidates[c].is_power_of_two());
    let cell = singles.min_by_key(|&cell| !layout.clued.has(cell))?;
    let digit = lowest(position.candidates[cell]);
    let tenths = if layout.clued.has(cell) { 15 } else { 23 };
    Some(position.placing(worth(NakedSingle, tenths), (cell, digit), || {
        let digit = layout.shape.symbol(digit);
        let reason = format!("{digit} is the only digit left for {}.", layout.shape.cell(cell));
        (Cells::of(&[cell]), reason)
    }))
}

/// All that one rule, such as anti-knight or a cage, removes of one digit that has been placed.
pub(super) fn no_repeat(position: &Position) -> Option<Step> {
    let layout = position.layout;
    let digit_of = |cell: usize| lowest(position.candidates[cell]);
    let (source, target) = (0..position.candidates.len())
        .filter(|&cell| !position.blanks.has(cell))
        .map(|cell| (cell, layout.peers[cell] & position.places(digit_of(cell))))
        .find(|(_, targets)| !targets.is_empty())?;
    let digit = digit_of(source);
    let rule = layout.rule_between(source, target.iter().next()?)?;
    let mut sources = Cells::default();
    let mut targets = Cells::default();
    for &(_, group) in layout.groups.iter().filter(|group| group.0 == rule) {
        let places = group & position.places(digit);
        let holder = || (group - position.blanks).iter().find(|&cell| digit_of(cell) == digit);
        if !places.is_empty()
            && let Some(holder) = holder()
        {
            sources.insert(holder);
            targets = targets | places;
        }
    }
    let losses = position.among(targets, digits::only(digit));
    Some(position.removing(worth(NoRepeat, 15), &losses, || {
        let cells = layout.name_cells(sources);
        let digit = layout.shape.symbol(digit);
        let reason = match layout.rule(rule).kind() {
            "anti-knight" => {
                format!("No {digit} can be a knight's move from the {digit} in {cells}.")
            }
            "anti-king" => format!("No {digit} can be a king's move from the {digit} in {cells}."),
            _ => format!("The {digit} in {cells} cannot repeat in {}.", layout.name_rule(rule)),
        };
        (sources, reason)
    }))
}

/// A digit whose places in a house all lie in another house, or all see some cell.
pub(super) fn locked(position: &Position) -> Option<Step> {
    let layout = position.layout;
    let lock = |house: &'_ House, digit| {
        let places = position.places(digit) & house.set;
        let seeing = (!places.is_empty()).then(|| position.seeing_all(places, digit));
        let seeing = seeing.filter(|cells| !cells.is_empty())?;
        let holds = |other: &&House| places.is_within(other.set) && seeing.meets(other.set);
        let other = layout.houses.iter().find(holds);
        let kind = match other {
            Some(_) if house.is_block() => worth(Pointing, 26),
            Some(_) => worth(Claiming, 28),
            None => worth(CommonPeer, 30),
        };
        Some((kind, digit, places, other, other.map_or(seeing, |other| seeing & other.set)))
    };
    let locks = layout.houses.iter().flat_map(|house| {
        position.digits().filter_map(move |digit| Some((house, lock(house, digit)?)))
    });
    let (house, (kind, digit, places, other, targets)) = locks.min_by_key(|lock| lock.1.0.1)?;
    Some(position.removing(kind, &position.among(targets, digits::only(digit)), || {
        let opening = format!("In {}, {} fits only", house.name, layout.shape.symbol(digit));
        let reason = match other {
            Some(House { name, .. }) => {
                format!("{opening} within {name}, so the rest of {name} cannot have it.")
            }
            None => format!(
                "{opening} in {}, so no cell that sees {} can have it{}.",
                layout.name_cells(places),
                if places.len() == 2 { "both" } else { "them all" },
                sight(position, places, targets),
            ),
        };
        (places, reason)
    }))
}

/// Names what makes cells see each other where no row, column or box does.
pub(super) fn sight(position: &Position, cells: Cells, targets: Cells) -> String {
    let layout = position.layout;
    let mut means = Vec::new();
    for (cell, target) in cells.iter().flat_map(|cell| targets.iter().map(move |t| (cell, t))) {
        let name = match layout.houses.iter().find(|h| h.set.has(cell) && h.set.has(target)) {
            Some(house) => (house.number == 0).then(|| house.name.clone()),
            None => layout.rule_between(cell, target).map(|rule| layout.name_rule(rule)),
        };
        means.extend(name.filter(|name| !means.contains(name)));
    }
    if means.is_empty() { String::new() } else { format!(", counting {}", list(means.iter())) }
}

/// The cells at some places of a house.
fn cells_at(house: &House, places: u32) -> Cells {
    ones(places).map(|place| house.cells[place]).collect()
}

/// Cells of a house that have only `count` digits between them.
pub(super) fn naked_subset(position: &Position, count: usize) -> Option<Step> {
    let layout = position.layout;
    let (technique, tenths) = [(NakedPair, 30), (NakedTriple, 36), (NakedQuad, 50)][count - 2];
    let roomy = |house: &&House| (house.set & position.blanks).len() >= 2 * count;
    layout.houses.iter().filter(roomy).find_map(|house| {
        let mut sets = [0; MAX_SIZE];
        for (set, &cell) in sets.iter_mut().zip(&house.cells) {
            *set = position.candidates[cell].into();
        }
        let step = &mut |places, digits: u32| {
            let cells = cells_at(house, places);
            let losses = position.among(house.set - cells, digits as Digits);
            if losses.is_empty() {
                return Continue(());
            }
            Break(position.removing(worth(technique, tenths), &losses, || {
                let reason = format!(
                    "{} hold {} between them, so no other cell of {} can hold those digits.",
                    layout.name_cells(cells),
                    layout.name_digits(digits as Digits),
                    house.name
                );
                (cells, reason)
            }))
        };
        tuples(&sets, count, step).break_value()
    })
}

/// Digits that have only `count` places between them in a house.
pub(super) fn hidden_subset(position: &Position, count: usize) -> Option<Step> {
    let layout = position.layout;
    let (technique, tenths) = [(HiddenPair, 34), (HiddenTriple, 40), (HiddenQuad, 54)][count - 2];
    let roomy = |house: &&House| (house.set & position.blanks).len() > 2 * count;
    layout.houses.iter().filter(roomy).find_map(|house| {
        let mut sets = [0; MAX_SIZE];
        for (place, &cell) in house.cells.iter().enumerate() {
            ones(position.candidates[cell]).for_each(|digit| sets[digit] |= 1 << place);
        }
        let step = &mut |digits: u32, places| {
            let cells = cells_at(house, places);
            let losses = position.among(cells, !digits as Digits);
            if losses.is_empty() {
                return Continue(());
            }
            Break(position.removing(worth(technique, tenths), &losses, || {
                let reason = format!(
                    "In {}, {} fit only in {}, so those cells can hold nothing else.",
                    house.name,
                    layout.name_digits(digits as Digits),
                    layout.name_cells(cells)
                );
                (cells, reason)
            }))
        };
        tuples(&sets, count, step).break_value()
    })
}
