//! An order of the lines and a renaming of the digits, and the shuffles that apply them.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::orders::Lanes;

/// The rows, and then the columns as the rows of the transposed grid. A set of them is a `u32`.
pub(super) const LINES: usize = 18;

/// A way to get the least rows so far.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Arrangement {
    /// The column in each lane.
    pub columns: Lanes,
    /// What each digit is renamed to.
    pub labels: Lanes,
    /// The rows that are not yet taken.
    pub left: u32,
    /// Those that may come next.
    pub next: u32,
    pub latest: usize,
}

#[inline(always)]
pub(super) fn first_of_band(line: usize) -> usize {
    line / 3 * 3
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x16<S> {
    u8x16::from_slice(simd, lanes)
}

/// `table[indices[lane]]` in each lane.
#[inline(always)]
pub(super) fn shuffle<S: Simd>(table: u8x16<S>, indices: u8x16<S>) -> u8x16<S> {
    table.swizzle_dyn_within_blocks(indices)
}
