//! A contradiction as a list of candidates, each true or false for a reason.

use backtrail_variant::{Digits, digits};

use super::position::Position;
use super::trial::{Link, Proof};
use super::words::{capitalised, joined};
use crate::Placement;
use crate::human::board::list;

/// Each placement and removal that the failure rests on. The last link denies the first.
pub(super) fn of_proof(position: &Position, Proof(proof): &Proof) -> Vec<crate::Link> {
    let layout = position.layout;
    let candidate = |cell, digit| Placement::new(layout.shape, cell, digit);
    let last_digit = |cell| format!("{} has no other candidate left.", layout.shape.cell(cell));
    let mut links = Vec::new();
    for (link, used) in proof {
        match *link {
            Link::Assumed { cell, digit } => {
                links.push(crate::Link::assumed(candidate(cell, digit), true));
            }
            Link::LastDigit { cell, digit } | Link::Settled { cell, digit } => {
                links.push(crate::Link::new(candidate(cell, digit), true, last_digit(cell)));
            }
            Link::LastPlace { cell, digit, house } => {
                let house = capitalised(&layout.houses[house].name);
                let reason =
                    format!("{house} has no other place for {}.", layout.shape.symbol(digit));
                links.push(crate::Link::new(candidate(cell, digit), true, reason));
            }
            Link::Narrowed { .. } => {}
            Link::NoDigit { .. } | Link::NoPlace { .. } | Link::Broken { .. } => {
                let reason =
                    format!("Now {}, so the start was wrong.", failure(position, *link, used));
                links.push(crate::Link::new(links[0].candidate, false, reason));
                break;
            }
        }
        for &(cell, lost) in used {
            let reason = removal(position, *link, cell);
            let gone = |digit| crate::Link::new(candidate(cell, digit), false, reason.clone());
            links.extend(digits::each(lost).map(gone));
        }
    }
    links
}

/// Why `link` takes candidates from `loser`.
fn removal(position: &Position, link: Link, loser: usize) -> String {
    let layout = position.layout;
    if let Link::Narrowed { clue } = link {
        return format!(
            "{} no longer allows it.",
            capitalised(&layout.name_clue(&layout.clues[clue]))
        );
    }
    let (cell, digit) = link.placement().expect("it places a digit");
    let name = layout.shape.cell(cell);
    let digit = layout.shape.symbol(digit);
    if cell == loser {
        return format!("{name} already holds {digit}.");
    }
    let house = layout.houses.iter().find(|house| house.set.has(cell) && house.set.has(loser));
    match (house, layout.rule_between(cell, loser)) {
        (Some(house), _) => format!("{name} already has the {digit} of {}.", house.name),
        (_, Some(rule)) => format!("By {}, it differs from {name}.", layout.name_rule(rule)),
        _ => format!("It sees the {digit} in {name}."),
    }
}

/// What is wrong at the last link of a proof, which rests on the removals `used`.
pub(super) fn failure(position: &Position, link: Link, used: &[(usize, Digits)]) -> String {
    let layout = position.layout;
    let state = |loss: &(usize, Digits)| match position.candidates[loss.0] & !loss.1 {
        left if left.is_power_of_two() => {
            format!("{}={}", layout.shape.cell(loss.0), layout.name_digits(left))
        }
        _ => denial(position, loss),
    };
    match link {
        Link::NoDigit { cell } => format!("{} has no candidate left", layout.shape.cell(cell)),
        Link::NoPlace { digit, house } => {
            format!("{} has no place for {}", layout.houses[house].name, layout.shape.symbol(digit))
        }
        Link::Broken { clue } => {
            let clue = layout.name_clue(&layout.clues[clue]);
            format!("{clue} cannot be met with {}", list(used.iter().map(state)))
        }
        _ => unreachable!("only a failure ends a proof"),
    }
}

/// `r1c2≠3/4`
pub(super) fn denial(position: &Position, &(cell, lost): &(usize, Digits)) -> String {
    let shape = position.layout.shape;
    format!("{}≠{}", shape.cell(cell), joined(digits::each(lost).map(|d| shape.symbol(d)), "/"))
}
