//! The choice that every Sudoku search makes.

use std::fmt;

use crate::{Cell, Shape};

/// A digit for a cell. It displays as `r1c9=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(crate) shape: Shape,
    pub(crate) cell: u16,
    pub(crate) digit: u8,
}

impl Placement {
    pub(crate) fn new(shape: Shape, cell: usize, digit: u8) -> Self {
        Self { shape, cell: cell as u16, digit }
    }

    /// Where the digit goes.
    pub fn cell(self) -> Cell {
        self.shape.cell(self.cell.into())
    }

    /// The digit, from 1.
    pub fn digit(self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell(), self.shape.symbol(self.digit))
    }
}
