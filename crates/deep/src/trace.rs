//! What follows from one assumption, and what each conclusion rests on.
//!
//! Conclusions are drawn breadth first, as Sudoku Explainer draws them, because the first way in
//! which a fact is reached is the one whose length counts.

use std::cell::OnceCell;

use crate::position::{Position, TABLES, is_single, members};
use crate::set::{CANDIDATES, Set};

/// A candidate that is false, with the size and the grounds of the proof.
#[derive(Clone, Copy)]
pub struct Elimination {
    pub candidate: usize,
    /// The nodes of its chains, nested ones included.
    pub length: u32,
    /// The candidates in the proof, and those whose absence from the position it relies on.
    pub grounds: Set,
}

/// A true candidate, a pattern or a nested chain, which makes some candidates false.
struct Cause {
    grounds: Set,
    /// The length of the nested chain, if it is one.
    nested_length: u32,
    /// The length of the proof of each candidate that it makes false.
    length: OnceCell<u32>,
}

/// Its memory is reused from one assumption to the next.
pub struct Trace {
    assumption: usize,
    /// The candidates before the assumption.
    live: Set,
    /// Those found false.
    pub denied: Set,
    /// Those found false by a nested chain.
    nested: Set,
    /// For each of `denied`, its place in `causes`.
    cause_of: [u16; CANDIDATES],
    causes: Vec<Cause>,
    /// `denied` in the order of finding, of which the first `followed` have left the position.
    queue: Vec<u16>,
    followed: usize,
    /// The grounds on which one candidate is true, and those on which it is false.
    clash: Option<[Set; 2]>,
}

impl Trace {
    pub fn new() -> Self {
        Self {
            assumption: 0,
            live: Set::EMPTY,
            denied: Set::EMPTY,
            nested: Set::EMPTY,
            cause_of: [0; CANDIDATES],
            causes: Vec::new(),
            queue: Vec::new(),
            followed: 0,
            clash: None,
        }
    }

    /// Starts afresh, with `assumption` true on `position`.
    pub fn assume(&mut self, position: &mut Position, assumption: usize) {
        self.assumption = assumption;
        self.live = position.live;
        self.denied = Set::EMPTY;
        self.nested = Set::EMPTY;
        self.causes.clear();
        self.queue.clear();
        self.followed = 0;
        self.clash = None;
        self.place(position, assumption, Set::EMPTY.with(assumption));
    }

    /// Follows singles from `source`, of which `position` is what is left. Unless `DYNAMIC`, only
    /// the houses that `source` has two candidates in give any. Returns whether all is still
    /// possible.
    pub fn follow<const DYNAMIC: bool>(
        &mut self,
        source: &Position,
        position: &mut Position,
    ) -> bool {
        while let Some(&gone) = self.queue.get(self.followed) {
            self.followed += 1;
            for membership in &TABLES.memberships[usize::from(gone)] {
                let house = usize::from(membership.house);
                let others = position.masks[house] & !membership.bit;
                if DYNAMIC {
                    position.masks[house] = others;
                }
                if is_single(others) && !self.settle(source, position, house, others) {
                    return false;
                }
            }
        }
        position.live = position.live - self.denied;
        true
    }

    /// Makes true the one candidate that is `left` of a house, unless it is false.
    fn settle(
        &mut self,
        source: &Position,
        position: &mut Position,
        house: usize,
        left: u16,
    ) -> bool {
        let last = usize::from(TABLES.at[house][left.trailing_zeros() as usize]);
        let rivals = members(house, source.masks[house] & !left);
        let grounds = self.rest_on(TABLES.members[house], rivals);
        if self.denied.has(last) {
            self.clash = Some([grounds, self.grounds(last)]);
            return false;
        }
        self.place(position, last, grounds);
        true
    }

    #[inline]
    fn place(&mut self, position: &mut Position, candidate: usize, grounds: Set) {
        position.live.remove(candidate);
        let cause = self.add_cause(grounds, 0);
        for membership in &TABLES.memberships[candidate] {
            let house = usize::from(membership.house);
            for rival in
                members(house, std::mem::take(&mut position.masks[house]) & !membership.bit)
            {
                self.deny(rival, cause);
            }
        }
    }

    /// Notes that a pattern removes `eliminations`, now that `premises` are gone.
    pub fn add_pattern(&mut self, eliminations: Set, premises: Set) {
        let grounds = self.rest_on(premises, (premises & self.denied).iter());
        let cause = self.add_cause(grounds, 0);
        eliminations.iter().for_each(|candidate| self.deny(candidate, cause));
    }

    /// Notes what a chain proves on `position`, which is what the trace has left.
    pub fn add_nested(&mut self, position: &Position, found: &Elimination) {
        let premises = found.grounds - position.live;
        let grounds = self.rest_on(premises, (premises & self.denied).iter());
        let cause = self.add_cause(grounds, found.length);
        self.nested.insert(found.candidate);
        self.deny(found.candidate, cause);
    }

    #[inline]
    fn rest_on(&self, own: Set, denied: impl Iterator<Item = usize>) -> Set {
        denied.fold(own, |all, candidate| all | self.cause(candidate).grounds)
    }

    #[inline]
    fn add_cause(&mut self, grounds: Set, nested_length: u32) -> u16 {
        self.causes.push(Cause { grounds, nested_length, length: OnceCell::new() });
        self.causes.len() as u16 - 1
    }

    #[inline]
    fn deny(&mut self, candidate: usize, cause: u16) {
        if !self.denied.has(candidate) {
            self.denied.insert(candidate);
            self.cause_of[candidate] = cause;
            self.queue.push(candidate as u16);
        }
    }

    #[inline]
    fn cause(&self, denied: usize) -> &Cause {
        &self.causes[usize::from(self.cause_of[denied])]
    }

    /// What a false candidate rests on, itself included.
    #[inline]
    pub fn grounds(&self, denied: usize) -> Set {
        self.cause(denied).grounds.with(denied)
    }

    /// The nodes from the assumption to a false candidate.
    #[inline]
    pub fn length(&self, denied: usize) -> u32 {
        let cause = self.cause(denied);
        *cause.length.get_or_init(|| {
            let before = (cause.grounds & self.live).len() + self.nested_length(cause.grounds);
            before + cause.nested_length + 1
        })
    }

    fn nested_length(&self, grounds: Set) -> u32 {
        (grounds & self.nested).iter().map(|denied| self.cause(denied).nested_length).sum()
    }

    /// The assumption, if it fails. A node that both sides of the clash use counts twice, but a
    /// nested chain once.
    pub fn refutation(&self) -> Option<Elimination> {
        let [one, other] = self.clash.as_ref()?;
        let grounds = *one | *other;
        let flat = (*one & self.live).len() + (*other & self.live).len();
        let length = flat + self.nested_length(grounds);
        Some(Elimination { candidate: self.assumption, length, grounds })
    }

    /// How many candidates have been found false.
    pub fn work(&self) -> u64 {
        self.queue.len() as u64
    }
}
