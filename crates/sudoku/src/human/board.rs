//! The candidates of a puzzle in progress, seen by cell and by unit at once.

use std::fmt::Display;
use std::ops::{ControlFlow, Range};

use super::{Rating, Step, Technique};
use crate::bits::{ones, wide_ones};
use crate::shape::{PerShape, Tables};
use crate::{Cell, Placement, Puzzle, Shape, Unit};

/// Which candidates make up which houses. The first houses are the cells.
#[derive(Debug)]
pub(super) struct Houses {
    /// For each candidate: its cell, box, row and column, each with its bit there.
    pub of: Vec<[(u16, u8); 4]>,
    /// The candidate at `house * size + bit`.
    members: Vec<u16>,
    /// For each cell, its three units as a set.
    unit_sets: Vec<u128>,
}

impl Houses {
    pub fn new(size: usize, tables: &Tables) -> Self {
        let cells = size * size;
        let mut members = vec![0; 4 * cells * size];
        let houses_of = |candidate: usize| {
            let cell = candidate / size;
            let digit = candidate % size;
            let in_unit = |unit: usize| {
                (
                    cells + unit * size + digit,
                    tables.units[unit].partition_point(|&other| other < cell),
                )
            };
            let [in_box, in_column, in_row] = tables.units_of[cell].map(in_unit);
            [(cell, digit), in_box, in_row, in_column].map(|(house, bit)| {
                members[house * size + bit] = candidate as u16;
                (house as u16, bit as u8)
            })
        };
        let of = (0..cells * size).map(houses_of).collect();
        let as_set = |units: &[usize; 3]| units.iter().fold(0, |set, unit| set | 1 << unit);
        Self { of, members, unit_sets: tables.units_of.iter().map(as_set).collect() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board<'a> {
    pub shape: Shape,
    pub size: usize,
    pub tables: &'a Tables,
    pub houses: &'a Houses,
    /// What is left of each house. A settled house has nothing.
    pub masks: Vec<u32>,
    /// The number of blanks in each unit.
    pub blanks: Vec<usize>,
    /// Whether the first units are boxes, and not the regions of a variant.
    pub has_boxes: bool,
    /// Where hidden singles, subsets and fish are looked for.
    pub fresh: Fresh,
    with_reasons: bool,
}

/// The units and the digits that have lost candidates since a technique last found nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fresh {
    units: u128,
    digits: u32,
}

impl Fresh {
    pub const ALL: Self = Self { units: u128::MAX, digits: u32::MAX };
    pub const NONE: Self = Self { units: 0, digits: 0 };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.units |= other.units;
        self.digits |= other.digits;
    }
}

/// Some houses whose candidates all lie in as many other houses, which so lose the rest of theirs.
/// Locked candidates, subsets and fish are all of this kind.
pub(super) struct Confinement {
    pub houses: Vec<usize>,
    pub eliminations: Vec<usize>,
}

/// Takes each pattern that is found, until it breaks with a step.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Confinement) -> ControlFlow<Step>;

impl<'a> Board<'a> {
    pub fn new(puzzle: &Puzzle, with_reasons: bool) -> Self {
        static HOUSES: PerShape<Houses> = PerShape::new();
        let shape = puzzle.shape();
        let houses = HOUSES.get(shape, |shape| Houses::new(shape.size(), shape.tables()));
        let cells = puzzle.candidates().into_iter().enumerate();
        let blanks = cells.filter(|&(cell, _)| puzzle.givens().digits()[cell] == 0);
        Self::of_blanks(shape, shape.tables(), houses, blanks, with_reasons)
    }

    /// From each blank and its candidates.
    pub fn of_blanks(
        shape: Shape,
        tables: &'a Tables,
        houses: &'a Houses,
        candidates: impl Iterator<Item = (usize, u32)>,
        with_reasons: bool,
    ) -> Self {
        let size = shape.size();
        let mut masks = vec![0; 4 * shape.cells()];
        let mut blanks = vec![0; 3 * size];
        for (cell, digits) in candidates {
            tables.units_of[cell].iter().for_each(|&unit| blanks[unit] += 1);
            for (house, bit) in ones(digits).flat_map(|digit| houses.of[cell * size + digit]) {
                masks[usize::from(house)] |= 1 << bit;
            }
        }
        Self {
            shape,
            size,
            tables,
            houses,
            masks,
            blanks,
            has_boxes: true,
            fresh: Fresh::ALL,
            with_reasons,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.blanks.iter().all(|&blanks| blanks == 0)
    }

    /// The candidates of each cell.
    #[inline]
    pub fn cells(&self) -> &[u32] {
        &self.masks[..self.size * self.size]
    }

    pub fn is_cell(&self, house: usize) -> bool {
        house < self.size * self.size
    }

    /// The house of a digit in a unit.
    #[inline]
    pub fn house(&self, unit: usize, digit: usize) -> usize {
        (self.size + unit) * self.size + digit
    }

    /// For each digit, its places in a unit.
    #[inline]
    pub fn places(&self, unit: usize) -> &[u32] {
        &self.masks[self.house(unit, 0)..][..self.size]
    }

    /// A cell's box, column and row, each with the cell's place there.
    #[inline]
    pub fn places_of(&self, cell: usize) -> [(usize, u8); 3] {
        let [_, in_box, in_row, in_column] = self.houses.of[cell * self.size];
        let [block, column, row] = self.tables.units_of[cell];
        [(block, in_box.1), (column, in_column.1), (row, in_row.1)]
    }

    #[inline]
    pub fn member(&self, house: usize, bit: usize) -> usize {
        self.houses.members[house * self.size + bit].into()
    }

    #[inline]
    pub fn members(&self, house: usize) -> impl Iterator<Item = usize> + Clone {
        ones(self.masks[house]).map(move |bit| self.member(house, bit))
    }

    /// Those of `houses` whose masks pass a test.
    #[inline]
    pub fn houses_where(&self, houses: Range<usize>, test: impl Fn(u32) -> bool) -> Vec<usize> {
        let mut kept: Vec<_> = houses.collect();
        keep(&mut kept, |house| test(self.masks[house]));
        kept
    }

    /// The cells whose candidates pass a test.
    #[inline]
    pub fn cells_where(&self, test: impl Fn(u32) -> bool) -> Vec<usize> {
        self.houses_where(0..self.cells().len(), test)
    }

    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        (0..self.cells().len()).flat_map(|cell| self.members(cell))
    }

    #[inline]
    pub fn cell_of(&self, candidate: usize) -> usize {
        self.houses.of[candidate][0].0.into()
    }

    #[inline]
    pub fn digit_of(&self, candidate: usize) -> usize {
        self.houses.of[candidate][0].1.into()
    }

    /// Whether two different cells share a unit.
    #[inline]
    pub fn sees(&self, one: usize, other: usize) -> bool {
        let a = self.tables.units_of[one];
        let b = self.tables.units_of[other];
        (one != other) & ((a[0] == b[0]) | (a[1] == b[1]) | (a[2] == b[2]))
    }

    /// The units that hold all of `cells`.
    pub fn shared_units(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let is_shared =
            |unit: &usize| cells.iter().all(|&c| self.tables.units_of[c].contains(unit));
        self.tables.units_of[cells[0]].into_iter().filter(is_shared)
    }

    /// The candidates that `cells` have among `digits`.
    pub fn among(&self, cells: impl IntoIterator<Item = usize>, digits: u32) -> Vec<usize> {
        let mut candidates = Vec::new();
        for cell in cells {
            for digit in ones(self.masks[cell] & digits) {
                candidates.push(cell * self.size + digit);
            }
        }
        candidates
    }

    /// The candidates among `digits` in cells that see all of `cells`.
    pub fn seen_by_all(&self, cells: &[usize], digits: u32) -> Vec<usize> {
        let peers = self.tables.peers[cells[0]].iter().copied();
        let holders = peers.filter(|&peer| self.masks[peer] & digits != 0);
        self.among(holders.filter(|&peer| cells[1..].iter().all(|&c| self.sees(c, peer))), digits)
    }

    #[inline]
    pub fn remove(&mut self, candidate: usize) {
        for (house, bit) in self.houses.of[candidate] {
            self.masks[usize::from(house)] &= !(1 << bit);
        }
    }

    /// Makes a step's changes, and says where they are.
    pub fn apply(&mut self, step: &Step) -> Fresh {
        let size = self.size;
        let candidate = |p: &Placement| usize::from(p.cell) * size + usize::from(p.digit) - 1;
        let mut fresh = Fresh::NONE;
        let mut remove = |board: &mut Self, gone: usize| {
            board.remove(gone);
            let units = board.houses.unit_sets[board.cell_of(gone)];
            fresh.add(Fresh { units, digits: 1 << board.digit_of(gone) });
        };
        step.eliminations.iter().for_each(|gone| remove(self, candidate(gone)));
        for placed in step.placements.iter().map(candidate) {
            for house in self.houses.of[placed].map(|(house, _)| usize::from(house)) {
                ones(self.masks[house]).for_each(|bit| remove(self, self.member(house, bit)));
            }
            self.tables.units_of[self.cell_of(placed)]
                .iter()
                .for_each(|&unit| self.blanks[unit] -= 1);
        }
        fresh
    }

    pub fn all_fresh(self) -> Self {
        Self { fresh: Fresh::ALL, ..self }
    }

    /// The fresh units, in order.
    pub fn fresh_units(&self) -> impl Iterator<Item = usize> {
        wide_ones(self.fresh.units & ((1 << (3 * self.size)) - 1))
    }

    pub fn fresh_digits(&self) -> impl Iterator<Item = usize> {
        ones(self.fresh.digits & self.shape.all_digits())
    }

    pub fn placement(&self, candidate: usize) -> Placement {
        Placement::new(self.shape, self.cell_of(candidate), self.digit_of(candidate) as u8 + 1)
    }

    /// A step that removes `eliminations`. Its cells and words are made only if they are wanted.
    pub fn step(
        &self,
        (technique, rating): (Technique, Rating),
        eliminations: &[usize],
        describe: impl FnOnce() -> (Vec<usize>, String),
    ) -> Step {
        let (mut cells, reason) = if self.with_reasons { describe() } else { Default::default() };
        cells.sort_unstable();
        cells.dedup();
        Step {
            technique,
            rating,
            cells: cells.into_iter().map(|cell| self.cell(cell)).collect(),
            placements: Vec::new(),
            eliminations: eliminations.iter().map(|&gone| self.placement(gone)).collect(),
            reason,
            links: Vec::new(),
        }
    }

    /// A step that places `candidate`.
    pub fn placing(
        &self,
        kind: (Technique, Rating),
        candidate: usize,
        describe: impl FnOnce() -> (Vec<usize>, String),
    ) -> Step {
        Step { placements: vec![self.placement(candidate)], ..self.step(kind, &[], describe) }
    }

    /// The cells in which `houses` have their candidates, in reading order.
    pub fn cells_of(&self, houses: &[usize]) -> Vec<usize> {
        let members = houses.iter().flat_map(|&house| self.members(house));
        let mut cells: Vec<_> = members.map(|candidate| self.cell_of(candidate)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.shape.cell(cell)
    }

    pub fn unit(&self, unit: usize) -> Unit {
        self.shape.unit(unit)
    }

    /// The unit and digit of a house that is no cell.
    pub fn unit_and_digit(&self, house: usize) -> (usize, usize) {
        (house / self.size - self.size, house % self.size)
    }

    pub fn symbol(&self, digit: usize) -> char {
        self.shape.symbol(digit as u8 + 1)
    }

    /// `1, 4 and 7`
    pub fn name_digits(&self, digits: u32) -> String {
        list(ones(digits).map(|digit| self.symbol(digit)))
    }

    /// `1, 4 or 7`
    pub fn name_any_digit(&self, digits: u32) -> String {
        either(ones(digits).map(|digit| self.symbol(digit)))
    }

    /// `r1c2 or r1c5`
    pub fn name_any_cell(&self, cells: &[usize]) -> String {
        either(cells.iter().map(|&cell| self.cell(cell)))
    }

    /// `r1c2 and r1c5`
    pub fn name_cells(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)))
    }
}

/// `Vec::retain` without a branch, for a test that is too hard to predict.
#[inline]
pub(super) fn keep(list: &mut Vec<usize>, test: impl Fn(usize) -> bool) {
    let mut len = 0;
    for place in 0..list.len() {
        let item = list[place];
        list[len] = item;
        len += usize::from(test(item));
    }
    list.truncate(len);
}

pub(super) fn worth(technique: Technique, tenths: u8) -> (Technique, Rating) {
    (technique, Rating::from_tenths(tenths))
}

/// `a, b and c`
pub(crate) fn list(items: impl Iterator<Item = impl Display>) -> String {
    series(items, "and")
}

/// `a, b or c`
pub(super) fn either(items: impl Iterator<Item = impl Display>) -> String {
    series(items, "or")
}

fn series(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
