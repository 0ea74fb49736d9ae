//! What follows from a loop, by the four types that solvers number. They differ in the roof: the
//! cells with extra digits, of which at least one must hold such a digit.

use std::ops::ControlFlow::Continue;

use crate::bits::ones;
use crate::human::board::{Board, worth};
use crate::human::bug::{one_holds, sharing};
use crate::human::subsets::{cells_at, digits_by_place};
use crate::human::tuples::{Extensions, Tuple, narrow};
use crate::human::{Step, Technique};

/// The best step so far.
#[derive(Default)]
pub struct Easiest(Option<(Rank, Step)>);

impl Easiest {
    pub fn into_step(self) -> Option<Step> {
        self.0.map(|(_, step)| step)
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    tenths: u8,
    kind: Type,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Type {
    /// The roof is one cell, which loses the pair.
    OneCell = 1,
    /// The roof has one extra digit, which the cells that see all of it lose.
    OneDigit = 2,
    /// The roof is two cells, which act as one cell of a subset.
    Subset = 3,
    /// The roof is two cells that have one digit of the pair to themselves, and so lose the other.
    LockedDigit = 4,
}

/// A roof of two cells, with a unit that they share.
#[derive(Clone, Copy)]
struct Roof {
    cells: [usize; 2],
    unit: usize,
    /// Those of its cells in the unit.
    places: [u32; 2],
    extras: u32,
}

pub struct Loop<'a> {
    pub board: &'a Board<'a>,
    pub pair: u32,
    pub cells: &'a [usize],
}

impl Loop<'_> {
    pub fn offer_steps(&self, easiest: &mut Easiest) {
        let Self { board, pair, cells } = *self;
        let roof: Vec<_> = cells.iter().copied().filter(|&it| board.masks[it] != pair).collect();
        let extras = roof.iter().fold(0, |all, &cell| all | board.masks[cell]) & !pair;
        if let [only] = roof[..] {
            return self.offer(easiest, Type::OneCell, 0, board.among([only], pair), || {
                format!("{} cannot be {}", board.cell(only), board.name_any_digit(pair))
            });
        }
        if extras.is_power_of_two() {
            let eliminations = board.seen_by_all(&roof, extras);
            self.offer(easiest, Type::OneDigit, 0, eliminations, || {
                one_holds(board, &roof, extras)
            });
        }
        let Ok(cells) = <[usize; 2]>::try_from(roof) else { return };
        for unit in board.shared_units(&cells) {
            let place = |cell| 1 << board.tables.units[unit].partition_point(|&it| it < cell);
            let roof = Roof { cells, unit, places: cells.map(place), extras };
            if !extras.is_power_of_two() {
                for size in (2..=4).filter(|size| 2 * size <= board.blanks[unit]) {
                    self.offer_naked_subsets(easiest, roof, size);
                    self.offer_hidden_subsets(easiest, roof, size);
                }
            }
            self.offer_locked_digit(easiest, roof);
        }
    }

    /// The roof counts as one cell that holds its extra digits.
    fn offer_naked_subsets(&self, easiest: &mut Easiest, roof: Roof, size: usize) {
        let board = self.board;
        let Roof { cells, unit, extras, .. } = roof;
        let own = roof.places[0] | roof.places[1];
        let in_both = board.masks[cells[0]] & board.masks[cells[1]] & extras;
        let sets = &digits_by_place(board, unit)[..board.size];
        let eligible = narrow(sets, size) & !own;
        let subsets = Extensions { sets, eligible, count: size - 1, members: size };
        let _ = subsets.each::<()>(Tuple { chosen: 0, members: extras }, &mut |places, digits| {
            // Sudoku Explainer wants each digit in a partner, or in both cells of the roof.
            if ones(places).fold(in_both, |all, place| all | sets[place]) != digits {
                return Continue(());
            }
            let eliminations = board.among(cells_at(board, unit, !(places | own)), digits);
            self.offer(easiest, Type::Subset, size - 1, eliminations, || {
                let partners: Vec<_> = cells_at(board, unit, places).collect();
                format!(
                    "{} must be {}. {}",
                    board.name_any_cell(&cells),
                    board.name_any_digit(extras),
                    sharing(board, &partners, digits, unit)
                )
            });
            Continue(())
        });
    }

    /// The roof counts as one place for the pair.
    fn offer_hidden_subsets(&self, easiest: &mut Easiest, roof: Roof, size: usize) {
        let Self { board, pair, .. } = *self;
        let Roof { cells, unit, extras, .. } = roof;
        if 2 * size == board.blanks[unit] || size < extras.count_ones() as usize {
            return;
        }
        let own = roof.places[0] | roof.places[1];
        let sets: &Vec<_> = &board.places(unit).iter().map(|places| places & !own).collect();
        let open = sets.iter().rev().fold(0, |open, &places| open << 1 | u32::from(places != 0));
        let of_pair = ones(pair).fold(roof.places[0], |places, digit| places | sets[digit]);
        let eligible = open & !pair & !extras;
        let subsets = Extensions { sets, eligible, count: size - 2, members: size };
        let _ = subsets.each::<()>(Tuple { chosen: pair, members: of_pair }, &mut |digits, places| {
            let partners: Vec<_> = cells_at(board, unit, places & !own).collect();
            let eliminations = board.among(partners.iter().copied(), !digits);
            self.offer(easiest, Type::Subset, size - 2, eliminations, || {
                let partners = board.name_cells(&partners);
                format!(
                    "{} cannot both hold those digits. That leaves one of them and {partners} for {} in {}, so {partners} can hold nothing else",
                    board.name_cells(&cells),
                    board.name_digits(digits),
                    board.unit(unit)
                )
            });
            Continue(())
        });
    }

    fn offer_locked_digit(&self, easiest: &mut Easiest, Roof { cells, unit, .. }: Roof) {
        let Self { board, pair, .. } = *self;
        let is_locked = |&digit: &usize| board.places(unit)[digit].count_ones() == 2;
        let Some(locked) = ones(pair).find(is_locked) else { return };
        let other = pair & !(1 << locked);
        self.offer(easiest, Type::LockedDigit, 0, board.among(cells, other), || {
            format!(
                "{} cannot both hold those digits. One of them is the {} of {}, so neither can be {}",
                board.name_cells(&cells),
                board.symbol(locked),
                board.unit(unit),
                board.name_digits(other)
            )
        });
    }

    /// Keeps a step if it removes something and is the easiest so far. `surcharge` is in tenths.
    fn offer(
        &self,
        easiest: &mut Easiest,
        kind: Type,
        surcharge: usize,
        eliminations: Vec<usize>,
        consequence: impl FnOnce() -> String,
    ) {
        let Self { board, pair, cells } = *self;
        let (technique, tenths) = match cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let rank = Rank { tenths: tenths + surcharge as u8, kind };
        if eliminations.is_empty() || easiest.0.as_ref().is_some_and(|(best, _)| *best <= rank) {
            return;
        }
        let step = board.step(worth(technique, rank.tenths), &eliminations, || {
            let reason = format!(
                "If {} held only {}, the two digits could be swapped, and the puzzle would have two solutions. So {} (type {}).",
                board.name_cells(cells),
                board.name_digits(pair),
                consequence(),
                kind as u8
            );
            (cells.to_vec(), reason)
        });
        easiest.0 = Some((rank, step));
    }
}
