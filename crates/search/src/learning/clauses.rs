//! Clauses: sets of literals of which at least one holds.
//!
//! Each clause watches its first two literals, and needs a look only when one of those turns false.

use std::cmp::Reverse;
use std::ops::Range;

use super::Literal;

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub clause: u32,
    /// One of its other literals. While that holds, the clause need not be fetched.
    pub blocker: Literal,
}

/// What the arena has before a clause's literals.
#[derive(Clone, Copy)]
struct Header {
    length: u32,
    /// Literal block distance: the decision levels that it spanned when it was learnt, or 0 for a
    /// clause of the problem.
    lbd: u32,
    /// It has been of use since this many reductions, less one.
    used: u32,
}

impl Header {
    const WORDS: usize = 3;

    #[inline]
    fn read(arena: &[Literal], clause: u32) -> Self {
        let words = &arena[clause as usize..][..Self::WORDS];
        Self { length: words[0].0, lbd: words[1].0, used: words[2].0 }
    }

    #[inline]
    fn words(self) -> [Literal; Self::WORDS] {
        [self.length, self.lbd, self.used].map(Literal)
    }

    /// Where the literals of `clause` are.
    #[inline]
    fn span(arena: &[Literal], clause: u32) -> Range<usize> {
        let start = clause as usize + Self::WORDS;
        start..start + arena[clause as usize].index()
    }
}

/// Clauses with no greater LBD than this are never forgotten.
const CORE_LBD: u32 = 2;

/// Conflicts before the first reduction, and how much further apart each later one comes.
const REDUCE_EVERY: u64 = 1000;
const REDUCE_LATER: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    /// Every clause, end to end; a clause is named by where it starts.
    arena: Vec<Literal>,
    pub watches: Vec<Vec<Watch>>,
    reductions: u32,
    pub next_reduction: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Self {
        Self {
            arena: Vec::new(),
            watches: vec![Vec::new(); 2 * options],
            reductions: 0,
            next_reduction: REDUCE_EVERY,
        }
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, literals: &[Literal], lbd: u32) -> u32 {
        let clause = self.arena.len() as u32;
        let header = Header { length: literals.len() as u32, lbd, used: self.reductions };
        self.arena.extend(header.words());
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[Header::span(&self.arena, clause)]
    }

    #[inline]
    pub fn literals_mut(&mut self, clause: u32) -> &mut [Literal] {
        let span = Header::span(&self.arena, clause);
        &mut self.arena[span]
    }

    pub fn note_use(&mut self, clause: u32) {
        let header = Header { used: self.reductions + 1, ..Header::read(&self.arena, clause) };
        self.arena[clause as usize..][..Header::WORDS].copy_from_slice(&header.words());
    }

    /// Drops half of the learnt clauses, the least useful. No decision may be in force, and
    /// propagation must be complete.
    pub fn reduce(&mut self, conflicts: u64, values: &[i8]) {
        self.reductions += 1;
        self.next_reduction = conflicts + REDUCE_EVERY + REDUCE_LATER * u64::from(self.reductions);
        let old = std::mem::take(&mut self.arena);
        let mut ranked = Vec::new();
        let mut clause = 0;
        while (clause as usize) < old.len() {
            ranked.push((clause, Header::read(&old, clause)));
            clause = Header::span(&old, clause).end as u32;
        }
        ranked.sort_unstable_by_key(|&(clause, Header { lbd, used, .. })| {
            (lbd > CORE_LBD, used < self.reductions, lbd, Reverse(clause))
        });
        let core = ranked.partition_point(|(_, header)| header.lbd <= CORE_LBD);
        ranked.truncate(core.midpoint(ranked.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for (clause, header) in ranked {
            let literals = &old[Header::span(&old, clause)];
            if literals.iter().all(|literal| values[literal.index()] <= 0) {
                open.clear();
                open.extend(literals.iter().filter(|literal| values[literal.index()] == 0));
                self.add(&open, header.lbd);
            }
        }
    }
}
