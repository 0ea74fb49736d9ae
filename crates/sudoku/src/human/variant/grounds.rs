//! What a clue's step rests on. Both its rating and its reason are made from this.

use backtrail_variant::{Digits, digits};

use super::clue::{Clue, Source};
use super::position::{Position, highest, lowest};
use super::sum;
use crate::Technique::{self, *};

pub(super) fn technique(position: &Position, clue: &Clue) -> Technique {
    match &clue.source {
        Source::Balance(balance) if balance.is_mixed() => InniesAndOuties,
        Source::Balance(balance) if balance.outies.is_empty() => Innies,
        Source::Balance(_) => Outies,
        &Source::Rule(rule) => match position.layout.rule(rule).kind() {
            "cage" | "extra region" if clue.cage_total.is_some() => CageCombination,
            "thermometer" | "slow thermometer" => ThermometerBounds,
            _ => Rule,
        },
    }
}

/// The least that must be known of the clue's cells for it to show the losses. Of each cell that
/// is nothing if it can be, or else a bound, or else its candidates.
pub(super) fn grounds(
    position: &Position,
    clue: &Clue,
    mut known: Vec<Digits>,
    losses: &[(usize, Digits)],
) -> Vec<(usize, Digits)> {
    let all = digits::all(position.layout.size);
    // Arithmetic is easier to follow with all the digits that are placed.
    let is_sum = matches!(clue.source, Source::Balance(_));
    let filled = (clue.set - position.blanks).iter().filter(|_| !is_sum);
    for cell in (clue.set & position.blanks).iter().chain(filled) {
        let own = known[cell];
        let at_least = all & !digits::all(usize::from(lowest(own.max(1))) - 1);
        let at_most = digits::all(highest(own.max(1)).into());
        let is_single = position.candidates[cell].is_power_of_two();
        for &looser in &[all, at_least, at_most][..if is_single { 1 } else { 3 }] {
            known[cell] = looser;
            if clue.shows(&known, losses) {
                break;
            }
            known[cell] = own;
        }
    }
    clue.cells.iter().map(|&cell| (cell, known[cell])).filter(|&(_, set)| set != all).collect()
}

/// What the blanks of a cage must add up to.
pub(super) fn remainder(position: &Position, clue: &Clue) -> i32 {
    clue.cage_total.unwrap_or(0) - digits::total(position.digits_of(clue.set - position.blanks))
}

/// The ways to make that from the digits that the blanks have between them.
pub(super) fn combinations(position: &Position, clue: &Clue) -> Vec<Digits> {
    let blanks = clue.set & position.blanks;
    sum::combinations(position.digits_of(blanks), blanks.len(), remainder(position, clue))
}
