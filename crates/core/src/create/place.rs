//! A cell's row and column, which stay the same when the grid changes its size.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Rows down, then columns to the right.
pub type Step = [i32; 2];

/// It is stored as `r1c2`, and may lie outside the grid.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Place {
    row: i32,
    column: i32,
}

impl Place {
    pub fn of_cell(cell: usize, size: usize) -> Self {
        Self { row: (cell / size) as i32 + 1, column: (cell % size) as i32 + 1 }
    }

    /// Whether a text is a place as it is stored, and so as it is looked up.
    pub fn is_name(text: &str) -> bool {
        Self::try_from(text.to_owned()).is_ok_and(|place| place.to_string() == text)
    }

    /// Its number, if it is in the grid.
    pub fn cell(self, size: usize) -> Option<usize> {
        let index = |count: i32| usize::try_from(count - 1).ok().filter(|&index| index < size);
        Some(index(self.row)? * size + index(self.column)?)
    }

    pub fn moved(self, [down, right]: Step) -> Self {
        Self { row: self.row + down, column: self.column + right }
    }

    pub fn step_to(self, other: Self) -> Step {
        [other.row - self.row, other.column - self.column]
    }

    /// The cells from here to the edge of the grid.
    pub fn ray(self, step: Step, size: usize) -> impl Iterator<Item = usize> {
        let places = std::iter::successors(Some(self), move |place| Some(place.moved(step)));
        places.map_while(move |place| place.cell(size))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl From<Place> for String {
    fn from(place: Place) -> Self {
        place.to_string()
    }
}

impl TryFrom<String> for Place {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let count = |text: &str| text.parse::<u8>().ok().map(i32::from);
        let place = || {
            let (row, column) = name.strip_prefix('r')?.split_once('c')?;
            Some(Self { row: count(row)?, column: count(column)? })
        };
        place().ok_or_else(|| format!("`{name}` is not a cell"))
    }
}
