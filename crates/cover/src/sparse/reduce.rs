//! Stating a problem again without what is settled from the start.

use std::ops::Deref;

use super::sets::Sets;
use crate::bits::set_bits;
use crate::cover::{Cover, Demand, Entry};

/// What is left once the forced options are taken. Options keep their order, and so do the items
/// that are needed, which come first.
#[derive(Default)]
pub(crate) struct Reduced {
    pub cover: Cover,
    /// The number in the whole problem of each option.
    pub origins: Vec<u32>,
    /// The options of the whole problem that are in every solution.
    pub forced: Vec<u32>,
}

pub(crate) fn reduce(whole: &Cover) -> Reduced {
    let mut sets = Sets::new(whole);
    let mut unusable = (0..whole.options()).filter(|&option| !whole.is_usable(option));
    if unusable.all(|option| sets.hide(option)) && sets.settle() {
        return restate(&sets);
    }
    let mut hopeless = Reduced::default();
    hopeless.cover.primary();
    hopeless
}

/// What is left of `whole` in a settled state.
pub(super) fn restate<C: Deref<Target = Cover> + Clone>(sets: &Sets<C>) -> Reduced {
    let whole = &*sets.cover;
    let mut reduced = Reduced { forced: sets.taken.clone(), ..Reduced::default() };
    reduced.cover.is_swept = whole.is_swept;
    let demands: Vec<Demand> = (0..whole.items.len()).map(|item| sets.demand(item)).collect();
    let mut numbers = vec![None; demands.len()];
    for needed in [true, false] {
        for (item, &demand) in demands.iter().enumerate() {
            // An item with room for all its options, or whose colour is fixed, rules nothing out.
            let binds = demand.most > 0 && demand.most < sets.size(item);
            if needed == (demand.least > 0) && (needed || binds) {
                numbers[item] = Some(reduced.cover.push_item(demand));
            }
        }
    }
    reduced.origins = set_bits(&sets.live).collect();
    for &option in &reduced.origins {
        let renumbered =
            |entry: &Entry| Some(Entry { item: numbers[entry.item as usize]?, ..*entry });
        reduced.cover.entries.extend(whole.entries_of(option).iter().filter_map(renumbered));
        reduced.cover.end_option();
    }
    reduced
}
