//! Narrowing a sum. Its automaton is so regular that it need not be
//! built: the states are partial sums, and each cell is a convolution.

use std::cmp::Reverse;
use std::ops::Range;

use backtrail_lanes::prelude::*;

use super::batch::{Batch, width};
use super::lanes::Lanes;
use super::sums::Sum;
use crate::{Digits, digits};

#[derive(Clone, Debug)]
pub(super) struct Adder {
    terms: Vec<Term>,
    /// The slots of the empty sum and of the total.
    start: usize,
    end: usize,
    slots: usize,
}

/// A cell adds a step from 0 to `N - 1`, times its stride. The step is its digit less 1, or under a
/// negative factor `N` less its digit.
#[derive(Clone, Debug)]
struct Term {
    cell: usize,
    negative: bool,
    stride: usize,
    /// The slots of the partial sums before and after it. Around each range are as many empty slots
    /// as a step can overshoot it by.
    before: Range<usize>,
    after: Range<usize>,
    /// How far a step of 0 leads, in slots.
    leap: usize,
}

impl Adder {
    /// `None` if the total is out of reach.
    pub fn new(mut sum: Sum, candidates: &[Digits]) -> Option<Self> {
        // Large factors first leave few totals that can still be made.
        sum.terms.sort_by_key(|&(_, factor)| Reverse(factor.abs()));
        let width = width(candidates.len().isqrt()) as i32;
        let mut goal = sum.total;
        let mut bounds = Vec::with_capacity(sum.terms.len());
        for &(cell, factor) in &sum.terms {
            let origin = factor.min(factor * width);
            let added =
                digits::each(candidates[cell]).map(|digit| factor * i32::from(digit) - origin);
            bounds.push((added.clone().min()?, added.max()?));
            goal -= origin;
        }
        let mut rest = bounds.iter().fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        let mut sums = (0, 0);
        let stride = |factor: i32| factor.unsigned_abs() as usize;
        let mut padding = sum.terms.first().map_or(0, |term| stride(term.1) * (width as usize - 1));
        let start = padding;
        let mut before = start..start + 1;
        let mut terms = Vec::with_capacity(bounds.len());
        for (&(cell, factor), (least, most)) in sum.terms.iter().zip(bounds) {
            rest = (rest.0 - least, rest.1 - most);
            let low = i32::max(sums.0 + least, goal - rest.1);
            let high = i32::min(sums.1 + most, goal - rest.0);
            let first = before.end + padding;
            let after = first..first + usize::try_from(high - low).ok()? + 1;
            let leap = first - before.start - (low - sums.0) as usize;
            let stride = stride(factor);
            terms.push(Term {
                cell,
                negative: factor < 0,
                stride,
                before,
                after: after.clone(),
                leap,
            });
            padding = stride * (width as usize - 1);
            before = after;
            sums = (low, high);
        }
        (sums == (goal, goal)).then_some(Self {
            terms,
            start,
            end: before.start,
            slots: before.end + padding,
        })
    }

    pub fn cost(&self) -> usize {
        3 * self.slots
    }

    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        let mut slots = std::mem::take(&mut batch.scratch);
        slots.clear();
        slots.resize(self.slots, batch.none());
        // A slot first has the lanes in which its sum leads to the total, and then those of them in
        // which the start leads to it.
        slots[self.end] = !batch.none();
        // With the usual stride spelt out, the compiler checks bounds once for each window.
        for term in self.terms.iter().rev() {
            match term.stride {
                1 => term.look_ahead(1, &mut slots, batch),
                stride => term.look_ahead(stride, &mut slots, batch),
            }
        }
        batch.alive &= slots[self.start];
        for term in &self.terms {
            match term.stride {
                1 => term.narrow(1, &mut slots, batch),
                stride => term.narrow(stride, &mut slots, batch),
            }
        }
        batch.scratch = slots;
    }
}

impl Term {
    #[inline(always)]
    fn look_ahead<S: Simd, const N: usize>(
        &self,
        stride: usize,
        slots: &mut [Lanes<S>],
        batch: &Batch<S, N>,
    ) {
        let steps = self.orient(*batch.cell(self.cell));
        for slot in self.before.clone() {
            let targets = &slots[slot + self.leap..][..=stride * (N - 1)];
            let mut leads_on = batch.none();
            for step in 0..N {
                leads_on |= steps[step] & targets[stride * step];
            }
            slots[slot] = leads_on;
        }
    }

    #[inline(always)]
    fn narrow<S: Simd, const N: usize>(
        &self,
        stride: usize,
        slots: &mut [Lanes<S>],
        batch: &mut Batch<S, N>,
    ) {
        let steps = self.orient(*batch.cell(self.cell));
        let span = stride * (N - 1);
        let mut taken = [batch.none(); N];
        for slot in self.after.clone() {
            let leads_on = slots[slot];
            let sources = &slots[slot - self.leap - span..][..=span];
            let mut reached = batch.none();
            for step in 0..N {
                reached |= steps[step] & sources[span - stride * step];
                taken[step] |= leads_on & sources[span - stride * step];
            }
            slots[slot] = leads_on & reached;
        }
        batch.keep(self.cell, &self.orient(taken));
    }

    /// From the order of digits to that of steps, or back.
    #[inline(always)]
    fn orient<T, const N: usize>(&self, mut by_digit: [T; N]) -> [T; N] {
        if self.negative {
            by_digit.reverse();
        }
        by_digit
    }
}
