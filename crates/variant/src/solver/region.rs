//! Narrowing distinct cells: naked and hidden singles, combinations and locked candidates.

use backtrail_lanes::prelude::*;

use super::batch::Batch;
use super::lanes::{Lanes, Tally};
use crate::Digits;

/// No more cells than digits, which all differ.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub cells: Vec<usize>,
    /// The sets of digits that they may hold, unless they may hold any.
    pub combinations: Option<Vec<Digits>>,
    pub shadows: Vec<Shadow>,
}

/// Cells outside a region that see the same part of it. They lose a digit that the region needs and
/// that the rest of it lacks.
#[derive(Clone, Debug)]
pub(super) struct Shadow {
    pub cells: Vec<usize>,
    pub unseen: Vec<usize>,
}

impl Region {
    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        let none = batch.none();
        let size = batch.size.min(N);
        let cells = &self.cells[..self.cells.len().min(N)];

        // The lanes in which each cell is still open.
        let mut open = [none; N];
        let mut present = [none; N];
        let mut placed = [none; N];
        let mut lone = [!none; N];
        let mut dead = none;
        for (open, &cell) in open.iter_mut().zip(cells) {
            let lanes = batch.cell(cell);
            let mut digits = Tally::new(batch.simd);
            for &lanes in lanes {
                digits.add(lanes);
            }
            dead |= !digits.once;
            *open = digits.twice;
            for digit in 0..N {
                lone[digit] &= !(present[digit] & lanes[digit]);
                present[digit] |= lanes[digit];
                let single = lanes[digit] & !*open;
                dead |= placed[digit] & single;
                placed[digit] |= single;
            }
        }
        batch.alive &= !dead;

        let mut allowed = [none; N];
        let mut spare = [none; N];
        match &self.combinations {
            None if cells.len() < size => {
                for (&open, &cell) in open.iter().zip(cells) {
                    batch.narrow(
                        cell,
                        #[inline(always)]
                        |digit| !(placed[digit] & open),
                    );
                }
                return;
            }
            None => {
                for &present in &present[..size] {
                    batch.alive &= present;
                }
                allowed = present;
            }
            Some(combinations) => {
                let mut any = none;
                for &set in combinations {
                    let fits = self.fits(set, &present, batch);
                    any |= fits;
                    for digit in 0..N {
                        let member = Lanes::splat(batch.simd, set >> digit & 1 == 1);
                        allowed[digit] |= fits & member;
                        spare[digit] |= fits & !member;
                    }
                }
                batch.alive &= any;
            }
        }

        // From here on, what an open cell may keep, and the digits that have one place and need it.
        for digit in 0..N {
            allowed[digit] &= !placed[digit];
            lone[digit] &= !spare[digit];
        }
        for (&open, &cell) in open.iter().zip(cells) {
            let mut hidden = Tally::new(batch.simd);
            for (&lanes, &lone) in batch.cell(cell).iter().zip(&lone) {
                hidden.add(lanes & lone);
            }
            batch.alive &= !hidden.twice;
            batch.narrow(
                cell,
                #[inline(always)]
                |digit| !open | (allowed[digit] & (lone[digit] | !hidden.once)),
            );
        }

        for shadow in &self.shadows {
            let mut free = spare;
            for &cell in &shadow.unseen {
                for (free, &lanes) in free.iter_mut().zip(batch.cell(cell)) {
                    *free |= lanes;
                }
            }
            for &cell in &shadow.cells {
                batch.narrow(
                    cell,
                    #[inline(always)]
                    |digit| free[digit],
                );
            }
        }
    }

    /// The lanes in which each digit of a set has a place, and each cell a digit of the set.
    #[inline(always)]
    fn fits<S: Simd, const N: usize>(
        &self,
        set: Digits,
        present: &[Lanes<S>; N],
        batch: &Batch<S, N>,
    ) -> Lanes<S> {
        let mut fits = batch.alive;
        let mut member = [fits; N];
        for digit in 0..N {
            member[digit] = Lanes::splat(batch.simd, set >> digit & 1 == 1);
            fits &= present[digit] | !member[digit];
        }
        for &cell in &self.cells {
            let lanes = batch.cell(cell);
            let mut any = batch.none();
            for digit in 0..N {
                any |= lanes[digit] & member[digit];
            }
            fits &= any;
        }
        fits
    }
}
