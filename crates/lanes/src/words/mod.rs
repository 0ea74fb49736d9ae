//! Vectors of 16-bit words, with just the operations that sets of digits need.
//!
//! `fearless_simd` has no AVX-512 before Ice Lake, and no shuffles within 128-bit blocks, which are
//! what makes a transposition cheap. So on x86-64 these are written out in `x86.rs`.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use crate::Vectors;

/// The most 16-bit lanes that any vector has.
pub const MAX_LANES: usize = 32;

/// The words in 128 bits. Every vector is a whole number of such blocks.
pub type Block = [u16; 8];

/// A vector of words, which are all below `0x8000` wherever they are tested or compared.
///
/// A value proves that the CPU has the instructions, so a new one is made from an old one.
pub trait Words:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The number of words.
    const LANES: usize;

    /// `word` in every lane.
    fn splat(self, word: u16) -> Self;

    /// The vector whose blocks `block` gives by their index.
    fn gather(self, block: impl FnMut(usize) -> Block) -> Self;

    /// Shows `visit` each block with its index.
    fn scatter(self, visit: impl FnMut(usize, Block));

    /// Interleaves runs of `BITS` bits, 16, 32 or 64, from the low and from the high half of each
    /// pair of blocks.
    fn zip<const BITS: u32>(self, other: Self) -> (Self, Self);

    /// Each word where `test` is not 0, and else 0.
    fn if_any(self, test: Self) -> Self;

    /// All ones where the word is 0, and else 0.
    fn is_zero(self) -> Self;

    /// A bit for each lane that is 0.
    fn zero_lanes(self) -> u32;

    /// The lesser of each two words.
    fn min(self, other: Self) -> Self;

    /// The difference, or 0 where that would be negative.
    fn saturating_sub(self, other: Self) -> Self;

    /// The low half of the product.
    fn times(self, factor: u16) -> Self;

    /// Each word shifted right.
    fn shift_right(self, bits: u32) -> Self;

    /// The number of bits in each word, if one instruction can tell.
    #[inline(always)]
    fn count_ones(self) -> Option<Self> {
        None
    }

    /// Each word where `test` is 0, and else 0.
    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        self & test.is_zero()
    }

    /// The words, followed by zeros.
    #[inline(always)]
    fn to_array(self) -> [u16; MAX_LANES] {
        let mut words = [0; MAX_LANES];
        self.scatter(|index, block| words.as_chunks_mut().0[index] = block);
        words
    }
}

/// Work that is compiled once for each kind of [`Words`].
pub trait Kernel {
    /// What comes of it.
    type Output;

    /// Whether the work is too little to keep 32 lanes busy.
    fn is_brief(&self) -> bool {
        false
    }

    /// Does the work. It must be `#[inline(always)]`, as must all that it calls with vectors.
    fn run<W: Words>(self, zero: W) -> Self::Output;

    /// Runs with `vectors`, or with narrower ones if the CPU lacks those.
    fn dispatch(self, vectors: Vectors) -> Self::Output
    where
        Self: Sized,
    {
        match vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 | Vectors::Avx2 => {
                x86::run(vectors, self).unwrap_or_else(portable::run)
            }
            _ => portable::run(self),
        }
    }
}

/// Transposes the square of eight by eight words that eight vectors have in each block.
#[inline(always)]
pub fn transpose<W: Words>([a, b, c, d, e, f, g, h]: [W; 8]) -> [W; 8] {
    let [(a, b), (c, d), (e, f), (g, h)] =
        [a.zip::<16>(b), c.zip::<16>(d), e.zip::<16>(f), g.zip::<16>(h)];
    let [(a, b), (c, d), (e, f), (g, h)] =
        [a.zip::<32>(c), b.zip::<32>(d), e.zip::<32>(g), f.zip::<32>(h)];
    let [(a, b), (c, d), (e, f), (g, h)] =
        [a.zip::<64>(e), b.zip::<64>(f), c.zip::<64>(g), d.zip::<64>(h)];
    [a, b, c, d, e, f, g, h]
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    struct Check;

    impl Kernel for Check {
        type Output = ();

        fn run<W: Words>(self, zero: W) {
            let vector = |word: &dyn Fn(u16) -> u16| {
                zero.gather(|block| from_fn(|lane| word((8 * block + lane) as u16)))
            };
            let same = |actual: W, word: &dyn Fn(u16) -> u16| {
                let expected: Vec<_> = (0..W::LANES as u16).map(word).collect();
                assert_eq!(actual.to_array()[..W::LANES], expected);
            };
            let x = |lane: u16| lane * 37 % 512;
            let y = |lane: u16| lane % 3 * 150;
            let a = vector(&x);
            let b = vector(&y);
            same(!(a ^ b) + (a | b) - (a & zero.splat(9)), &|i| {
                (!(x(i) ^ y(i))).wrapping_add(x(i) | y(i)).wrapping_sub(x(i) & 9)
            });
            same(a.if_any(b), &|i| if y(i) == 0 { 0 } else { x(i) });
            same(a.if_none(b), &|i| if y(i) == 0 { x(i) } else { 0 });
            same(a.min(b), &|i| x(i).min(y(i)));
            same(a.saturating_sub(b), &|i| x(i).saturating_sub(y(i)));
            same(a.times(0x1110).shift_right(3), &|i| x(i).wrapping_mul(0x1110) >> 3);
            if let Some(counts) = a.count_ones() {
                same(counts, &|i| x(i).count_ones() as u16);
            }
            assert_eq!(b.zero_lanes(), 0x4924_9249 & u32::MAX >> (32 - W::LANES));

            let rows = from_fn(|row| vector(&|lane| 100 * row as u16 + lane));
            for (column, words) in (0..).zip(transpose(rows)) {
                same(words, &|lane| 100 * (lane % 8) + lane / 8 * 8 + column);
            }
        }
    }

    #[test]
    fn every_width_agrees_with_plain_words() {
        Vectors::available().for_each(|vectors| Check.dispatch(vectors));
    }
}
