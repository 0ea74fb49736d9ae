//! A constraint in the form in which it narrows a batch.

use backtrail_lanes::prelude::*;

use super::adder::Adder;
use super::batch::Batch;
use super::paths::Paths;
use super::region::Region;
use super::sums::Sum;
use crate::{Constraint, Digits};

/// It removes only candidates that are in no solution, and kills every lane in which its cells are
/// filled wrongly.
#[derive(Clone, Debug)]
pub(super) enum Propagator {
    Within(usize, Digits),
    Region(Region),
    /// Once the cell is filled, the others lose its digit.
    Rivals(usize, Vec<usize>),
    /// Two sets of cells hold the same digits.
    Twins([Vec<usize>; 2]),
    Paths(Paths),
    Adder(Adder),
    Choice {
        cells: Vec<usize>,
        branches: Vec<Vec<Propagator>>,
    },
}

impl Propagator {
    pub fn new(constraint: &Constraint, candidates: &[Digits]) -> Self {
        let size = candidates.len().isqrt();
        let impossible = || Self::new(&Constraint::IMPOSSIBLE, candidates);
        let region = |cells: &[usize], combinations| {
            Self::Region(Region { cells: cells.to_vec(), combinations, shadows: Vec::new() })
        };
        match constraint {
            Constraint::Within(cell, digits) => Self::Within(*cell, *digits),
            Constraint::Distinct(cells) | Constraint::Combination(cells, _)
                if cells.len() > size =>
            {
                impossible()
            }
            Constraint::Distinct(cells) => region(cells, None),
            Constraint::Combination(cells, sets) => region(cells, Some(sets.clone())),
            Constraint::Sum(terms, total) => {
                let sum = Sum::new(terms.iter().copied(), *total);
                Adder::new(sum, candidates).map_or_else(impossible, Self::Adder)
            }
            Constraint::Automaton(automaton) => Self::Paths(Paths::new(automaton, size)),
            Constraint::Choice(branches) => {
                let branch =
                    |parts: &Vec<_>| parts.iter().map(|part| Self::new(part, candidates)).collect();
                let branches = branches.iter().map(branch).collect();
                Self::Choice { cells: constraint.cells(), branches }
            }
        }
    }

    /// Roughly the vector operations of one call.
    pub fn cost(&self, size: usize) -> usize {
        match self {
            Self::Within(..) => size,
            Self::Rivals(_, rivals) => rivals.len() * size / 2,
            Self::Twins([cells, _]) => 2 * cells.len() * size,
            Self::Region(region) => {
                let sets = region.combinations.as_ref().map_or(0, Vec::len);
                let shadows: usize =
                    region.shadows.iter().map(|shadow| shadow.cells.len() + 1).sum();
                region.cells.len() * (size + sets * region.cells.len() / 4) + shadows * size / 2
            }
            Self::Paths(paths) => paths.cost(),
            Self::Adder(adder) => adder.cost(),
            Self::Choice { cells, branches } => {
                let parts: usize = branches.iter().flatten().map(|part| part.cost(size)).sum();
                parts + branches.len() * cells.len() * size / 2
            }
        }
    }

    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        batch.simd.vectorize(
            #[inline(always)]
            || match self {
                Self::Within(cell, digits) => batch.keep(*cell, &batch.spread(*digits)),
                Self::Region(region) => region.narrow(batch),
                Self::Rivals(cell, rivals) => narrow_rivals(*cell, rivals, batch),
                Self::Twins(twins) => narrow_twins(twins, batch),
                Self::Paths(paths) => paths.narrow(batch),
                Self::Adder(adder) => adder.narrow(batch),
                Self::Choice { cells, branches } => narrow_to_any(cells, branches, batch),
            },
        );
    }
}

#[inline(always)]
fn narrow_rivals<S: Simd, const N: usize>(cell: usize, rivals: &[usize], batch: &mut Batch<S, N>) {
    let open = batch.tally(cell).twice;
    if (batch.alive & !open).is_empty() {
        return;
    }
    let mut free = *batch.cell(cell);
    for lanes in &mut free {
        *lanes = open | !*lanes;
    }
    for &rival in rivals {
        batch.keep(rival, &free);
    }
}

#[inline(always)]
fn narrow_twins<S: Simd, const N: usize>([left, right]: &[Vec<usize>; 2], batch: &mut Batch<S, N>) {
    for (one, other) in [(left, right), (right, left)] {
        let present = batch.any_of(one, batch.spread(0));
        for &cell in other {
            batch.keep(cell, &present);
        }
    }
}

/// Keeps what at least one branch keeps.
#[inline(always)]
fn narrow_to_any<S: Simd, const N: usize>(
    cells: &[usize],
    branches: &[Vec<Propagator>],
    batch: &mut Batch<S, N>,
) {
    let Batch { alive, changed, touched, .. } = *batch;
    let before: Vec<_> = cells.iter().map(|&cell| *batch.cell(cell)).collect();
    let mut kept = vec![batch.spread(0); cells.len()];
    let mut survivors = batch.none();
    for branch in branches {
        for part in branch {
            part.narrow(batch);
        }
        for &cell in cells {
            batch.alive &= batch.tally(cell).once;
        }
        survivors |= batch.alive;
        for ((&cell, kept), before) in cells.iter().zip(&mut kept).zip(&before) {
            for (kept, &lanes) in kept.iter_mut().zip(batch.cell(cell)) {
                *kept |= lanes & batch.alive;
            }
            batch.candidates[cell] = *before;
        }
        batch.alive = alive;
    }
    batch.alive = survivors;
    batch.changed = changed;
    batch.touched = touched;
    for (&cell, kept) in cells.iter().zip(&kept) {
        batch.keep(cell, kept);
    }
}
