//! Listing the ways to fill half a board with given columns.
//!
//! A partial half is one word: the diagonals that it holds and that reach the next row. Partial
//! halves on the same columns are in one list, so adding a queen is the same test for a whole list.
//!
//! ```text
//! for each subset of the columns, the smaller first:
//!     for each column in it:
//!         keep those of the list without that column that leave its square in the next row free
//! ```
//!
//! The first three rows are filled in one step, as their lists would be too short for vectors. So
//! are the last three, as theirs would be the longest.

use backtrail_lanes::prelude::*;
use backtrail_search::{Meaning, Meter, Outcome, Steps};

use super::squares::{Squares, Step};

/// The most words in a vector.
const LANES: usize = 8;

const MOST_ROWS: usize = 16;

const ROWS_AT_ONCE: usize = 3;
const ORDERS: [[usize; ROWS_AT_ONCE]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Room for the lists of two rows, kept from one set of columns to the next.
pub(super) struct Halves {
    above: Vec<u64>,
    below: Vec<u64>,
    /// The subsets of as many columns as there are rows, for each size that has lists.
    subsets: Vec<Vec<u16>>,
    /// By subset, where its list is. A list is filled up to whole vectors with words that clash.
    spans: Vec<std::ops::Range<u32>>,
}

impl Halves {
    pub fn new(rows: usize) -> Self {
        let mut subsets = vec![Vec::new(); rows + 1];
        (0..1u16 << rows).for_each(|set| subsets[set.count_ones() as usize].push(set));
        let subsets = subsets.drain(ROWS_AT_ONCE..=rows - ROWS_AT_ONCE).collect();
        Self { above: vec![0; LANES], below: vec![0; LANES], subsets, spans: vec![0..0; 1 << rows] }
    }

    /// Every half on `columns` that avoids the `blocked` columns of each row.
    #[inline(always)]
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        squares: &Squares,
        columns: &[usize],
        blocked: &[u32],
        meter: &mut Meter,
    ) -> Outcome<&[u64]> {
        let lanes = S::u64s::LEN;
        let mut steps = [[None; MOST_ROWS]; MOST_ROWS];
        for (row, (steps, blocked)) in steps.iter_mut().zip(blocked).enumerate() {
            for (step, &column) in steps.iter_mut().zip(columns) {
                *step = (blocked >> column & 1 == 0).then(|| squares.step(row, column));
            }
        }
        let above = &mut self.above;
        let below = &mut self.below;
        let spans = &mut self.spans[..];
        let [first, between @ ..] = &self.subsets[..] else {
            unreachable!("a half has six rows or more")
        };

        let mut end = 0;
        make_room(above, first.len() * LANES);
        for &subset in first {
            let start = end;
            above[start..start + LANES].fill(u64::MAX);
            for_each_order(&steps, subset, |step| {
                above[end] = step.adds;
                end += 1;
            });
            end = end.next_multiple_of(lanes);
            spans[usize::from(subset)] = start as u32..end as u32;
        }
        let mut longest = LANES;
        for (subsets, steps) in between.iter().zip(&steps[ROWS_AT_ONCE..]) {
            let room = columns.len() * std::mem::take(&mut longest);
            let mut end = 0;
            for &subset in subsets {
                make_room(below, end + room);
                let start = end;
                let mut untried = subset;
                let below = &mut below[..];
                while untried != 0 {
                    let place = untried.trailing_zeros() as usize;
                    untried &= untried - 1;
                    if let Some(step) = steps[place] {
                        let span = &spans[usize::from(subset) ^ 1 << place];
                        end = extend(
                            simd,
                            &above[span.start as usize..span.end as usize],
                            step,
                            below,
                            end,
                        );
                    }
                }
                below[end..end + lanes].fill(u64::MAX);
                end = end.next_multiple_of(lanes);
                spans[usize::from(subset)] = start as u32..end as u32;
                longest = longest.max(end - start);
            }
            std::mem::swap(above, below);
            meter.counting(Meaning::PartialBoard).add(Steps {
                nodes: end as u64,
                tried: end as u64,
                ..Steps::NONE
            })?;
        }
        let mut end = 0;
        for &subset in between.last().unwrap_or(first) {
            let span = &spans[usize::from(subset)];
            let list = &above[span.start as usize..span.end as usize];
            make_room(below, end + ORDERS.len() * list.len());
            let last_rows = &steps[columns.len() - ROWS_AT_ONCE..];
            for_each_order(
                last_rows,
                !subset,
                #[inline(always)]
                |step| end = extend(simd, list, step, below, end),
            );
        }
        meter.counting(Meaning::PartialBoard).add(Steps {
            nodes: end as u64,
            tried: end as u64,
            depth: columns.len(),
            ..Steps::NONE
        })?;
        Ok(&below[..end])
    }
}

/// Shows `visit` each way to put queens in the first three of `rows`, on the first three `places`.
#[inline(always)]
fn for_each_order(
    rows: &[[Option<Step>; MOST_ROWS]],
    mut places: u16,
    mut visit: impl FnMut(Step),
) {
    let rows: &[_; ROWS_AT_ONCE] = rows.first_chunk().expect("there are that many rows");
    let places: [usize; ROWS_AT_ONCE] = std::array::from_fn(|_| {
        let place = places.trailing_zeros() as usize % MOST_ROWS;
        places &= places - 1;
        place
    });
    for [a, b, c] in ORDERS {
        let step = || rows[0][places[a]]?.then(rows[1][places[b]]?)?.then(rows[2][places[c]]?);
        if let Some(step) = step() {
            visit(step);
        }
    }
}

#[inline(always)]
fn make_room(out: &mut Vec<u64>, len: usize) {
    if out.len() < len + LANES {
        out.resize(len + len / 8 + LANES, 0);
    }
}

/// Writes from `end` on the halves of `list` that can take `step`, and returns the new end.
#[inline(always)]
fn extend<S: Simd>(simd: S, list: &[u64], step: Step, out: &mut [u64], mut end: usize) -> usize {
    let splat = |word| S::u64s::splat(simd, word);
    let needs = splat(step.needs);
    let keeps = splat(step.keeps);
    let adds = splat(step.adds);
    // There is room; taking the least only spares the checks.
    let last = out.len().checked_sub(S::u64s::LEN).expect("there is room for a vector");
    for halves in list.chunks_exact(S::u64s::LEN) {
        let halves = S::u64s::from_slice(simd, halves);
        let is_free = (halves & needs).simd_eq(splat(0));
        (halves & keeps | adds)
            .compress(is_free)
            .store_slice(&mut out[end.min(last)..][..S::u64s::LEN]);
        end += is_free.to_bitmask().count_ones() as usize;
    }
    end
}
