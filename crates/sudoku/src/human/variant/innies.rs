//! Innies and outies. Whole houses have a known total, so the cells by which some cages fall short
//! of them (innies), less those by which they stick out (outies), have a known total too.

use std::collections::HashSet;

use backtrail_variant::{Constraint, Rules};

use super::balance::Balance;
use super::cells::Cells;
use super::clue::{Clue, Source};
use super::house::{Family, House};
use crate::Shape;

/// The most cells of a balance. All but a few must be filled before it is of use.
const MAX_CELLS: usize = 8;

/// The most boxes or regions that are added up.
const MAX_BLOCKS: usize = 4;

/// Every balance of few cells, each from the fewest houses that give it.
pub(super) fn all(shape: Shape, rules: &Rules, houses: &[House], peers: &[Cells]) -> Vec<Clue> {
    let size = shape.size();
    let cages = cages(rules);
    if cages.is_empty() {
        return Vec::new();
    }
    let mut known: HashSet<_> = cages.iter().map(|cage| [cage.0, Cells::default()]).collect();
    let mut clues = Vec::new();
    for (members, area) in areas(shape, houses) {
        let touching = cages.iter().filter(|cage| cage.0.meets(area));
        let shares =
            touching.map(|&(cells, total)| (cells, total, (cells & area).len(), cells.len()));
        let shares: Vec<_> = shares.collect();
        // The cages that are wholly inside leave innies, all of them outies, and those that are
        // mostly inside some of each.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |_, _| true, |inside, all| 2 * inside > all];
        for is_taken in choices {
            let mut covered = Cells::default();
            let mut totals = Vec::new();
            for &(cells, total, inside, all) in &shares {
                if is_taken(inside, all) && !cells.meets(covered) {
                    covered = covered | cells;
                    totals.push(total);
                }
            }
            let innies = area - covered;
            let outies = covered - area;
            let sides = if innies.is_empty() { [outies, innies] } else { [innies, outies] };
            let is_small = (1..=MAX_CELLS).contains(&(innies | outies).len());
            if !totals.is_empty() && is_small && known.insert(sides) {
                let houses_total = (members.len() * size * (size + 1) / 2) as i32;
                let balance = Balance {
                    houses: members.clone(),
                    houses_total,
                    cages: totals,
                    innies,
                    outies,
                };
                let sum = balance.constraint();
                clues.push(Clue::new(Source::Balance(balance), &[&sum], size, peers));
            }
        }
    }
    clues
}

/// The cells and total of each rule that is a plain sum, the largest first.
fn cages(rules: &Rules) -> Vec<(Cells, i32)> {
    let cage = |constraint: &Constraint| {
        let Constraint::Sum(terms, total) = constraint else { return None };
        let cells: Cells = terms.iter().filter(|term| term.1 == 1).map(|term| term.0).collect();
        (cells.len() == terms.len()).then_some((cells, *total))
    };
    let constraints = (0..rules.list().len()).flat_map(|index| rules.constraints(index));
    let mut cages: Vec<_> = constraints.filter_map(cage).collect();
    cages.sort_by_key(|cage| std::cmp::Reverse(cage.0.len()));
    cages
}

/// Each house, each run of rows or columns, and each few boxes or regions that touch.
fn areas(shape: Shape, houses: &[House]) -> Vec<(Vec<usize>, Cells)> {
    let size = shape.size();
    let rim = |house: &House| -> Cells {
        house.cells.iter().flat_map(|&cell| shape.beside(cell)).collect()
    };
    let rims: Vec<_> = houses.iter().map(rim).collect();
    let mut areas: Vec<_> =
        houses.iter().enumerate().map(|(index, house)| (vec![index], house.set)).collect();
    let mut known = HashSet::new();
    let mut next = 0;
    while let Some((members, area)) = areas.get(next).cloned() {
        next += 1;
        let family = houses[members[0]].family;
        let most = match family {
            Family::Box | Family::Region => MAX_BLOCKS,
            Family::Row | Family::Column => size - 1,
            Family::Extra => 1,
        };
        for (index, house) in houses.iter().enumerate().filter(|_| members.len() < most) {
            let adjoins = house.family == family && rims[index].meets(area);
            if adjoins && !house.set.meets(area) && known.insert(area | house.set) {
                let mut members = [&members[..], &[index]].concat();
                members.sort_unstable();
                areas.push((members, area | house.set));
            }
        }
    }
    areas
}
