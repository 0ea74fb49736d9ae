//! The candidates of a variant in progress.

use backtrail_variant::{Digits, MAX_SIZE, digits};

use super::cells::Cells;
use super::clue::Losses;
use super::house::Family;
use super::layout::Layout;
use crate::human::board::Board;
use crate::{Placement, Puzzle, Rating, Step, Technique};

pub(super) struct Position<'a> {
    pub layout: &'a Layout,
    /// A filled cell has its digit.
    pub candidates: Vec<Digits>,
    pub blanks: Cells,
    /// For each digit, the blanks that may take it.
    places: [Cells; MAX_SIZE],
    /// The cells that have changed since this was last cleared.
    pub changed: Cells,
    with_reasons: bool,
}

impl<'a> Position<'a> {
    pub fn new(layout: &'a Layout, puzzle: &Puzzle, with_reasons: bool) -> Self {
        let candidates: Vec<_> = puzzle.allowed().into_iter().map(|set| set as Digits).collect();
        let cells = 0..candidates.len();
        let places = |bit| cells.clone().filter(|&cell| candidates[cell] >> bit & 1 != 0).collect();
        let mut position = Self {
            layout,
            places: std::array::from_fn(places),
            blanks: cells.collect(),
            candidates,
            changed: Cells::default(),
            with_reasons,
        };
        for (cell, &given) in puzzle.givens().digits().iter().enumerate() {
            if given != 0 {
                position.place(cell, given);
            }
        }
        position
    }

    /// The blanks that may take a digit.
    pub fn places(&self, digit: u8) -> Cells {
        self.places[usize::from(digit - 1)]
    }

    pub fn digits(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.layout.size as u8
    }

    /// The candidates that some cells have between them.
    pub fn digits_of(&self, cells: Cells) -> Digits {
        cells.iter().fold(0, |all, cell| all | self.candidates[cell])
    }

    /// The blanks that may take a digit and see all of `cells`.
    pub fn seeing_all(&self, cells: Cells, digit: u8) -> Cells {
        cells.iter().fold(self.places(digit), |all, cell| all & self.layout.peers[cell])
    }

    fn remove(&mut self, cell: usize, digit: u8) {
        self.candidates[cell] &= !digits::only(digit);
        self.places[usize::from(digit - 1)].remove(cell);
        self.changed.insert(cell);
    }

    /// The digit leaves the cell's houses. What other rules remove is a step of its own.
    fn place(&mut self, cell: usize, digit: u8) {
        digits::each(self.candidates[cell]).for_each(|digit| self.remove(cell, digit));
        self.candidates[cell] = digits::only(digit);
        self.blanks.remove(cell);
        let mates = self.layout.housemates[cell] & self.places(digit);
        mates.iter().for_each(|mate| self.remove(mate, digit));
    }

    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|gone| self.remove(gone.cell.into(), gone.digit));
        step.placements.iter().for_each(|placed| self.place(placed.cell.into(), placed.digit));
    }

    /// The same candidates, for the classic techniques.
    pub fn classic(&self) -> Board<'a> {
        let (tables, houses) = self.layout.classic();
        let blanks = self.blanks.iter().map(|cell| (cell, self.candidates[cell].into()));
        let mut board =
            Board::of_blanks(self.layout.shape, tables, houses, blanks, self.with_reasons);
        board.has_boxes = self.layout.houses[0].family == Family::Box;
        board
    }

    /// A step that removes candidates. Its cells and words are made only if they are wanted.
    pub fn removing(
        &self,
        (technique, rating): (Technique, Rating),
        losses: &[(usize, Digits)],
        describe: impl FnOnce() -> (Cells, String),
    ) -> Step {
        let shape = self.layout.shape;
        let (cells, reason) = if self.with_reasons { describe() } else { Default::default() };
        let gone = |&(cell, lost): &(usize, Digits)| {
            digits::each(lost).map(move |digit| Placement::new(shape, cell, digit))
        };
        Step {
            technique,
            rating,
            cells: cells.iter().map(|cell| shape.cell(cell)).collect(),
            placements: Vec::new(),
            eliminations: losses.iter().flat_map(gone).collect(),
            reason,
            links: Vec::new(),
        }
    }

    /// The same, but a cell that is left with one digit is filled.
    pub fn narrowing(
        &self,
        kind: (Technique, Rating),
        losses: &[(usize, Digits)],
        describe: impl FnOnce() -> (Cells, String),
    ) -> Step {
        let (filled, others): (Losses, Losses) = losses.iter().partition(|loss| self.fills(loss));
        let placement = |(cell, lost): (usize, Digits)| {
            Placement::new(self.layout.shape, cell, lowest(self.candidates[cell] & !lost))
        };
        let placements = filled.into_iter().map(placement).collect();
        Step { placements, ..self.removing(kind, &others, describe) }
    }

    /// Whether a loss leaves its cell one digit.
    pub fn fills(&self, &(cell, lost): &(usize, Digits)) -> bool {
        (self.candidates[cell] & !lost).is_power_of_two()
    }

    pub fn placing(
        &self,
        kind: (Technique, Rating),
        (cell, digit): (usize, u8),
        describe: impl FnOnce() -> (Cells, String),
    ) -> Step {
        let placements = vec![Placement::new(self.layout.shape, cell, digit)];
        Step { placements, ..self.removing(kind, &[], describe) }
    }

    /// The candidates that some cells have among `digits`.
    pub fn among(&self, cells: Cells, digits: Digits) -> Losses {
        let losses = cells.iter().map(|cell| (cell, self.candidates[cell] & digits));
        losses.filter(|&(_, lost)| lost != 0).collect()
    }
}

pub(super) fn lowest(set: Digits) -> u8 {
    crate::bits::lowest_digit(set.into())
}

pub(super) fn highest(set: Digits) -> u8 {
    set.ilog2() as u8 + 1
}
