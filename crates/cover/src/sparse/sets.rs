//! The live options of each item, as sparse sets.
//!
//! An item's entries lie side by side, the live ones first. Hiding an option swaps each of its
//! entries to the end of the live ones, so undoing that, latest first, only moves the ends back.
//! The idea is that of Knuth and Solnon's "dancing cells".
//!
//! An item with few entries leaves them in place and has a bit for each, which is quicker still.

use std::sync::Arc;

use backtrail_lanes::{Level, dispatch_level};

use super::tournament::{BLOCK, Tournament};
use crate::bits::ones;
use crate::cover::{Cover, Demand};

/// The floor of an item that needs nothing more: no end comes near it.
const SATISFIED: i32 = -(1 << 30);

/// The most entries of an item that has a bit for each.
const FEW: i32 = u64::BITS as i32;

/// Marks the place of such an entry, which is then the number of its bit.
const FIXED: u32 = 1 << 31;

/// An entry of an option, and where it is among those of its item.
#[derive(Clone, Copy)]
struct Link {
    item: u32,
    place: u32,
}

/// An entry of an item.
#[derive(Clone, Copy, Default)]
struct Member {
    entry: u32,
    option: u32,
}

/// A state to go back to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    hidden: usize,
    taken: usize,
}

#[derive(Clone)]
pub(crate) struct Sets<C = Arc<Cover>> {
    pub cover: C,
    links: Vec<Link>,
    /// Entries by item.
    members: Vec<Member>,
    starts: Vec<i32>,
    ends: Vec<i32>,
    /// The live entries of each item that has few.
    masks: Vec<u64>,
    /// The lowest end that leaves an item the options it needs.
    floors: Vec<i32>,
    covered: Vec<u32>,
    /// A bit for each option.
    pub live: Vec<u64>,
    hidden: Vec<u32>,
    pub taken: Vec<u32>,
    /// Items that may have no option to spare.
    pub alerts: Vec<u32>,
    /// With the state that it has last heard of.
    tournament: Option<(Tournament, Mark)>,
}

impl<C: std::ops::Deref<Target = Cover> + Clone> Sets<C> {
    /// Every option live, and every item alerted that has none to spare.
    pub fn new(cover: C) -> Self {
        let items = cover.items.len();
        let options = cover.options();
        let mut starts = vec![0; items + 1];
        cover.entries.iter().for_each(|entry| starts[entry.item as usize + 1] += 1);
        (0..items).for_each(|item| starts[item + 1] += starts[item]);
        let mut ends = starts[..items].to_vec();
        let mut members = vec![Member::default(); cover.entries.len()];
        let mut masks = vec![0; items];
        let link = |member: Member| {
            let item = cover.entries[member.entry as usize].item;
            let start = starts[item as usize];
            let place = ends[item as usize];
            ends[item as usize] += 1;
            members[place as usize] = member;
            if starts[item as usize + 1] - start > FEW {
                return Link { item, place: place as u32 };
            }
            masks[item as usize] |= 1 << (place - start);
            Link { item, place: FIXED | (place - start) as u32 }
        };
        let members_of =
            |option| cover.span(option).map(move |entry| Member { entry: entry as u32, option });
        let mut links = Vec::with_capacity(cover.entries.len());
        links.extend((0..options).flat_map(members_of).map(link));
        let word = |word: u32| u64::MAX >> (64 - (options - 64 * word).min(64));
        let mut sets = Self {
            links,
            members,
            starts,
            ends,
            masks,
            floors: vec![0; items],
            covered: vec![0; items],
            live: (0..options.div_ceil(64)).map(word).collect(),
            hidden: Vec::new(),
            taken: Vec::new(),
            alerts: Vec::new(),
            tournament: None,
            cover,
        };
        (0..items).for_each(|item| sets.set_floor(item));
        sets.alerts = (0..items as u32).filter(|&item| sets.spare(item as usize) <= 0).collect();
        sets
    }

    /// What is left of an item's demand. `most` is no more than its live options.
    pub fn demand(&self, item: usize) -> Demand {
        let demand = self.cover.items[item];
        let covered = self.covered[item];
        let most = demand.most.saturating_sub(covered).min(self.size(item));
        Demand { least: demand.least.saturating_sub(covered), most, ..demand }
    }

    #[inline]
    fn set_floor(&mut self, item: usize) {
        self.floors[item] = match self.cover.items[item].least.saturating_sub(self.covered[item]) {
            0 => SATISFIED,
            need => self.starts[item] + need.min(1 << 30) as i32,
        };
    }

    /// How many of its live options an item could do without.
    #[inline]
    pub fn spare(&self, item: usize) -> i32 {
        self.ends[item] - self.floors[item]
    }

    /// How many live options an item has.
    pub fn size(&self, item: usize) -> u32 {
        (self.ends[item] - self.starts[item]) as u32
    }

    /// The places of an item's live entries. Hiding one swaps it with the last, so they go down.
    #[inline(always)]
    fn places(&self, item: usize) -> impl Iterator<Item = usize> + use<C> {
        let start = self.starts[item] as usize;
        let has_few = self.starts[item + 1] - self.starts[item] <= FEW;
        let mut fixed = ones(self.masks[item]).map(move |bit| start + bit as usize);
        let mut swapped = (start..self.ends[item] as usize).rev();
        std::iter::from_fn(move || if has_few { fixed.next() } else { swapped.next() })
    }

    /// An item's options, live or not, in order.
    pub fn all_options(&self, item: usize) -> Vec<u32> {
        let members = &self.members[self.starts[item] as usize..self.starts[item + 1] as usize];
        let mut options: Vec<_> = members.iter().map(|member| member.option).collect();
        options.sort_unstable();
        options
    }

    /// In no particular order.
    #[inline]
    pub fn live_options(&self, item: usize) -> impl Iterator<Item = u32> {
        self.places(item).map(|place| self.members[place].option)
    }

    pub fn is_live(&self, option: u32) -> bool {
        self.live[option as usize / 64] >> (option % 64) & 1 != 0
    }

    pub fn live_count(&self) -> usize {
        self.cover.options() as usize - self.hidden.len()
    }

    pub fn mark(&self) -> Mark {
        Mark { hidden: self.hidden.len(), taken: self.taken.len() }
    }

    /// The options hidden since `mark`.
    pub fn work_since(&self, mark: Mark) -> usize {
        self.hidden.len() - mark.hidden
    }

    /// Makes a live option dead. Returns whether each of its items still has enough.
    pub fn hide(&mut self, option: u32) -> bool {
        self.hidden.push(option);
        self.live[option as usize / 64] ^= 1 << (option % 64);
        self.unlink(self.hidden.len() - 1)
    }

    /// Takes the hidden options from the `first` on out of their items' sets.
    #[inline(always)]
    fn unlink(&mut self, first: usize) -> bool {
        let cover = &*self.cover;
        let links = &mut self.links[..];
        let members = &mut self.members[..];
        let ends = &mut self.ends[..];
        let masks = &mut self.masks[..ends.len()];
        let floors = &self.floors[..ends.len()];
        let mut viable = true;
        for &option in &self.hidden[first..] {
            for entry in cover.span(option) {
                let Link { item, place } = links[entry];
                let end = ends[item as usize] - 1;
                ends[item as usize] = end;
                if place >= FIXED {
                    masks[item as usize] ^= 1 << (place % 64);
                } else {
                    let member = Member { entry: entry as u32, option };
                    let last = std::mem::replace(&mut members[end as usize], member);
                    members[place as usize] = last;
                    links[last.entry as usize].place = place;
                    links[entry].place = end as u32;
                }
                if end <= floors[item as usize] {
                    self.alerts.push(item);
                    viable &= end == floors[item as usize];
                }
            }
        }
        viable
    }

    /// Takes an option, hides it unless that is done, and hides those that no longer fit. Returns
    /// false at a dead end, where the state is fit only for [`Self::go_back`].
    pub fn take(&mut self, option: u32) -> bool {
        self.taken.push(option);
        // All are found before any is unlinked, so that the CPU can overlap their look-ups.
        let first = self.hidden.len();
        self.strike(option);
        for entry in self.cover.span(option) {
            let entry = self.cover.entries[entry];
            let item = entry.item as usize;
            self.covered[item] += 1;
            self.set_floor(item);
            if self.covered[item] != self.cover.items[item].most {
                continue;
            }
            for place in self.places(item) {
                let other = self.members[place];
                let colour = || self.cover.entries[other.entry as usize].colour;
                if !entry.is_coloured() || colour() != entry.colour {
                    self.strike(other.option);
                }
            }
        }
        self.unlink(first)
    }

    /// Adds an option to the hidden ones if it is live, without a branch to mispredict.
    #[inline(always)]
    fn strike(&mut self, option: u32) {
        let hidden = self.hidden.len() + usize::from(self.is_live(option));
        self.live[option as usize / 64] &= !(1 << (option % 64));
        self.hidden.push(option);
        self.hidden.truncate(hidden);
    }

    /// Takes the options that the alerted items cannot do without. Returns false at a dead end.
    pub fn settle(&mut self) -> bool {
        while let Some(item) = self.alerts.pop() {
            let item = item as usize;
            if self.spare(item) > 0 {
                continue;
            }
            let forced = self.live_options(item).next().filter(|_| self.spare(item) == 0);
            if !forced.is_some_and(|option| self.take(option)) {
                return false;
            }
        }
        true
    }

    pub fn go_back(&mut self, mark: Mark) {
        self.alerts.clear();
        if let Some((mut tournament, heard)) = self.tournament.take() {
            let kept =
                Mark { hidden: mark.hidden.min(heard.hidden), taken: mark.taken.min(heard.taken) };
            self.tell(&mut tournament, kept, heard);
            self.tournament = Some((tournament, kept));
        }
        for option in self.hidden.drain(mark.hidden..) {
            self.live[option as usize / 64] ^= 1 << (option % 64);
            for link in &self.links[self.cover.span(option)] {
                self.ends[link.item as usize] += 1;
                // The mask of an item with many entries is never read.
                self.masks[link.item as usize] ^= 1 << (link.place % 64);
            }
        }
        while self.taken.len() > mark.taken {
            for entry in self.taken.pop().map_or(0..0, |option| self.cover.span(option)) {
                let item = self.links[entry].item as usize;
                self.covered[item] -= 1;
                self.set_floor(item);
            }
        }
    }

    /// The first item of `items` that is still needed, or their end.
    pub fn first_needed(&self, mut items: std::ops::Range<usize>) -> usize {
        let end = items.end;
        items.find(|&item| self.floors[item] != SATISFIED).unwrap_or(end)
    }

    /// Touches the items that differ between two states on the way to this one.
    fn tell(&self, tournament: &mut Tournament, from: Mark, to: Mark) {
        let hidden = &self.hidden[from.hidden..to.hidden];
        for &option in hidden.iter().chain(&self.taken[from.taken..to.taken]) {
            self.cover.entries_of(option).iter().for_each(|it| tournament.touch(it.item as usize));
        }
    }

    /// [`Self::tightest`] of the first so many `items`, which are the same at every call.
    pub fn tightest_of_many(&mut self, items: usize, level: Level) -> (usize, u32) {
        let now = self.mark();
        let fresh = || (Tournament::new(items), now);
        let (mut tournament, heard) = self.tournament.take().unwrap_or_else(fresh);
        self.tell(&mut tournament, heard, now);
        let winner = tournament.winner(|block| self.tightest(block, level));
        self.tournament = Some((tournament, now));
        winner
    }

    /// Of some items of a settled state, the first with the fewest options to spare, and that number.
    pub fn tightest(&self, items: std::ops::Range<usize>, level: Level) -> (usize, u32) {
        let ends = &self.ends[items.clone()];
        let floors = &self.floors[items.clone()];
        let mut fewest = i32::MAX;
        let mut best = 0;
        dispatch_level!(level, _simd => {
            for (block, (ends, floors)) in ends.chunks(BLOCK).zip(floors.chunks(BLOCK)).enumerate() {
                let least = ends.iter().zip(floors).fold(i32::MAX, |least, (e, f)| least.min(e - f));
                if least < fewest {
                    fewest = least;
                    best = block;
                    if fewest == 1 {
                        break;
                    }
                }
            }
        });
        let item = (items.start + BLOCK * best..items.end).find(|&item| self.spare(item) == fewest);
        (item.unwrap_or(items.start), fewest as u32)
    }
}
