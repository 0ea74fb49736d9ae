//! Naming stretches of a tree by a few numbers.

use super::tree::{Node, Tree};
use crate::{Count, Meter, Outcome};

/// The children from `start` up to `end` of a branch that has `degree`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    pub degree: u32,
}

impl Span {
    /// All children of a branch.
    pub fn all(degree: u32) -> Self {
        Self { start: 0, end: degree, degree }
    }

    pub fn len(self) -> u32 {
        self.end - self.start
    }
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
pub(crate) struct Frontier {
    /// The solutions outside `open`.
    pub count: Count,
    pub open: Vec<Cursor>,
}

impl Frontier {
    pub fn whole() -> Self {
        Self { count: Count::default(), open: vec![vec![Span::all(1)]] }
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
    pub fn open_share(&self) -> f64 {
        let below = |deeper: f64, span: &Span| {
            (f64::from(span.len() - 1) + deeper) / f64::from(span.degree)
        };
        self.open.iter().map(|cursor| cursor.iter().rev().fold(1.0, below)).sum()
    }
}

/// The pieces of one shard.
#[derive(Clone, Debug)]
pub struct Hand {
    pub(crate) pieces: Frontier,
    /// Whether a thorough dealing gives the same.
    pub is_thorough: bool,
}

/// Enters a child of the span at `level` of a cursor.
#[inline]
pub(super) fn step(
    tree: &mut dyn Tree,
    level: usize,
    child: u32,
    meter: &mut Meter,
) -> Outcome<Node> {
    match level.checked_sub(1) {
        Some(depth) => tree.enter(depth, child, meter),
        None => tree.root(meter),
    }
}
