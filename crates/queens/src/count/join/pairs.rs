//! Counting the pairs of halves that share no diagonal.
//!
//! The diagonals in the middle of the cut are the longest, and most pairs clash there. So halves are
//! first sorted into buckets by those, and only buckets that fit are compared.
//!
//! ```text
//! for each bucket of lower halves:
//!     gather the upper halves of the buckets that fit it
//!     for each block of those, one to a bit of a vector:
//!         transpose it, into a vector for each diagonal that tells who leaves it free
//!         for each four diagonals, make a table of who leaves any subset of them free
//!         for each lower half: look up its diagonals, AND the vectors, and count the bits
//! ```

use backtrail_lanes::prelude::*;
use backtrail_lanes::unrolled;
use backtrail_search::{Meter, Outcome};

use super::squares::crossings;

/// Halves are copied this many at a time, past the end if need be.
const STRIDE: usize = 16;

/// The halves in the widest block.
const WIDEST: usize = 512;

/// How many diagonals choose the bucket. More make fewer comparisons, but more blocks to prepare
/// for them; the other diagonals must fit 32 bits.
pub(super) fn sieve_bits(n: usize) -> usize {
    let measured_best = (3 * (n / 2) - n % 2).saturating_sub(21);
    measured_best.max(crossings(n).saturating_sub(32)).max(2)
}

/// Halves by bucket, without the diagonals that the bucket tells.
pub(super) struct Buckets {
    halves: Vec<u32>,
    /// Where each part of each bucket starts, and the last bucket ends.
    starts: Vec<[u32; PARTS]>,
}

/// Neighbours in a list often share a bucket. They take its parts in turn, so that none waits for
/// the count of the one before.
const PARTS: usize = 4;

/// Shows `visit` each half with the start of its part.
#[inline(always)]
fn deal(halves: &[u64], starts: &mut [[u32; PARTS]], mut visit: impl FnMut(u32, &mut u32)) {
    let mut in_turn = |halves: &[u64]| {
        for (part, &half) in halves.iter().enumerate() {
            visit(half as u32, &mut starts[(half >> 32) as usize][part]);
        }
    };
    let (rounds, rest) = halves.as_chunks::<PARTS>();
    rounds.iter().for_each(|round| in_turn(round));
    in_turn(rest);
}

impl Buckets {
    /// Starts a counting sort, which sees each half twice: to `tally` it, and after `arrange` to `place` it.
    pub fn clear(&mut self) {
        self.starts.fill([0; PARTS]);
    }

    pub fn tally(&mut self, halves: &[u64]) {
        deal(halves, &mut self.starts, |_, count| *count += 1);
    }

    pub fn arrange(&mut self) {
        let mut end = 0;
        for count in self.starts.as_flattened_mut() {
            end += *count;
            *count = end;
        }
        make_room(&mut self.halves, end as usize + STRIDE);
    }

    pub fn place(&mut self, halves: &[u64]) {
        let sorted = &mut self.halves[..];
        deal(halves, &mut self.starts, |half, start| {
            *start -= 1;
            sorted[*start as usize] = half;
        });
    }

    /// The whole sort, of a list that is at hand.
    pub fn sort(&mut self, halves: &[u64]) {
        self.clear();
        self.tally(halves);
        self.arrange();
        self.place(halves);
    }

    #[inline(always)]
    fn span(&self, bucket: usize) -> std::ops::Range<usize> {
        self.starts[bucket][0] as usize..self.starts[bucket + 1][0] as usize
    }
}

/// The contents are lost. Fresh zeros take no memory until they are written.
fn make_room(list: &mut Vec<u32>, len: usize) {
    if list.len() < len {
        *list = Vec::new();
        *list = vec![0; len + len / 8];
    }
}

pub(super) struct Pairs {
    /// The upper halves and the lower.
    pub sides: [Buckets; 2],
    gathered: Vec<u32>,
    /// For each lower half of a bucket, where to look in each table.
    lookups: Vec<[u8; 8]>,
    /// Whether the diagonals outside the sieve fit seven tables.
    is_short: bool,
}

impl Pairs {
    pub fn new(n: usize, sieve_bits: usize) -> Self {
        let buckets =
            |_| Buckets { halves: Vec::new(), starts: vec![[0; PARTS]; (1 << sieve_bits) + 1] };
        Self {
            sides: [0, 1].map(buckets),
            gathered: Vec::new(),
            lookups: Vec::new(),
            is_short: crossings(n) - sieve_bits <= 28,
        }
    }

    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Outcome<u64> {
        let [upper, lower] = &self.sides;
        let block = 32 * S::u32s::LEN;
        make_room(&mut self.gathered, upper.halves.len() + WIDEST);
        let mut tables = Tables([0; _]);
        let mut pairs = 0;
        let last = lower.starts.len() - 2;
        for bucket in (0..=last).filter(|&bucket| !lower.span(bucket).is_empty()) {
            let lowers = &lower.halves[lower.span(bucket)];
            let free = last ^ bucket;
            let mut fitting = Some(free);
            let mut len = 0;
            while let Some(other) = fitting {
                let span = upper.span(other);
                let from = &upper.halves[span.start..];
                let to = &mut self.gathered[len..];
                let strides =
                    from.as_chunks::<STRIDE>().0.iter().zip(to.as_chunks_mut::<STRIDE>().0);
                // Inverted, so that a bit says that the diagonal is free.
                for (from, to) in strides.take(span.len().div_ceil(STRIDE)) {
                    *to = std::array::from_fn(|at| !from[at]);
                }
                len += span.len();
                fitting = other.checked_sub(1).map(|next| next & free);
            }
            self.lookups.clear();
            self.lookups.extend(lowers.iter().map(|&half| lookups(half, S::u32s::LEN)));
            for start in (0..len).step_by(block) {
                tabulate(simd, &self.gathered[start..start + block], len - start, &mut tables);
                pairs += match self.is_short {
                    true => compare::<S, 7>(simd, &self.lookups, &tables),
                    false => compare::<S, 8>(simd, &self.lookups, &tables),
                };
            }
            meter.work((len / 256 * (lowers.len() + 64)) as u64 / 64)?;
        }
        Ok(pairs)
    }
}

/// By group of four diagonals and subset of them, a bit for each half of a block that leaves those
/// free.
#[repr(align(64))]
struct Tables([u32; 8 * TABLE + 2 * 256]);

/// The room for a table of the widest vectors.
const TABLE: usize = 16 * 16;

/// A place in a table is a byte, counted in pairs of words, so that an instruction can scale it and
/// no byte points past the end.
#[inline(always)]
fn lookups(half: u32, lanes: usize) -> [u8; 8] {
    let even = u64::from(half & 0x0f0f_0f0f);
    let odd = u64::from(half >> 4 & 0x0f0f_0f0f);
    ((even | odd << 32) * (lanes as u64 / 2)).to_le_bytes()
}

/// Only the first `len` of `uppers` count.
#[inline(always)]
fn tabulate<S: Simd>(simd: S, uppers: &[u32], len: usize, tables: &mut Tables) {
    let mut rows = [S::u32s::splat(simd, 0); 32];
    for (row, uppers) in rows.iter_mut().zip(uppers.chunks_exact(S::u32s::LEN)) {
        *row = S::u32s::from_slice(simd, uppers);
    }
    // Each lane is a square of 32 by 32 bits, transposed by swapping ever smaller corners. The rows
    // go in groups that stay in registers for several steps.
    for first in 0..4 {
        unrolled!(for row in [0, 4, 8, 12] {
            swap_corners::<S, 16>(simd, &mut rows, first + row)
        });
        unrolled!(for row in [0, 4, 16, 20] {
            swap_corners::<S, 8>(simd, &mut rows, first + row)
        });
        unrolled!(for row in [0, 8, 16, 24] {
            swap_corners::<S, 4>(simd, &mut rows, first + row)
        });
    }
    let full_rows = (len / S::u32s::LEN).min(32) as u32;
    let rest = (len % S::u32s::LEN) as u32;
    let first_rows = |rows| S::u32s::splat(simd, !u32::MAX.unbounded_shl(rows));
    let is_longer = S::u32s::from_fn(simd, |lane| lane as u32).simd_lt(S::u32s::splat(simd, rest));
    let counted = is_longer.select(first_rows(full_rows + 1), first_rows(full_rows));
    for (group, stored) in tables.0.as_chunks_mut::<TABLE>().0[..8].iter_mut().enumerate() {
        unrolled!(for row in [0, 1] {
            swap_corners::<S, 2>(simd, &mut rows, 4 * group + row)
        });
        unrolled!(for row in [0, 2] {
            swap_corners::<S, 1>(simd, &mut rows, 4 * group + row)
        });
        let mut table = [counted; 16];
        unrolled!(for set in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            table[set] = table[set & (set - 1)] & rows[4 * group + set.trailing_zeros() as usize];
        });
        for (entry, stored) in table.iter().zip(stored.chunks_exact_mut(S::u32s::LEN)) {
            entry.store_slice(stored);
        }
    }
}

#[inline(always)]
fn swap_corners<S: Simd, const SIDE: usize>(simd: S, rows: &mut [S::u32s; 32], row: usize) {
    let low_bits = S::u32s::splat(simd, u32::MAX / ((1 << SIDE) + 1));
    let changes = ((rows[row] >> SIDE as u32) ^ rows[row + SIDE]) & low_bits;
    rows[row + SIDE] ^= changes;
    rows[row] ^= changes << SIDE as u32;
}

/// The pairs of one of `lowers` and one of the block.
#[inline(always)]
fn compare<S: Simd, const GROUPS: usize>(simd: S, lowers: &[[u8; 8]], tables: &Tables) -> u64 {
    let zero = S::u32s::splat(simd, 0);
    let mut pairs = zero;
    // A byte can add up the bits of 31 bytes.
    for lowers in lowers.chunks(2 * 31) {
        // A carry-save adder, so that bits are counted once for every two halves.
        let mut ones = zero;
        let mut twos = S::u8s::splat(simd, 0);
        let (couples, rest) = lowers.as_chunks::<2>();
        for [one, other] in couples {
            let one = fitting::<S, GROUPS>(simd, one, tables);
            let other = fitting::<S, GROUPS>(simd, other, tables);
            twos += (one & other | ones & (one ^ other)).bitcast::<S::u8s>().count_ones();
            ones ^= one ^ other;
        }
        let mut ones = ones.bitcast::<S::u8s>().count_ones();
        for last in rest {
            ones += fitting::<S, GROUPS>(simd, last, tables).bitcast::<S::u8s>().count_ones();
        }
        pairs = pairs + add_bytes::<S>(ones) + (add_bytes::<S>(twos) << 1u32);
    }
    pairs.reduce_sum().into()
}

/// A bit for each half of the block that fits a lower one.
#[inline(always)]
fn fitting<S: Simd, const GROUPS: usize>(simd: S, lower: &[u8; 8], tables: &Tables) -> S::u32s {
    let mut fits = S::u32s::splat(simd, u32::MAX);
    for group in 0..GROUPS {
        let at = group * TABLE + 2 * usize::from(lower[group / 2 + group % 2 * 4]);
        fits &= S::u32s::from_slice(simd, &tables.0[at..at + S::u32s::LEN]);
    }
    fits
}

/// The sum of the four bytes in each lane.
#[inline(always)]
fn add_bytes<S: Simd>(bytes: S::u8s) -> S::u32s {
    let lanes = bytes.bitcast::<S::u32s>();
    let halves = (lanes & 0x00ff_00ff) + (lanes >> 8u32 & 0x00ff_00ff);
    (halves & 0xffff) + (halves >> 16u32)
}
