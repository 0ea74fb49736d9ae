//! A search tree, as an engine shows it.

use crate::{Meter, Outcome};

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
