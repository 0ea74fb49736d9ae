//! Names for cells, digits and clues, and what is claimed of them.

use backtrail_variant::{Digits, digits};

use super::balance::Balance;
use super::cells::Cells;
use super::clue::{Clue, Source};
use super::house::Family;
use super::layout::Layout;
use super::position::{highest, lowest};
use crate::human::board::{either, list};

/// A run of so many digits is named by its ends.
const LONG_RUN: u32 = 4;

impl Layout {
    /// `r1c2 and r1c5`
    pub(super) fn name_cells(&self, cells: Cells) -> String {
        list(cells.iter().map(|cell| self.shape.cell(cell)))
    }

    /// `1, 4 and 7`
    pub(super) fn name_digits(&self, set: Digits) -> String {
        list(digits::each(set).map(|digit| self.shape.symbol(digit)))
    }

    /// `1, 4 or 7`, `2 to 6`
    pub(super) fn name_options(&self, set: Digits) -> String {
        let symbol = |digit| self.shape.symbol(digit);
        let is_run = u32::from(highest(set) - lowest(set)) + 1 == set.count_ones();
        match is_run && set.count_ones() >= LONG_RUN {
            true => format!("{} to {}", symbol(lowest(set)), symbol(highest(set))),
            false => either(digits::each(set).map(symbol)),
        }
    }

    /// `the cage 12 at r1c1`, `the anti-knight rule`
    pub(super) fn name_rule(&self, index: usize) -> String {
        let rule = self.rule(index);
        if rule.cells().is_empty() { format!("the {rule} rule") } else { format!("the {rule}") }
    }

    pub(super) fn name_clue(&self, clue: &Clue) -> String {
        match &clue.source {
            &Source::Rule(rule) => self.name_rule(rule),
            Source::Balance(balance) => {
                format!("the sum {} (from {})", self.equation(balance), self.name_area(balance))
            }
        }
    }

    /// `rows 1 to 3`, `boxes 1 and 4`
    pub(super) fn name_area(&self, balance: &Balance) -> String {
        let houses: Vec<_> = balance.houses.iter().map(|&house| &self.houses[house]).collect();
        let numbers = list(houses.iter().map(|house| house.number));
        let span = match houses[..] {
            [first, _, .., last] => format!("{} to {}", first.number, last.number),
            _ => numbers.clone(),
        };
        match houses[0].family {
            _ if houses.len() == 1 => houses[0].name.clone(),
            Family::Row => format!("rows {span}"),
            Family::Column => format!("columns {span}"),
            Family::Box => format!("boxes {numbers}"),
            _ => list(houses.iter().map(|house| &house.name)),
        }
    }

    /// `r1c1 + r1c2 = r4c1 + 3`
    pub(super) fn equation(&self, balance: &Balance) -> String {
        let sum = |cells: Cells| joined(cells.iter().map(|cell| self.shape.cell(cell)), " + ");
        let innies = sum(balance.innies);
        let outies = sum(balance.outies);
        match balance.difference() {
            difference if outies.is_empty() => format!("{innies} = {difference}"),
            difference if innies.is_empty() => format!("{outies} = {}", -difference),
            0 => format!("{innies} = {outies}"),
            difference @ 1.. => format!("{innies} = {outies} + {difference}"),
            difference => format!("{outies} = {innies} + {}", -difference),
        }
    }

    /// Cells of which the same is said, together: `r1c1 and r1c2 cannot be 5, and r1c3 must be 4`.
    pub(super) fn claims(&self, claims: impl Iterator<Item = (usize, String)>) -> String {
        let mut groups: Vec<(Cells, String)> = Vec::new();
        for (cell, claim) in claims {
            match groups.iter_mut().find(|group| group.1 == claim) {
                Some(group) => group.0.insert(cell),
                None => groups.push((Cells::of(&[cell]), claim)),
            }
        }
        let clause = |(cells, claim): (Cells, String)| {
            let claim = match claim.strip_prefix("is ") {
                Some(rest) if cells.len() > 1 => format!("are {rest}"),
                _ => claim,
            };
            format!("{} {claim}", self.name_cells(cells))
        };
        let mut clauses: Vec<_> = groups.into_iter().map(clause).collect();
        if let [_, .., last] = &mut clauses[..] {
            last.insert_str(0, "and ");
        }
        clauses.join(", ")
    }
}

pub(super) fn joined(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
