//! Getting a search out of a large subtree that has no solution.
//!
//! A sparse grid can hide a contradiction among a few digits, which the lanes meet again under
//! millions of guesses about the others. A search that learns finds it at once. It is asked only
//! which states to drop, so the solutions and their order stay as they were.

use backtrail_search::{Meter, Outcome};

use crate::Puzzles;
use crate::state::State;

/// How many of `states`, from the first, are proved to hold no solution. Each attempt at a proof
/// may take `allowance` conflicts.
#[cold]
pub fn hopeless(
    states: impl Iterator<Item = State>,
    puzzles: &dyn Puzzles,
    allowance: u64,
    meter: &mut Meter,
) -> Outcome<usize> {
    // States that are next to each other in the tree lie within a common ancestor. If that is dead,
    // so is their union, and one proof does for all.
    let widen = |union: &mut [u32; 81], state: State| {
        union.iter_mut().zip(state.0).for_each(|(all, own)| *all |= u32::from(own));
        Some(*union)
    };
    let unions: Vec<_> = states.scan([0; 81], widen).collect();
    let mut dead = 0;
    let mut doubtful = unions.len() + 1;
    let mut probe = unions.len();
    while probe > dead {
        match puzzles.refutes(&unions[probe - 1], allowance, meter)? {
            true => dead = probe,
            false => doubtful = probe,
        }
        probe = dead.midpoint(doubtful);
    }
    Ok(dead)
}
