//! Remembering which puzzles have been seen, up to equivalence.

use std::hash::BuildHasher;

use backtrail_search::Control;
use backtrail_sudoku::Puzzle;
use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::canonical::Canoniser;
use crate::{Digits, Refusal, classic};

/// All the puzzles that are equivalent to one: its whole canonical form, in ten bits for every
/// three cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class([u8; 34]);

impl Class {
    /// The class of a puzzle.
    pub(crate) fn of(puzzle: &Puzzle, canoniser: &mut Canoniser) -> Result<Self, Refusal> {
        Ok(Self::of_least(&canoniser.of(classic(puzzle)?).0))
    }

    pub(crate) fn of_least(least: &Digits) -> Self {
        let mut bytes = [0; 34];
        for (cells, bytes) in least.chunks(12).zip(bytes.chunks_mut(5)) {
            let number = |three: &[u8]| three.iter().fold(0, |sum, &d| 10 * sum + u64::from(d));
            let bits = cells.chunks(3).fold(0, |bits, three| bits << 10 | number(three));
            bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
        }
        Self(bytes)
    }
}

/// A set of classic 9x9 puzzles, in which equivalent ones count as the same. It is exact, and takes
/// about 50 bytes a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Distinct {
    classes: Vec<Class>,
    /// Indices into `classes`. A table is half empty at times, and doubles by a copy.
    table: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl Distinct {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a puzzle, and returns whether it is the first of its equivalents.
    pub fn insert(&mut self, puzzle: &Puzzle) -> Result<bool, Refusal> {
        Ok(self.insert_class(Class::of(puzzle, &mut Canoniser::new(&Control::new()))?))
    }

    /// [`insert`](Self::insert), for a class that another thread has worked out.
    #[doc(hidden)]
    pub fn insert_class(&mut self, class: Class) -> bool {
        let Self { classes, table, hasher } = self;
        let rehash = |&index: &usize| hasher.hash_one(classes[index]);
        let is_same = |&index: &usize| classes[index] == class;
        let Entry::Vacant(place) = table.entry(hasher.hash_one(class), is_same, rehash) else {
            return false;
        };
        place.insert(classes.len());
        classes.push(class);
        true
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }
}
