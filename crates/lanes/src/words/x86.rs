//! [`Words`] in AVX2 and AVX-512.
//!
//! The vector types are private, and their first value is made only after the CPU has been asked.
//! Every method takes such a value, which is what makes each `unsafe` call of an intrinsic sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::{Level, Simd};

use super::{Block, Kernel, Words};
use crate::{Vectors, has_early_avx512};

#[derive(Clone, Copy)]
struct Ymm(__m256i);

/// `COUNTS` says that the CPU has Ice Lake's instruction to count bits.
#[derive(Clone, Copy)]
struct Zmm<const COUNTS: bool>(__m512i);

/// Gives the kernel back if the CPU lacks AVX2. Early AVX-512 slows the clock, which only full lanes
/// make up for.
pub(super) fn run<K: Kernel>(vectors: Vectors, kernel: K) -> Result<K::Output, K> {
    let level = Level::new();
    let wide = vectors == Vectors::Avx512;
    if wide && let Some(simd) = level.as_avx512() {
        Ok(simd.vectorize(
            #[inline(always)]
            // SAFETY: `simd` proves that the CPU has the instructions.
            || kernel.run(Zmm::<true>(unsafe { _mm512_setzero_si512() })),
        ))
    } else if wide && has_early_avx512() && !kernel.is_brief() {
        // SAFETY: the function's features have just been checked.
        Ok(unsafe { run_on_early_avx512(kernel) })
    } else if let Some(simd) = level.as_avx2() {
        Ok(simd.vectorize(
            #[inline(always)]
            // SAFETY: `simd` proves that the CPU has the instructions.
            || kernel.run(Ymm(unsafe { _mm256_setzero_si256() })),
        ))
    } else {
        Err(kernel)
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
fn run_on_early_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Zmm::<false>(_mm512_setzero_si512()))
}

#[inline(always)]
fn register(block: Block) -> __m128i {
    // SAFETY: both are 16 bytes, of which any pattern is valid.
    unsafe { transmute(block) }
}

#[inline(always)]
fn block(register: __m128i) -> Block {
    // SAFETY: as above.
    unsafe { transmute(register) }
}

macro_rules! operators {
    ($generics:tt $type:ty: $($trait:ident $method:ident $intrinsic:ident),+) => {
        $(operators!(@one $generics $type: $trait $method $intrinsic);)+
        operators!(@not $generics $type);
    };
    (@one [$($generics:tt)*] $type:ty: $trait:ident $method:ident $intrinsic:ident) => {
        impl<$($generics)*> $trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
    (@not [$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.splat(u16::MAX)
            }
        }
    };
}

operators!([] Ymm: Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
operators!([const COUNTS: bool] Zmm<COUNTS>: Add add _mm512_add_epi16, Sub sub _mm512_sub_epi16,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Words for Ymm {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(self, word: u16) -> Self {
        Self(unsafe { _mm256_set1_epi16(word.cast_signed()) })
    }

    #[inline(always)]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Self {
        let low = register(block(0));
        let high = register(block(1));
        Self(unsafe { _mm256_set_m128i(high, low) })
    }

    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Block)) {
        visit(0, block(unsafe { _mm256_castsi256_si128(self.0) }));
        visit(1, block(unsafe { _mm256_extracti128_si256::<1>(self.0) }));
    }

    #[inline(always)]
    fn zip<const BITS: u32>(self, Self(b): Self) -> (Self, Self) {
        let a = self.0;
        let (low, high) = match BITS {
            16 => unsafe { (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)) },
            32 => unsafe { (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)) },
            _ => unsafe { (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)) },
        };
        (Self(low), Self(high))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Self(unsafe { _mm256_sign_epi16(self.0, test.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let mask = self.is_zero().0;
        // Packing works block by block, so each block's eight bits come twice.
        let bits = unsafe { _mm256_movemask_epi8(_mm256_packs_epi16(mask, mask)) };
        bits.cast_unsigned() >> 8 & 0xffff
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(unsafe { _mm256_subs_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Self(unsafe { _mm256_mullo_epi16(self.0, self.splat(factor).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits.cast_signed())) })
    }
}

impl<const COUNTS: bool> Words for Zmm<COUNTS> {
    const LANES: usize = 32;

    #[inline(always)]
    fn splat(self, word: u16) -> Self {
        Self(unsafe { _mm512_set1_epi16(word.cast_signed()) })
    }

    #[inline(always)]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Self {
        let blocks = [block(0), block(1), block(2), block(3)];
        Self(unsafe { transmute::<[Block; 4], __m512i>(blocks) })
    }

    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Block)) {
        visit(0, block(unsafe { _mm512_castsi512_si128(self.0) }));
        visit(1, block(unsafe { _mm512_extracti32x4_epi32::<1>(self.0) }));
        visit(2, block(unsafe { _mm512_extracti32x4_epi32::<2>(self.0) }));
        visit(3, block(unsafe { _mm512_extracti32x4_epi32::<3>(self.0) }));
    }

    #[inline(always)]
    fn zip<const BITS: u32>(self, Self(b): Self) -> (Self, Self) {
        let a = self.0;
        let (low, high) = match BITS {
            16 => unsafe { (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)) },
            32 => unsafe { (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)) },
            _ => unsafe { (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)) },
        };
        (Self(low), Self(high))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Self(unsafe { _mm512_maskz_mov_epi16(!test.zero_lanes(), self.0) })
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        Self(unsafe { _mm512_maskz_mov_epi16(test.zero_lanes(), self.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm512_movm_epi16(self.zero_lanes()) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        unsafe { _mm512_testn_epi16_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm512_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(unsafe { _mm512_subs_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Self(unsafe { _mm512_mullo_epi16(self.0, self.splat(factor).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits.cast_signed())) })
    }

    #[inline(always)]
    fn count_ones(self) -> Option<Self> {
        if COUNTS { Some(Self(unsafe { _mm512_popcnt_epi16(self.0) })) } else { None }
    }
}
