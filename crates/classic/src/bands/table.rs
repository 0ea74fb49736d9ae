//! A band's fillings, as the other bands see them.

use std::ops::Range;

use backtrail_search::{Meter, Outcome};

use super::boxes::{Chute, Filling};

/// A trie of the partitions of a band's columns, with a level for each stack.
#[derive(Default)]
pub struct Table {
    pub roots: Vec<Branch>,
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
}

pub struct Branch {
    pub partition: u16,
    children: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Leaf {
    pub partition: u16,
    /// At most 1,728.
    pub fillings: u16,
}

impl Table {
    pub fn new(band: &Chute, fillings: [&[Filling]; 3], meter: &mut Meter) -> Outcome<Self> {
        let by_rows = [0, 1, 2].map(|place| {
            let mut columns = vec![Vec::new(); band.partitions[place]];
            fillings[place].iter().for_each(|it| columns[usize::from(it.rows)].push(it.columns));
            columns
        });
        let mut ways_from = vec![Vec::new(); band.partitions[0]];
        for &[first, second, third] in &band.ways {
            let rest = [&by_rows[1][usize::from(second)], &by_rows[2][usize::from(third)]];
            ways_from[usize::from(first)].push(rest);
        }
        let mut table = Self::default();
        let mut pairs = Vec::new();
        for root in fillings[0].chunk_by(|one, next| one.columns == next.columns) {
            pairs.clear();
            for [seconds, thirds] in root.iter().flat_map(|it| &ways_from[usize::from(it.rows)]) {
                for &second in *seconds {
                    pairs.extend(
                        thirds.iter().map(|&third| u32::from(second) << 16 | u32::from(third)),
                    );
                }
            }
            pairs.sort_unstable();
            table.add(root[0].columns, &pairs);
            meter.work(1 + pairs.len() as u64 / 64)?;
        }
        Ok(table)
    }

    /// Each of the sorted `pairs` has the second partition in its upper half, and the third below.
    fn add(&mut self, first: u16, pairs: &[u32]) {
        let start = self.branches.len();
        for branch in pairs.chunk_by(|one, next| one >> 16 == next >> 16) {
            let start = self.leaves.len();
            let leaf =
                |same: &[u32]| Leaf { partition: same[0] as u16, fillings: same.len() as u16 };
            self.leaves.extend(branch.chunk_by(u32::eq).map(leaf));
            let partition = (branch[0] >> 16) as u16;
            self.branches.push(Branch { partition, children: start..self.leaves.len() });
        }
        if !pairs.is_empty() {
            self.roots.push(Branch { partition: first, children: start..self.branches.len() });
        }
    }

    #[inline]
    pub fn branches(&self, root: &Branch) -> &[Branch] {
        &self.branches[root.children.clone()]
    }

    #[inline]
    pub fn leaves(&self, branch: &Branch) -> &[Leaf] {
        &self.leaves[branch.children.clone()]
    }
}
