//! Chains that use only the houses which have two candidates already.
//!
//! What each candidate makes false is a transitive closure, taken on bit sets. That tells which
//! candidates are eliminated, and only those are traced for the length of their chains.

use std::ops::Range;

use crate::position::{HOUSES, Position, TABLES, is_pair};
use crate::set::{CANDIDATES, Set};
use crate::trace::{Elimination, Trace};

pub struct Chains {
    /// The candidates that are in a house of two.
    paired: Set,
    /// For each of those, the others of such houses, which are true if it is false.
    partners: Vec<Vec<u16>>,
    /// For each candidate, those that are false if it is true.
    reach: Vec<Set>,
    /// Each paired candidate, with the range of `successors` that it makes true at once.
    nodes: Vec<(usize, Range<usize>)>,
    successors: Vec<u16>,
    trace: Trace,
}

impl Chains {
    pub fn new() -> Self {
        Self {
            paired: Set::EMPTY,
            partners: vec![Vec::new(); CANDIDATES],
            reach: vec![Set::EMPTY; CANDIDATES],
            nodes: Vec::new(),
            successors: Vec::new(),
            trace: Trace::new(),
        }
    }

    /// The candidates that start a chain to their own denial.
    pub fn simple(&mut self, position: &Position) -> Vec<Elimination> {
        let pairs = (0..HOUSES).filter(|&house| is_pair(position.masks[house]));
        let pairs: Vec<_> = pairs.map(|house| position.pair(house)).collect();
        self.link(position, &pairs);
        self.close();
        let either_way = |&[one, other]: &[usize; 2]| self.reach[one] & self.reach[other];
        let doomed = pairs.iter().map(either_way).fold(Set::EMPTY, |all, set| all | set);
        let refute = |candidate| {
            // The trace finds the chain from both ends, and has the node where they meet twice.
            let found = self.follow(position, candidate).refutation()?;
            Some(Elimination { length: found.length - 1, ..found })
        };
        doomed.iter().filter_map(refute).collect()
    }

    /// The same, or if there are none, those that every member of some house makes false.
    pub fn simple_or_multiple(&mut self, position: &Position) -> Vec<Elimination> {
        let found = self.simple(position);
        if found.is_empty() { self.multiple(position) } else { found }
    }

    /// Goes on from the closure that [`simple`](Self::simple) has taken.
    fn multiple(&mut self, position: &Position) -> Vec<Elimination> {
        for candidate in (position.live - self.paired).iter() {
            let peers = TABLES.peers[candidate] & position.live;
            let partners = (peers & self.paired).iter().flat_map(|peer| &self.partners[peer]);
            self.reach[candidate] =
                partners.fold(peers, |all, &partner| all | self.reach[usize::from(partner)]);
        }
        // Sudoku Explainer tries a house only if its first cell has more than two candidates.
        let is_tried = |&house: &usize| {
            let first = position.members(house).next();
            first.is_some_and(|first| !is_pair(position.masks[first / 9]))
        };
        let common = |house| {
            let set =
                position.members(house).fold(position.live, |all, member| all & self.reach[member]);
            (!set.is_empty()).then_some((house, set))
        };
        let houses: Vec<_> = (0..HOUSES).filter(is_tried).filter_map(common).collect();
        let doomed = houses.iter().fold(Set::EMPTY, |all, (_, set)| all | *set);
        // Such a chain reads both ways, so one trace from the candidate measures them all.
        let shortest = |candidate| {
            let trace = self.follow(position, candidate);
            let own = houses.iter().filter(|(_, set)| set.has(candidate));
            let length = |house| position.members(house).map(|member| trace.length(member)).sum();
            let (length, house) = own.map(|&(house, _)| (length(house), house)).min()?;
            let cases = position.members(house).map(|member| trace.grounds(member));
            let grounds = cases.fold(TABLES.members[house], |all, case| all | case);
            Some(Elimination { candidate, length, grounds })
        };
        doomed.iter().filter_map(shortest).collect()
    }

    fn link(&mut self, position: &Position, pairs: &[[usize; 2]]) {
        self.paired.iter().for_each(|candidate| self.partners[candidate].clear());
        self.paired = Set::EMPTY;
        for &[one, other] in pairs {
            self.paired.insert(one);
            self.paired.insert(other);
            self.partners[one].push(other as u16);
            self.partners[other].push(one as u16);
        }
        self.nodes.clear();
        self.successors.clear();
        for candidate in self.paired.iter() {
            let peers = TABLES.peers[candidate] & position.live;
            self.reach[candidate] = peers;
            let start = self.successors.len();
            for peer in (peers & self.paired).iter() {
                let partners = self.partners[peer].iter().copied();
                self.successors.extend(partners.filter(|&next| usize::from(next) != candidate));
            }
            if start < self.successors.len() {
                self.nodes.push((candidate, start..self.successors.len()));
            }
        }
    }

    fn close(&mut self) {
        loop {
            let mut growth = Set::EMPTY;
            for (candidate, successors) in &self.nodes {
                let before = self.reach[*candidate];
                let successors = self.successors[successors.clone()].iter();
                let after =
                    successors.fold(before, |all, &next| all | self.reach[usize::from(next)]);
                growth |= after - before;
                self.reach[*candidate] = after;
            }
            if growth.is_empty() {
                return;
            }
            // Chains run both ways through the order of the nodes.
            self.nodes.reverse();
        }
    }

    fn follow(&mut self, source: &Position, candidate: usize) -> &Trace {
        let mut position = source.clone();
        self.trace.assume(&mut position, candidate);
        self.trace.follow::<false>(source, &mut position);
        &self.trace
    }
}
