//! A house of any shape.

use backtrail_variant::Digits;

use super::cells::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Box,
    Region,
    Row,
    Column,
    Extra,
}

/// Cells that hold every digit once.
pub(crate) struct House {
    pub family: Family,
    /// Its place among the rows, the columns or the boxes, from 1.
    pub number: usize,
    pub name: String,
    pub cells: Vec<usize>,
    pub set: Cells,
}

impl House {
    pub(super) fn new(family: Family, number: usize, name: String, cells: &[usize]) -> Self {
        let set = Cells::of(cells);
        Self { family, number, name, cells: set.iter().collect(), set }
    }

    /// The digits that have a place in it, and those that have just one.
    pub fn tally(&self, candidates: &[Digits]) -> (Digits, Digits) {
        let mut once = 0;
        let mut twice = 0;
        for &cell in &self.cells {
            twice |= once & candidates[cell];
            once |= candidates[cell];
        }
        (once, once ^ twice)
    }

    /// Whether the eye takes it in at once, as it does a box.
    pub fn is_block(&self) -> bool {
        self.family <= Family::Region
    }
}
