//! A constraint in the form in which it narrows a batch.

use backtrail_lanes::prelude::*;

use super::adder::Adder;
use super::batch::Batch;
use super::cells::CellSet;
use super::paths::Paths;
use super::region::Region;
use super::sums;
use crate::{Constraint, Digits};

/// It removes only candidates that are in no solution, and kills every lane in which its cells are
/// filled wrongly.
#[derive(Clone, Debug)]
pub(super) enum Propagator {
    Within(usize, Digits),
    Region(Region),
    Paths(Paths),
    Adder(Adder),
    Choice { cells: Vec<usize>, branches: Vec<Vec<Propagator>> },
}

impl Propagator {
    /// `peers` has for each cell those that are certain to differ from it.
    pub fn new(constraint: &Constraint, candidates: &[Digits], peers: &[CellSet]) -> Self {
        let size = candidates.len().isqrt();
        let region = |cells: &[usize], combinations| {
            Self::Region(Region { cells: cells.to_vec(), combinations, shadows: Vec::new() })
        };
        match constraint {
            Constraint::Within(cell, digits) => Self::Within(*cell, *digits),
            Constraint::Distinct(cells) | Constraint::Combination(cells, _)
                if cells.len() > size =>
            {
                Self::new(&Constraint::IMPOSSIBLE, candidates, peers)
            }
            Constraint::Distinct(cells) => region(cells, None),
            Constraint::Combination(cells, sets) => region(cells, Some(sets.clone())),
            Constraint::Sum(terms, total)
                if terms.len() > super::knob("FOLD", 0.0) as usize
                    && let Some(adder) =
                        Adder::new(&sums::collect_terms(terms), *total, candidates) =>
            {
                Self::Adder(adder)
            }
            Constraint::Sum(terms, total) => {
                Self::new(&sums::automaton(terms, *total, candidates, peers), candidates, peers)
            }
            Constraint::Automaton(automaton) => Self::Paths(Paths::new(automaton, size)),
            Constraint::Choice(branches) => {
                let branch = |parts: &Vec<_>| {
                    parts.iter().map(|part| Self::new(part, candidates, peers)).collect()
                };
                let branches = branches.iter().map(branch).collect();
                Self::Choice { cells: constraint.cells(), branches }
            }
        }
    }

    /// Roughly the vector operations of one call.
    pub fn cost(&self, size: usize) -> usize {
        match self {
            Self::Within(..) => size,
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
                Self::Within(cell, digits) => {
                    let none = batch.none();
                    batch.narrow(
                        *cell,
                        #[inline(always)]
                        |digit| if digits >> digit & 1 == 1 { !none } else { none },
                    );
                }
                Self::Region(region) => region.narrow(batch),
                Self::Paths(paths) => paths.narrow(batch),
                Self::Adder(adder) => adder.narrow(batch),
                Self::Choice { cells, branches } => narrow_to_any(cells, branches, batch),
            },
        );
    }
}

/// Keeps what at least one branch keeps.
#[inline(always)]
fn narrow_to_any<S: Simd, const N: usize>(
    cells: &[usize],
    branches: &[Vec<Propagator>],
    batch: &mut Batch<S, N>,
) {
    let (alive, changed, touched) = (batch.alive, batch.changed, batch.touched);
    let before: Vec<_> = cells.iter().map(|&cell| *batch.cell(cell)).collect();
    let mut kept = vec![[batch.none(); N]; cells.len()];
    let mut survivors = batch.none();
    for branch in branches {
        for part in branch {
            part.narrow(batch);
        }
        for &cell in cells {
            let mut filled = batch.none();
            for &lanes in batch.cell(cell) {
                filled |= lanes;
            }
            batch.alive &= filled;
        }
        survivors |= batch.alive;
        for (at, &cell) in cells.iter().enumerate() {
            for digit in 0..N {
                let lanes = &mut batch.candidates[cell][digit];
                kept[at][digit] |= *lanes & batch.alive;
                *lanes = before[at][digit];
            }
        }
        batch.alive = alive;
    }
    batch.alive = survivors;
    batch.changed = changed;
    batch.touched = touched;
    for (&cell, kept) in cells.iter().zip(&kept) {
        batch.narrow(
            cell,
            #[inline(always)]
            |digit| kept[digit],
        );
    }
}
