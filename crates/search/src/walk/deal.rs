//! Dealing a tree to shards. Stored records rely on every detail of this: a change needs new
//! scheme names, with this code kept for the old ones.
//!
//! The tree is cut where the product of the degrees on the way down reaches a fineness, which is
//! raised until there are some hundred pieces for each shard. The pieces are dealt in the order of
//! the tree, each round starting at another shard, so that all get a like mix of large and small.
//!
//! In a deep and thin tree the pieces grow slowly with the fineness, so one walk tries several. Even
//! so it may have to walk most of the tree, which [`Dealing::Thrifty`] avoids.

use std::iter::successors;

use super::cursor::{Cursor, Frontier, Hand, Span, step};
use super::search::Search;
use super::tree::{Node, Tree};
use crate::shard::Shard;
use crate::{Control, Count, Meter, Outcome};

const PIECES_A_SHARD: u64 = 256;

/// Every shard walks past all the pieces, so their number is bounded.
const MOST_PIECES: u64 = 1 << 23;

const FINEST: u128 = 1 << 90;

/// How finely a tree is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dealing {
    /// Into some hundred pieces for each shard, whatever it takes.
    Thorough,
    /// Alike, but it makes do with fewer where the tree hardly widens.
    Thrifty,
}

/// A thrifty dealing makes do with so many pieces for each shard once a finer cut does not double
/// them, and with one if it adds none. But it takes at least so many in all, which cost little.
const THRIFTY_PIECES_A_SHARD: u64 = 16;
const FEWEST_THRIFTY_PIECES: u64 = 2048;

/// Deals the tree of `search`, and keeps the pieces of `shard`.
pub fn deal(
    search: &dyn Search,
    shard: Shard,
    dealing: Dealing,
    control: &Control,
) -> Outcome<Hand> {
    let meter = &mut Meter::start(control)?;
    if shard == Shard::WHOLE {
        return Ok(Hand { pieces: Frontier::whole(), is_thorough: true });
    }
    let tree = &mut *search.tree(control);
    let index = u64::from(shard.number() - 1);
    let shards = u64::from(shard.of());
    let wanted = (PIECES_A_SHARD * shards).min(MOST_PIECES);
    let makes_do = |before: u64, dealt: u64| {
        let is_slow = dealt < 2 * before && dealt >= THRIFTY_PIECES_A_SHARD * shards;
        let is_stuck = dealt <= before && dealt >= shards;
        dealing == Dealing::Thrifty && dealt >= FEWEST_THRIFTY_PIECES && (is_slow || is_stuck)
    };
    let mut fineness = u128::from(wanted);
    let mut stride = 1;
    let mut dealt = 0;
    loop {
        let finer = |&fineness: &u128| (fineness < FINEST).then_some(4 * fineness);
        let deals = successors(Some(fineness), finer).take(stride).map(Deal::new).collect();
        let mut dealer = Dealer { tree, index, shards, enough: wanted.div_ceil(2), deals };
        dealer.divide(&mut Vec::new(), 1, 1, 0, meter)?;
        let of_last_walk = dealt;
        for deal in dealer.deals {
            let is_thorough = deal.dealt >= dealer.enough || !deal.cut || deal.fineness >= FINEST;
            if is_thorough || makes_do(dealt, deal.dealt) {
                let pieces = Frontier { count: Count::default(), open: deal.hand };
                return Ok(Hand { pieces, is_thorough });
            }
            fineness = 4 * deal.fineness;
            dealt = deal.dealt;
        }
        if dealt < 2 * of_last_walk {
            stride *= STRIDE_GROWTH;
        }
    }
}

/// After a walk that has not doubled the pieces, the next tries this many times as many finenesses.
/// That changes only the time.
const STRIDE_GROWTH: usize = 4;

/// The tree as one fineness cuts it.
struct Deal {
    fineness: u128,
    dealt: u64,
    /// Whether a greater fineness could make more pieces.
    cut: bool,
    hand: Vec<Cursor>,
}

impl Deal {
    fn new(fineness: u128) -> Self {
        Self { fineness, dealt: 0, cut: false, hand: Vec::new() }
    }
}

struct Dealer<'a> {
    tree: &'a mut dyn Tree,
    index: u64,
    shards: u64,
    enough: u64,
    /// By rising fineness. Once one has enough pieces, those after it are dropped.
    deals: Vec<Deal>,
}

/// Branches with one child do not raise the product, so depth has a bound of its own.
const DEEPEST: usize = 128;

impl Dealer<'_> {
    /// Deals the children of the branch that `path` leads to. The deals before `first` have cut the
    /// tree above it.
    fn divide(
        &mut self,
        path: &mut Cursor,
        degree: u32,
        product: u128,
        mut first: usize,
        meter: &mut Meter,
    ) -> Outcome<()> {
        while let Some(deal) = self.deals.get_mut(first)
            && (product * u128::from(degree) >= deal.fineness || path.len() == DEEPEST)
        {
            deal.cut = true;
            let pieces = deal.fineness.div_ceil(product).min(degree.into()) as u64;
            let edge = |piece: u64| (piece * u64::from(degree) / pieces) as u32;
            for piece in 0..pieces {
                self.give(first, path, Span { start: edge(piece), end: edge(piece + 1), degree });
            }
            first += 1;
            meter.work(1)?;
        }
        for child in 0..degree {
            if first >= self.deals.len() {
                break;
            }
            let span = Span { start: child, end: child + 1, degree };
            match step(self.tree, path.len(), child, meter)? {
                Node::Dead => {}
                Node::Leaf => {
                    (first..self.deals.len()).rev().for_each(|at| self.give(at, path, span))
                }
                Node::Branch(below) => {
                    path.push(span);
                    self.divide(path, below, product * u128::from(degree), first, meter)?;
                    path.pop();
                }
            }
        }
        Ok(())
    }

    fn give(&mut self, at: usize, path: &[Span], last: Span) {
        let deal = &mut self.deals[at];
        let round = deal.dealt / self.shards;
        // The round's number times the golden ratio, modulo 1, scatters the starts evenly.
        let start = ((round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * self.shards) >> 32;
        if (deal.dealt + start) % self.shards == self.index {
            deal.hand.push([path, &[last]].concat());
        }
        deal.dealt += 1;
        if deal.dealt == self.enough {
            self.deals.truncate(at + 1);
        }
    }
}
