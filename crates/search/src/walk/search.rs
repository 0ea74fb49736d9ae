//! A search that any number of threads can walk.

use super::cursor::Hand;
use super::memo::Recall;
use super::tree::Tree;
use crate::shard::Shard;
use crate::{Control, Outcome};

/// A problem, from which each thread gets a tree of its own.
pub trait Search: Sync {
    /// A tree for one more thread.
    fn tree(&self, control: &Control) -> Box<dyn Tree>;

    /// When to remember the counts of branches, or in a list those that have no solution, and in
    /// how many bytes.
    fn memo(&self) -> (Recall, usize) {
        (Recall::Never, 0)
    }

    /// The pieces of a shard, unless they are those of a thorough [`deal`](super::deal()).
    fn hand(&self, _shard: Shard, _control: &Control) -> Option<Outcome<Hand>> {
        None
    }
}
