//! Exact cover as a student would first solve it: Knuth's Algorithm X, with counters for links.

use std::fmt;
use std::sync::Arc;

use backtrail_search::Problem;

use crate::Listing;
use crate::cover::Entry;

/// Each step looks at the whole problem, and recursion takes a frame of the stack for each choice.
const MOST_ENTRIES: usize = 1_000_000;
const DEEPEST: u64 = 5000;

/// The problem is too large for [`Plain`].
#[derive(Debug, thiserror::Error)]
#[error(
    "the classic methods and trees take at most {DEEPEST} options in a solution, and {MOST_ENTRIES} items in all options together"
)]
pub struct TooLargeForPlain;

/// A partial solution, as a [`Problem`]. It meets the solutions in the order of the fast engines.
#[derive(Clone)]
pub struct Plain<'a> {
    listing: &'a Listing,
    columns: Arc<[Vec<(u32, u32)>]>,
    covered: Vec<u32>,
    /// For each option, the reasons why it is not live.
    objections: Vec<u32>,
    /// Each choice in force, with the options that it objects to.
    made: Vec<(Option<u32>, Vec<u32>)>,
}

/// An option to take, or the decision to take no more.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    option: Option<u32>,
    /// The item that it was chosen for.
    item: Option<usize>,
    label: &'a str,
}

impl fmt::Display for Choice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label)
    }
}

impl<'a> Plain<'a> {
    /// Nothing taken.
    pub fn new(listing: &'a Listing) -> Result<Self, TooLargeForPlain> {
        let cover = listing.cover();
        let room = cover.items.iter().filter(|item| item.primary).map(|item| u64::from(item.most));
        if room.sum::<u64>().min(cover.options().into()) > DEEPEST
            || cover.entries.len() > MOST_ENTRIES
        {
            return Err(TooLargeForPlain);
        }
        Ok(Self {
            listing,
            columns: cover.columns().into(),
            covered: vec![0; cover.items.len()],
            objections: (0..cover.options()).map(|o| (!cover.is_usable(o)).into()).collect(),
            made: Vec::new(),
        })
    }

    /// The options taken, in rising order.
    pub fn taken(&self) -> Vec<usize> {
        let mut taken: Vec<_> =
            self.made.iter().filter_map(|made| Some(made.0? as usize)).collect();
        taken.sort_unstable();
        taken
    }

    fn need(&self, item: usize) -> usize {
        self.listing.cover().items[item].least.saturating_sub(self.covered[item]) as usize
    }

    /// The live options of an item, or all of them.
    fn live(&self, item: Option<usize>) -> Vec<u32> {
        let is_live = |option: &u32| self.objections[*option as usize] == 0;
        match item {
            Some(item) => {
                self.columns[item].iter().map(|member| member.0).filter(is_live).collect()
            }
            None => (0..self.objections.len() as u32).filter(is_live).collect(),
        }
    }

    fn degree(&self, item: usize) -> usize {
        (self.live(Some(item)).len() + 1).saturating_sub(self.need(item))
    }

    fn needed(&self) -> impl Iterator<Item = usize> {
        (0..self.covered.len()).filter(|&item| self.need(item) > 0)
    }
}

impl<'a> Problem for Plain<'a> {
    type Choice = Choice<'a>;

    fn is_solved(&self) -> bool {
        self.needed().next().is_none() && self.live(None).is_empty()
    }

    fn choices(&self) -> impl Iterator<Item = Choice<'a>> {
        let listing = self.listing;
        let item = self.needed().min_by_key(|&item| self.degree(item));
        let options = self.live(item).into_iter().take(item.map_or(usize::MAX, |i| self.degree(i)));
        let take = move |option| Choice {
            option: Some(option),
            item,
            label: listing.option(option as usize),
        };
        let stop = item.is_none().then_some(Choice { option: None, item, label: "no more" });
        stop.into_iter().chain(options.map(take))
    }

    fn allows(&self, _: Choice) -> bool {
        true
    }

    fn place(&mut self, Choice { option, item, .. }: Choice) {
        // The solutions with an earlier choice have been seen.
        let mut rivals = self.live(item);
        rivals.retain(|&rival| option.is_none_or(|option| rival <= option));
        let cover = self.listing.cover();
        for &Entry { item, colour } in option.map_or(&[][..], |option| cover.entries_of(option)) {
            self.covered[item as usize] += 1;
            if self.covered[item as usize] == cover.items[item as usize].most {
                let clashes =
                    |member: &&(u32, u32)| colour == Entry::UNCOLOURED || member.1 != colour;
                rivals.extend(self.columns[item as usize].iter().filter(clashes).map(|m| m.0));
            }
        }
        rivals.iter().for_each(|&rival| self.objections[rival as usize] += 1);
        self.made.push((option, rivals));
    }

    fn undo(&mut self, _: Choice) {
        let Some((option, rivals)) = self.made.pop() else { return };
        rivals.iter().for_each(|&rival| self.objections[rival as usize] -= 1);
        for entry in option.map_or(&[][..], |option| self.listing.cover().entries_of(option)) {
            self.covered[entry.item as usize] -= 1;
        }
    }
}
