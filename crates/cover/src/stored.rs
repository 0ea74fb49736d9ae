//! What shard records and checkpoints call a problem.

use backtrail_search::stored::{Fingerprint, Subject};

use crate::Cover;

/// The tree that the crate's documentation describes, of the problem as `reduce` leaves it.
const SCHEME: &str = "cover-fewest-1";

/// Names, comments and layout do not change the fingerprint. The order of items and options does,
/// as it shapes the tree.
pub fn subject(cover: &Cover) -> Subject {
    let mut fingerprint = Fingerprint::default();
    let (items, options) = (cover.items.len() as u32, cover.options());
    fingerprint.add([items, options]);
    for demand in &cover.items {
        fingerprint.add([demand.least, demand.most, demand.primary.into()]);
    }
    for entries in (0..options).map(|option| cover.entries_of(option)) {
        fingerprint.add([entries.len() as u32]);
        fingerprint.add(entries.iter().flat_map(|entry| [entry.item, entry.colour]));
    }
    let problem = format!("cover of {items} items by {options} options");
    Subject { problem, fingerprint: fingerprint.finish(), scheme: SCHEME.into() }
}
