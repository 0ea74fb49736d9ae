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
    pub fn new(of_option: Lists, required: &[bool]) -> Self {
        let spare = std::array::from_fn(|place| (required.len() + place) as u32);
        let mut inline = Vec::with_capacity(of_option.count() as usize);
        let mut overflow = None;
        for (option, groups) in of_option.iter().enumerate() {
            if let Ok(all) = groups.try_into() {
                inline.push(all);
                continue;
            }
            let mut needy = groups.iter().copied().filter(|&group| required[group as usize]);
            inline.push(spare.map(|spare| needy.next().unwrap_or(spare)));
            for group in needy {
                overflow.get_or_insert_with(Vec::new).push((option as u32, group));
            }
        }
        let overflow = overflow.map(|pairs| {
            let mut pairs = pairs.into_iter().peekable();
            let mut lists = Lists::default();
            for option in 0..of_option.count() {
                lists.push(std::iter::from_fn(|| Some(pairs.next_if(|pair| pair.0 == option)?.1)));
            }
            lists
        });
        let mut tallies = vec![SATISFIED; required.len() + INLINE];
        tallies.iter_mut().zip(required).for_each(|(tally, &is)| *tally *= u64::from(!is));
        let mut groups = Self {
            members: of_option.transposed(required.len()),
            of_option,
            required: required.to_vec(),
            inline,
            overflow,
            low: vec![0; 2 * tallies.len() + 1],
            tallies,
            queued: 0,
            served: 0,
        };
        (0..groups.of_option.count()).for_each(|option| groups.add(option, share(option)));
        for group in 0..required.len() {
            groups.low[groups.queued] = group as u32;
            groups.queued += usize::from(is_low(groups.tallies[group]));
        }
        groups
    }

    /// Notes that an option is left. It has no branch, as none could be predicted.
    #[inline]
    pub fn strike(&mut self, option: u32) {
        let mut queued = self.queued;
        let mut strike = |group: u32| {
            let tally = &mut self.tallies[group as usize];
            *tally = tally.wrapping_sub(share(option));
            self.low[queued] = group;
            queued += usize::from(is_low(*tally));
        };
        self.inline[option as usize].into_iter().for_each(&mut strike);
        if let Some(overflow) = &self.overflow {
            overflow[option].iter().copied().for_each(strike);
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

    #[inline]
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
