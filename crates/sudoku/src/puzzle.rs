//! Givens, and the pencil marks that some files add to them.

use crate::bits::{bit, lowest_digit};
use crate::{Cell, Grid, Shape};

/// A grid of givens, perhaps with pencil marks that limit what its blanks may hold.
///
/// Any grid is a puzzle, even one whose givens clash: it then has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// Each cell's candidates; `None` if they say no more than the givens.
    marks: Option<Box<[u32]>>,
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self { givens, marks: None }
    }
}

impl Puzzle {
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
        Self { givens, marks: limited.then(|| marks.into()) }
    }

    /// The digits that the puzzle comes with.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens of a puzzle without pencil marks.
    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        debug_assert!(!self.has_marks());
        self.givens.digits_mut()
    }

    /// The size of the grid and its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Whether pencil marks limit any blank.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The same givens and marks with the boxes of `shape`, if that is of the same size.
    pub fn with_shape(self, shape: Shape) -> Option<Self> {
        Some(Self { givens: self.givens.with_shape(shape)?, ..self })
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.givens.digits().contains(&0)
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
        let Some(mut marks) = self.marks.as_deref().map(<[u32]>::to_vec) else {
            return givens.into();
        };
        marks[cell] = self.shape().all_digits();
        Self::with_marks(givens, marks)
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
        match &self.marks {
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
