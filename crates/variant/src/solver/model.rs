//! A puzzle's constraints, with those that they imply and in the forms that propagate best.

use super::cells::CellSet;
use super::implied;
use super::sums::Sum;
use crate::{Constraint, Digits, Rules};

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub size: usize,
    pub candidates: Vec<Digits>,
    /// Among them no `Distinct` but the houses and those that other constraints do not cover.
    pub constraints: Vec<Constraint>,
    /// Pairs of sets of cells that hold the same digits.
    pub twins: Vec<[CellSet; 2]>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<CellSet>,
}

impl Model {
    pub fn new(rules: &Rules, extra: Option<Constraint>, candidates: &[Digits]) -> Self {
        let mut model = Self {
            size: rules.size(),
            candidates: candidates.to_vec(),
            constraints: Vec::new(),
            twins: Vec::new(),
            peers: Vec::new(),
        };
        let mut houses: Vec<_> = rules.houses().iter().map(|house| CellSet::of(house)).collect();
        let regular = houses.len();
        let mut distinct = Vec::new();
        let mut sums = Vec::new();
        let stated = (0..rules.list().len()).flat_map(|index| rules.constraints(index));
        for constraint in stated.chain(&extra) {
            match constraint {
                Constraint::Within(cell, digits) => model.candidates[*cell] &= digits,
                Constraint::Distinct(cells) | Constraint::Combination(cells, _)
                    if CellSet::of(cells).len() < cells.len() || cells.len() > model.size =>
                {
                    model.constraints.push(Constraint::IMPOSSIBLE);
                }
                Constraint::Distinct(cells) if cells.len() == model.size => {
                    houses.push(CellSet::of(cells));
                }
                Constraint::Distinct(cells) => distinct.push(CellSet::of(cells)),
                Constraint::Sum(terms, total) => sums.push(Sum::new(terms.iter().copied(), *total)),
                Constraint::Combination(cells, _) => {
                    distinct.push(CellSet::of(cells));
                    model.constraints.push(constraint.clone());
                }
                _ => model.constraints.push(constraint.clone()),
            }
        }
        model.add_leftovers(&mut houses, regular);
        model.peers = peers(candidates.len(), houses.iter().chain(&distinct).copied());
        model.add_sums(sums, &houses);
        model.add_distinct(&houses, distinct);
        model
    }

    /// The first `regular` houses are rows, columns and boxes.
    fn add_leftovers(&mut self, houses: &mut Vec<CellSet>, regular: usize) {
        if houses.len() == regular {
            return;
        }
        let areas = implied::areas(self.size, &houses[..regular]);
        // Houses that are found may leave one more.
        for _ in 0..2 {
            let (twins, mut found) = implied::leftovers(self.size, &areas, &houses[regular..]);
            self.twins = twins;
            found.retain(|house| !houses.contains(house));
            if found.is_empty() {
                break;
            }
            houses.extend(found);
        }
    }

    fn add_sums(&mut self, mut sums: Vec<Sum>, houses: &[CellSet]) {
        if sums.is_empty() {
            return;
        }
        let total = (self.size * (self.size + 1) / 2) as i32;
        let whole: Vec<_> =
            houses.iter().map(|&house| Sum::of(house, CellSet::default(), total)).collect();
        let mut implied = Vec::new();
        if sums.iter().any(Sum::is_plain) {
            implied =
                implied::innies_and_outies(self.size, &implied::areas(self.size, houses), &sums);
        }
        shorten(&mut sums, &whole, self.size);
        sums.extend(implied);
        sums.sort_unstable();
        sums.dedup();
        for sum in sums {
            let constraint = sum.strengthened(&self.candidates, &self.peers);
            self.constraints.push(constraint);
        }
    }

    /// Puts the houses first, as they find the most, and leaves out sets that say nothing new.
    fn add_distinct(&mut self, houses: &[CellSet], mut distinct: Vec<CellSet>) {
        let combinations = self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Combination(cells, _) => Some(CellSet::of(cells)),
            _ => None,
        });
        let covered = peers(self.candidates.len(), houses.iter().copied().chain(combinations));
        distinct.retain(|&set| set.iter().any(|cell| (set - covered[cell]).len() > 1));
        let sets = houses.iter().chain(&distinct);
        self.constraints.splice(..0, sets.map(|set| Constraint::Distinct(set.iter().collect())));
    }
}

/// For each cell, the others that share one of the sets with it.
pub(super) fn peers(cells: usize, sets: impl Iterator<Item = CellSet>) -> Vec<CellSet> {
    let mut peers = vec![CellSet::default(); cells];
    for set in sets {
        set.iter().for_each(|cell| peers[cell] = peers[cell] | (set - CellSet::of(&[cell])));
    }
    peers
}

/// A sum longer than a house tells little. So other sums and whole houses are added to it, or
/// subtracted, while that makes it shorter.
fn shorten(sums: &mut [Sum], houses: &[Sum], size: usize) {
    let mut scopes: Vec<_> = sums.iter().chain(houses).map(Sum::cells).collect();
    let long: Vec<_> = (0..sums.len()).filter(|&index| sums[index].terms.len() > size).collect();
    for index in long.into_iter().rev() {
        loop {
            let others = sums.iter().chain(houses).zip(&scopes).enumerate();
            let overlapping = others.filter(|&(at, (other, &scope))| {
                at != index && 2 * (scope & scopes[index]).len() > other.terms.len()
            });
            let shorter = overlapping.filter_map(|(_, (other, _))| sums[index].shortened_by(other));
            let Some(shortest) = shorter.min_by_key(|sum| sum.terms.len()) else { break };
            scopes[index] = shortest.cells();
            sums[index] = shortest;
        }
    }
}
