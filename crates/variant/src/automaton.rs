//! An automaton unrolled along its cells: a layered graph, or multi-valued decision diagram, whose
//! paths are the ways to fill them.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::{Digits, digits};

/// The most transitions that unrolling one automaton may try.
const MAX_TRANSITIONS: usize = 4_000_000;

/// An automaton has too many states to unroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it unrolls to more than {MAX_TRANSITIONS} transitions")]
pub struct TooLarge;

/// The ways from one state to one of the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub target: u32,
    pub digits: Digits,
}

/// The states before one cell is read, with their edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    pub cell: usize,
    edges: Vec<Edge>,
    /// Where each state's edges end.
    ends: Vec<u32>,
}

impl Layer {
    fn new(cell: usize) -> Self {
        Self { cell, edges: Vec::new(), ends: Vec::new() }
    }

    /// The edges of each state.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &[Edge]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.edges[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// A layer for each cell. The first has one state, and the edges of the last lead to one. Every
/// state is on a path between the two, and no two states of a layer have the same edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub(crate) layers: Arc<[Layer]>,
}

impl Automaton {
    /// `None` if it accepts nothing.
    pub(crate) fn unroll<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
        size: usize,
        cells: &[usize],
        start: S,
        mut step: impl FnMut(&S, usize, u8) -> I,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Option<Self>, TooLarge> {
        let mut layers = Vec::with_capacity(cells.len());
        let mut states = vec![start];
        let mut numbers = HashMap::new();
        let mut tried = 0;
        for (place, &cell) in cells.iter().enumerate() {
            let mut layer = Layer::new(cell);
            for state in std::mem::take(&mut states) {
                for digit in 1..=size as u8 {
                    for next in step(&state, place, digit) {
                        let target = *numbers.entry(next).or_insert_with_key(|next| {
                            states.push(next.clone());
                            states.len() as u32 - 1
                        });
                        layer.edges.push(Edge { target, digits: digits::only(digit) });
                    }
                }
                layer.ends.push(layer.edges.len() as u32);
                if tried + layer.edges.len() > MAX_TRANSITIONS {
                    return Err(TooLarge);
                }
            }
            tried += layer.edges.len();
            numbers.clear();
            layers.push(layer);
        }
        Ok(Self::reduce(layers, states.iter().map(|end| accepts(end).then_some(0)).collect()))
    }

    /// From the last layer up, drops the states that lead nowhere and merges those that lead to the
    /// same. `renamed` is what became of each state of the layer below.
    fn reduce(mut layers: Vec<Layer>, mut renamed: Vec<Option<u32>>) -> Option<Self> {
        let mut numbers: HashMap<Vec<Edge>, u32> = HashMap::new();
        let mut kept = Vec::new();
        for layer in layers.iter_mut().rev() {
            let mut reduced = Layer::new(layer.cell);
            let rename = |edges: &[Edge]| {
                kept.clear();
                kept.extend(edges.iter().filter_map(|edge| {
                    Some(Edge { target: renamed[edge.target as usize]?, ..*edge })
                }));
                kept.sort_unstable_by_key(|edge| edge.target);
                kept.dedup_by(|later, edge| {
                    let parallel = later.target == edge.target;
                    edge.digits |= if parallel { later.digits } else { 0 };
                    parallel
                });
                (!kept.is_empty()).then(|| {
                    *numbers.entry_ref(&kept[..]).or_insert_with(|| {
                        reduced.edges.extend(&kept);
                        reduced.ends.push(reduced.edges.len() as u32);
                        reduced.ends.len() as u32 - 1
                    })
                })
            };
            renamed = layer.states().map(rename).collect();
            numbers.clear();
            *layer = reduced;
        }
        renamed[0].map(|_| Self { layers: layers.into() })
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.layers.iter().map(|layer| layer.cell)
    }

    pub(crate) fn transitions(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// For each state of each layer, and for the end: whether a path from it keeps to the candidates.
    pub(crate) fn leading_on(&self, candidates: impl Fn(usize) -> Digits) -> Vec<Vec<bool>> {
        let mut layers = vec![vec![true]];
        for layer in self.layers.iter().rev() {
            let candidates = candidates(layer.cell);
            let below = &layers[layers.len() - 1];
            let open = |edge: &Edge| edge.digits & candidates != 0 && below[edge.target as usize];
            layers.push(layer.states().map(|edges| edges.iter().any(open)).collect());
        }
        layers.reverse();
        layers
    }
}
