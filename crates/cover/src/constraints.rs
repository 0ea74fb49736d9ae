//! A problem in the terms of the search that learns.

use backtrail_search::{Colouring, Constraints};

use crate::cover::{Cover, Entry};

/// The options of `cover` keep their numbers, and come before those that stand for colours. An
/// option with no primary item is not ruled out, as a reduced problem has such.
pub fn constraints(cover: &Cover) -> Constraints {
    let mut constraints = Constraints::new(cover.options());
    let columns = cover.columns();
    // Options that share an item with room for one exclude each other.
    let single_item = |option: u32| {
        let mut items = cover.entries_of(option).iter().map(|entry| entry.item as usize);
        items.find(|&item| cover.items[item].primary && cover.items[item].most == 1)
    };
    let mut plain = Vec::new();
    let mut coloured = Vec::new();
    for (demand, column) in cover.items.iter().zip(&columns) {
        plain.clear();
        coloured.clear();
        for &(option, colour) in column {
            match colour {
                Entry::UNCOLOURED => plain.push(option),
                _ => coloured.push((single_item(option), colour, option)),
            }
        }
        if coloured.is_empty() {
            constraints.group(&plain, demand.least..=demand.most);
            continue;
        }
        coloured.sort_unstable();
        let colourings = coloured.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).map(|rivals| {
            let is_whole = |item: usize| columns[item].len() == rivals.len();
            Colouring {
                uses: rivals.iter().map(|&(_, colour, option)| (colour, option)).collect(),
                is_certain: rivals[0].0.is_some_and(|it| cover.items[it].least > 0 && is_whole(it)),
            }
        });
        constraints.colours(colourings.collect(), &plain);
    }
    constraints
}
