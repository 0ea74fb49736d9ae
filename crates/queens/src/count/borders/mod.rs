//! Counting by backtracking, which needs no memory to speak of.
//!
//! Every solution has a queen on each of the board's four edges. Those queens are placed first,
//! once for each class of borders that the eight symmetries map onto each other (`classes.rs`), so
//! only an eighth of the solutions is visited. More queens are placed one at a time until what is
//! left is small, and that rest is searched in vector lanes (`lanes.rs`).

mod classes;
mod lanes;
mod queue;

use std::sync::Arc;

use backtrail_search::walk::{Node, Search, Tree};
use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

use self::lanes::Counter;
use super::partial::Partial;
use crate::Size;

/// Stored records name places in its tree: a root whose children are the classes of borders, and
/// below them [`Partial::branches`].
pub(super) struct Borders {
    size: Size,
    classes: Arc<[(Partial, u8)]>,
}

impl Borders {
    pub fn new(size: Size) -> Self {
        Self { size, classes: classes::classes(size).into() }
    }
}

impl Search for Borders {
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
        meter
            .counting(Meaning::PartialBoard)
            .add(Steps { depth: self.board.queens(), ..Steps::NODE })?;
        let Some(children) = self.board.branches() else { return Ok(Node::Leaf) };
        let node = branch(children.len());
        self.branches.push(children);
        Ok(node)
    }

    fn weigh(&mut self, meter: &mut Meter) -> Outcome<u128> {
        Ok(u128::from(self.images) * u128::from(self.counter.count(&self.board, meter)?))
    }
}
