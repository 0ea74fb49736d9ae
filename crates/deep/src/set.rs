//! Sets of candidates, as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

pub const CANDIDATES: usize = 729;

const WORDS: usize = CANDIDATES.div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Set([u64; WORDS]);

impl Set {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn has(&self, candidate: usize) -> bool {
        self.0[candidate / 64] >> (candidate % 64) & 1 == 1
    }

    #[inline]
    pub const fn insert(&mut self, candidate: usize) {
        self.0[candidate / 64] |= 1 << (candidate % 64);
    }

    #[inline]
    pub const fn remove(&mut self, candidate: usize) {
        self.0[candidate / 64] &= !(1 << (candidate % 64));
    }

    #[inline]
    pub fn with(mut self, candidate: usize) -> Self {
        self.insert(candidate);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        // Most sets are sparse, and a test for each empty word would be mispredicted.
        let mut occupied = (0..WORDS).fold(0u16, |bits, at| bits | u16::from(words[at] != 0) << at);
        std::iter::from_fn(move || {
            let at = occupied.trailing_zeros() as usize;
            let word = words.get_mut(at)?;
            let candidate = 64 * at + word.trailing_zeros() as usize;
            *word &= *word - 1;
            occupied ^= u16::from(*word == 0) << at;
            Some(candidate)
        })
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitOrAssign for Set {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl Sub for Set {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
