//! What the engine needs of its caller.

use backtrail_search::{Meter, Outcome};

/// A grid, row by row.
pub type Digits = [u8; 81];

/// A 9x9 puzzle, row by row.
pub enum Start<'a> {
    /// 0 is a blank.
    Givens(&'a Digits),
    /// Each cell's candidates, with bit 0 for the digit 1.
    Candidates(&'a [u32; 81]),
}

/// The puzzles of one search.
pub trait Puzzles {
    /// `None` if that puzzle is for another engine.
    fn start(&self, index: usize) -> Option<Start<'_>>;

    /// Whether a search that learns proves, within `conflicts`, that `candidates` hold no solution.
    fn refutes(&self, candidates: &[u32; 81], conflicts: u64, meter: &mut Meter) -> Outcome<bool>;
}
