//! Walking a fixed tree: on many threads, in shards, and from where an earlier run stopped.
//!
//! An engine shows its search as a [`Tree`] whose shape depends on the problem alone. Any stretch of
//! that tree is then named by a few numbers, a cursor, which means the same to every thread,
//! process and machine. Sharing work (`team.rs`), dealing it to shards (`deal.rs`) and keeping it in
//! a checkpoint are all done with cursors.

mod deal;
mod memo;
mod table;
mod team;
mod walker;

pub use self::deal::{Dealing, Hand, deal};
pub use self::memo::Recall;
pub(crate) use self::team::Team;
pub use self::walker::Leaves;
use crate::stored::Shard;
use crate::{Control, Count, Meter, Outcome};
use std::ops::ControlFlow;

/// What a search finds at a place in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// No solution.
    Dead,
    /// A solution, or a part that the engine counts in one go.
    Leaf,
    /// This many children.
    Branch(u32),
}

/// One thread's place in a search tree.
pub trait Tree: Send {
    /// Goes to the root.
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node>;

    /// Goes to a child of the branch `depth` steps below the root, on the way to the current node.
    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node>;

    /// The solutions that the current leaf stands for.
    fn weigh(&mut self, _meter: &mut Meter) -> Outcome<u128> {
        Ok(1)
    }

    /// Appends the solution that the current leaf is, if the search lists solutions.
    fn solution(&self, _out: &mut Vec<u32>) {}

    /// The option that a child takes, if any. The branch at `depth` is on the way to the current
    /// node, and `child` is no later than the one that was entered.
    fn choice(&self, _depth: usize, _child: u32) -> Option<u32> {
        None
    }

    /// Appends a key to the current branch, if the search remembers counts. Branches with equal
    /// keys must have equally many solutions.
    fn key(&self, _out: &mut Vec<u64>) {}

    /// Hears that the current branch's count was remembered, which spares so many steps.
    fn spared(&mut self, _steps: u64) {}
}

/// A search that any number of threads can walk.
pub trait Search: Sync {
    /// A tree for one more thread.
    fn tree(&self, control: &Control) -> Box<dyn Tree>;

    /// When to remember the counts of branches, or in a list those that have no solution, and in how many bytes.
    fn memo(&self) -> (Recall, usize) {
        (Recall::Never, 0)
    }

    /// The pieces of a shard, unless they are those of a thorough [`deal()`].
    fn hand(&self, _shard: Shard, _control: &Control) -> Option<Outcome<Hand>> {
        None
    }
}

/// The number of solutions, or at least `limit` of them, counted on all of the control's threads.
pub fn count(search: &dyn Search, limit: Option<u128>, control: &Control) -> Outcome<Count> {
    let team = Team::new(search, Standing::whole(), control);
    team.count(limit).map(|()| team.standing().count)
}

/// Shows `visit` each solution in the order of the tree, whichever thread found it, until it breaks.
pub fn list(
    search: &dyn Search,
    control: &Control,
    visit: &mut (dyn FnMut(&[u32]) -> ControlFlow<()> + Send),
) -> Outcome<()> {
    Team::new(search, Standing::whole(), control).list(visit)
}

/// The children from `start` up to `end` of a branch that has `degree`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub(crate) struct Span {
    start: u32,
    end: u32,
    degree: u32,
}

impl From<[u32; 3]> for Span {
    fn from([start, end, degree]: [u32; 3]) -> Self {
        Self { start, end, degree }
    }
}

impl From<Span> for [u32; 3] {
    fn from(span: Span) -> Self {
        [span.start, span.end, span.degree]
    }
}

/// A stretch of a tree that is still to be walked. The first span is of an imagined node whose only
/// child is the root. Each further span is of the first child of the span before, and replaces it.
pub(crate) type Cursor = Vec<Span>;

/// How far a count has come.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The solutions outside `open`.
    pub count: Count,
    pub open: Vec<Cursor>,
}

impl Standing {
    pub fn whole() -> Self {
        Self { count: Count::default(), open: vec![vec![[0, 1, 1].into()]] }
    }

    /// Whether every cursor is a stretch of this tree.
    pub fn fits(&self, tree: &mut dyn Tree, meter: &mut Meter) -> Outcome<bool> {
        for cursor in &self.open {
            let mut node = Node::Branch(1);
            for (level, span) in cursor.iter().enumerate() {
                let in_range = span.start < span.end && span.end <= span.degree;
                if node != Node::Branch(span.degree) || !in_range {
                    return Ok(false);
                }
                node = step(tree, level, span.start, meter)?;
            }
        }
        Ok(self.open.iter().all(|cursor| !cursor.is_empty()))
    }

    /// The share of the tree that is open, if all children of a branch are equally large.
    fn share(&self) -> f64 {
        let below = |deeper: f64, span: &Span| {
            (f64::from(span.end - span.start - 1) + deeper) / f64::from(span.degree)
        };
        self.open.iter().map(|cursor| cursor.iter().rev().fold(1.0, below)).sum()
    }
}

/// Enters a child of the span at `level` of a cursor.
#[inline]
fn step(tree: &mut dyn Tree, level: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
    match level.checked_sub(1) {
        Some(depth) => tree.enter(depth, child, meter),
        None => tree.root(meter),
    }
}
