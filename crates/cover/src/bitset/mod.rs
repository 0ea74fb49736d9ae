//! The engine for dense problems: sets of options are bits, and tallies by item are vectors of bytes.
//!
//! ```text
//! to take an option:
//!     live options -= those that conflict with it             one table row, 64 options to a word
//!     sizes of all items -= the rows of the options that died  64 items to a vector
//!     the next item is the least of sizes - needs              a vector minimum
//! ```
//!
//! Each depth has a state of its own, so going back costs nothing.

mod small;
mod state;
mod tables;

use std::sync::Arc;

use backtrail_lanes::prelude::*;
use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::walk::{Node, Tree};
use backtrail_search::{Meter, Outcome};

use self::small::Small;
use self::state::{Scratch, State};
pub(crate) use self::tables::{MOST_OPTIONS, MOST_TALLIED, MOST_TIMES, Tables, tallied_items};
use crate::Cover;
use crate::bits::ones;
use crate::steps::{Step, count_root};

/// Above these the conflict table leaves the cache, and a row of tallies costs more than an
/// option's entries would.
const FITTING_OPTIONS: usize = 16_384;
const FITTING_ITEMS: usize = 768;

/// Whether this engine is the faster one for a problem.
pub(crate) fn suits(cover: &Cover) -> bool {
    cover.options() as usize <= FITTING_OPTIONS
        && tallied_items(cover).is_some_and(|items| items <= FITTING_ITEMS)
}

/// What it costs to restate a problem of `items` and make the tables for its `live` options, in
/// options that the sparse engine could hide meanwhile.
pub(crate) fn price(live: usize, items: usize) -> u64 {
    match live {
        ..=FITTING_OPTIONS => (500 + items + live * (16 + live / 256)) as u64,
        _ => u64::MAX,
    }
}

/// A tree for one thread.
pub(crate) fn tree(tables: Arc<Tables>, vectors: Vectors) -> Box<dyn Tree> {
    dispatch!(vectors, simd => match tables.group {
        1 if small::suits(&tables) => Small::boxed(simd, &tables),
        1 => Bitset::<_, 1>::boxed(simd, tables),
        2 => Bitset::<_, 2>::boxed(simd, tables),
        3 => Bitset::<_, 3>::boxed(simd, tables),
        _ => Bitset::<_, 4>::boxed(simd, tables),
    })
}

/// `G` is the number of blocks in a group.
struct Bitset<S, const G: usize> {
    simd: S,
    tables: Arc<Tables>,
    levels: Vec<Level>,
    /// Of the current node.
    depth: usize,
    taken: Vec<u32>,
    victims: Vec<u64>,
    scratch: Scratch,
}

struct Level {
    state: State,
    choices: Vec<u32>,
    /// Whether no item is needed.
    is_free: bool,
    taken: usize,
}

impl Level {
    fn new(tables: &Tables) -> Self {
        Self { state: State::root(tables), choices: Vec::new(), is_free: false, taken: 0 }
    }
}

impl<S: Simd, const G: usize> Bitset<S, G> {
    fn boxed(simd: S, tables: Arc<Tables>) -> Box<dyn Tree> {
        let victims = vec![0; tables.words];
        let scratch = Scratch::new(&tables);
        let levels = vec![Level::new(&tables)];
        let taken = Vec::new();
        Box::new(Self { simd, tables, levels, depth: 0, taken, victims, scratch })
    }

    /// Takes `option`, if any, and then those that are forced, and judges the node. `victims` holds
    /// what dies besides.
    fn settle(&mut self, option: Option<u32>) -> Node {
        self.simd.vectorize(
            #[inline(always)]
            || self.settle_in_vectors(option),
        )
    }

    #[inline(always)]
    fn settle_in_vectors(&mut self, mut option: Option<u32>) -> Node {
        let simd = self.simd;
        let tables = &*self.tables;
        let level = &mut self.levels[self.depth];
        let state = &mut level.state;
        let victims = &mut self.victims;
        let tightest = loop {
            let mut conflicts = None;
            if let Some(option) = option {
                self.taken.push(option);
                state.cover::<S, G>(simd, tables, option, |item| {
                    unite(victims, tables.column(item))
                });
                conflicts = Some(tables.conflicts(option));
            }
            if tables.has_multiple {
                unite(victims, conflicts.take().unwrap_or_default());
            }
            state.kill::<S, G>(simd, tables, conflicts.unwrap_or(victims), &mut self.scratch);
            if tables.has_multiple {
                victims.fill(0);
            }
            match state.tightest(simd, tables) {
                Some((_, 0)) => return Node::Dead,
                Some((item, 1)) => {
                    let column = tables.column(item);
                    for word in state.words().iter().rev() {
                        let bits = word.bits & column[word.at as usize];
                        let found = Some(64 * word.at + bits.trailing_zeros());
                        option = if bits != 0 { found } else { option };
                    }
                }
                None if state.words().is_empty() => return Node::Leaf,
                _ if tables.is_swept => break state.first_needed(tables),
                other => break other,
            }
        };
        level.choices.clear();
        let column = tightest.map(|(item, _)| tables.column(item));
        for word in state.words() {
            for bit in ones(word.bits & column.map_or(u64::MAX, |column| column[word.at as usize]))
            {
                level.choices.push(64 * word.at + bit);
            }
        }
        level.is_free = tightest.is_none();
        level.taken = self.taken.len();
        Node::Branch(tightest.map_or(level.choices.len() as u32 + 1, |(_, degree)| degree))
    }
}

impl<S: Simd, const G: usize> Tree for Bitset<S, G> {
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node> {
        count_root(meter)?;
        self.levels[0] = Level::new(&self.tables);
        self.depth = 0;
        self.taken.clear();
        Ok(self.settle(None))
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::new(&self.tables));
        }
        let [parent, level] = &mut self.levels[depth..depth + 2] else { unreachable!() };
        let before = parent.taken;
        self.taken.truncate(before);
        let Some(chosen) = (child as usize).checked_sub(parent.is_free.into()) else {
            return Ok(Node::Leaf);
        };
        level.state.copy(&parent.state);
        let option = parent.choices[chosen];
        let earlier = &parent.choices[..chosen];
        // Without multiplicities the choices of a needed item conflict anyway.
        if self.tables.has_multiple {
            earlier
                .iter()
                .for_each(|&option| self.victims[option as usize / 64] |= 1 << (option % 64));
        } else if parent.is_free {
            level.state.drop_before(option);
        }
        self.depth = depth + 1;
        let node = self.settle(Some(option));
        Step { before, after: self.taken.len(), is_dead_end: node == Node::Dead }
            .count(0, meter)?;
        Ok(node)
    }

    fn solution(&self, out: &mut Vec<u32>) {
        out.extend_from_slice(&self.taken);
    }

    fn choice(&self, depth: usize, child: u32) -> Option<u32> {
        let level = &self.levels[depth];
        Some(level.choices[(child as usize).checked_sub(level.is_free.into())?])
    }

    /// At a branch every needed item has a live option, so the live options tell which single items
    /// are needed.
    fn key(&self, out: &mut Vec<u64>) {
        let state = &self.levels[self.depth].state;
        let start = out.len();
        out.resize(start + self.tables.words.div_ceil(64), 0);
        for word in state.words() {
            out[start + word.at as usize / 64] |= 1 << (word.at % 64);
        }
        out.extend(state.words().iter().map(|word| word.bits));
        for block in state.blocks.iter().filter(|_| self.tables.has_multiple) {
            let rooms: [u8; 64] = std::array::from_fn(|i| block.rooms.0[i].min(block.sizes.0[i]));
            let bytes = [&block.needs.0, &rooms].map(|bytes| bytes.as_chunks::<8>().0);
            out.extend(bytes.into_iter().flatten().map(|&eight| u64::from_le_bytes(eight)));
        }
    }
}

#[inline(always)]
fn unite(words: &mut [u64], others: &[u64]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}
