//! Locked candidates: a digit that one unit has only where it crosses another.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::{Board, Confinement, Visit, worth};
use super::{Step, Technique};

/// Shows `visit` each digit that is locked and so removes something, with the house it is locked
/// in and the unit that loses it. Boxes that point come before lines that claim.
fn each_lock(
    board: &Board,
    mut visit: impl FnMut(usize, usize, Vec<usize>) -> ControlFlow<Step>,
) -> ControlFlow<Step> {
    let (size, high, wide) = (board.size, board.shape.box_rows(), board.shape.box_columns());
    let run = |length: usize, index: usize| ((1u32 << length) - 1) << (length * index);
    let box_column = (0..high).fold(0, |mask, row| mask | 1 << (row * wide));
    // For each kind of unit and crossing unit: where they meet, as places in the first.
    let meeting = |pass: usize, index: usize| match pass {
        0 => box_column << index,
        1 | 3 => run(wide, index),
        _ => run(high, index),
    };
    for (pass, kind, crossing, meetings) in
        [(0, 0, 1, wide), (1, 0, 2, high), (2, 1, 0, wide), (3, 2, 0, high)]
    {
        for (unit, index) in
            (kind * size..(kind + 1) * size).flat_map(|u| (0..meetings).map(move |i| (u, i)))
        {
            let inside = meeting(pass, index);
            for (digit, &places) in board.places(unit).iter().enumerate() {
                if places & !inside != 0 || places.count_ones() < 2 {
                    continue;
                }
                let cell = board.tables.units[unit][places.trailing_zeros() as usize];
                let other = board.tables.units_of[cell][crossing];
                if board.places(other)[digit].count_ones() > places.count_ones() {
                    let outside =
                        |&c: &usize| board.tables.units_of[board.cell_of(c)][kind] != unit;
                    let lost = board.members(board.house(other, digit)).filter(outside).collect();
                    visit(board.house(unit, digit), other, lost)?;
                }
            }
        }
    }
    Continue(())
}

pub(super) fn each(board: &Board, visit: Visit) -> ControlFlow<Step> {
    each_lock(board, |house, _, eliminations| {
        visit(Confinement { houses: vec![house], eliminations })
    })
}

fn describe(board: &Board, house: usize, other: usize) -> String {
    let (unit, digit) = board.unit_and_digit(house);
    let (unit, digit, other) = (board.unit(unit), board.symbol(digit), board.unit(other));
    format!("In {unit}, {digit} fits only within {other}, so the rest of {other} cannot have it.")
}

pub(super) fn find(board: &Board) -> Option<Step> {
    let step = |house, other, lost: Vec<usize>| {
        let kind = match other < board.size {
            true => worth(Technique::Claiming, 28),
            false => worth(Technique::Pointing, 26),
        };
        Break(board.step(kind, &lost, || (board.cells_of(&[house]), describe(board, house, other))))
    };
    each_lock(board, step).break_value()
}

/// A lock that at once leaves the digit one place in a neighbouring unit. Only that is noted, as a
/// player without pencil marks would.
pub(super) fn direct(board: &Board) -> Option<Step> {
    let step = |house, other, lost: Vec<usize>| {
        let (unit, digit) = board.unit_and_digit(house);
        let neighbour_of = |&c: &usize| board.tables.units_of[board.cell_of(c)][unit / board.size];
        let mut neighbours: Vec<_> = lost.iter().map(neighbour_of).collect();
        neighbours.sort_unstable();
        for neighbour in neighbours {
            let mut left =
                board.members(board.house(neighbour, digit)).filter(|c| !lost.contains(c));
            let (Some(only), None) = (left.next(), left.next()) else { continue };
            let kind = match other < board.size {
                true => worth(Technique::DirectClaiming, 19),
                false => worth(Technique::DirectPointing, 17),
            };
            return Break(board.placing(kind, only, || {
                let (cell, neighbour) = (board.cell(board.cell_of(only)), board.unit(neighbour));
                let reason = format!(
                    "{} That leaves {cell} as its only place in {neighbour}.",
                    describe(board, house, other)
                );
                (board.cells_of(&[house]), reason)
            }));
        }
        Continue(())
    };
    each_lock(board, step).break_value()
}
