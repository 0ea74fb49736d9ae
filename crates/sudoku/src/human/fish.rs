//! X-wing, swordfish and jellyfish: a digit that some lines have only in as many crossing lines.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Step;
use super::Technique::{Jellyfish, Swordfish, XWing};
use super::board::{Board, Confinement, Visit, list, worth};
use super::tuples::tuples;
use crate::bits::ones;
use crate::shape::MAX_SIZE;

pub(super) fn each(board: &Board, count: usize, visit: Visit) -> ControlFlow<Step> {
    let size = board.size;
    // The first unit of the lines, and of those that cross them: columns first, then rows.
    for (lines, crossing) in [(size, 2 * size), (2 * size, size)] {
        for digit in board.fresh_digits() {
            let mut sets = [0; MAX_SIZE];
            (0..size).for_each(|line| sets[line] = board.places(lines + line)[digit]);
            let sets = &sets[..size];
            if sets.iter().filter(|&&places| places != 0).count() < 2 * count {
                continue;
            }
            tuples(sets, count, &mut |chosen, crossed| {
                let others = |line| {
                    let house = board.house(crossing + line, digit);
                    ones(board.masks[house] & !chosen).map(move |place| board.member(house, place))
                };
                let eliminations: Vec<_> = ones(crossed).flat_map(others).collect();
                if eliminations.is_empty() {
                    return Continue(());
                }
                let houses = ones(chosen).map(|line| board.house(lines + line, digit)).collect();
                visit(Confinement { houses, eliminations })
            })?;
        }
    }
    Continue(())
}

pub(super) fn find(board: &Board, count: usize) -> Option<Step> {
    let (technique, tenths) = [(XWing, 32), (Swordfish, 38), (Jellyfish, 52)][count - 2];
    let step = &mut |Confinement { houses, eliminations }| {
        Break(board.step(worth(technique, tenths), &eliminations, || {
            let (unit, digit) = board.unit_and_digit(houses[0]);
            let (these, those) = if unit < 2 * board.size { ("columns", "rows") } else { ("rows", "columns") };
            let lines = list(houses.iter().map(|&house| board.unit_and_digit(house).0 % board.size + 1));
            let crossed = houses.iter().fold(0, |all, &house| all | board.masks[house]);
            let reason = format!(
                "In {these} {lines}, {} fits only in {those} {}, so those {those} cannot have it elsewhere.",
                board.symbol(digit),
                list(ones(crossed).map(|line| line + 1))
            );
            (board.cells_of(&houses), reason)
        }))
    };
    each(board, count, step).break_value()
}
