//! All the propagators of a puzzle, and the order in which they run.

use backtrail_lanes::prelude::*;
use backtrail_search::{Meter, Outcome};

use super::batch::Batch;
use super::cells::CellSet;
use super::lanes::Lanes;
use super::model::{Model, peers};
use super::propagator::Propagator;
use crate::Constraint;

/// Sums and automata that cost more than this wait until the others have little left to find.
const COSTLY: usize = 400;

/// Propagation ends once at most one in this many lanes still changes. Those branch all the same,
/// and their children finish the work.
const STRAGGLERS: usize = 3;

#[derive(Clone, Debug)]
struct Entry {
    scope: CellSet,
    cost: usize,
    propagator: Propagator,
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub size: usize,
    cheap: Vec<Entry>,
    costly: Vec<Entry>,
    /// The weight of each cell before any lane has died: more for each small rule that it is in.
    pub degrees: Vec<f32>,
}

impl Program {
    pub fn new(model: &Model) -> Self {
        let size = model.size;
        let degrees = vec![1.0; size * size];
        let mut program = Self { size, cheap: Vec::new(), costly: Vec::new(), degrees };
        let mut small_sets = Vec::new();
        for constraint in &model.constraints {
            let scope = CellSet::of(&constraint.cells());
            match constraint {
                Constraint::Distinct(cells) if cells.len() < size => {
                    small_sets.push(scope);
                    continue;
                }
                Constraint::Distinct(_) => {}
                _ => {
                    scope.iter().for_each(|cell| program.degrees[cell] += 1.0 / scope.len() as f32)
                }
            }
            let mut propagator = Propagator::new(constraint, &model.candidates);
            if let Propagator::Region(region) = &mut propagator {
                region.cast_shadows(&model.peers);
            }
            program.add(scope, propagator);
        }
        for (cell, rivals) in peers(size * size, small_sets.into_iter()).into_iter().enumerate() {
            if !rivals.is_empty() {
                let propagator = Propagator::Rivals(cell, rivals.iter().collect());
                program.add(rivals | CellSet::of(&[cell]), propagator);
            }
        }
        for &[left, right] in &model.twins {
            let twins = [left, right].map(|set| set.iter().collect());
            program.add(left | right, Propagator::Twins(twins));
        }
        program
    }

    fn add(&mut self, scope: CellSet, propagator: Propagator) {
        let cost = propagator.cost(self.size);
        let is_costly = cost > COSTLY && !matches!(propagator, Propagator::Region(_));
        let tier = if is_costly { &mut self.costly } else { &mut self.cheap };
        tier.push(Entry { scope, cost, propagator });
    }

    /// Narrows a batch until few lanes still change, and returns those.
    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(
        &self,
        batch: &mut Batch<S, N>,
        effort: &mut Effort,
        meter: &mut Meter,
    ) -> Outcome<Lanes<S>> {
        let few = batch.alive.len() / STRAGGLERS;
        let (cheap_kills, costly_kills) = effort.kills.split_at_mut(self.cheap.len());
        let mut news_for_cheap = CellSet::ALL;
        let mut news_for_costly = CellSet::ALL;
        loop {
            loop {
                batch.changed = batch.none();
                news_for_cheap =
                    run(&self.cheap, news_for_cheap, batch, cheap_kills, &mut effort.work, meter)?;
                news_for_costly = news_for_costly | news_for_cheap;
                if (batch.changed & batch.alive).len() <= few {
                    break;
                }
            }
            news_for_costly =
                run(&self.costly, news_for_costly, batch, costly_kills, &mut effort.work, meter)?;
            news_for_cheap = news_for_cheap | news_for_costly;
            let unsettled = batch.changed & batch.alive;
            if unsettled.len() <= few {
                return Ok(unsettled);
            }
        }
    }

    /// Shares out the kills of each propagator among its cells, and forgets them.
    pub fn weigh(&self, effort: &mut Effort, weights: &mut [f32]) {
        for (entry, kills) in self.cheap.iter().chain(&self.costly).zip(&mut effort.kills) {
            if *kills > 0 {
                let share = std::mem::take(kills) as f32 / entry.scope.len() as f32;
                entry.scope.iter().for_each(|cell| weights[cell] += share);
            }
        }
    }
}

/// What propagation has cost and achieved.
pub(super) struct Effort {
    /// The lanes that each propagator has killed lately.
    kills: Vec<usize>,
    /// Roughly the vector operations so far.
    pub work: u64,
}

impl Effort {
    pub fn new(program: &Program) -> Self {
        Self { work: 0, kills: vec![0; program.cheap.len() + program.costly.len()] }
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
    work: &mut u64,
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
    *work += cost as u64;

    meter.work(cost as u64 / 1000)?;
    Ok(batch.touched)
}
