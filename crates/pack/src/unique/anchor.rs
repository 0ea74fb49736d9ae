//! Searching one orientation of the board, in place of all.
//!
//! The **anchor** is something that every solution has exactly once: a cell, or a piece without
//! copies. An **orbit** is a placement with all its images. The orbits that reach the anchor are put
//! in order, and each has a **leader** that lies on it. Any solution can then be turned so that it
//! has the leader of the first orbit that it draws on. With the X pentomino for an anchor, that is
//! the old trick of keeping it in one quarter of the board.

use backtrail_cover::{Cover, Use};
use num_integer::lcm;

use super::symmetry::Symmetry;
use crate::model::{Draft, Model};
use crate::puzzle::Copies;

/// A leader shuts out the orbits before its own, but no more than this many, as each takes an entry.
const MOST_SHUT_OUT: usize = 128;

/// The colours of the item by which it does so.
const SHUT: u32 = 0;
const OPEN: u32 = 1;

pub(super) struct Anchor {
    /// Those that lie on it, in rising order.
    placements: Vec<usize>,
    /// Each has its leader first.
    orbits: Vec<Vec<usize>>,
    /// For each placement, which of those it is in.
    orbit_of: Vec<Option<usize>>,
    /// The placements in an order that starts with those orbits.
    ranks: Vec<u32>,
    /// A solution has no more placements of one orbit than this.
    most_at_once: usize,
}

/// The solutions that have an orbit's leader, so many of that orbit in all, and none of those before.
#[derive(Clone, Copy)]
pub(super) struct Part {
    orbit: usize,
    members: usize,
}

impl Anchor {
    /// Takes the anchor with the fewest orbits, among those whose orbits are about the largest.
    pub fn choose(model: &Model, group: &[Symmetry]) -> Self {
        let orbit = |placement: usize| {
            let mut images: Vec<_> = group.iter().filter_map(|g| g.image(placement)).collect();
            images.sort_unstable();
            images.dedup();
            images
        };
        // An orbit goes by its least placement.
        let names_and_sizes: Vec<_> =
            (0..model.placements.len()).map(orbit).map(|orbit| (orbit[0], orbit.len())).collect();
        let survey = |placements: Vec<usize>| {
            let mut orbits: Vec<_> = placements.iter().map(|&p| names_and_sizes[p]).collect();
            orbits.sort_unstable();
            orbits.dedup();
            let members: usize = orbits.iter().map(|&(_, size)| size).sum();
            let mean_size = members as f64 / orbits.len().max(1) as f64;
            Survey { placements, orbits: orbits.len(), mean_size }
        };
        let surveys: Vec<_> = possible_anchors(model).into_iter().map(survey).collect();
        let largest = surveys.iter().map(|survey| survey.mean_size).fold(0.0, f64::max);
        let Survey { placements, .. } = (surveys.into_iter())
            .filter(|survey| survey.orbits == 0 || 2.0 * survey.mean_size > largest)
            .min_by_key(|survey| survey.orbits)
            .expect("a board has a cell");

        let mut orbits = Vec::new();
        let mut orbit_of = vec![None; model.placements.len()];
        for &leader in &placements {
            if orbit_of[leader].is_none() {
                let mut members = orbit(leader);
                members.sort_by_key(|&member| member != leader);
                members.iter().for_each(|&member| orbit_of[member] = Some(orbits.len()));
                orbits.push(members);
            }
        }
        let others = (0..orbit_of.len()).filter(|&placement| orbit_of[placement].is_none());
        let mut ranks = vec![0; orbit_of.len()];
        for (rank, placement) in (0..).zip(orbits.iter().flatten().copied().chain(others)) {
            ranks[placement] = rank;
        }
        let most_at_once = anchor_images(&placements, group);
        Self { placements, orbits, orbit_of, ranks, most_at_once }
    }

    /// What solutions are compared by. The least of a class starts with a leader.
    pub fn ranks(&self, solution: &[usize]) -> Vec<u32> {
        let mut ranks: Vec<_> = solution.iter().map(|&placement| self.ranks[placement]).collect();
        ranks.sort_unstable();
        ranks
    }

    /// A problem whose solutions include all that start with a leader, and its placements.
    pub fn candidates(&self, model: &Model) -> (Cover, Vec<usize>) {
        let mut draft = Draft::new(model);
        let gates = if self.most_at_once > 1 { self.orbits.len().min(MOST_SHUT_OUT) } else { 0 };
        let gates: Vec<_> = (0..gates).map(|_| draft.cover.secondary()).collect();
        let mut placements = Vec::new();
        for (placement, &orbit) in self.orbit_of.iter().enumerate() {
            match orbit {
                None => draft.place(placement, []),
                Some(orbit) if placement == self.orbits[orbit][0] => {
                    draft.place(placement, gates.iter().take(orbit).map(|g| g.coloured(SHUT)));
                }
                Some(_) if self.placements.binary_search(&placement).is_ok() => continue,
                Some(orbit) => draft.place(placement, gates.get(orbit).map(|g| g.coloured(OPEN))),
            }
            placements.push(placement);
        }
        (draft.cover, placements)
    }

    /// What makes every part's weight a whole number. It is below 2⁷⁰, as there are at most 48
    /// symmetries.
    pub fn scale(&self) -> u128 {
        (1..=self.most_at_once as u128).fold(1, lcm)
    }

    /// The parts with their weights, which add up to all solutions times the scale.
    ///
    /// Take the solutions whose first orbit has `n` placements, of which they use `k`. Each placement
    /// is in as many of them as the leader is, so they are `n / k` times those with the leader.
    pub fn parts(&self) -> impl Iterator<Item = (Part, u128)> {
        let scale = self.scale();
        self.orbits.iter().map(Vec::len).enumerate().flat_map(move |(orbit, size)| {
            (1..=size.min(self.most_at_once)).map(move |members| {
                (Part { orbit, members }, scale / members as u128 * size as u128)
            })
        })
    }

    pub fn cover_of(&self, Part { orbit, members }: Part, model: &Model) -> Cover {
        let mut draft = Draft::new(model);
        let followers = members as u32 - 1;
        let leading = Use::from(draft.cover.primary());
        let following = Use::from(draft.cover.primary_within(followers..=followers));
        for (placement, &own) in self.orbit_of.iter().enumerate() {
            match own {
                Some(own) if own < orbit => {}
                _ if placement == self.orbits[orbit][0] => draft.place(placement, [leading]),
                Some(own) if own == orbit => draft.place(placement, [following]),
                _ => draft.place(placement, []),
            }
        }
        draft.cover
    }
}

struct Survey {
    placements: Vec<usize>,
    orbits: usize,
    mean_size: f64,
}

/// The placements of each piece without copies, and those on each cell.
fn possible_anchors(model: &Model) -> Vec<Vec<usize>> {
    let single = model.kinds.iter().filter(|kind| kind.copies == Copies::ONE);
    single
        .map(|kind| kind.placements.clone().collect())
        .chain(model.placements_on_cells())
        .collect()
}

/// How many images the anchor has, such as a rectangle's four corners. Each is covered once.
fn anchor_images(placements: &[usize], group: &[Symmetry]) -> usize {
    let mut images: Vec<_> = group.iter().filter_map(|g| g.carry(placements)).collect();
    images.iter_mut().for_each(|image| image.sort_unstable());
    images.sort_unstable();
    images.dedup();
    images.len()
}
