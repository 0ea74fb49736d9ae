//! One step of the search: narrowing a batch of states, and choosing where each should branch.
//!
//! A state branches on the cell with the most weight for each candidate. A cell gains weight when a
//! constraint on it kills a lane (dom/wdeg, after Boussemart, Hemery, Lecoutre and Sais).

use backtrail_lanes::prelude::*;
use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::{Meaning, Meter, Outcome, Steps};

use super::batch::Batch;
use super::program::{Effort, Program};
use super::stack::{States, Status, Survivor, stride};
use crate::Digits;

/// What is left of a weight after each batch.
const DECAY: f32 = 0.99;

pub(super) trait Expand {
    /// Narrows at most `LANES` states, and shows `visit` the survivors in their order.
    fn expand(
        &mut self,
        states: &States,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Survivor),
    ) -> Outcome<()>;

    /// The weight of each cell, which a search of the same puzzle may take over.
    fn weights(&mut self) -> &mut [f32];

    /// Roughly the vector operations so far.
    fn work(&self) -> u64;
}

pub(super) fn expander<'p>(program: &'p Program, vectors: Vectors) -> Box<dyn Expand + 'p> {
    dispatch!(vectors, simd => match program.size {
        ..=9 => Box::new(Expander::<_, 9>::new(simd, program)) as Box<dyn Expand>,
        _ => Box::new(Expander::<_, 16>::new(simd, program)),
    })
}

struct Expander<'p, S: Simd, const N: usize> {
    program: &'p Program,
    batch: Batch<S, N>,
    effort: Effort,
    weights: Vec<f32>,
    lanes: Vec<u16>,
    survivors: Vec<Digits>,
}

impl<'p, S: Simd, const N: usize> Expander<'p, S, N> {
    #[inline(always)]
    fn new(simd: S, program: &'p Program) -> Self {
        Self {
            program,
            batch: Batch::new(simd, program.size),
            effort: Effort::new(program),
            weights: vec![0.0; stride(program.size)],
            lanes: Vec::new(),
            survivors: Vec::new(),
        }
    }
}

/// The bits of a rank that hold the cell, below the cost of each of its candidates.
const CELL_BITS: u32 = 8;

/// The cost of the lightest cell. Sixteen times as much still fits above the cell.
const MAX_COST: f32 = (1 << 19) as f32;

/// For each cell, what each of its candidates adds to its rank: the inverse of its weight.
#[inline(always)]
fn ranks(weights: &[f32], degrees: &[f32]) -> Vec<u32> {
    let rank =
        |(weight, degree): (&f32, &f32)| ((MAX_COST / (weight + degree)) as u32 + 1) << CELL_BITS;
    let mut ranks: Vec<_> = weights.iter().zip(degrees).map(rank).collect();
    ranks.resize(weights.len(), 0);
    ranks
}

/// The open cell of the lowest rank. Taking a minimum of whole numbers lets it use vectors.
#[inline(always)]
fn choose(state: &[Digits], ranks: &[u32]) -> Option<usize> {
    let mut lowest = u32::MAX;
    for (cell, (digits, rank)) in state.iter().zip(ranks).enumerate() {
        let count = digits.count_ones();
        lowest = lowest.min(if count > 1 { (count * rank) | cell as u32 } else { u32::MAX });
    }
    (lowest != u32::MAX).then_some(lowest as usize % (1 << CELL_BITS))
}

impl<S: Simd, const N: usize> Expand for Expander<'_, S, N> {
    fn expand(
        &mut self,
        states: &States,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Survivor),
    ) -> Outcome<()> {
        self.batch.simd.vectorize(
            #[inline(always)]
            || {
                let stride = self.weights.len();
                let count = states.len();
                self.batch.load(&states.candidates);
                self.effort.work += (count * stride / 4) as u64;
                let unsettled = self.program.narrow(&mut self.batch, &mut self.effort, meter)?;
                let alive = self.batch.alive;
                self.lanes.clear();
                self.lanes.extend((0..count as u16).filter(|&lane| alive.contains(lane.into())));
                self.survivors.resize(self.lanes.len() * stride, 0);
                self.batch.store(&self.lanes, &mut self.survivors);

                self.weights.iter_mut().for_each(|weight| *weight *= DECAY);
                self.program.weigh(&mut self.effort, &mut self.weights);
                let ranks = ranks(&self.weights, &self.program.degrees);
                for (&lane, state) in self.lanes.iter().zip(self.survivors.chunks(stride)) {
                    let lane = usize::from(lane);
                    let status = match choose(state, &ranks) {
                        Some(cell) => Status::Branch(cell),
                        None if unsettled.contains(lane) => Status::Unchecked,
                        None => Status::Solved,
                    };
                    visit(Survivor {
                        lane,
                        state: &state[..self.program.size.pow(2)],
                        place: states.places[lane],
                        status,
                    });
                }
                let depth = states.places.iter().map(|place| place.depth).max().unwrap_or(0);
                meter.counting(Meaning::Settled).add(Steps {
                    nodes: count as u64,
                    tried: count as u64,
                    backtracks: (count - self.lanes.len()) as u64,
                    depth,
                })
            },
        )
    }

    fn work(&self) -> u64 {
        self.effort.work
    }

    fn weights(&mut self) -> &mut [f32] {
        &mut self.weights
    }
}
