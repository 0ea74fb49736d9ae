//! A square of digits and blanks.

use std::fmt;

use smallvec::SmallVec;

use crate::{GridError, Shape};

/// A square of digits and blanks: the givens of a puzzle, or a solution.
///
/// It displays as one line, with `.` for a blank and letters from `A` above 9x9.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// A classic grid needs no allocation, which would cost more than solving it.
    digits: SmallVec<[u8; 81]>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, digits: SmallVec::from_elem(0, shape.cells()) }
    }

    /// The grid with these digits, row by row, and 0 for a blank. Their number gives the size, and
    /// the boxes are the usual ones.
    #[inline]
    pub fn from_digits(digits: &[u8]) -> Result<Self, GridError> {
        // Arrays bring classic grids by the million, and a maximum is found with vectors.
        if let Ok(classic) = <&[u8; 81]>::try_from(digits)
            && classic.iter().fold(0, |most, &digit| digit.max(most)) <= 9
        {
            return Ok(Self::classic(*classic));
        }
        let shape = Shape::with_cells(digits.len()).ok_or(GridError::Cells(digits.len()))?;
        match digits.iter().find(|&&digit| usize::from(digit) > shape.size()) {
            Some(&digit) => Err(GridError::Digit { digit, shape }),
            None => Ok(Self { shape, digits: digits.into() }),
        }
    }

    /// The same digits with the boxes of `shape`, if that is of the same size.
    pub fn with_shape(self, shape: Shape) -> Option<Self> {
        (shape.size() == self.shape.size()).then_some(Self { shape, ..self })
    }

    /// A classic grid of digits that are known to be at most 9.
    #[inline]
    pub(crate) fn classic(digits: [u8; 81]) -> Self {
        Self { shape: Shape::CLASSIC, digits: SmallVec::from_buf(digits) }
    }

    /// A grid of digits that are known to fit its shape.
    #[inline]
    pub(crate) fn of(shape: Shape, digits: &[u8]) -> Self {
        Self { shape, digits: SmallVec::from_slice(digits) }
    }

    /// The size of the grid and its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits row by row, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        &mut self.digits
    }

    /// How many cells are not blank.
    pub fn filled(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// Appends the one-line form; the same as `Display`, and far quicker.
    #[doc(hidden)]
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        let before_one = self.shape.symbol(1) as u8 - 1;
        let symbol = |digit: u8| if digit == 0 { b'.' } else { before_one + digit };
        // Left to itself, the compiler would do 17 of 81 digits one at a time.
        let (blocks, rest) = self.digits.as_chunks::<16>();
        blocks.iter().for_each(|block| out.extend_from_slice(&block.map(symbol)));
        rest.iter().for_each(|&digit| out.push(symbol(digit)));
    }
}

impl Shape {
    /// How a digit is written: as itself up to 9x9, as a letter from `A` above, and 0 as `.`.
    #[inline]
    pub fn symbol(self, digit: u8) -> char {
        match digit {
            0 => '.',
            _ if self.size() <= 9 => b'0'.saturating_add(digit).into(),
            _ => (b'A' - 1).saturating_add(digit).into(),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.digits.iter().map(|&digit| self.shape.symbol(digit)).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
