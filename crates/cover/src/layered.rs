//! Sparse sets near the root of a large problem, and bitsets below.
//!
//! Making the bitset engine's tables for a subproblem takes time. So a branch is handed over only
//! once the sparse engine has spent about that much on it, which at worst doubles its cost. Both
//! engines walk the same tree, so the one can go on where the other has left off.
//!
//! Subproblems that were handed over share no remembered counts. So where remembering spares most
//! of the work, nothing is handed over.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use backtrail_lanes::Vectors;
use backtrail_search::walk::{Node, Tree};
use backtrail_search::{Meter, Outcome};

use crate::bitset::{self, Tables};
use crate::sparse::{Reduced, Sparse};

pub(crate) struct Layered {
    sparse: Sparse,
    vectors: Vectors,
    dense: Option<Dense>,
    steps: u64,
    spared: u64,
}

struct Dense {
    tree: Box<dyn Tree>,
    /// Of the branch that is its root.
    depth: usize,
    reduced: Reduced,
    /// Sets its keys apart from the sparse engine's, which start with a small number, and from
    /// those of every other subproblem.
    tag: u64,
}

static NEXT_TAG: AtomicU64 = AtomicU64::new(1 << 32);

impl Layered {
    pub fn new(sparse: Sparse, vectors: Vectors) -> Self {
        Self { sparse, vectors, dense: None, steps: 0, spared: 0 }
    }

    fn hand_over(&mut self, depth: usize, meter: &mut Meter) -> Outcome<()> {
        let Some(reduced) = self.sparse.subproblem_if_ripe(depth) else { return Ok(()) };
        if bitset::suits(&reduced.cover) {
            let mut tree = bitset::tree(Arc::new(Tables::new(&reduced.cover)), self.vectors);
            tree.root(meter)?;
            self.dense = Some(Dense { tree, depth, reduced, tag: NEXT_TAG.fetch_add(1, Relaxed) });
        }
        Ok(())
    }
}

impl Tree for Layered {
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node> {
        self.dense = None;
        self.sparse.root(meter)
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        if self.dense.as_ref().is_none_or(|dense| depth < dense.depth) {
            self.dense = None;
            if self.spared <= 2 * self.steps {
                self.hand_over(depth, meter)?;
            }
        }
        self.steps += 1;
        match &mut self.dense {
            Some(dense) => dense.tree.enter(depth - dense.depth, child, meter),
            None => self.sparse.enter(depth, child, meter),
        }
    }

    fn solution(&self, out: &mut Vec<u32>) {
        let Some(Dense { tree, reduced, .. }) = &self.dense else {
            return self.sparse.solution(out);
        };
        let start = out.len();
        tree.solution(out);
        out[start..].iter_mut().for_each(|option| *option = reduced.origins[*option as usize]);
        out.extend_from_slice(&reduced.forced);
    }

    fn choice(&self, depth: usize, child: u32) -> Option<u32> {
        match self.dense.as_ref().filter(|dense| depth >= dense.depth) {
            Some(dense) => {
                let option = dense.tree.choice(depth - dense.depth, child)?;
                Some(dense.reduced.origins[option as usize])
            }
            None => self.sparse.choice(depth, child),
        }
    }

    fn spared(&mut self, steps: u64) {
        self.spared = self.spared.saturating_add(steps);
    }

    fn key(&self, out: &mut Vec<u64>) {
        let Some(dense) = &self.dense else { return self.sparse.key(out) };
        out.push(dense.tag);
        dense.tree.key(out);
    }
}
