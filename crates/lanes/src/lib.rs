//! Chooses vector instructions at run time, and adds what `fearless_simd` lacks.
//!
//! A kernel is a function generic over [`prelude::Simd`], marked `#[inline(always)]` down to its
//! leaves and entered through [`dispatch!`], which compiles it once for each instruction set.

mod pack;
mod transpose;

use std::fmt;

pub use fearless_simd::{Level, u8x64};
pub use pack::pack;
pub use transpose::{MAX_LANES, transpose};

/// The traits that a kernel needs.
pub mod prelude {
    pub use fearless_simd::prelude::*;
}

/// A set of vector instructions. Every set gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// AVX-512 as on Ice Lake, Zen 4 and later.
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
        Vectors::Avx512 => Level::new().as_avx512().map(Level::Avx512),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => Level::new().as_avx2().map(Level::Avx2),
        #[cfg(not(target_arch = "x86_64"))]
        _ => None,
    }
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
