//! [`Words`] in the 128 bits that every CPU has.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x8, u16x8, u32x4, u64x2};

use super::{Block, Kernel, Words};

#[derive(Clone, Copy)]
struct Portable<S: Simd>(u16x8<S>);

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    // On x86-64, `dispatch!` would compile the kernel for every later level too.
    #[cfg(target_arch = "x86_64")]
    return run_with(Level::baseline().as_sse2().expect("every x86-64 has SSE2"), kernel);
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(Level::baseline(), simd => run_with(simd, kernel))
}

#[inline(never)]
fn run_with<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    kernel.run(Portable(u16x8::splat(simd, 0)))
}

macro_rules! operators {
    ($($trait:ident $method:ident),+) => {$(
        impl<S: Simd> $trait for Portable<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Portable<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Words for Portable<S> {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(self, word: u16) -> Self {
        Self(u16x8::splat(self.0.simd, word))
    }

    #[inline(always)]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Self {
        Self(u16x8::from_slice(self.0.simd, &block(0)))
    }

    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Block)) {
        visit(0, self.0.into());
    }

    #[inline(always)]
    fn zip<const BITS: u32>(self, other: Self) -> (Self, Self) {
        macro_rules! zip_as {
            ($runs:ident) => {{
                let (low, high) =
                    self.0.bitcast::<$runs<S>>().interleave(other.0.bitcast::<$runs<S>>());
                (Self(low.bitcast()), Self(high.bitcast()))
            }};
        }
        match BITS {
            16 => zip_as!(u16x8),
            32 => zip_as!(u32x4),
            _ => zip_as!(u64x2),
        }
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        self & !test.is_zero()
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(self.0.simd_eq(0).select(self.splat(u16::MAX).0, self.splat(0).0))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.simd_eq(0).to_bitmask() as u32
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has only the signed one.
        Self(self.0.bitcast::<i16x8<S>>().min(other.0.bitcast::<i16x8<S>>()).bitcast())
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Self(self.0 * factor)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}
