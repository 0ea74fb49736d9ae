//! One step of the search: narrowing a batch of states, and choosing where each should branch.
//!
//! A state branches on the cell with the most weight for each candidate. A cell gains weight when a
//! constraint on it kills a lane (dom/wdeg, after Boussemart, Hemery, Lecoutre and Sais).

use backtrail_lanes::prelude::*;
use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::{Meter, Outcome};

use super::batch::Batch;
use super::knob;
use super::program::{Effort, Program};
use super::stack::{Place, States, stride};
use crate::Digits;

/// What became of a state that is still alive.
pub(super) struct Survivor<'a> {
    /// Its place among the states that were given.
    pub lane: usize,
    pub state: &'a [Digits],
    pub place: Place,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Solved,
    /// Every cell is filled, but not every constraint has seen that yet.
    Unchecked,
    Branch(usize),
}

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
    pow: f32,
    decay: f32,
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
            pow: knob("POW", 1.0),
            decay: knob("DECAY", 0.99),
        }
    }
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
                let unsettled = self.program.narrow(&mut self.batch, &mut self.effort, meter)?;
                let alive = self.batch.alive;
                self.lanes.clear();
                self.lanes.extend((0..count as u16).filter(|&lane| alive.contains(lane.into())));
                self.survivors.resize(self.lanes.len() * stride, 0);
                self.batch.store(&self.lanes, &mut self.survivors);

                self.weights.iter_mut().for_each(|weight| *weight *= self.decay);
                self.program.weigh(&mut self.effort, &mut self.weights);
                let inv: [f32; 17] =
                    std::array::from_fn(|n| if n < 2 { 0.0 } else { (n as f32).powf(-self.pow) });
                let merits: Vec<f32> =
                    self.weights.iter().zip(&self.program.degrees).map(|(w, d)| w + d).collect();
                for (&lane, state) in self.lanes.iter().zip(self.survivors.chunks(stride)) {
                    let mut best = (0.0, usize::MAX);
                    for (cell, (merit, digits)) in merits.iter().zip(state).enumerate() {
                        let merit = merit * inv[digits.count_ones() as usize];
                        if merit > best.0 {
                            best = (merit, cell);
                        }
                    }
                    let lane = usize::from(lane);
                    let fate = match best.1 {
                        usize::MAX if unsettled.contains(lane) => Fate::Unchecked,
                        usize::MAX => Fate::Solved,
                        cell => Fate::Branch(cell),
                    };
                    visit(Survivor {
                        lane,
                        state: &state[..self.program.size.pow(2)],
                        place: states.places[lane],
                        fate,
                    });
                }
                let depth = states.places.iter().map(|place| place.depth).max().unwrap_or(0);
                meter.bulk(count as u64, count as u64, (count - self.lanes.len()) as u64, depth)
            },
        )
    }

    fn weights(&mut self) -> &mut [f32] {
        &mut self.weights
    }
}
