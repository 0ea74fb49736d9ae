//! A set of cells, as bits.

use std::ops::{BitAnd, BitOr, Sub};

use crate::bits::ones;

const WORDS: usize = (backtrail_variant::MAX_SIZE * backtrail_variant::MAX_SIZE).div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells([u64; WORDS]);

impl Cells {
    pub fn of(cells: &[usize]) -> Self {
        cells.iter().copied().collect()
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In reading order.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |own, theirs| own & theirs)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |own, theirs| own | theirs)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, theirs| own & !theirs)
    }
}
