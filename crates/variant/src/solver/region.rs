//! Narrowing distinct cells: naked and hidden singles, combinations and locked candidates.

use backtrail_lanes::prelude::*;

use super::batch::Batch;
use super::cells::CellSet;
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

/// For each digit, the lanes in which something holds of it in a region.
struct DigitMasks<S: Simd, const N: usize> {
    /// Some cell may take it.
    present: [Lanes<S>; N],
    /// At most one may.
    lone: [Lanes<S>; N],
    /// Some cell is filled with it.
    placed: [Lanes<S>; N],
    /// By cell rather than digit: the lanes in which it has several candidates.
    open: [Lanes<S>; N],
}

/// For each digit, the lanes in which a region may hold it, and those in which it may lack it.
struct Needs<S: Simd, const N: usize> {
    allowed: [Lanes<S>; N],
    spare: [Lanes<S>; N],
}

impl Region {
    /// Finds its shadows, given the cells that must differ from each.
    pub fn cast_shadows(&mut self, peers: &[CellSet]) {
        let region = CellSet::of(&self.cells);
        let mut seeing_one = CellSet::default();
        let mut seeing_two = CellSet::default();
        for &cell in &self.cells {
            seeing_two = seeing_two | (seeing_one & peers[cell]);
            seeing_one = seeing_one | peers[cell];
        }
        let mut outside: Vec<_> =
            (seeing_two - region).iter().map(|cell| (region - peers[cell], cell)).collect();
        outside.sort_unstable();
        let shadow = |alike: &[(CellSet, usize)]| Shadow {
            cells: alike.iter().map(|&(_, cell)| cell).collect(),
            unseen: alike[0].0.iter().collect(),
        };
        self.shadows = outside.chunk_by(|a, b| a.0 == b.0).map(shadow).collect();
    }

    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        let masks = self.masks(batch);
        let Needs { allowed, spare } = self.needs(&masks, batch);

        // What an open cell may keep, and the hidden singles.
        let mut kept = allowed;
        let mut forced = masks.lone;
        for digit in 0..N {
            kept[digit] &= !masks.placed[digit];
            forced[digit] &= !spare[digit];
        }
        for (&open, &cell) in masks.open.iter().zip(&self.cells) {
            let mut hidden = Tally::new(batch.simd);
            for (&lanes, &forced) in batch.cell(cell).iter().zip(&forced) {
                hidden.add(lanes & forced);
            }
            batch.alive &= !hidden.twice;
            let mut keep = kept;
            for (keep, &forced) in keep.iter_mut().zip(&forced) {
                *keep = !open | (*keep & (forced | !hidden.once));
            }
            batch.keep(cell, &keep);
        }

        for shadow in &self.shadows {
            let free = batch.any_of(&shadow.unseen, spare);
            for &cell in &shadow.cells {
                batch.keep(cell, &free);
            }
        }
    }

    /// It kills the lanes that have a cell with no digit, or a digit placed twice.
    #[inline(always)]
    fn masks<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) -> DigitMasks<S, N> {
        let none = [batch.none(); N];
        let mut masks =
            DigitMasks { present: none, lone: [!batch.none(); N], placed: none, open: none };
        let mut dead = batch.none();
        for (open, &cell) in masks.open.iter_mut().zip(&self.cells) {
            let digits = batch.tally(cell);
            dead |= !digits.once;
            *open = digits.twice;
            for (digit, &lanes) in batch.cell(cell).iter().enumerate() {
                masks.lone[digit] &= !(masks.present[digit] & lanes);
                masks.present[digit] |= lanes;
                let single = lanes & !digits.twice;
                dead |= masks.placed[digit] & single;
                masks.placed[digit] |= single;
            }
        }
        batch.alive &= !dead;
        masks
    }

    /// It kills the lanes in which no set of digits fits. A set fits if each of its digits has a
    /// place, and each cell has one of them.
    #[inline(always)]
    fn needs<S: Simd, const N: usize>(
        &self,
        masks: &DigitMasks<S, N>,
        batch: &mut Batch<S, N>,
    ) -> Needs<S, N> {
        let none = batch.none();
        let Some(combinations) = &self.combinations else {
            let is_house = self.cells.len() == batch.size;
            let spare = Lanes::splat(batch.simd, !is_house);
            for digit in 0..N {
                batch.alive &=
                    masks.present[digit] | spare | Lanes::splat(batch.simd, digit >= batch.size);
            }
            return Needs { allowed: masks.present, spare: [spare; N] };
        };
        let mut needs = Needs { allowed: [none; N], spare: [none; N] };
        let mut any_fits = none;
        for &set in combinations {
            let members = batch.spread(set);
            let mut fits = batch.alive;
            for (&present, &member) in masks.present.iter().zip(&members) {
                fits &= present | !member;
            }
            for &cell in &self.cells {
                let mut has_one = none;
                for (&lanes, &member) in batch.cell(cell).iter().zip(&members) {
                    has_one |= lanes & member;
                }
                fits &= has_one;
            }
            any_fits |= fits;
            for (digit, &member) in members.iter().enumerate() {
                needs.allowed[digit] |= fits & member;
                needs.spare[digit] |= fits & !member;
            }
        }
        batch.alive &= any_fits;
        needs
    }
}
