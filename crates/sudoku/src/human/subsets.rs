//! Pairs, triples and quads: as many cells as digits in one unit.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Step;
use super::Technique::*;
use super::board::{Board, Confinement, Visit, worth};
use super::tuples::tuples;
use crate::bits::ones;
use crate::shape::MAX_SIZE;

/// The candidates of each cell of a unit, in its order.
pub(super) fn digits_by_place(board: &Board, unit: usize) -> [u32; MAX_SIZE] {
    let mut sets = [0; MAX_SIZE];
    sets.iter_mut()
        .zip(&board.tables.units[unit])
        .for_each(|(set, &cell)| *set = board.masks[cell]);
    sets
}

/// The cells at some places of a unit.
pub(super) fn cells_at(board: &Board, unit: usize, places: u32) -> impl Iterator<Item = usize> {
    let cells = &board.tables.units[unit];
    ones(places & board.shape.all_digits()).map(|place| cells[place])
}

/// Cells that have only `count` digits between them. A subset that takes more than half of a
/// unit's blanks is left to the smaller one of the other kind.
pub(super) fn each_naked(board: &Board, count: usize, visit: Visit) -> ControlFlow<Step> {
    for unit in board.fresh_units().filter(|&unit| board.blanks[unit] >= 2 * count) {
        let sets = &digits_by_place(board, unit)[..board.size];
        tuples(sets, count, &mut |places, digits| match board
            .among(cells_at(board, unit, !places), digits)
        {
            none if none.is_empty() => Continue(()),
            eliminations => {
                visit(Confinement { houses: cells_at(board, unit, places).collect(), eliminations })
            }
        })?;
    }
    Continue(())
}

/// Digits that have only `count` places between them, in units with more than `blanks` blanks.
pub(super) fn each_hidden(
    board: &Board,
    count: usize,
    blanks: usize,
    visit: Visit,
) -> ControlFlow<Step> {
    for unit in board.fresh_units().filter(|&unit| board.blanks[unit] > blanks) {
        let sets = board.places(unit);
        tuples(sets, count, &mut |digits, places| match board
            .among(cells_at(board, unit, places), !digits)
        {
            none if none.is_empty() => Continue(()),
            eliminations => {
                let houses = ones(digits).map(|digit| board.house(unit, digit)).collect();
                visit(Confinement { houses, eliminations })
            }
        })?;
    }
    Continue(())
}

pub(super) fn naked(board: &Board, count: usize) -> Option<Step> {
    let (technique, tenths) = [(NakedPair, 30), (NakedTriple, 36), (NakedQuad, 50)][count - 2];
    let step = &mut |Confinement { houses: cells, eliminations }| {
        Break(board.step(worth(technique, tenths), &eliminations, || {
            let digits =
                board.name_digits(cells.iter().fold(0, |all, &cell| all | board.masks[cell]));
            let all = [&cells[..], &[board.cell_of(eliminations[0])]].concat();
            let unit = board.unit(board.shared_units(&all).next().unwrap_or(0));
            let names = board.name_cells(&cells);
            (
                cells.clone(),
                format!("{names} hold {digits} between them, so no other cell of {unit} can hold those digits."),
            )
        }))
    };
    each_naked(board, count, step).break_value()
}

fn describe_hidden(board: &Board, houses: &[usize]) -> String {
    let digits = houses.iter().fold(0, |all, &house| all | 1 << board.unit_and_digit(house).1);
    let unit = board.unit(board.unit_and_digit(houses[0]).0);
    let digits = board.name_digits(digits);
    let cells = board.name_cells(&board.cells_of(houses));
    format!("In {unit}, {digits} fit only in {cells}, so those cells can hold nothing else.")
}

pub(super) fn hidden(board: &Board, count: usize) -> Option<Step> {
    let (technique, tenths) = [(HiddenPair, 34), (HiddenTriple, 40), (HiddenQuad, 54)][count - 2];
    let step = &mut |Confinement { houses, eliminations }| {
        let describe = || (board.cells_of(&houses), describe_hidden(board, &houses));
        Break(board.step(worth(technique, tenths), &eliminations, describe))
    };
    each_hidden(board, count, 2 * count, step).break_value()
}

/// A hidden subset that at once leaves another digit one place in its unit. Only that is noted.
pub(super) fn direct_hidden(board: &Board, count: usize) -> Option<Step> {
    let (technique, tenths) = [(DirectHiddenPair, 20), (DirectHiddenTriple, 25)][count - 2];
    let step = &mut |Confinement { houses, .. }| {
        let unit = board.unit_and_digit(houses[0]).0;
        let taken = houses.iter().fold(0, |places, &house| places | board.masks[house]);
        let is_single =
            |&places: &u32| places.count_ones() > 1 && (places & !taken).is_power_of_two();
        let Some(digit) = board.places(unit).iter().position(is_single) else {
            return Continue(());
        };
        let place = (board.places(unit)[digit] & !taken).trailing_zeros() as usize;
        let only = board.member(board.house(unit, digit), place);
        Break(board.placing(worth(technique, tenths), only, || {
            let cell = board.cell(board.cell_of(only));
            let digit = board.symbol(digit);
            let reason = format!(
                "{} That leaves {cell} as the only place there for {digit}.",
                describe_hidden(board, &houses)
            );
            (board.cells_of(&houses), reason)
        }))
    };
    each_hidden(board, count, count, step).break_value()
}
