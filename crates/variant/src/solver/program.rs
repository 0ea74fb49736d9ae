//! All the propagators of a puzzle, and the order in which they run.

use backtrail_lanes::prelude::*;
use backtrail_search::{Meter, Outcome};

use super::batch::Batch;
use super::cells::CellSet;
use super::implied::{Cage, innies_and_outies};
use super::lanes::Lanes;
use super::propagator::Propagator;
use super::region::Shadow;
use super::{knob, sums};
use crate::{Constraint, Digits, digits};

#[derive(Clone, Debug)]
struct Entry {
    scope: CellSet,
    cost: usize,
    propagator: Propagator,
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    cheap: Vec<Entry>,
    costly: Vec<Entry>,
    pub degrees: Vec<f32>,
    pub size: usize,
    a: f32,
    spow: f32,
    b: f32,
}

impl Program {
    pub fn new(constraints: &[Constraint], candidates: &[Digits]) -> Self {
        let size = candidates.len().isqrt();
        let mut peers = vec![CellSet::default(); candidates.len()];
        let mut houses = Vec::new();
        let mut cages = Vec::new();
        for constraint in constraints {
            match constraint {
                Constraint::Distinct(cells) | Constraint::Combination(cells, _) => {
                    let set = CellSet::of(cells);
                    for &cell in cells {
                        peers[cell] = peers[cell] | (set - CellSet::of(&[cell]));
                    }
                    if set.len() == size {
                        houses.push(set);
                    }
                }
                Constraint::Sum(terms, total) => {
                    let terms = sums::collect_terms(terms);
                    if terms.iter().all(|&(_, factor)| factor == 1) {
                        let cells = terms.iter().map(|&(cell, _)| cell).collect();
                        cages.push(Cage { cells, total: *total });
                    }
                }
                _ => {}
            }
        }
        let implied = innies_and_outies(size, &houses, &cages);
        let mut all = Vec::new();
        let mut combined = Vec::new();
        for constraint in constraints.iter().chain(&implied) {
            if let Constraint::Sum(terms, total) = constraint
                && let terms = sums::collect_terms(terms)
                && let sign = terms.first().map_or(0, |term| term.1.signum())
                && terms.len() > 1
                && terms.iter().all(|&(_, factor)| factor == sign)
                && let cells = terms.iter().map(|&(cell, _)| cell).collect::<Vec<_>>()
                && let set = CellSet::of(&cells)
                && cells.iter().all(|&cell| (set - peers[cell]).len() == 1)
            {
                all.push(Constraint::combination(size, &cells, |set| {
                    digits::total(set) == sign * total
                }));
                combined.push(set);
                if cells.len() <= knob("GAC", 0.0) as usize {
                    all.push(constraint.clone());
                }
            } else {
                all.push(constraint.clone());
            }
        }
        all.retain(|c| !matches!(c, Constraint::Distinct(cells) if combined.contains(&CellSet::of(cells)) && CellSet::of(cells).len() == cells.len()));

        let mut program = Self {
            size,
            cheap: Vec::new(),
            costly: Vec::new(),
            degrees: vec![1.0; candidates.len()],
            spow: knob("SPOW", 1.0),
            a: knob("A", 0.3),
            b: knob("B", 0.3),
        };
        let (house_shadows, cage_shadows) = (knob("HS", 0.0) > 0.0, knob("CS", 1.0) > 0.0);
        let limit = knob("COSTLY", 400.0) as usize;
        for constraint in &all {
            let mut propagator = Propagator::new(constraint, candidates, &peers);
            let scope = CellSet::of(&constraint.cells());
            if let Propagator::Region(region) = &mut propagator
                && ((house_shadows && scope.len() == size)
                    || (cage_shadows && region.combinations.is_some()))
            {
                region.shadows = shadows(scope, &peers);
            }
            let cost = propagator.cost(size);
            if !matches!(constraint, Constraint::Distinct(_)) {
                scope.iter().for_each(|cell| program.degrees[cell] += 1.0 / scope.len() as f32);
            }
            let tier = if cost > limit
                && matches!(
                    propagator,
                    Propagator::Paths(_) | Propagator::Adder(_) | Propagator::Choice { .. }
                ) {
                &mut program.costly
            } else {
                &mut program.cheap
            };
            tier.push(Entry { scope, cost, propagator });
        }
        if knob("V", 0.0) > 0.0 {
            eprintln!(
                "implied {} cheap {} costly {}",
                implied.len(),
                program.cheap.iter().map(|e| e.cost).sum::<usize>(),
                program.costly.iter().map(|e| e.cost).sum::<usize>()
            );
        }
        program
    }

    /// Narrows a batch until few lanes still change, and returns those.
    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(
        &self,
        batch: &mut Batch<S, N>,
        effort: &mut Effort,
        meter: &mut Meter,
    ) -> Outcome<Lanes<S>> {
        let lanes = batch.alive.len() as f32;
        let (cheap_kills, costly_kills) = effort.kills.split_at_mut(self.cheap.len());
        let mut news_for_cheap = CellSet::ALL;
        let mut news_for_costly = CellSet::ALL;
        loop {
            loop {
                batch.changed = batch.none();
                news_for_cheap = run(&self.cheap, news_for_cheap, batch, cheap_kills, meter)?;
                news_for_costly = news_for_costly | news_for_cheap;
                if (batch.changed & batch.alive).len() as f32 <= self.a * lanes {
                    break;
                }
            }
            news_for_costly = run(&self.costly, news_for_costly, batch, costly_kills, meter)?;
            news_for_cheap = news_for_cheap | news_for_costly;
            let unsettled = batch.changed & batch.alive;
            if unsettled.len() as f32 <= self.b * lanes {
                return Ok(unsettled);
            }
        }
    }

    /// Shares out the kills of each propagator among its cells, and forgets them.
    pub fn weigh(&self, effort: &mut Effort, weights: &mut [f32]) {
        for (entry, kills) in self.cheap.iter().chain(&self.costly).zip(&mut effort.kills) {
            if *kills > 0 {
                let share =
                    std::mem::take(kills) as f32 / (entry.scope.len() as f32).powf(self.spow);
                entry.scope.iter().for_each(|cell| weights[cell] += share);
            }
        }
    }
}

/// What each propagator has achieved.
pub(super) struct Effort {
    kills: Vec<usize>,
}

impl Effort {
    pub fn new(program: &Program) -> Self {
        Self { kills: vec![0; program.cheap.len() + program.costly.len()] }
    }
}

/// Runs the propagators that `news`, or what those before them find, concerns. Returns the cells
/// that lost a candidate.
#[inline(always)]
fn run<S: Simd, const N: usize>(
    tier: &[Entry],
    news: CellSet,
    batch: &mut Batch<S, N>,
    kills: &mut [usize],
    meter: &mut Meter,
) -> Outcome<CellSet> {
    batch.touched = CellSet::default();
    let mut alive = batch.alive.len();
    let mut cost = 0;
    for (entry, kills) in tier.iter().zip(kills) {
        if alive > 0 && (news == CellSet::ALL || !(entry.scope & (news | batch.touched)).is_empty())
        {
            entry.propagator.narrow(batch);
            *kills += std::mem::replace(&mut alive, batch.alive.len()) - alive;
            cost += entry.cost;
        }
    }
    meter.work(cost as u64 / 1000)?;
    Ok(batch.touched)
}

fn shadows(region: CellSet, peers: &[CellSet]) -> Vec<Shadow> {
    let mut outside: Vec<_> = (0..peers.len())
        .filter(|&cell| !region.contains(cell) && (peers[cell] & region).len() > 1)
        .map(|cell| (region - peers[cell], cell))
        .collect();
    outside.sort_unstable();
    let shadow = |alike: &[(CellSet, usize)]| Shadow {
        cells: alike.iter().map(|&(_, cell)| cell).collect(),
        unseen: alike[0].0.iter().collect(),
    };
    outside.chunk_by(|a, b| a.0 == b.0).map(shadow).collect()
}
