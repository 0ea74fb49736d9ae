//! Seeded randomness that is the same on every machine and in every release.
//!
//! The generator is xoshiro256++. Ranges and shuffles are written out here because the `rand`
//! crate may change its own from one version to the next, and with them what a seed means.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed that differs each time, short enough to type again and to be exact in JSON.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(0) >> 16
    }

    /// One of many unrelated streams of a seed, for work that is split in numbered pieces.
    pub fn stream(seed: u64, piece: u64) -> Self {
        Self::new(Self::new(seed).0.next_u64() ^ Self::new(!piece).0.next_u64())
    }

    /// A number in `0..bound`. Its bias, `bound` in 2⁶⁴, is too small to observe.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, each as likely as any other.
    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.below(items.clone().count()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
