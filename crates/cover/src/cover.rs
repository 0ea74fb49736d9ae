//! A problem, and building one.

use std::ops::{Bound, Range, RangeBounds};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Engines number the entries of all options together with an `i32`, and keep room above them.
pub(crate) const MOST_ENTRIES: usize = 1 << 29;

/// An exact cover problem: items, and options that cover them.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    pub(crate) items: Vec<Demand>,
    /// The entries of every option, end to end.
    pub(crate) entries: Vec<Entry>,
    /// Where each option's entries end.
    ends: Vec<u32>,
    /// The serial number of each [`Item`] that was handed out.
    serials: Vec<u32>,
    /// For each item, the latest call of `option` that named it.
    named_in: Vec<u64>,
    calls: u64,
    /// Whether its tree branches on the first needed item, not on the tightest.
    pub(crate) is_swept: bool,
}

/// How often an item is to be covered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub least: u32,
    pub most: u32,
    pub primary: bool,
}

/// An item in an option.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub item: u32,
    pub colour: u32,
}

impl Entry {
    pub const UNCOLOURED: u32 = u32::MAX;

    pub fn is_coloured(self) -> bool {
        self.colour != Self::UNCOLOURED
    }
}

/// An item of the [`Cover`] that made it, and of the clones made of that since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub(crate) index: u32,
    /// Tells it from the item in the same place of another problem.
    serial: u32,
}

/// An item as an option names it: plain, by `into()`, or [with a colour](Item::coloured).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    item: Item,
    colour: Option<u32>,
}

impl Item {
    /// A use of this secondary item that goes together with others of the same colour, which is
    /// any number below `u32::MAX`.
    pub fn coloured(self, colour: u32) -> Use {
        Use { item: self, colour: Some(colour) }
    }
}

impl From<Item> for Use {
    fn from(item: Item) -> Self {
        Self { item, colour: None }
    }
}

/// Why an option was refused. A number is the place in the option of the item at fault, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The item is of another problem.
    #[error("the option has an item of another problem")]
    Unknown(usize),
    /// The option has named the item before.
    #[error("the option has an item twice")]
    Repeated(usize),
    /// The item is primary and has a colour.
    #[error("a primary item cannot have a colour")]
    ColouredPrimary(usize),
    /// The options together name more than 2²⁹ items, or a colour is `u32::MAX`.
    #[error("the problem is too large")]
    TooLarge,
}

impl Cover {
    /// A problem with no items and no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that a solution covers exactly once.
    pub fn primary(&mut self) -> Item {
        self.primary_within(1..=1)
    }

    /// Adds an item that a solution covers a number of times within `times`, such as `0..=2`, or
    /// `1..` for at least once. With an empty range there is no solution.
    pub fn primary_within(&mut self, times: impl RangeBounds<u32>) -> Item {
        let least = match times.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match times.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(&above) => above.checked_sub(1),
            Bound::Unbounded => Some(u32::MAX),
        };
        let (least, most) = most.filter(|&most| least <= most).map_or((1, 0), |most| (least, most));
        self.item(Demand { least, most, primary: true })
    }

    /// Adds an item that a solution covers at most once, or in one colour any number of times.
    pub fn secondary(&mut self) -> Item {
        self.item(Demand { least: 0, most: 1, primary: false })
    }

    /// Adds an option, and returns its number: 0 for the first. Equal options count separately. One
    /// with no primary item is in no solution.
    pub fn option(
        &mut self,
        uses: impl IntoIterator<Item: Into<Use>>,
    ) -> Result<usize, OptionError> {
        let start = self.entries.len();
        self.calls += 1;
        let mut uses = uses.into_iter().enumerate();
        let added = uses.try_for_each(|(place, named)| self.enter(place, named.into()));
        added.inspect_err(|_| self.entries.truncate(start))?;
        self.end_option();
        Ok(self.ends.len() - 1)
    }

    fn enter(&mut self, place: usize, Use { item, colour }: Use) -> Result<(), OptionError> {
        let index = item.index as usize;
        if self.serials.get(index) != Some(&item.serial) {
            return Err(OptionError::Unknown(place));
        } else if std::mem::replace(&mut self.named_in[index], self.calls) == self.calls {
            return Err(OptionError::Repeated(place));
        } else if self.items[index].primary && colour.is_some() {
            return Err(OptionError::ColouredPrimary(place));
        } else if self.entries.len() == MOST_ENTRIES || colour == Some(Entry::UNCOLOURED) {
            return Err(OptionError::TooLarge);
        }
        self.entries.push(Entry { item: item.index, colour: colour.unwrap_or(Entry::UNCOLOURED) });
        Ok(())
    }

    fn item(&mut self, demand: Demand) -> Item {
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        let serial = SERIAL.fetch_add(1, Relaxed);
        self.serials.push(serial);
        self.named_in.push(0);
        Item { index: self.push_item(demand), serial }
    }

    /// Adds an item to a problem whose entries are written directly, and returns its index.
    pub(crate) fn push_item(&mut self, demand: Demand) -> u32 {
        self.items.push(demand);
        self.items.len() as u32 - 1
    }

    pub(crate) fn end_option(&mut self) {
        self.ends.push(self.entries.len() as u32);
    }

    pub(crate) fn options(&self) -> u32 {
        self.ends.len() as u32
    }

    /// Where an option's entries are.
    #[inline]
    pub(crate) fn span(&self, option: u32) -> Range<usize> {
        let start = option.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        start as usize..self.ends[option as usize] as usize
    }

    #[inline]
    pub(crate) fn entries_of(&self, option: u32) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    /// Whether an option can be in a solution by itself: it has a primary item, and none that may
    /// not be covered at all.
    pub(crate) fn is_usable(&self, option: u32) -> bool {
        let mut demands = self.entries_of(option).iter().map(|e| self.items[e.item as usize]);
        demands.clone().any(|demand| demand.primary) && demands.all(|demand| demand.most > 0)
    }

    /// The same problem with these items and options, in these orders.
    pub(crate) fn permuted(&self, items: &[u32], options: &[u32]) -> Self {
        let mut permuted = Self::new();
        let mut places = vec![0; items.len()];
        for &item in items {
            places[item as usize] = permuted.push_item(self.items[item as usize]);
        }
        for &option in options {
            let moved = |entry: &Entry| Entry { item: places[entry.item as usize], ..*entry };
            permuted.entries.extend(self.entries_of(option).iter().map(moved));
            permuted.end_option();
        }
        permuted
    }

    /// For each item, the options that have it, with their colours.
    pub(crate) fn columns(&self) -> Vec<Vec<(u32, u32)>> {
        let mut columns = vec![Vec::new(); self.items.len()];
        for option in 0..self.options() {
            for entry in self.entries_of(option) {
                columns[entry.item as usize].push((option, entry.colour));
            }
        }
        columns
    }
}
