//! The same for a problem so small that its state fits in registers.
//!
//! A node then costs little but its mispredicted branches. So no loop's length depends on the node,
//! save the one that adds up the sizes of the items afresh.

use std::hint::select_unpredictable;

use backtrail_lanes::prelude::*;
use backtrail_lanes::u8x64;
use backtrail_search::walk::{Node, Tree};
use backtrail_search::{Meter, Outcome};

use super::tables::{Bytes, Tables};
use crate::bits::set_bits;
use crate::steps::{Step, count_root};

/// So an item's size fits a byte.
const MOST_OPTIONS: usize = 255;
const WORDS: usize = MOST_OPTIONS.div_ceil(64);

/// The needed items are the bits of one word. Each option covers one, so this bounds the depth too.
const MOST_ITEMS: usize = 64;

/// A set of options.
#[derive(Clone, Copy, Default)]
struct Options([u64; WORDS]);

impl Options {
    fn of(words: &[u64]) -> Self {
        let mut options = Self::default();
        options.0[..words.len()].copy_from_slice(words);
        options
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    /// Of a set that is not empty.
    #[inline(always)]
    fn first(self) -> u8 {
        let mut first = 0;
        for (at, word) in self.0.into_iter().enumerate().rev() {
            first = select_unpredictable(word != 0, 64 * at as u32 + word.trailing_zeros(), first);
        }
        first as u8
    }

    #[inline(always)]
    fn pop_first(&mut self) -> u8 {
        let first = self.first();
        self.0[usize::from(first / 64)] &= !(1 << (first % 64));
        first
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    live: Options,
    needed: u64,
    /// How many options are taken.
    taken: usize,
}

/// A branch on the way to the current node.
#[derive(Clone, Copy, Default)]
struct Branch {
    state: State,
    choices: Options,
    /// The choices from that of child `next` on.
    rest: Options,
    next: u32,
}

/// The tables have a fixed size, so that no index needs a check.
pub(super) struct Small<S> {
    simd: S,
    /// By word and bit, a 1 for each of an option's items. Row 64, where the search for a bit of an
    /// empty word ends, is all 0.
    rows: [[Bytes; 65]; WORDS],
    /// By option, the same as bits.
    items: [u64; 64 * WORDS],
    conflicts: [Options; 64 * WORDS],
    columns: [Options; MOST_ITEMS],
    root: State,
    branches: [Branch; MOST_ITEMS],
    taken: [u32; MOST_ITEMS],
    /// Of the current node.
    state: State,
}

/// Whether the problem is small enough, and has no branch but on the tightest of some single items.
pub(super) fn suits(tables: &Tables) -> bool {
    let is_small = tables.options <= MOST_OPTIONS && tables.needs.len() == 1;
    is_small
        && !tables.has_multiple
        && !tables.is_swept
        && tables.needs[0].0.iter().all(|&need| need <= 1)
        && tables.rows.iter().all(|row| row.0 != Bytes::ZERO.0)
}

impl<S: Simd> Small<S> {
    pub fn boxed(simd: S, tables: &Tables) -> Box<dyn Tree> {
        let lanes = |bytes: &Bytes| {
            u8x64::load_array_ref(simd, &bytes.0).simd_eq(u8x64::splat(simd, 1)).to_bitmask()
        };
        let mut small = Box::new(Self {
            simd,
            rows: [[Bytes::ZERO; 65]; WORDS],
            items: [0; _],
            conflicts: [Options::default(); _],
            columns: [Options::default(); _],
            root: State { needed: lanes(&tables.needs[0]), ..State::default() },
            branches: [Branch::default(); _],
            taken: [0; _],
            state: State::default(),
        });
        for (option, row) in tables.rows.iter().enumerate() {
            small.rows[option / 64][option % 64] = *row;
            small.items[option] = lanes(row);
            small.conflicts[option] = Options::of(tables.conflicts(option as u32));
            small.root.live.0[option / 64] |= 1 << (option % 64);
        }
        for item in 0..small.root.needed.count_ones() as usize {
            small.columns[item] = Options::of(tables.column(item));
        }
        small
    }

    #[inline(always)]
    fn take(&mut self, state: State, option: u8) -> State {
        self.taken[state.taken] = option.into();
        State {
            live: state.live.without(self.conflicts[usize::from(option)]),
            needed: state.needed & !self.items[usize::from(option)],
            taken: state.taken + 1,
        }
    }

    /// How many live options each item has. A round adds the row of one option from every word.
    #[inline(always)]
    fn sizes(&self, Options(mut live): Options) -> u8x64<S> {
        let mut sizes = u8x64::splat(self.simd, 0);
        loop {
            let mut left = 0;
            for (word, rows) in live.iter_mut().zip(&self.rows) {
                sizes += u8x64::load_array_ref(self.simd, &rows[word.trailing_zeros() as usize].0);
                *word &= word.wrapping_sub(1);
                left |= *word;
            }
            if left == 0 {
                return sizes;
            }
        }
    }

    #[inline(always)]
    fn items_of_size(&self, sizes: u8x64<S>, size: u8) -> u64 {
        sizes.simd_eq(u8x64::splat(self.simd, size)).to_bitmask()
    }

    /// The live options of the first of some items.
    #[inline(always)]
    fn options_of_first(&self, items: u64, state: State) -> Options {
        state.live.and(self.columns[items.trailing_zeros() as usize % MOST_ITEMS])
    }

    /// Takes the options that are forced, and judges the node at `depth`.
    #[inline(always)]
    fn settle(&mut self, mut state: State, depth: usize) -> Node {
        let node = loop {
            if state.needed == 0 {
                break Node::Leaf;
            }
            let sizes = self.sizes(state.live);
            if self.items_of_size(sizes, 0) & state.needed != 0 {
                break Node::Dead;
            }
            let forced = self.items_of_size(sizes, 1);
            if forced != 0 {
                state = self.take(state, self.options_of_first(forced, state).first());
                continue;
            }
            // The items that are not needed have size 0, which wraps.
            let least = (sizes - u8x64::splat(self.simd, 1)).reduce_min() + 1;
            let choices = self.options_of_first(self.items_of_size(sizes, least), state);
            self.branches[depth] = Branch { state, choices, rest: choices, next: 0 };
            break Node::Branch(least.into());
        };
        self.state = state;
        node
    }

    #[inline(always)]
    fn enter_in_vectors(&mut self, depth: usize, child: u32) -> Node {
        let branch = &mut self.branches[depth];
        if child != branch.next {
            branch.rest = branch.choices;
            for _ in 0..child {
                branch.rest.pop_first();
            }
        }
        branch.next = child + 1;
        let option = branch.rest.pop_first();
        let state = self.take(self.branches[depth].state, option);
        self.settle(state, depth + 1)
    }
}

impl<S: Simd> Tree for Small<S> {
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node> {
        count_root(meter)?;
        Ok(self.simd.vectorize(
            #[inline(always)]
            || self.settle(self.root, 0),
        ))
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        let before = self.branches[depth].state.taken;
        let node = self.simd.vectorize(
            #[inline(always)]
            || self.enter_in_vectors(depth, child),
        );
        Step { before, after: self.state.taken, is_dead_end: node == Node::Dead }
            .count(0, meter)?;
        Ok(node)
    }

    fn solution(&self, out: &mut Vec<u32>) {
        out.extend_from_slice(&self.taken[..self.state.taken]);
    }

    fn choice(&self, depth: usize, child: u32) -> Option<u32> {
        set_bits(&self.branches[depth].choices.0).nth(child as usize)
    }

    /// Which words have live options, and those words.
    fn key(&self, out: &mut Vec<u64>) {
        let words = self.state.live.0;
        out.push(words.iter().rev().fold(0, |which, &word| which << 1 | u64::from(word != 0)));
        out.extend(words.into_iter().filter(|&word| word != 0));
    }
}
