//! The solutions that one symmetry leaves as they are.
//!
//! Such a solution is made of whole **cycles**: a placement, its image, the image of that, and so
//! on. So the cycles are the options. One takes several copies of a piece at once, which an item
//! cannot count. Each number of copies that cycles take therefore gets an item of its own, and each
//! way to **split** a kind's copies among those items is a case.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use backtrail_cover::Cover;

use super::symmetry::Symmetry;
use crate::model::Model;
use crate::puzzle::Copies;

pub(super) struct Fixed {
    model: Arc<Model>,
    symmetry: Symmetry,
    cycles: Vec<Cycle>,
    /// Each kind that is tallied, and its splits.
    splits: Vec<(usize, Vec<Split>)>,
}

struct Cycle {
    /// Its least placement. Where it alternates between twins, it is tallied for that one's kind.
    first: usize,
    copies: u32,
}

/// For each number of copies in a cycle, how many such cycles are taken.
type Split = Vec<(u32, RangeInclusive<u32>)>;

impl Fixed {
    /// None if there would be more than `most_cases`.
    pub fn new(model: &Arc<Model>, symmetry: &Symmetry, most_cases: usize) -> Option<Self> {
        let cycles: Vec<_> =
            (0..model.placements.len()).filter_map(|first| cycle(model, symmetry, first)).collect();
        let mut supplies = vec![BTreeMap::new(); model.kinds.len()];
        for cycle in &cycles {
            *supplies[model.placements[cycle.first].kind].entry(cycle.copies).or_default() += 1;
        }
        let mut splits = Vec::new();
        for (number, kind) in model.kinds.iter().enumerate().filter(|(_, kind)| kind.is_tallied) {
            let image = kind.placements.clone().next().and_then(|first| symmetry.image(first));
            let follows_twin = image.is_some_and(|image| model.placements[image].kind < number);
            if !follows_twin {
                splits.push((number, split(kind.copies, &supplies[number], most_cases)?));
            }
        }
        let fixed = Self { model: model.clone(), symmetry: symmetry.clone(), cycles, splits };
        (fixed.cases() <= most_cases).then_some(fixed)
    }

    pub fn cases(&self) -> usize {
        self.splits.iter().map(|(_, splits)| splits.len()).fold(1, usize::saturating_mul)
    }

    /// The digits of `case`, in mixed radix, pick a split for each kind.
    pub fn cover_of(&self, mut case: usize) -> Cover {
        let mut cover = Cover::new();
        let mut tallies = BTreeMap::new();
        for (kind, splits) in &self.splits {
            for (copies, times) in &splits[case % splits.len()] {
                tallies.insert((*kind, *copies), cover.primary_within(times.clone()));
            }
            case /= splits.len();
        }
        let items = self.model.cell_items(&mut cover);
        let placements = &self.model.placements;
        for &Cycle { first, copies } in &self.cycles {
            let cells = members(&self.symmetry, first).flat_map(|member| &placements[member].cells);
            let tally = tallies.get(&(placements[first].kind, copies)).copied();
            let uses = cells.map(|&cell| items[cell as usize]).chain(tally);
            cover.option(uses).expect("a cycle does not overlap itself");
        }
        cover
    }
}

fn members(symmetry: &Symmetry, first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&member| {
        symmetry.image(member).filter(|&next| next != first)
    })
}

/// The cycle whose least placement is `first`, if there is one and a solution could have it.
fn cycle(model: &Model, symmetry: &Symmetry, first: usize) -> Option<Cycle> {
    let kind = model.placements[first].kind;
    let placements = || members(symmetry, first).map(|member| &model.placements[member]);
    let copies = placements().filter(|placement| placement.kind == kind).count() as u32;
    if copies > model.kinds[kind].copies.most || members(symmetry, first).any(|m| m < first) {
        return None;
    }
    let mut cells: Vec<_> = placements().flat_map(|placement| &placement.cells).collect();
    cells.sort_unstable();
    cells.is_sorted_by(|a, b| a < b).then_some(Cycle { first, copies })
}

/// The ways to reach `wanted`, given how many cycles there are for each number of copies. Short
/// cycles lie on an axis and are few, so their numbers are fixed, and the longest make up the rest.
fn split(wanted: Copies, supply: &BTreeMap<u32, u32>, most_splits: usize) -> Option<Vec<Split>> {
    let Some((&longest, _)) = supply.last_key_value() else {
        return Some(if wanted.least == 0 { vec![Split::new()] } else { Vec::new() });
    };
    let mut begun = vec![(0, Split::new())];
    for (&copies, &cycles) in supply.range(..longest) {
        let continuations = |(used, split): (u32, Split)| {
            (0..=cycles.min((wanted.most - used) / copies)).map(move |times| {
                (used + times * copies, [&split[..], &[(copies, times..=times)]].concat())
            })
        };
        begun = begun.into_iter().flat_map(continuations).take(most_splits + 1).collect();
        if begun.len() > most_splits {
            return None;
        }
    }
    let finish = |(used, split): (u32, Split)| {
        let least = wanted.least.saturating_sub(used).div_ceil(longest);
        let most = (wanted.most - used) / longest;
        (least <= most).then(|| [&split[..], &[(longest, least..=most)]].concat())
    };
    Some(begun.into_iter().filter_map(finish).collect())
}
