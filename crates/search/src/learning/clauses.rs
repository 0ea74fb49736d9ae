//! Clauses: sets of literals of which at least one holds.
//!
//! Each clause watches its first two literals, and needs a look only when one of those turns false.

use std::cmp::Reverse;
use std::ops::Not;

/// An option, taken or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub fn taken(option: u32) -> Self {
        Self(2 * option)
    }

    #[inline]
    pub fn option(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn is_taken(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub clause: u32,
    /// One of its other literals. While that holds, the clause need not be fetched.
    pub blocker: Literal,
}

/// The words before a clause's literals: its length, its glue and when it was last of use.
const HEADER: usize = 3;

/// Lessons that span no more decisions than this are never forgotten.
const CORE_GLUE: u32 = 2;

/// Conflicts before the first purge. Later ones come a little further apart each time.
const PURGE_EVERY: u64 = 1000;

#[derive(Debug)]
pub(super) struct Clauses {
    /// Every clause, end to end; a clause is named by where it starts.
    arena: Vec<Literal>,
    pub watches: Vec<Vec<Watch>>,
    purges: u32,
    next_purge: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Self {
        Self {
            arena: Vec::new(),
            watches: vec![Vec::new(); 2 * options],
            purges: 0,
            next_purge: PURGE_EVERY,
        }
    }

    /// Adds a clause of two or more literals. Its glue is the number of decisions that it spans.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, self.purges].map(Literal));
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize;
        &self.arena[start + HEADER..][..self.arena[start].index()]
    }

    #[inline]
    pub fn literals_mut(&mut self, clause: u32) -> &mut [Literal] {
        let (start, length) = (clause as usize, self.arena[clause as usize].index());
        &mut self.arena[start + HEADER..][..length]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.arena[clause as usize + 2] = Literal(self.purges + 1);
    }

    /// Drops half of the lessons, the least useful. No decision may be in force, and every
    /// consequence must have been drawn.
    pub fn forget_if_due(&mut self, conflicts: u64, values: &[i8]) {
        if conflicts < self.next_purge {
            return;
        }
        self.purges += 1;
        self.next_purge = conflicts + PURGE_EVERY + 100 * u64::from(self.purges);
        let old = std::mem::take(&mut self.arena);
        let next = |&start: &usize| Some(start + HEADER + old[start].index());
        let mut starts: Vec<_> =
            std::iter::successors(Some(0), |start| old.get(*start).and_then(|_| next(start)))
                .filter(|&start| start < old.len())
                .collect();
        let (glue, used) = (|start: usize| old[start + 1].0, |start: usize| old[start + 2].0);
        let recent = self.purges;
        starts.sort_by_key(|&s| (glue(s) > CORE_GLUE, used(s) < recent, glue(s), Reverse(s)));
        let core = starts.partition_point(|&start| glue(start) <= CORE_GLUE);
        starts.truncate(core.midpoint(starts.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        for start in starts {
            let literals = &old[start + HEADER..][..old[start].index()];
            if literals.iter().all(|literal| values[literal.index()] <= 0) {
                let open: Vec<_> =
                    literals.iter().copied().filter(|l| values[l.index()] == 0).collect();
                self.add(&open, glue(start));
            }
        }
    }
}
