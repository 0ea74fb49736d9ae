//! Which candidate leads to which, in one kind of chain.

use std::ops::Range;

use super::super::board::Board;
use crate::bits::{is_pair, ones, wide_ones};

/// From a true candidate, through one that it makes false, to one that is then true.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub denied: u16,
    pub affirmed: u16,
}

/// How many nodes the chains and the cycles from one candidate can have.
#[derive(Clone, Copy)]
pub(super) struct Shortest {
    pub start: usize,
    pub chain: Option<usize>,
    /// A bit for each number of hops. The last stands for any greater number too.
    cycles: u64,
}

impl Shortest {
    /// The nodes of the shortest cycle that may have `least` or more.
    pub fn cycle(&self, least: usize) -> Option<usize> {
        let hops = (least.max(LEAST_CYCLE) / 2).min(63);
        let cycles = self.cycles >> hops;
        (cycles != 0).then(|| 2 * (hops + cycles.trailing_zeros() as usize))
    }
}

/// A shorter cycle is a pair or an X-wing.
pub(super) const LEAST_CYCLE: usize = 6;

pub(super) struct Graph<'a> {
    board: &'a Board<'a>,
    /// Which of a candidate's houses may make it false, and which may make it true.
    weak: Range<usize>,
    strong: Range<usize>,
    /// For each house, its members that have a partner somewhere, so that a hop goes on from them.
    partnered: Vec<u32>,
    /// The houses of two, as their members.
    pairs: Vec<[usize; 2]>,
    /// The hops of the candidates that have been asked for, end to end.
    hops: Vec<Hop>,
    ranges: Vec<Option<Range<u32>>>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Board<'a>, weak: Range<usize>, strong: Range<usize>) -> Self {
        let cells = board.cells().len();
        let first = if strong.contains(&0) { 0 } else { cells };
        let end = if strong.contains(&1) { board.masks.len() } else { cells };
        let members = |house: usize| {
            let mask = board.masks[house];
            let member = |bit: u32| board.member(house, bit as usize);
            [member(mask.trailing_zeros()), member(mask.ilog2())]
        };
        let pairs = board.houses_where(first..end, is_pair).into_iter().map(members).collect();
        Self { board, weak, strong, partnered: vec![], pairs, hops: vec![], ranges: vec![] }
    }

    /// The hops from a true candidate, which stay at these places of [`hop`](Self::hop).
    pub fn hops_from(&mut self, candidate: usize) -> Range<u32> {
        let board = self.board;
        if self.ranges.is_empty() {
            self.ranges = vec![None; board.houses.of.len()];
            self.partnered = vec![0; board.masks.len()];
            for &(house, bit) in self.pairs.as_flattened().iter().flat_map(|&c| &board.houses.of[c])
            {
                self.partnered[usize::from(house)] |= 1 << bit;
            }
        }
        if let Some(range) = &self.ranges[candidate] {
            return range.clone();
        }
        let first = self.hops.len() as u32;
        for &(house, own) in &board.houses.of[candidate][self.weak.clone()] {
            let house = usize::from(house);
            for denied in ones(self.partnered[house] & !(1 << own)) {
                let denied = board.member(house, denied);
                for &(pair, bit) in &board.houses.of[denied][self.strong.clone()] {
                    let rest = board.masks[usize::from(pair)] & !(1 << bit);
                    if rest.is_power_of_two() {
                        let affirmed = board.member(pair.into(), rest.trailing_zeros() as usize);
                        let hop = Hop { denied: denied as u16, affirmed: affirmed as u16 };
                        self.hops.extend((affirmed != candidate).then_some(hop));
                    }
                }
            }
        }
        self.ranges[candidate].insert(first..self.hops.len() as u32).clone()
    }

    #[inline]
    pub fn hop(&self, place: u32) -> Hop {
        self.hops[place as usize]
    }

    /// The candidates from which anything starts. It searches as [`super::Search`] does, but on sets
    /// of the candidates that hops can affirm, and keeps no paths. If those are too many for a set,
    /// each start gets the least lengths that there could be.
    pub fn shortest(&self, candidates: &[usize]) -> Vec<Shortest> {
        let Some(sets) = Sets::new(self, candidates) else {
            let unknown = |&start| Shortest { start, chain: Some(4), cycles: u64::MAX };
            return candidates.iter().map(unknown).collect();
        };
        let found =
            candidates.iter().zip(&sets.starts).map(|(&start, own)| sets.shortest(start, own));
        found.filter(|found| found.chain.is_some() || found.cycle(0).is_some()).collect()
    }
}

/// Of the candidates that have a partner.
type Set = u128;

#[derive(Clone, Copy, Default)]
struct Start {
    /// The set of just this candidate, or an empty one if it has no partner.
    itself: Set,
    /// Those that it affirms in one hop.
    affirms: Set,
    /// Those that deny it.
    sees: Set,
}

struct Sets {
    /// For each candidate, in the order given.
    starts: Vec<Start>,
    /// By the bit of a candidate, those that it affirms.
    affirms: [Set; Set::BITS as usize],
}

impl Sets {
    fn new(graph: &Graph, candidates: &[usize]) -> Option<Self> {
        const NO_BIT: u8 = u8::MAX;
        let board = graph.board;
        let weak_houses = |candidate: usize| {
            board.houses.of[candidate][graph.weak.clone()]
                .iter()
                .map(|&(house, _)| usize::from(house))
        };
        let mut bits = vec![NO_BIT; board.houses.of.len()];
        let mut partnered = Vec::with_capacity(Set::BITS as usize);
        let mut partners = [0; Set::BITS as usize];
        for pair in &graph.pairs {
            for &candidate in pair {
                if bits[candidate] == NO_BIT {
                    bits[candidate] = partnered.len() as u8;
                    partnered.push(candidate);
                }
            }
            let [one, other] = pair.map(|candidate| usize::from(bits[candidate]));
            if partnered.len() > partners.len() {
                return None;
            }
            partners[one] |= 1 << other;
            partners[other] |= 1 << one;
        }

        // For each house: its members, and the partners of one or more of them, and of two or more.
        let mut houses: Vec<[Set; 3]> = vec![[0; 3]; board.masks.len()];
        for (bit, &candidate) in partnered.iter().enumerate() {
            for house in weak_houses(candidate) {
                let [members, once, twice] = &mut houses[house];
                *members |= 1 << bit;
                *twice |= *once & partners[bit];
                *once |= partners[bit];
            }
        }

        let mut affirms = [0; Set::BITS as usize];
        let start = |&candidate: &usize| {
            let bit = usize::from(bits[candidate]);
            let itself = (1 as Set).unbounded_shl(bit as u32);
            // A true candidate does not deny itself, so its own partners count only as another's.
            let own_partners = partners.get(bit).copied().unwrap_or(0);
            let mut start = Start { itself, ..Start::default() };
            for [members, once, twice] in weak_houses(candidate).map(|house| houses[house]) {
                start.sees |= members & !itself;
                start.affirms |= (twice | once & !own_partners) & !itself;
            }
            affirms.get_mut(bit).into_iter().for_each(|affirms| *affirms = start.affirms);
            start
        };
        let starts = candidates.iter().map(start).collect();
        Some(Self { starts, affirms })
    }

    fn shortest(&self, start: usize, own: &Start) -> Shortest {
        let mut found = Shortest { start, chain: None, cycles: 0 };
        let mut reached = own.itself;
        let mut affirmed = own.affirms;
        let mut nodes = 2;
        while affirmed != 0 {
            found.cycles |= u64::from(affirmed & own.itself != 0) << (nodes / 2).min(63);
            let new = affirmed & !reached;
            if new & own.sees != 0 {
                found.chain.get_or_insert(nodes + 2);
            }
            reached |= new;
            affirmed = wide_ones(new).fold(0, |all, bit| all | self.affirms[bit]);
            nodes += 2;
        }
        found
    }
}
