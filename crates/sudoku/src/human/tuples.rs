//! Choosing a few small sets whose union is small, which several techniques look for.

use std::ops::ControlFlow;

use crate::bits::{has_several, has_two_to, ones};

/// Some sets, by their indices, and their union.
#[derive(Clone, Copy, Default)]
pub(super) struct Tuple {
    pub chosen: u32,
    pub members: u32,
}

/// The ways to add `count` of the `eligible` sets to a tuple, so that it has `members` members.
#[derive(Clone, Copy)]
pub(super) struct Extensions<'a> {
    pub sets: &'a [u32],
    pub eligible: u32,
    pub count: usize,
    pub members: usize,
}

impl Extensions<'_> {
    /// Shows `visit` each one's chosen sets and their union. A lower last set comes earlier.
    pub fn each<B>(
        self,
        start: Tuple,
        visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.count == 0 {
            return match start.members.count_ones() as usize == self.members {
                true => visit(start.chosen, start.members),
                false => ControlFlow::Continue(()),
            };
        }
        for last in ones(self.eligible).skip(self.count - 1) {
            let members = start.members | self.sets[last];
            if members.count_ones() as usize <= self.members {
                let below = self.eligible & ((1 << last) - 1);
                let rest = Self { eligible: below, count: self.count - 1, ..self };
                rest.each(Tuple { chosen: start.chosen | 1 << last, members }, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Shows `visit` each `count` sets that have as many members between them, and those members.
#[inline]
pub(super) fn tuples<B>(
    sets: &[u32],
    count: usize,
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let eligible = narrow(sets, count);
    if !has_several(eligible) {
        return ControlFlow::Continue(());
    }
    Extensions { sets, eligible, count, members: count }.each(Tuple::default(), visit)
}

/// The sets that have from two to `most` members.
#[inline]
pub(super) fn narrow(sets: &[u32], most: usize) -> u32 {
    sets.iter().rev().fold(0, |eligible, &set| eligible << 1 | u32::from(has_two_to(most, set)))
}
