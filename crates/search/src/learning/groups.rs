//! The groups of options, and how many of each are not yet left.

/// The groups that every option is in.
pub(super) const GROUPS_OF_OPTION: usize = 4;

/// A tally is the number of a group's members that are not left, times this, plus the sum of their
/// numbers. So one subtraction keeps it, and the last member can be read off.
const MEMBER: u64 = 1 << 44;

/// Added to the tally of a group that needs no member, or has one, so that it never runs low.
const OPTIONAL: u64 = 2 * MEMBER;

#[derive(Debug)]
pub(super) struct Groups {
    pub of_option: Vec<[u32; GROUPS_OF_OPTION]>,
    members: Vec<u32>,
    starts: Vec<u32>,
    tallies: Vec<u64>,
    /// A queue of the groups that have run low. Each does so twice at most.
    low: Vec<u32>,
    queued: usize,
    served: usize,
}

/// What a required group is down to.
pub(super) enum Shortage {
    Only(u32),
    Empty,
}

impl Groups {
    pub fn new(of_option: Vec<[u32; GROUPS_OF_OPTION]>, required: &[bool]) -> Self {
        let mut tallies: Vec<_> =
            required.iter().map(|&is| if is { 0 } else { OPTIONAL }).collect();
        let mut starts = vec![0; required.len() + 1];
        of_option.iter().flatten().for_each(|&group| starts[group as usize] += 1);
        (0..required.len()).for_each(|group| starts[group + 1] += starts[group]);
        let mut members = vec![0; GROUPS_OF_OPTION * of_option.len()];
        for (option, groups) in of_option.iter().enumerate().rev() {
            for group in groups.map(|group| group as usize) {
                starts[group] -= 1;
                members[starts[group] as usize] = option as u32;
                tallies[group] += MEMBER + option as u64;
            }
        }
        let mut low: Vec<_> =
            (0..).zip(&tallies).filter(|(_, tally)| **tally < 2 * MEMBER).map(|(g, _)| g).collect();
        let queued = low.len();
        low.resize(2 * tallies.len() + 1, 0);
        Self { of_option, members, starts, tallies, low, queued, served: 0 }
    }

    /// Where a group's members are, for [`Self::member`].
    #[inline]
    pub fn span(&self, group: u32) -> std::ops::Range<usize> {
        self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize
    }

    #[inline]
    pub fn member(&self, at: usize) -> u32 {
        self.members[at]
    }

    #[inline]
    pub fn members(&self, group: u32) -> &[u32] {
        &self.members[self.span(group)]
    }

    /// Notes that an option is left. It has no branch, as none could be predicted.
    #[inline]
    pub fn strike(&mut self, option: u32) {
        for group in self.of_option[option as usize] {
            let tally = &mut self.tallies[group as usize];
            *tally -= MEMBER + u64::from(option);
            self.low[self.queued] = group;
            self.queued += usize::from(*tally < 2 * MEMBER);
        }
    }

    /// Notes that an option is taken.
    #[inline]
    pub fn satisfy(&mut self, option: u32) {
        for group in self.of_option[option as usize] {
            self.tallies[group as usize] += OPTIONAL;
        }
    }

    /// Takes back [`Self::satisfy`] or [`Self::strike`].
    #[inline]
    pub fn restore(&mut self, option: u32, was_taken: bool) {
        let change = if was_taken { OPTIONAL.wrapping_neg() } else { MEMBER + u64::from(option) };
        for group in self.of_option[option as usize] {
            self.tallies[group as usize] = self.tallies[group as usize].wrapping_add(change);
        }
    }

    /// The next required group that is down to one option or none.
    #[inline]
    pub fn next_shortage(&mut self) -> Option<(u32, Shortage)> {
        while self.served < self.queued {
            let group = self.low[self.served];
            self.served += 1;
            match self.tallies[group as usize] {
                0 => return Some((group, Shortage::Empty)),
                tally if tally < 2 * MEMBER => return Some((group, Shortage::Only(tally as u32))),
                _ => {}
            }
        }
        self.forget_shortages();
        None
    }

    pub fn forget_shortages(&mut self) {
        (self.queued, self.served) = (0, 0);
    }
}
