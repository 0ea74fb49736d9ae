//! Getting a search out of a large subtree that has no solution.
//!
//! A sparse grid can hide a contradiction among a few digits, which the lanes meet again under
//! millions of guesses about the others. A search that learns finds it at once. It is asked only
//! which states to drop, so the solutions and their order stay as they were.

use backtrail_search::{Meter, Outcome};

use super::state::State;
use crate::Shape;
use crate::learning::Learning;

/// How many of `states`, from the first, are proved to hold no solution. Each attempt at a proof
/// may take `allowance` conflicts.
#[cold]
pub(super) fn hopeless(
    states: impl Iterator<Item = State>,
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
    let (mut dead, mut doubtful, mut probe) = (0, unions.len() + 1, unions.len());
    while probe > dead {
        match Learning::new(Shape::CLASSIC, &unions[probe - 1]).refutes(allowance, meter)? {
            true => dead = probe,
            false => doubtful = probe,
        }
        probe = dead.midpoint(doubtful);
    }
    Ok(dead)
}
