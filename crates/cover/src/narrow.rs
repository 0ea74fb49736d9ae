//! An order of the items in which subproblems repeat. Stored records rely on every detail of this.
//!
//! A search that covers the items in order has a **front**: the items of which some options are
//! settled and some are not. Subproblems differ only there, so a front of w bits has 2ʷ at most.
//! Dominoes in a strip of 6 by 30 squares have a front of 6 bits one way, and of 30 the other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use backtrail_search::Lists;
use hashbrown::HashSet;

use crate::cover::{Cover, Entry};

/// With more pairs of items in its options than this, or more neighbours to the average item, a
/// problem keeps its order.
const MOST_PAIRS: usize = 1 << 25;
const MOST_NEIGHBOURS: usize = 256;

/// A narrow problem has a front of no more bits than this, and so many needed items for each two.
const WIDEST_FRONT: u32 = 48;
const ITEMS_FOR_TWO_BITS: usize = 5;

/// With fewer needed items than this, there is little to gain.
const FEWEST_ITEMS: usize = 32;

/// The pairs of items in all options, to which the work of ordering is in proportion.
pub(crate) fn pairs(cover: &Cover) -> usize {
    (0..cover.options()).map(|option| cover.span(option).len().pow(2)).sum()
}

fn needed(cover: &Cover) -> usize {
    cover.items.iter().filter(|demand| demand.least > 0).count()
}

/// The items in some order, the needed ones first.
pub(crate) struct Order {
    items: Vec<u32>,
    /// The most bits of its front, also part of the way through an item that takes several options.
    pub widest: u32,
    /// The fourth powers of the front's bits after each item, added up: the widest stretches
    /// matter most, but not alone.
    cost: u128,
}

impl Order {
    /// The best order, if a sweep in that order is likely to beat the usual tree.
    pub fn if_narrow(cover: &Cover) -> Option<Self> {
        let needed = Some(needed(cover)).filter(|&needed| needed >= FEWEST_ITEMS)?;
        let order = Self::best(cover);
        let is_long = 2 * needed >= ITEMS_FOR_TWO_BITS * order.widest as usize;
        (is_long && order.widest <= WIDEST_FRONT).then_some(order)
    }

    /// The narrowest of the given order and a few that spread from the far ends of the problem.
    pub fn best(cover: &Cover) -> Self {
        let bits = bits(cover);
        let mut best = Self::of(cover, &bits, (0..cover.items.len() as u32).collect());
        let is_sparse = |it: &Lists| it.entries().len() < MOST_NEIGHBOURS * cover.items.len();
        let neighbours = (pairs(cover) <= MOST_PAIRS).then(|| neighbours(cover));
        let Some(neighbours) = neighbours.filter(is_sparse) else { return best };
        let mut start = (0..neighbours.count()).min_by_key(|&item| neighbours[item].len());
        for is_greedy in [false, false, true, true] {
            let items = spread(&neighbours, start.unwrap_or(0), is_greedy);
            start = items.last().copied();
            let order = Self::of(cover, &bits, items);
            best = if order.cost < best.cost { order } else { best };
        }
        best
    }

    fn of(cover: &Cover, bits: &[u32], mut items: Vec<u32>) -> Self {
        items.sort_by_key(|&item| cover.items[item as usize].least == 0);
        let needed = needed(cover);
        let places = places(&items);
        // An option is settled with its first item.
        let takes_several =
            |place: usize| place < needed && cover.items[items[place] as usize].most > 1;
        let mut enters = vec![needed; items.len()];
        let mut leaves = vec![0; items.len()];
        let mut leaves_wholly = vec![0; items.len()];
        for entries in (0..cover.options()).map(|option| cover.entries_of(option)) {
            let settled = first_place(entries, &places).min(needed);
            let wholly_settled = settled + usize::from(takes_several(settled));
            for item in entries.iter().map(|entry| entry.item as usize) {
                enters[item] = enters[item].min(settled);
                leaves[item] = leaves[item].max(settled);
                leaves_wholly[item] = leaves_wholly[item].max(wholly_settled);
            }
        }
        let widest = fronts(&enters, &leaves_wholly, bits).max().unwrap_or(0);
        let powers = fronts(&enters, &leaves, bits).map(|front| u128::from(front).pow(4));
        Self { items, widest, cost: powers.fold(0, u128::saturating_add) }
    }

    /// `cover` to be swept in this order, and the number that each option had. Options come in the
    /// order of their first items, which keeps the keys of subproblems short.
    pub fn sweep(&self, cover: &Cover) -> (Cover, Vec<u32>) {
        let places = places(&self.items);
        let mut origins: Vec<_> = (0..cover.options()).collect();
        origins.sort_by_cached_key(|&option| first_place(cover.entries_of(option), &places));
        let mut swept = cover.permuted(&self.items, &origins);
        swept.is_swept = true;
        (swept, origins)
    }
}

/// The bits of the front at each place, given where each item enters and leaves it.
fn fronts(enters: &[usize], leaves: &[usize], bits: &[u32]) -> impl Iterator<Item = u32> {
    let mut changes = vec![0; bits.len() + 1];
    for ((&enters, &leaves), &bits) in enters.iter().zip(leaves).zip(bits) {
        changes[enters] += bits as i32;
        changes[leaves.max(enters)] -= bits as i32;
    }
    changes.into_iter().scan(0u32, |front, change| {
        *front = front.wrapping_add_signed(change);
        Some(*front)
    })
}

/// For each item, the bits that it takes to say how often, or in which colour, it is covered.
fn bits(cover: &Cover) -> Vec<u32> {
    let coloured = cover.entries.iter().filter(|entry| entry.is_coloured());
    let colours: HashSet<_> = coloured.map(|entry| (entry.item, entry.colour)).collect();
    let mut states: Vec<_> = cover.items.iter().map(|demand| u64::from(demand.most)).collect();
    colours.iter().for_each(|&(item, _)| states[item as usize] += 1);
    states.into_iter().map(|states| states.max(1).ilog2() + 1).collect()
}

fn places(items: &[u32]) -> Vec<u32> {
    let mut places = vec![0; items.len()];
    (0..).zip(items).for_each(|(place, &item)| places[item as usize] = place);
    places
}

fn first_place(entries: &[Entry], places: &[u32]) -> usize {
    entries.iter().map(|entry| places[entry.item as usize] as usize).min().unwrap_or(usize::MAX)
}

/// For each item, those that share an option with it.
fn neighbours(cover: &Cover) -> Lists {
    let mut met_by = vec![u32::MAX; cover.items.len()];
    let mut neighbours = Lists::default();
    for (item, column) in (0..).zip(cover.columns()) {
        let entries = column.iter().flat_map(|&(option, _)| cover.entries_of(option));
        let is_new = |&other: &u32| std::mem::replace(&mut met_by[other as usize], item) != item;
        neighbours.push(entries.map(|entry| entry.item).filter(is_new));
    }
    neighbours
}

/// The items from `start` outwards: breadth first, as Cuthill and McKee order a sparse matrix, or
/// greedily by the fewest neighbours that are not yet reached.
fn spread(neighbours: &Lists, start: u32, is_greedy: bool) -> Vec<u32> {
    let count = neighbours.count();
    let mut unreached: Vec<_> = neighbours.iter().map(<[u32]>::len).collect();
    let mut reached_at = vec![None; count as usize];
    let mut is_placed = vec![false; count as usize];
    let mut items = Vec::new();
    // By the neighbours not yet reached, the time when it was reached, and its neighbours.
    let mut queue = BinaryHeap::new();
    for root in [start].into_iter().chain(0..count) {
        queue.push(Reverse((0, 0, 0, root)));
        while let Some(Reverse((.., item))) = queue.pop() {
            if std::mem::replace(&mut is_placed[item as usize], true) {
                continue;
            }
            items.push(item);
            for &reached in &neighbours[item] {
                if reached_at[reached as usize].is_some() {
                    continue;
                }
                reached_at[reached as usize] = Some(items.len());
                for &other in if is_greedy { &neighbours[reached] } else { &[][..] } {
                    unreached[other as usize] -= 1;
                    if let Some(at) = reached_at[other as usize]
                        && !is_placed[other as usize]
                    {
                        queue.push(Reverse((unreached[other as usize], at, 0, other)));
                    }
                }
                if !is_greedy {
                    queue.push(Reverse((0, items.len(), neighbours[reached].len(), reached)));
                }
            }
        }
    }
    items
}
