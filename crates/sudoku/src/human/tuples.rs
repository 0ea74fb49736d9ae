//! Choosing a few small sets whose union is small, which several techniques look for.

use std::ops::ControlFlow;

use crate::bits::ones;

/// Shows `visit` each choice of `count` among the `eligible` sets that, together with `start`,
/// have exactly `total` members: first the choice, then the members. A choice with a lower last
/// set comes earlier.
pub(super) fn tuples<B>(
    sets: &[u32],
    eligible: u32,
    (count, total): (usize, usize),
    start: (u32, u32),
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (chosen, union) = start;
    if count == 0 {
        let exact = union.count_ones() as usize == total;
        return if exact { visit(chosen, union) } else { ControlFlow::Continue(()) };
    }
    for last in ones(eligible).skip(count - 1) {
        if (union | sets[last]).count_ones() as usize <= total {
            let start = (chosen | 1 << last, union | sets[last]);
            tuples(sets, eligible & ((1 << last) - 1), (count - 1, total), start, visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// The sets that have from two to `most` members.
#[inline]
pub(super) fn narrow(sets: &[u32], most: usize) -> u32 {
    let fits = |set: &u32| u32::from((2..=most).contains(&(set.count_ones() as usize)));
    sets.iter().rev().fold(0, |eligible, set| eligible << 1 | fits(set))
}
