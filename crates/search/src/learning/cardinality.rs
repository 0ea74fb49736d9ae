//! Cardinality constraints: at most so many of some literals hold.

use super::literal::Literal;
use crate::Lists;

#[derive(Clone, Debug, Default)]
pub(super) struct Cardinalities {
    /// The literals of each, by their indices.
    pub literals: Lists,
    pub of_literal: Lists,
    pub most: Vec<usize>,
    /// The literals of each that hold, in the order of the trail. The first `most` are the reason
    /// why the others do not.
    pub holding: Vec<Vec<Literal>>,
    /// How much of the trail they have seen.
    pub seen: usize,
}

impl Cardinalities {
    pub fn new(literals: Lists, most: Vec<usize>, options: usize) -> Self {
        let of_literal = literals.transposed(2 * options);
        Self { literals, of_literal, holding: vec![Vec::new(); most.len()], most, seen: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.most.is_empty()
    }

    /// Counts the next literal of the trail.
    pub fn see(&mut self, literal: Literal) {
        self.seen += 1;
        for &constraint in &self.of_literal[literal.0] {
            self.holding[constraint as usize].push(literal);
        }
    }

    /// Takes back all but the first `keep` literals of the trail.
    pub fn backtrack(&mut self, trail: &[Literal], keep: usize) {
        while self.seen > keep {
            self.seen -= 1;
            for &constraint in &self.of_literal[trail[self.seen].0] {
                self.holding[constraint as usize].pop();
            }
        }
    }
}
