//! Givens, and the pencil marks and rules that some files add to them.

use backtrail_variant::Rules;

use crate::bits::{bit, lowest_digit};
use crate::{Cell, Grid, Shape};

/// A grid of givens, perhaps with pencil marks that limit what its blanks may hold, and with
/// the rules of a variant.
///
/// Any grid is a puzzle, even one whose givens clash: it then has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// `None` if it would be empty, so that a classic puzzle is cheap to make, move and drop.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Extras {
    /// Each cell's candidates; `None` if they say no more than the givens.
    marks: Option<Box<[u32]>>,
    rules: Option<Rules>,
}

/// A grid has no rules, so the givens of a variant make another puzzle.
impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        let puzzle = Self { givens, extras: None };
        if puzzle.shape().has_boxes() { puzzle } else { puzzle.into_latin_square() }
    }
}

/// The classic puzzles with these digits, if none is above 9. Unlike a loop over
/// [`Grid::from_digits`] it builds them in place, and so does not stall the CPU for each.
pub fn classic_puzzles(grids: &[[u8; 81]]) -> Option<Vec<Puzzle>> {
    let highest = grids.as_flattened().iter().fold(0, |most, &digit| digit.max(most));
    (highest <= 9).then(|| grids.iter().map(|&digits| Grid::classic(digits).into()).collect())
}

impl Puzzle {
    fn new(givens: Grid, marks: Option<Box<[u32]>>, rules: Option<Rules>) -> Self {
        let has_extras = marks.is_some() || rules.is_some();
        Self { givens, extras: has_extras.then(|| Extras { marks, rules }.into()) }
    }

    /// A puzzle of pencil marks, in which a cell with a single mark is a given.
    pub(crate) fn from_marks(shape: Shape, marks: Vec<u32>) -> Self {
        let mut givens = Grid::empty(shape);
        for (given, &marks) in givens.digits_mut().iter_mut().zip(&marks) {
            *given = if marks.is_power_of_two() { lowest_digit(marks) } else { 0 };
        }
        Self::with_marks(givens, marks)
    }

    /// A puzzle whose blanks are limited to `marks`. Marks in the cell of a given are ignored.
    pub(crate) fn with_marks(givens: Grid, mut marks: Vec<u32>) -> Self {
        let mut limited = false;
        for (marks, &given) in marks.iter_mut().zip(givens.digits()) {
            match given {
                0 => limited |= *marks != givens.shape().all_digits(),
                _ => *marks = bit(given),
            }
        }
        Self::new(givens, limited.then(|| marks.into()), None)
    }

    /// The same givens and marks under other rules, which must be for this shape.
    pub(crate) fn with_rules(self, rules: Option<Rules>) -> Self {
        Self::new(self.givens, self.extras.and_then(|extras| extras.marks), rules)
    }

    /// The same givens and rules, with the blanks limited to `marks`.
    pub(crate) fn marked(&self, marks: Vec<u32>) -> Self {
        Self::with_marks(self.givens.clone(), marks).with_rules(self.rules().cloned())
    }

    /// The rules of a variant. A classic puzzle has none.
    #[doc(hidden)]
    #[inline]
    pub fn rules(&self) -> Option<&Rules> {
        self.extras.as_ref()?.rules.as_ref()
    }

    /// Whether it has rules other than rows, columns and boxes. Then [`givens`](Self::givens) is
    /// not the whole puzzle.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.rules().is_some()
    }

    /// Whether it is for the 9x9 engine.
    #[inline]
    pub(crate) fn fits_lanes(&self) -> bool {
        self.shape() == Shape::CLASSIC && !self.is_variant()
    }

    #[inline]
    pub(crate) fn marks(&self) -> Option<&[u32]> {
        self.extras.as_ref()?.marks.as_deref()
    }

    /// The digits that the puzzle comes with.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The size of the grid and its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Whether pencil marks limit any blank.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks().is_some()
    }

    /// The same givens and marks with the boxes of `shape`, if that is of the same size. A
    /// variant's boxes are part of its rules, and cannot be changed.
    pub fn with_shape(self, shape: Shape) -> Option<Self> {
        if (self.is_variant() || !shape.has_boxes()) && shape != self.shape() {
            return None;
        }
        Some(Self { givens: self.givens.with_shape(shape)?, ..self })
    }

    /// Whether it is a grid without blanks and no more, as a solution is.
    pub(crate) fn is_full(&self) -> bool {
        !self.givens.digits().contains(&0) && !self.is_variant()
    }

    /// Whether `grid` has all of the givens.
    pub(crate) fn is_completed_by(&self, grid: &Grid) -> bool {
        let is_kept = |(&given, &digit): (&u8, &u8)| given == 0 || given == digit;
        grid.shape().size() == self.shape().size()
            && self.givens.digits().iter().zip(grid.digits()).all(is_kept)
    }

    /// The puzzle with a cell left wholly open.
    pub(crate) fn without(&self, cell: usize) -> Self {
        let mut givens = self.givens.clone();
        givens.digits_mut()[cell] = 0;
        let Some(mut marks) = self.marks().map(<[u32]>::to_vec) else {
            return Self::new(givens, None, self.rules().cloned());
        };
        marks[cell] = self.shape().all_digits();
        Self::with_marks(givens, marks).with_rules(self.rules().cloned())
    }

    /// Whether a cell's own given or pencil marks allow a digit, before its peers are looked at.
    pub fn allows(&self, cell: Cell, digit: u8) -> bool {
        let size = self.shape().size();
        let exists = cell.row < size && cell.column < size && (1..=size).contains(&digit.into());
        exists && self.allowed()[cell.row * size + cell.column] & bit(digit) != 0
    }

    /// What each cell may hold by its own given or marks, before its peers are looked at, with bit
    /// `d - 1` for digit `d`.
    #[doc(hidden)]
    pub fn allowed(&self) -> Vec<u32> {
        let by_given = |&given| if given == 0 { self.shape().all_digits() } else { bit(given) };
        match self.marks() {
            Some(marks) => marks.to_vec(),
            None => self.givens.digits().iter().map(by_given).collect(),
        }
    }

    /// What each cell may hold once the givens among its peers are ruled out.
    pub(crate) fn candidates(&self) -> Vec<u32> {
        let mut candidates = self.allowed();
        for (peers, &given) in self.shape().tables().peers.iter().zip(self.givens.digits()) {
            if given != 0 {
                peers.iter().for_each(|&peer| candidates[peer] &= !bit(given));
            }
        }
        candidates
    }
}
