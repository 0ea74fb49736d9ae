//! One node's live options, and its tallies of them by item.

use backtrail_lanes::prelude::*;
use backtrail_lanes::u8x64;

use super::tables::{Bytes, MOST_TIMES, Tables};
use crate::bits::ones;

/// The live ones of 64 options.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub bits: u64,
    /// Which 64.
    pub at: u32,
}

/// What is known of 64 items.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Their live options, or 255 for that many and more.
    pub sizes: Bytes,
    pub needs: Bytes,
    pub rooms: Bytes,
}

pub(super) struct State {
    /// The first `len` are the words that are not 0.
    words: Vec<Word>,
    len: usize,
    live: u32,
    pub blocks: Vec<Block>,
    /// Whether no size has saturated.
    is_exact: bool,
}

/// Room that a step needs only while it lasts.
pub(super) struct Scratch {
    killed: Vec<Word>,
    options: Vec<u32>,
}

impl Scratch {
    pub fn new(tables: &Tables) -> Self {
        Self { killed: vec![Word::default(); tables.words], options: vec![0; tables.options + 4] }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &Bytes) -> u8x64<S> {
    u8x64::load_array_ref(simd, &bytes.0)
}

impl State {
    /// Every option live.
    pub fn root(tables: &Tables) -> Self {
        let word = |at: usize| Word {
            bits: u64::MAX >> (64 - (tables.options - 64 * at).min(64)),
            at: at as u32,
        };
        let block = |(&needs, &rooms)| Block { sizes: Bytes::ZERO, needs, rooms };
        Self {
            words: (0..tables.words).map(word).collect(),
            len: tables.words,
            live: tables.options as u32,
            blocks: tables.needs.iter().zip(&tables.rooms).map(block).collect(),
            is_exact: false,
        }
    }

    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        &self.words[..self.len]
    }

    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        self.words[..other.len].copy_from_slice(other.words());
        self.blocks.copy_from_slice(&other.blocks);
        self.len = other.len;
        self.live = other.live;
        self.is_exact = other.is_exact;
    }

    /// Makes the options before `option` dead, ahead of a [`Self::kill`].
    pub fn drop_before(&mut self, option: u32) {
        for word in &mut self.words[..self.len] {
            let before = option.saturating_sub(64 * word.at);
            let kept = word.bits & u64::MAX.unbounded_shl(before);
            self.live -= (word.bits ^ kept).count_ones();
            word.bits = kept;
        }
        self.is_exact = false;
    }

    /// Counts `option` against its items, and shows `full` each that has no room left.
    #[inline(always)]
    pub fn cover<S: Simd, const G: usize>(
        &mut self,
        simd: S,
        tables: &Tables,
        option: u32,
        mut full: impl FnMut(usize),
    ) {
        let rows = tables.rows.as_chunks::<G>().0;
        let zero = u8x64::splat(simd, 0);
        for (group, blocks) in self.blocks.as_chunks_mut::<G>().0.iter_mut().enumerate() {
            let row = &rows[group * tables.options + option as usize];
            for (index, block) in blocks.iter_mut().enumerate() {
                let row = load(simd, &row[index]);
                block.needs.0 = load(simd, &block.needs).saturating_sub(row).to_array();
                if tables.has_multiple {
                    let rooms = load(simd, &block.rooms);
                    block.rooms.0 = rooms.saturating_sub(row).to_array();
                    for lane in ones((rooms.simd_eq(row) & row.simd_ne(zero)).to_bitmask()) {
                        full(64 * (group * G + index) + lane as usize);
                    }
                }
            }
        }
    }

    /// Makes the options in `victims` dead, and mends the sizes: by taking away the rows of the
    /// dead or adding up those of the living, whichever are fewer.
    #[inline(always)]
    pub fn kill<S: Simd, const G: usize>(
        &mut self,
        simd: S,
        tables: &Tables,
        victims: &[u64],
        scratch: &mut Scratch,
    ) {
        let mut kept = 0;
        let mut struck = 0;
        let mut killed = 0;
        for index in 0..self.len {
            let Word { bits, at } = self.words[index];
            let dead = bits & victims[at as usize];
            self.words[kept] = Word { bits: bits ^ dead, at };
            scratch.killed[struck] = Word { bits: dead, at };
            kept += usize::from(bits != dead);
            struck += usize::from(dead != 0);
            killed += dead.count_ones();
        }
        self.len = kept;
        self.live -= killed;
        let subtracts = self.is_exact && killed < self.live;
        let words = if subtracts { &scratch.killed[..struck] } else { &self.words[..kept] };
        let options = spell_out(words, &mut scratch.options);

        let rows = tables.rows.as_chunks::<G>().0;
        let mut highest = u8x64::splat(simd, 0);
        for (group, blocks) in self.blocks.as_chunks_mut::<G>().0.iter_mut().enumerate() {
            let rows = &rows[group * tables.options..];
            let mut sums = [u8x64::splat(simd, 0); G];
            for &option in options {
                let row = &rows[option as usize];
                for index in 0..G {
                    sums[index] = sums[index].saturating_add(load(simd, &row[index]));
                }
            }
            for (block, sum) in blocks.iter_mut().zip(sums) {
                let sizes = if subtracts { load(simd, &block.sizes) - sum } else { sum };
                highest = highest.max(sizes);
                block.sizes.0 = sizes.to_array();
            }
        }
        self.is_exact = subtracts || !highest.simd_eq(u8x64::splat(simd, 255)).any_true();
    }

    /// The first needed item with the fewest children, and their number, which is 0 at a dead end.
    #[inline(always)]
    pub fn tightest<S: Simd>(&self, simd: S, tables: &Tables) -> Option<(usize, u32)> {
        let mut least = u8x64::splat(simd, 255);
        for block in &self.blocks {
            least = least.min(degrees(simd, block));
        }
        let least = least.reduce_min();
        if u32::from(least) > MOST_TIMES {
            return self.tightest_by_counting(tables);
        } else if least == 0 {
            return Some((0, 0));
        }
        let mut item = 0;
        for (index, block) in self.blocks.iter().enumerate().rev() {
            let lanes = degrees(simd, block).simd_eq(u8x64::splat(simd, least)).to_bitmask();
            item = if lanes != 0 { 64 * index + lanes.trailing_zeros() as usize } else { item };
        }
        Some((item, least.into()))
    }

    /// The first needed item, and its number of children.
    pub fn first_needed(&self, tables: &Tables) -> Option<(usize, u32)> {
        let (index, block) = self.blocks.iter().enumerate().find(|(_, b)| b.needs.0 != [0; 64])?;
        let lane = block.needs.0.iter().position(|&need| need > 0)?;
        let item = 64 * index + lane;
        Some((item, self.size(tables, item) + 1 - u32::from(block.needs.0[lane])))
    }

    #[inline(always)]
    fn size(&self, tables: &Tables, item: usize) -> u32 {
        let column = tables.column(item);
        let mut size = 0;
        for word in self.words() {
            size += (word.bits & column[word.at as usize]).count_ones();
        }
        size
    }

    /// For sizes that may have saturated.
    #[inline(always)]
    fn tightest_by_counting(&self, tables: &Tables) -> Option<(usize, u32)> {
        let mut best = None;
        for (index, block) in self.blocks.iter().enumerate().filter(|(_, b)| b.needs.0 != [0; 64]) {
            for (lane, &need) in block.needs.0.iter().enumerate().filter(|(_, need)| **need > 0) {
                let degree = self.size(tables, 64 * index + lane) + 1 - u32::from(need);
                if best.is_none_or(|(_, fewest)| degree < fewest) {
                    best = Some((64 * index + lane, degree));
                }
            }
        }
        best
    }
}

/// The children that branching on each item would make, or 255 if it is not needed.
#[inline(always)]
fn degrees<S: Simd>(simd: S, block: &Block) -> u8x64<S> {
    let needs = load(simd, &block.needs);
    let degrees =
        load(simd, &block.sizes).saturating_add(u8x64::splat(simd, 1)).saturating_sub(needs);
    needs.simd_eq(u8x64::splat(simd, 0)).select(u8x64::splat(simd, 255), degrees)
}

/// The options of some words. They are written four at a time, past the last if need be, since a
/// branch for each would be mispredicted.
#[inline(always)]
fn spell_out<'a>(words: &[Word], options: &'a mut [u32]) -> &'a [u32] {
    let mut len = 0;
    for &Word { mut bits, at } in words {
        let mut next = len;
        len += bits.count_ones() as usize;
        loop {
            for option in &mut options[next..next + 4] {
                *option = 64 * at + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            next += 4;
            if next >= len {
                break;
            }
        }
    }
    &options[..len]
}
