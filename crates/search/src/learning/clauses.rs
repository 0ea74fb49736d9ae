//! The clause database. A clause is a set of literals of which at least one holds.
//!
//! Two watched literals: a clause is on the watch lists of its first two, and needs a look only when
//! one of those turns false.
//!
//! All clauses lie in one arena, so that a look at one is mostly one cache line:
//!
//! ```text
//! | length | lbd | is_used | watched | watched | literal | … | length | lbd | …
//! ^ ClauseRef                                                ^ the next
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::literal::{Literal, OPEN, TRUE, Value};

/// Where a clause starts in the arena. It holds until the next reduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseRef(u32);

/// An entry of a watch list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub clause: ClauseRef,
    /// One of its other literals. While that holds, the clause need not be fetched.
    pub blocker: Literal,
}

#[derive(Clone, Copy)]
struct Header {
    length: u32,
    /// Literal block distance: the decision levels that it spanned when it was learnt. The fewer,
    /// the more often it will propagate.
    lbd: u32,
    /// Whether it has had a part in a conflict since the latest reduction.
    is_used: bool,
}

/// The LBD of a clause that is part of the problem, and not learnt.
pub(super) const IRREDUNDANT: u32 = 0;

/// Glue clauses, with no greater LBD than this, are kept for good.
const GLUE_LBD: u32 = 2;

/// Conflicts before the first reduction, and how much further apart each later one comes.
const FIRST_INTERVAL: u64 = 1000;
const INTERVAL_GROWTH: u64 = 100;

/// Headers are stored as literals, so that a clause's literals can be lent as a slice.
#[derive(Clone, Debug, Default)]
struct Arena(Vec<Literal>);

impl Arena {
    const HEADER_WORDS: usize = 3;

    fn push(&mut self, literals: &[Literal], lbd: u32) -> ClauseRef {
        let clause = ClauseRef(self.0.len() as u32);
        self.0.extend(Self::words(Header { length: literals.len() as u32, lbd, is_used: false }));
        self.0.extend_from_slice(literals);
        clause
    }

    #[inline]
    fn words(Header { length, lbd, is_used }: Header) -> [Literal; Self::HEADER_WORDS] {
        [length, lbd, is_used.into()].map(Literal)
    }

    #[inline]
    fn header(&self, ClauseRef(start): ClauseRef) -> Header {
        let [Literal(length), Literal(lbd), Literal(is_used), ..] = self.0[start as usize..] else {
            unreachable!("a clause starts with its header");
        };
        Header { length, lbd, is_used: is_used != 0 }
    }

    #[inline]
    fn set_header(&mut self, ClauseRef(start): ClauseRef, header: Header) {
        self.0[start as usize..][..Self::HEADER_WORDS].copy_from_slice(&Self::words(header));
    }

    /// Where the literals of `clause` are.
    #[inline]
    fn span(&self, clause: ClauseRef) -> Range<usize> {
        let start = clause.0 as usize + Self::HEADER_WORDS;
        start..start + self.header(clause).length as usize
    }

    #[inline]
    fn literals(&self, clause: ClauseRef) -> &[Literal] {
        &self.0[self.span(clause)]
    }

    fn clauses(&self) -> impl Iterator<Item = ClauseRef> {
        let at = |start: usize| (start < self.0.len()).then_some(ClauseRef(start as u32));
        std::iter::successors(at(0), move |&clause| at(self.span(clause).end))
    }

    /// The glue and irredundant clauses, and the better half of the others: those that were used,
    /// then those of low LBD, then the newest.
    fn worth_keeping(&self) -> Vec<(ClauseRef, Header)> {
        let mut ranked: Vec<_> = self.clauses().map(|it| (it, self.header(it))).collect();
        ranked.sort_unstable_by_key(|&(clause, header)| {
            (header.lbd > GLUE_LBD, !header.is_used, header.lbd, Reverse(clause))
        });
        let permanent = ranked.partition_point(|(_, header)| header.lbd <= GLUE_LBD);
        ranked.truncate(permanent.midpoint(ranked.len()));
        ranked
    }
}

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    arena: Arena,
    /// By literal.
    pub watches: Vec<Vec<Watch>>,
    reductions: u64,
    /// In conflicts.
    pub next_reduction: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Self {
        Self {
            arena: Arena::default(),
            watches: vec![Vec::new(); 2 * options],
            reductions: 0,
            next_reduction: FIRST_INTERVAL,
        }
    }

    /// Adds a clause of two or more literals, and watches the first two.
    pub fn add(&mut self, literals: &[Literal], lbd: u32) -> ClauseRef {
        let clause = self.arena.push(literals, lbd);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    #[inline]
    pub fn literals(&self, clause: ClauseRef) -> &[Literal] {
        self.arena.literals(clause)
    }

    #[inline]
    pub fn literals_mut(&mut self, clause: ClauseRef) -> &mut [Literal] {
        let span = self.arena.span(clause);
        &mut self.arena.0[span]
    }

    pub fn mark_used(&mut self, clause: ClauseRef) {
        self.arena.set_header(clause, Header { is_used: true, ..self.arena.header(clause) });
    }

    /// Drops the less useful half of the learnt clauses, and what `values` have settled of the
    /// others. No decision may be in force, and propagation must be complete.
    pub fn reduce(&mut self, conflicts: u64, values: &[Value]) {
        self.reductions += 1;
        self.next_reduction = conflicts + FIRST_INTERVAL + INTERVAL_GROWTH * self.reductions;
        self.watches.iter_mut().for_each(Vec::clear);
        let old = std::mem::take(&mut self.arena);
        let mut open = Vec::new();
        for (clause, header) in old.worth_keeping() {
            let literals = old.literals(clause);
            let is_satisfied = literals.iter().any(|literal| values[literal.index()] == TRUE);
            if !is_satisfied {
                open.clear();
                open.extend(literals.iter().filter(|literal| values[literal.index()] == OPEN));
                self.add(&open, header.lbd);
            }
        }
    }

    /// Each clause's literals and LBD.
    #[cfg(test)]
    pub fn all(&self) -> Vec<(Vec<Literal>, u32)> {
        let listed = |clause| (self.literals(clause).to_vec(), self.arena.header(clause).lbd);
        self.arena.clauses().map(listed).collect()
    }
}
