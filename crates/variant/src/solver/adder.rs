//! Narrowing a sum whose factors are 1 and -1. Its automaton is so regular that it need not be
//! built: the states are partial sums, and each cell is a convolution.

use std::ops::Range;

use backtrail_lanes::prelude::*;

use super::batch::Batch;
use crate::{Digits, digits};

#[derive(Clone, Debug)]
pub(super) struct Adder {
    terms: Vec<Term>,
    slots: usize,
}

/// A cell adds a step from 0 to `N - 1`: its digit less 1, or if negative `N` less its digit.
#[derive(Clone, Debug)]
struct Term {
    cell: usize,
    negative: bool,
    /// The slots of the partial sums before and after it. Each range has `N - 1` empty slots on
    /// either side.
    before: Range<usize>,
    after: Range<usize>,
    /// How far a step of 0 leads, in slots.
    leap: usize,
}

impl Adder {
    /// `None` if a factor is larger, or the total is out of reach.
    pub fn new(terms: &[(usize, i32)], total: i32, candidates: &[Digits]) -> Option<Self> {
        let width = if candidates.len() <= 81 { 9 } else { 16 };
        let mut goal = total;
        let mut bounds = Vec::with_capacity(terms.len());
        for &(cell, factor) in terms {
            let origin = match factor {
                1 => 1,
                -1 => -width,
                _ => return None,
            };
            let steps =
                digits::each(candidates[cell]).map(|digit| factor * i32::from(digit) - origin);
            bounds.push((steps.clone().min()?, steps.max()?));
            goal -= origin;
        }
        let mut rest = bounds.iter().fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        let mut sums = (0, 0);
        let padding = width as usize - 1;
        let mut before = padding..padding + 1;
        let mut numbered = Vec::with_capacity(terms.len());
        for (&(cell, factor), (least, most)) in terms.iter().zip(bounds) {
            rest = (rest.0 - least, rest.1 - most);
            let low = i32::max(sums.0 + least, goal - rest.1);
            let high = i32::min(sums.1 + most, goal - rest.0);
            let start = before.end + padding;
            let after = start..start + usize::try_from(high - low).ok()? + 1;
            let leap = after.start - before.start - (low - sums.0) as usize;
            numbered.push(Term { cell, negative: factor < 0, before, after: after.clone(), leap });
            before = after;
            sums = (low, high);
        }
        (!terms.is_empty()).then_some(Self { terms: numbered, slots: before.end + padding })
    }

    pub fn cost(&self) -> usize {
        3 * self.slots
    }

    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        let none = batch.none();
        let mut scratch = std::mem::take(&mut batch.scratch);
        scratch.clear();
        scratch.resize(self.slots, none);
        // A slot first has the lanes in which its sum leads to the total, and then those of them in
        // which the start leads to it.
        scratch[self.slots - N] = !none;
        for term in self.terms.iter().rev() {
            let steps = term.orient(*batch.cell(term.cell));
            for slot in term.before.clone() {
                let targets: &[_; N] = scratch[slot + term.leap..].first_chunk().expect("padded");
                let mut leads_on = none;
                for step in 0..N {
                    leads_on |= steps[step] & targets[step];
                }
                scratch[slot] = leads_on;
            }
        }
        batch.alive &= scratch[N - 1];

        for term in &self.terms {
            let steps = term.orient(*batch.cell(term.cell));
            let mut taken = [none; N];
            for slot in term.after.clone() {
                let leads_on = scratch[slot];
                let sources: &[_; N] = scratch[..=slot - term.leap].last_chunk().expect("padded");
                let mut reached = none;
                for step in 0..N {
                    reached |= steps[step] & sources[N - 1 - step];
                    taken[step] |= leads_on & sources[N - 1 - step];
                }
                scratch[slot] = leads_on & reached;
            }
            let taken = term.orient(taken);
            batch.narrow(
                term.cell,
                #[inline(always)]
                |digit| taken[digit],
            );
        }
        batch.scratch = scratch;
    }
}

impl Term {
    /// From the order of digits to that of steps, or back.
    #[inline(always)]
    fn orient<T, const N: usize>(&self, mut by_digit: [T; N]) -> [T; N] {
        if self.negative {
            by_digit.reverse();
        }
        by_digit
    }
}
