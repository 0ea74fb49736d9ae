//! Groups of which at most one option is taken, and how many of each are not yet left.

use crate::Lists;

/// The tallies of an option that are kept beside it, and changed without a loop.
const INLINE: usize = 4;

/// A tally's low half is the number of a group's members that are not left, and its high half the
/// sum of their numbers. So one subtraction keeps it, and the last member can be read off.
#[inline]
fn share(option: u32) -> u64 {
    u64::from(option) << 32 | 1
}

/// Added to the tally of a group that needs no member, or has one, so that it never runs low.
const SATISFIED: u64 = 2;

/// A spare tally starts with more than there are options.
const SPARE: u64 = 1 << 31;

#[inline]
fn is_low(tally: u64) -> bool {
    (tally as u32) < 2
}

#[derive(Clone, Debug)]
pub(super) struct Groups {
    pub of_option: Lists,
    pub members: Lists,
    pub required: Vec<bool>,
    /// The tallies that each option counts in. Spare places name tallies past those of the groups.
    inline: Vec<[u32; INLINE]>,
    /// Its further ones, if any option has more.
    overflow: Option<Lists>,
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
    /// Of options that are each in four groups.
    pub fn of_fours(of_option: Vec<[u32; INLINE]>, required: &[bool]) -> Self {
        Self::tallied(Lists::of_arrays(of_option.clone()), of_option, None, required)
    }

    /// Only required groups need their tallies kept.
    pub fn new(of_option: Lists, required: &[bool]) -> Self {
        let spare = std::array::from_fn(|place| (required.len() + place) as u32);
        let mut inline = Vec::with_capacity(of_option.count() as usize);
        let mut overflow = Lists::default();
        for groups in of_option.iter() {
            let mut needy = groups.iter().copied().filter(|&group| required[group as usize]);
            inline.push(spare.map(|spare| needy.next().unwrap_or(spare)));
            overflow.push(needy);
        }
        let overflow = Some(overflow).filter(|lists| !lists.entries().is_empty());
        Self::tallied(of_option, inline, overflow, required)
    }

    fn tallied(
        of_option: Lists,
        inline: Vec<[u32; INLINE]>,
        overflow: Option<Lists>,
        required: &[bool],
    ) -> Self {
        let members = of_option.transposed(required.len());
        let tally = |(members, &is_required): (&[u32], &bool)| {
            let start = if is_required { 0 } else { SATISFIED };
            members.iter().map(|&option| share(option)).fold(start, u64::wrapping_add)
        };
        let tallies: Vec<_> =
            members.iter().zip(required).map(tally).chain([SPARE; INLINE]).collect();
        let mut low: Vec<_> =
            (0..).zip(&tallies).filter(|it| is_low(*it.1)).map(|it| it.0).collect();
        let queued = low.len();
        low.resize(2 * tallies.len() + 1, 0);
        let required = required.to_vec();
        Self { of_option, members, required, inline, overflow, tallies, low, queued, served: 0 }
    }

    /// Notes that options are left. It has no branch on a tally, as none could be predicted.
    #[inline]
    pub fn strike(&mut self, options: &[u32]) {
        let tallies = &mut self.tallies[..];
        let low = &mut self.low[..];
        let mut queued = self.queued;
        let mut strike = |option: u32, group: u32| {
            let tally = &mut tallies[group as usize];
            *tally = tally.wrapping_sub(share(option));
            low[queued] = group;
            queued += usize::from(is_low(*tally));
        };
        for &option in options {
            self.inline[option as usize].into_iter().for_each(|group| strike(option, group));
        }
        if let Some(overflow) = &self.overflow {
            for &option in options {
                overflow[option].iter().for_each(|&group| strike(option, group));
            }
        }
        self.queued = queued;
    }

    /// Notes that an option is taken.
    #[inline]
    pub fn satisfy(&mut self, option: u32) {
        self.add(option, SATISFIED);
    }

    /// Takes back [`Self::satisfy`] or [`Self::strike`].
    #[inline]
    pub fn restore(&mut self, option: u32, was_taken: bool) {
        self.add(option, if was_taken { SATISFIED.wrapping_neg() } else { share(option) });
    }

    #[inline(always)]
    fn add(&mut self, option: u32, change: u64) {
        let mut add = |group: u32| {
            self.tallies[group as usize] = self.tallies[group as usize].wrapping_add(change);
        };
        self.inline[option as usize].into_iter().for_each(&mut add);
        if let Some(overflow) = &self.overflow {
            overflow[option].iter().copied().for_each(add);
        }
    }

    /// The next required group that is down to one option or none.
    #[inline]
    pub fn next_shortage(&mut self) -> Option<(u32, Shortage)> {
        while self.served < self.queued {
            let group = self.low[self.served];
            self.served += 1;
            let tally = self.tallies[group as usize];
            match tally as u32 {
                0 => return Some((group, Shortage::Empty)),
                1 => return Some((group, Shortage::Only((tally >> 32) as u32))),
                _ => {}
            }
        }
        self.forget_shortages();
        None
    }

    pub fn forget_shortages(&mut self) {
        self.queued = 0;
        self.served = 0;
    }
}
