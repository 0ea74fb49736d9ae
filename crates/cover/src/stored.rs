//! The trees in which a count can go, and what shard records and checkpoints call them.

use std::path::Path;
use std::str::FromStr;

use backtrail_search::stored::{Fingerprint, Shard, Subject, scheme_of_checkpoint};
use backtrail_search::walk::{Dealing, Hand, Recall, Search, Tree, deal};
use backtrail_search::{Control, Outcome};

use crate::count::{sweep, trial};
use crate::cover::Cover;
use crate::layout::Layout;
use crate::narrow::Order;
use crate::solver::Solver;

/// With fewer items than this a tree is too shallow for a thorough dealing to take long.
const DEEP_ITEMS: usize = 256;

/// A tree of the problem as `reduce` leaves it, and a way to deal it to shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// The tree that the crate's documentation describes, dealt thoroughly.
    Fewest,
    /// The same tree, dealt thriftily.
    FewestThrifty,
    /// The sweep, dealt thriftily.
    Sweep,
}

impl Scheme {
    /// Each, with the name that stored files have for it.
    pub const NAMED: [(&str, Self); 3] = [
        ("cover-fewest-1", Self::Fewest),
        ("cover-fewest-2", Self::FewestThrifty),
        ("cover-sweep-1", Self::Sweep),
    ];

    /// Its name in stored files.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl FromStr for Scheme {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
        named.ok_or_else(|| format!("a scheme is one of {}", Self::NAMED.map(|it| it.0).join(", ")))
    }
}

/// The search for one shard of a count, in one scheme.
pub struct Plan {
    layout: Layout,
    scheme: Scheme,
    /// The shard's pieces, if choosing the scheme has dealt them.
    hand: Option<Hand>,
}

impl Plan {
    /// In the scheme that is asked for, or else that of the checkpoint, or else the one that suits.
    /// That is the same for all shards of a split, and [`Scheme::Fewest`] unless another gains.
    pub fn new(
        solver: &Solver,
        shard: Shard,
        scheme: Option<Scheme>,
        checkpoint: Option<&Path>,
        control: &Control,
    ) -> Outcome<Self> {
        let layout = &solver.layout;
        let swept =
            |order| Self { layout: sweep(layout, &order), scheme: Scheme::Sweep, hand: None };
        match scheme.or_else(|| scheme_of_checkpoint(checkpoint?)?.parse().ok()) {
            Some(Scheme::Sweep) => return Ok(swept(Order::best(&layout.cover))),
            Some(scheme) => return Ok(Self { layout: layout.clone(), scheme, hand: None }),
            None => {}
        }
        if let Some(order) =
            Order::if_narrow(&layout.cover).filter(|_| trial(layout, control).is_none())
        {
            return Ok(swept(order));
        }
        let is_deep = layout.cover.items.len() >= DEEP_ITEMS;
        let dealing = if is_deep { Dealing::Thrifty } else { Dealing::Thorough };
        let hand = deal(layout, shard, dealing, control)?;
        let scheme = if hand.is_thorough { Scheme::Fewest } else { Scheme::FewestThrifty };
        Ok(Self { layout: layout.clone(), scheme, hand: Some(hand) })
    }

    /// The problem's [`subject`], in this plan's scheme.
    pub fn subject(&self, problem: Subject) -> Subject {
        Subject { scheme: self.scheme.name().into(), ..problem }
    }
}

impl Search for Plan {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        self.layout.tree(control)
    }

    fn memo(&self) -> (Recall, usize) {
        self.layout.memo()
    }

    fn hand(&self, shard: Shard, control: &Control) -> Option<Outcome<Hand>> {
        let thrifty = || deal(self, shard, Dealing::Thrifty, control);
        self.hand.clone().map(Ok).or_else(|| (self.scheme != Scheme::Fewest).then(thrifty))
    }
}

/// Names, comments and layout do not change the fingerprint. The order of items and options does,
/// as it shapes the tree.
pub fn subject(cover: &Cover) -> Subject {
    let mut fingerprint = Fingerprint::default();
    let items = cover.items.len() as u32;
    let options = cover.options();
    fingerprint.add([items, options]);
    for demand in &cover.items {
        fingerprint.add([demand.least, demand.most, demand.primary.into()]);
    }
    for entries in (0..options).map(|option| cover.entries_of(option)) {
        fingerprint.add([entries.len() as u32]);
        fingerprint.add(entries.iter().flat_map(|entry| [entry.item, entry.colour]));
    }
    let problem = format!("cover of {items} items by {options} options");
    Subject { problem, fingerprint: fingerprint.finish(), scheme: Scheme::Fewest.name().into() }
}
