//! Sets of cells.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::MAX_SIZE;

const WORDS: usize = MAX_SIZE * MAX_SIZE / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellSet([u64; WORDS]);

impl CellSet {
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn of(cells: &[usize]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline(always)]
    pub fn insert_if(&mut self, cell: usize, condition: bool) {
        self.0[cell / 64 % WORDS] |= u64::from(condition) << (cell % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Ascending.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        std::iter::from_fn(move || {
            let at = words.iter().position(|&word| word != 0)?;
            let cell = 64 * at + words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(cell)
        })
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert_if(cell, true));
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
