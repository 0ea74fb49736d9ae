//! The count as a tree that threads and shards can divide.
//!
//! The root's children are the classes of borders, and below them [`Partial::branches`] places
//! queens until the lanes take over. Stored records know this shape as [`SCHEME`]: another needs a
//! new name, with this one kept.

use std::sync::Arc;

use backtrail_search::stored::{Fingerprint, Subject};
use backtrail_search::walk::{Node, Search, Tree};
use backtrail_search::{Control, Meter, Outcome};

use super::border;
use super::lanes::Counter;
use super::partial::Partial;
use crate::Size;

const SCHEME: &str = "queens-borders-1";

/// The search that counts the solutions of one size.
pub struct Census {
    size: Size,
    classes: Arc<[(Partial, u8)]>,
}

impl Census {
    /// For boards of this size.
    pub fn new(size: Size) -> Self {
        Self { size, classes: border::classes(size).into() }
    }

    /// What stored files call it.
    pub fn subject(&self) -> Subject {
        let (n, mut fingerprint) = (self.size.get(), Fingerprint::default());
        fingerprint.add([n as u32]);
        Subject {
            problem: format!("queens {n}"),
            fingerprint: fingerprint.finish(),
            scheme: SCHEME.into(),
        }
    }

    /// The size that a stored file is about, if it is about queens.
    pub fn size_of(subject: &Subject) -> Option<Size> {
        Size::new(subject.problem.strip_prefix("queens ")?.parse().ok()?).ok()
    }
}

impl Search for Census {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        Box::new(Walk {
            classes: self.classes.clone(),
            counter: Counter::new(control.vectors()),
            branches: Vec::new(),
            board: Partial::empty(self.size.get()),
            images: 0,
        })
    }
}

struct Walk {
    classes: Arc<[(Partial, u8)]>,
    counter: Counter,
    /// The children of each branch below the root, on the way to `board`.
    branches: Vec<Vec<Partial>>,
    board: Partial,
    images: u8,
}

fn branch(children: usize) -> Node {
    if children == 0 { Node::Dead } else { Node::Branch(children as u32) }
}

impl Tree for Walk {
    fn root(&mut self, _: &mut Meter) -> Outcome<Node> {
        Ok(branch(self.classes.len()))
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        self.branches.truncate(depth);
        match self.branches.last() {
            Some(children) => self.board = children[child as usize],
            None => (self.board, self.images) = self.classes[child as usize],
        }
        meter.bulk(1, 1, 0, self.board.queens())?;
        let Some(children) = self.board.branches() else { return Ok(Node::Leaf) };
        let node = branch(children.len());
        self.branches.push(children);
        Ok(node)
    }

    fn weigh(&mut self, meter: &mut Meter) -> Outcome<u128> {
        Ok(u128::from(self.images) * u128::from(self.counter.count(&self.board, meter)?))
    }
}
