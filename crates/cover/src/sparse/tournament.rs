//! The tightest of very many items, at a cost in proportion to what has changed.

use std::ops::Range;

/// Items that are compared in one go, in vectors.
pub(super) const BLOCK: usize = 64;

/// A knock-out tournament among blocks of items.
#[derive(Clone)]
pub(super) struct Tournament {
    /// A binary tree with its root at 1, whose second half is the blocks. A node has the fewest
    /// options to spare below it, and the first item that has so few.
    winners: Vec<(u32, usize)>,
    is_stale: Vec<bool>,
    stale: Vec<usize>,
    items: usize,
}

impl Tournament {
    /// Among the first so many `items`.
    pub fn new(items: usize) -> Self {
        let blocks = items.div_ceil(BLOCK);
        Self {
            winners: vec![(u32::MAX, 0); 2 * blocks],
            is_stale: vec![true; blocks],
            stale: (0..blocks).collect(),
            items,
        }
    }

    /// Hears that an item may have changed.
    pub fn touch(&mut self, item: usize) {
        if item < self.items && !std::mem::replace(&mut self.is_stale[item / BLOCK], true) {
            self.stale.push(item / BLOCK);
        }
    }

    /// The winner, given that of any one block.
    pub fn winner(&mut self, of_block: impl Fn(Range<usize>) -> (usize, u32)) -> (usize, u32) {
        for block in self.stale.drain(..) {
            self.is_stale[block] = false;
            let (item, spare) = of_block(BLOCK * block..self.items.min(BLOCK * (block + 1)));
            let mut node = self.is_stale.len() + block;
            let mut winner = (spare, item);
            while node > 0 && std::mem::replace(&mut self.winners[node], winner) != winner {
                winner = winner.min(self.winners[node ^ 1]);
                node /= 2;
            }
        }
        let (spare, item) = self.winners[1];
        (item, spare)
    }
}
