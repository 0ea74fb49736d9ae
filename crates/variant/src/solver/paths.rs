//! Narrowing the cells of an automaton to the digits that lie on an accepting path.

use backtrail_lanes::prelude::*;

use super::batch::{Batch, width};
use crate::{Automaton, Digits, digits};

/// An automaton with its states and the sets of digits on its edges numbered as slots.
#[derive(Clone, Debug)]
pub(super) struct Paths {
    layers: Vec<Layer>,
    /// Slot 0 is the start and the last of the states is the end.
    states: usize,
    slots: usize,
}

#[derive(Clone, Debug)]
struct Layer {
    cell: usize,
    /// The slot of digit 1. The other digits follow, and then `sets`.
    first_label: usize,
    /// The labels that have several digits.
    sets: Vec<Digits>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    source: u32,
    label: u32,
    target: u32,
}

impl Paths {
    pub fn new(automaton: &Automaton, size: usize) -> Self {
        let size = width(size);
        let states = 1 + automaton.layers.iter().map(|layer| layer.states().len()).sum::<usize>();
        let mut slots = states;
        let mut first_state = 0;
        let number = |layer: &crate::automaton::Layer| {
            let first_target = first_state + layer.states().len() as u32;
            let mut sets = Vec::new();
            let mut edges = Vec::new();
            for (source, leaving) in (first_state..).zip(layer.states()) {
                for edge in leaving {
                    let label = if edge.digits.is_power_of_two() {
                        edge.digits.ilog2() as usize
                    } else {
                        size + sets.iter().position(|&set| set == edge.digits).unwrap_or_else(
                            || {
                                sets.push(edge.digits);
                                sets.len() - 1
                            },
                        )
                    };
                    let label = (slots + label) as u32;
                    edges.push(Edge { source, label, target: first_target + edge.target });
                }
            }
            let first_label = slots;
            first_state = first_target;
            slots += size + sets.len();
            Layer { cell: layer.cell, first_label, sets, edges }
        };
        let layers = automaton.layers.iter().map(number).collect();
        Self { layers, states, slots }
    }

    pub fn cost(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum::<usize>() + 2 * self.slots
    }

    #[inline(always)]
    pub fn narrow<S: Simd, const N: usize>(&self, batch: &mut Batch<S, N>) {
        let none = batch.none();
        let mut scratch = std::mem::take(&mut batch.scratch);
        scratch.clear();
        scratch.resize(2 * self.slots, none);
        // `behind` has the lanes in which a state leads to the end, or the cell has a digit of a
        // label. `ahead` has those in which a state or a label is on a whole path.
        let (behind, ahead) = scratch.split_at_mut(self.slots);
        let ahead = &mut ahead[..behind.len()];

        behind[self.states - 1] = !none;
        for layer in self.layers.iter().rev() {
            let candidates = batch.cell(layer.cell);
            let (single, several) = behind[layer.first_label..].split_at_mut(N);
            for (label, &lanes) in single.iter_mut().zip(candidates) {
                *label = lanes;
            }
            for (label, &set) in several.iter_mut().zip(&layer.sets) {
                let mut any = none;
                for digit in digits::each(set) {
                    any |= candidates[usize::from(digit - 1)];
                }
                *label = any;
            }
            for edge in &layer.edges {
                let open = behind[edge.label as usize] & behind[edge.target as usize];
                behind[edge.source as usize] |= open;
            }
        }
        batch.alive &= behind[0];

        ahead[0] = !none;
        for layer in &self.layers {
            for edge in &layer.edges {
                let open = behind[edge.label as usize] & behind[edge.target as usize];
                let taken = ahead[edge.source as usize] & open;
                ahead[edge.target as usize] |= taken;
                ahead[edge.label as usize] |= taken;
            }
            let (single, several) = ahead[layer.first_label..].split_at_mut(N);
            for (&taken, &set) in several.iter().zip(&layer.sets) {
                for digit in digits::each(set) {
                    single[usize::from(digit - 1)] |= taken;
                }
            }
            batch.keep(layer.cell, single.first_chunk().expect("it has a slot for each digit"));
        }
        batch.scratch = scratch;
    }
}
