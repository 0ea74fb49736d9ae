//! Chooses vector instructions at run time, and adds what `fearless_simd` lacks.
//!
//! A kernel is a function generic over [`prelude::Simd`], marked `#[inline(always)]` down to its
//! leaves and entered through [`dispatch!`], which compiles it once for each instruction set. One
//! that works on sets of digits is a [`Kernel`] over [`Words`].

mod bits;
mod pack;
mod words;

use std::fmt;

pub use bits::ones;
pub use fearless_simd::{Level, u8x64, u64x8};
pub use pack::pack;
pub use words::{Block, Kernel, MAX_LANES, Words, transpose};

/// The traits that a kernel needs.
pub mod prelude {
    pub use fearless_simd::prelude::*;
}

/// A set of vector instructions. Every set gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// AVX-512 as on Skylake Xeons, Zen 4 and later. Before Ice Lake it serves 9x9 Sudoku alone, and
    /// the other searches use AVX2.
    Avx512,
    /// AVX2 with BMI2, as on Haswell, Zen and later.
    Avx2,
    /// The 128-bit vectors that every CPU has: SSE on x86-64, NEON on ARM.
    Portable,
}

impl Vectors {
    /// The sets that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|set| set.is_available())
    }

    /// Whether this CPU can run the set.
    pub fn is_available(self) -> bool {
        detect(self).is_some()
    }
}

impl Default for Vectors {
    /// The fastest set that this CPU can run.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        })
    }
}

/// Proof that the CPU has `vectors`, or the portable level where it does not.
pub fn level(vectors: Vectors) -> Level {
    detect(vectors).unwrap_or(Level::baseline())
}

fn detect(vectors: Vectors) -> Option<Level> {
    match vectors {
        #[cfg(target_arch = "x86_64")]
        Vectors::Portable => {
            Some(Level::new().as_sse4_2().map_or(Level::baseline(), Level::Sse4_2))
        }
        #[cfg(not(target_arch = "x86_64"))]
        Vectors::Portable => Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512 => match Level::new().as_avx512() {
            None if has_early_avx512() => detect(Vectors::Avx2),
            simd => simd.map(Level::Avx512),
        },
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => Level::new().as_avx2().map(Level::Avx2),
        #[cfg(not(target_arch = "x86_64"))]
        _ => None,
    }
}

/// Whether the CPU has at least the AVX-512 of a Skylake Xeon.
#[cfg(target_arch = "x86_64")]
fn has_early_avx512() -> bool {
    use std::arch::is_x86_feature_detected as has;
    // The level of AVX2 includes the instructions on bits.
    let has_avx2 = Level::new().as_avx2().is_some();
    has_avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl")
}

#[doc(hidden)]
pub use fearless_simd::dispatch as dispatch_level;

/// Runs `kernel` with `simd` bound to the token of a [`Vectors`].
#[macro_export]
macro_rules! dispatch {
    ($vectors:expr, $simd:ident => $kernel:expr) => {
        $crate::dispatch_level!($crate::level($vectors), $simd => $kernel)
    };
}

/// Runs the body once for each listed value, written out, so that indices are constants and
/// vectors stay in registers. The compiler will not unroll a loop with a body that large.
#[macro_export]
macro_rules! unrolled {
    (for $name:ident in [$($value:expr),+] $body:block) => {
        $({ let $name: usize = $value; $body })+
    };
}
