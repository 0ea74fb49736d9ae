//! Dealing a tree to shards. Stored records rely on every detail of this: a change needs new
//! scheme names, with this code kept for the old ones.
//!
//! The tree is cut where the product of the degrees on the way down reaches a fineness, which is
//! raised until there are some hundred pieces for each shard. The pieces are dealt in the order of
//! the tree, each round starting at another shard, so that all get a like mix of large and small.

use super::{Cursor, Node, Span, Standing, Tree, step};
use crate::{Count, Meter, Outcome};

const PIECES_A_SHARD: u64 = 256;

/// Every shard walks past all the pieces, so their number is bounded.
const MOST_PIECES: u64 = 1 << 23;

const FINEST: u128 = 1 << 90;

/// The pieces of shard `index`, from 0, of `shards`.
pub(crate) fn deal(
    tree: &mut dyn Tree,
    index: u64,
    shards: u64,
    meter: &mut Meter,
) -> Outcome<Standing> {
    if shards == 1 {
        return Ok(Standing::whole());
    }
    let wanted = (PIECES_A_SHARD * shards).min(MOST_PIECES);
    let mut fineness = u128::from(wanted);
    loop {
        let mut dealer =
            Dealer { tree, index, shards, fineness, dealt: 0, cut: false, hand: vec![] };
        dealer.divide(&mut Vec::new(), 1, 1, meter)?;
        if 2 * dealer.dealt >= wanted || !dealer.cut || fineness >= FINEST {
            return Ok(Standing { count: Count::default(), open: dealer.hand });
        }
        fineness *= 4;
    }
}

struct Dealer<'a> {
    tree: &'a mut dyn Tree,
    index: u64,
    shards: u64,
    fineness: u128,
    dealt: u64,
    /// Whether a greater fineness could make more pieces.
    cut: bool,
    hand: Vec<Cursor>,
}

/// Branches with one child do not raise the product, so depth has a bound of its own.
const DEEPEST: usize = 128;

impl Dealer<'_> {
    /// Deals the children of the branch that `path` leads to.
    fn divide(
        &mut self,
        path: &mut Cursor,
        degree: u32,
        product: u128,
        meter: &mut Meter,
    ) -> Outcome<()> {
        if product * u128::from(degree) >= self.fineness || path.len() == DEEPEST {
            let pieces = self.fineness.div_ceil(product).min(degree.into()) as u64;
            let edge = |piece: u64| (piece * u64::from(degree) / pieces) as u32;
            (0..pieces)
                .for_each(|piece| self.give(path, [edge(piece), edge(piece + 1), degree].into()));
            self.cut = true;
            return meter.work(1);
        }
        for child in 0..degree {
            let span = [child, child + 1, degree].into();
            match step(self.tree, path.len(), child, meter)? {
                Node::Dead => {}
                Node::Leaf => self.give(path, span),
                Node::Branch(below) => {
                    path.push(span);
                    self.divide(path, below, product * u128::from(degree), meter)?;
                    path.pop();
                }
            }
        }
        Ok(())
    }

    fn give(&mut self, path: &[Span], last: Span) {
        let round = self.dealt / self.shards;
        // The round's number times the golden ratio, modulo 1, scatters the starts evenly.
        let start = ((round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * self.shards) >> 32;
        if (self.dealt + start) % self.shards == self.index {
            self.hand.push([path, &[last]].concat());
        }
        self.dealt += 1;
    }
}
