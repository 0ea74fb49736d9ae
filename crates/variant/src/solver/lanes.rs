//! One bit for each of many search states, so that one vector instruction serves them all.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use backtrail_lanes::prelude::*;
use backtrail_lanes::u64x8;

pub(super) const WORDS: usize = 8;

/// The states in a batch. It is the same on every CPU, as the order of the search depends on it.
pub(super) const LANES: usize = 64 * WORDS;

/// A set of lanes. Lane `l` is bit `l / WORDS` of word `l % WORDS`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lanes<S: Simd>(pub u64x8<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self(u64x8::splat(simd, 0))
    }

    /// All lanes or none.
    #[inline(always)]
    pub fn splat(simd: S, all: bool) -> Self {
        Self(u64x8::splat(simd, u64::from(all).wrapping_neg()))
    }

    /// The first `count` lanes.
    #[inline(always)]
    pub fn first(simd: S, count: usize) -> Self {
        let bits = |word: usize| (count + WORDS - 1 - word) / WORDS;
        Self(u64x8::simd_from(simd, from_fn(|word| ((1u128 << bits(word)) - 1) as u64)))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; WORDS] {
        self.0.into()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.simd_eq(0).all_true()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.words()[lane % WORDS] >> (lane / WORDS) & 1 == 1
    }
}

impl<S: Simd> BitAnd for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> BitXor for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> BitAndAssign for Lanes<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: Simd> BitOrAssign for Lanes<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The lanes that are in at least one, and in at least two, of the sets that were added.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    pub once: Lanes<S>,
    pub twice: Lanes<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { once: Lanes::none(simd), twice: Lanes::none(simd) }
    }

    #[inline(always)]
    pub fn add(&mut self, lanes: Lanes<S>) {
        self.twice |= self.once & lanes;
        self.once |= lanes;
    }
}

/// Transposes the square of 64 by 64 bits that the vectors have in each word, by swapping ever
/// smaller quarters. Three sizes are done at a time, on eight vectors that stay in registers.
#[inline(always)]
pub(super) fn transpose<S: Simd>(square: &mut [Lanes<S>; 64]) {
    for start in 0..8 {
        let eight = swap_quarters(
            from_fn(
                #[inline(always)]
                |at| square[start + 8 * at],
            ),
            8,
        );
        for (at, lanes) in eight.into_iter().enumerate() {
            square[start + 8 * at] = lanes;
        }
    }
    for eight in square.as_chunks_mut::<8>().0 {
        *eight = swap_quarters(*eight, 1);
    }
}

/// For rows that are `step` apart in the square.
#[inline(always)]
fn swap_quarters<S: Simd>(mut rows: [Lanes<S>; 8], step: u32) -> [Lanes<S>; 8] {
    backtrail_lanes::unrolled!(for apart in [4, 2, 1] {
        let shift = step * apart as u32;
        // The low half of each run of twice `shift` bits.
        let low = u64::MAX / ((1 << shift) + 1);
        backtrail_lanes::unrolled!(for pair in [0, 1, 2, 3] {
            let upper = pair / apart * 2 * apart + pair % apart;
            let difference = ((rows[upper].0 >> shift) ^ rows[upper + apart].0) & low;
            rows[upper].0 ^= difference << shift;
            rows[upper + apart].0 ^= difference;
        });
    });
    rows
}
