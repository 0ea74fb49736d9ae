//! The bivalue universal grave.
//!
//! A grid in which every house has two candidates has no solution, or at least two. So if a few
//! surplus candidates are all that keep the puzzle from being such a grid, one of them is true.

use std::ops::ControlFlow::{Break, Continue};

use super::board::{Board, worth};
use super::subsets::{cells_at, digits_by_place};
use super::tuples::{Extensions, Tuple};
use super::{Step, Technique};

pub(super) fn find(board: &Board) -> Option<Step> {
    let surplus = surplus(board)?;
    let mut cells: Vec<_> = surplus.iter().map(|&candidate| board.cell_of(candidate)).collect();
    cells.dedup();
    let digits = surplus.iter().fold(0u32, |all, &candidate| all | 1 << board.digit_of(candidate));
    let step = |tenths: u8, eliminations: Vec<usize>, consequence: &dyn Fn() -> String| {
        let describe = || {
            let options =
                super::board::list(surplus.iter().map(|&candidate| board.placement(candidate)));
            let reason = format!(
                "Without {options}, every blank would have two candidates and every digit two places in each row, column and box, and such a grid never has just one solution. So {}.",
                consequence()
            );
            (cells.clone(), reason)
        };
        (!eliminations.is_empty())
            .then(|| board.step(worth(Technique::Bug, tenths), &eliminations, describe))
    };
    let names = || board.name_cells(&cells);
    if let [only] = cells[..] {
        return step(56, board.among([only], !digits), &|| {
            format!("{} must be {}", names(), board.name_any_digit(digits))
        });
    }
    let one_digit = || {
        let consequence = || one_holds(board, &cells, digits);
        digits
            .is_power_of_two()
            .then(|| step(57, board.seen_by_all(&cells, digits), &consequence))?
    };
    let locked_pair = || {
        let [one, other] = cells[..] else { return None };
        let locked = board.masks[one] & board.masks[other] & !digits;
        let mut eliminations = board.among([one, other], !locked);
        eliminations.retain(|candidate| !surplus.contains(candidate));
        let consequence = || {
            format!(
                "one of {} holds its extra candidate, and the other must be {}",
                names(),
                board.name_digits(locked)
            )
        };
        (locked.is_power_of_two() && board.sees(one, other))
            .then(|| step(57, eliminations, &consequence))?
    };
    let subset = |count: usize, unit: usize| {
        let sets = &digits_by_place(board, unit)[..board.size];
        let is_partner =
            |&place: &usize| sets[place] != 0 && !cells.contains(&board.tables.units[unit][place]);
        let partners = (0..board.size).filter(is_partner).fold(0, |all, place| all | 1 << place);
        let subsets = Extensions { sets, eligible: partners, count: count - 1, members: count };
        let found = subsets.each(Tuple::default(), &mut |places, theirs| {
            let eliminations = board.among(cells_at(board, unit, partners & !places), theirs);
            let consequence = || {
                let with: Vec<_> = cells_at(board, unit, places).collect();
                format!(
                    "{} must be {}. {}",
                    board.name_any_cell(&cells),
                    board.name_any_digit(digits),
                    sharing(board, &with, theirs, unit)
                )
            };
            let found =
                (digits & !theirs == 0).then(|| step(56 + count as u8, eliminations, &consequence));
            found.flatten().map_or(Continue(()), Break)
        });
        found.break_value()
    };
    let any_subset = || {
        let in_some_unit = |count| board.shared_units(&cells).find_map(|unit| subset(count, unit));
        (2..=6).filter(|_| !digits.is_power_of_two()).find_map(in_some_unit)
    };
    one_digit().or_else(locked_pair).or_else(any_subset)
}

/// The candidates without which every house would have two, if there are such.
fn surplus(board: &Board) -> Option<Vec<usize>> {
    let is_paired = |mask: &u32| matches!(mask.count_ones(), 0 | 2);
    let mut surplus = Vec::new();
    for house in
        (board.cells().len()..board.masks.len()).filter(|&house| !is_paired(&board.masks[house]))
    {
        let mut crowded =
            board.members(house).filter(|&c| board.masks[board.cell_of(c)].count_ones() > 2);
        if let (only, None) = (crowded.next()?, crowded.next()) {
            surplus.push(only);
        }
    }
    surplus.sort_unstable();
    surplus.dedup();
    let mut grave = board.clone();
    surplus.iter().for_each(|&candidate| grave.remove(candidate));
    let stays_paired = |(after, before): (&u32, &u32)| *before == 0 || after.count_ones() == 2;
    (!surplus.is_empty() && grave.masks.iter().zip(&board.masks).all(stays_paired))
        .then_some(surplus)
}

/// What follows if one of `cells` must hold the one digit of `set`.
pub(super) fn one_holds(board: &Board, cells: &[usize], set: u32) -> String {
    let digit = board.name_digits(set);
    let all = if cells.len() == 2 { "both" } else { "them all" };
    format!(
        "{} must be {digit}, and no cell that sees {all} can be {digit}",
        board.name_any_cell(cells)
    )
}

/// What follows if a cell that was just spoken of makes a naked subset with `partners`.
pub(super) fn sharing(board: &Board, partners: &[usize], digits: u32, unit: usize) -> String {
    format!(
        "Together with {}, that cell uses up {}, so the rest of {} cannot hold those digits",
        board.name_cells(partners),
        board.name_digits(digits),
        board.unit(unit)
    )
}
