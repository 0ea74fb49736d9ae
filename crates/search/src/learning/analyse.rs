//! Conflict analysis: turning a conflict into a learnt clause.
//!
//! Literals of the latest decision level are replaced by their reasons, newest first, until just one
//! of that level is left: the first unique implication point (UIP). The clause says that it cannot
//! hold together with the older ones. Minimisation then drops those that the others imply.

use super::propagate::Conflict;
use super::{Learner, Literal, Reason};

/// How far back reasons are followed to show that a literal of a learnt clause is redundant.
const MAX_DEPTH: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the learnt clause, or implied by it.
    Covered,
    /// Found not to be implied.
    Needed,
}

#[derive(Clone, Debug)]
pub(super) struct Scratch {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each level, the latest conflict whose learnt clause touched it.
    touched: Vec<u64>,
}

impl Scratch {
    pub fn new(options: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; options],
            marked: Vec::new(),
            touched: vec![0; options + 1],
        }
    }

    fn mark(&mut self, option: u32, mark: Mark) {
        self.marks[option as usize] = mark;
        self.marked.push(option);
    }
}

impl Learner {
    /// Learns a clause, backjumps to where it is unit, and propagates it.
    pub(super) fn learn_from(&mut self, conflict: Conflict) {
        let mut learnt = self.first_uip(conflict);
        let mut lbd = 1;
        for &literal in &learnt[1..] {
            let level = self.level(literal);
            lbd += u32::from(self.scratch.touched[level] != self.conflicts);
            self.scratch.touched[level] = self.conflicts;
        }
        let asserted = learnt[0];
        learnt.retain(|&literal| literal == asserted || !self.is_redundant(literal, 0));
        for option in self.scratch.marked.drain(..) {
            self.scratch.marks[option as usize] = Mark::Unseen;
        }
        self.vsids.end_conflict();
        let Some(latest) = (1..learnt.len()).max_by_key(|&at| self.level(learnt[at])) else {
            self.backjump(0);
            return self.assign(asserted, Reason::Decision);
        };
        learnt.swap(1, latest);
        self.backjump(self.level(learnt[1]));
        let clause = self.clauses.add(&learnt, lbd);
        self.assign(asserted, Reason::Clause(clause));
    }

    fn level(&self, literal: Literal) -> usize {
        self.levels[literal.option() as usize] as usize
    }

    /// A clause whose literals are all false, and only the first since the latest decision.
    fn first_uip(&mut self, conflict: Conflict) -> Vec<Literal> {
        let mut learnt = vec![Literal::taken(0)];
        let mut pending = match conflict {
            Conflict::Group(group) => self.involve_group(group, &mut learnt),
            Conflict::Clause(clause) => self.involve_clause(clause, &mut learnt),
            Conflict::Cardinality(constraint) => self.involve_holding(constraint, 1, &mut learnt),
        };
        for at in (0..self.trail.len()).rev() {
            let literal = self.trail[at];
            if self.scratch.marks[literal.option() as usize] == Mark::Unseen {
                continue;
            }
            pending -= 1;
            match self.reasons[literal.option() as usize] {
                Reason::Rival(rival) if pending > 0 => {
                    pending += self.involve(Literal::left(rival), &mut learnt);
                }
                Reason::Group(group) if pending > 0 => {
                    pending += self.involve_group(group, &mut learnt)
                }
                Reason::Clause(clause) if pending > 0 => {
                    pending += self.involve_clause(clause, &mut learnt);
                }
                Reason::Cardinality(constraint) if pending > 0 => {
                    pending += self.involve_holding(constraint, 0, &mut learnt);
                }
                _ => {
                    learnt[0] = !literal;
                    break;
                }
            }
        }
        learnt
    }

    fn involve_group(&mut self, group: u32, learnt: &mut Vec<Literal>) -> u32 {
        self.groups
            .members
            .span(group)
            .map(|at| self.involve(Literal::taken(self.groups.members.entries()[at]), learnt))
            .sum()
    }

    fn involve_clause(&mut self, clause: u32, learnt: &mut Vec<Literal>) -> u32 {
        self.clauses.note_use(clause);
        let length = self.clauses.literals(clause).len();
        (0..length).map(|at| self.involve(self.clauses.literals(clause)[at], learnt)).sum()
    }

    /// Involves the literals that filled a cardinality constraint, and `excess` more.
    fn involve_holding(
        &mut self,
        constraint: u32,
        excess: usize,
        learnt: &mut Vec<Literal>,
    ) -> u32 {
        let constraint = constraint as usize;
        (0..self.cardinalities.most[constraint] + excess)
            .map(|at| self.involve(!self.cardinalities.holding[constraint][at], learnt))
            .sum()
    }

    /// Takes a false literal into account. Returns 1 if it is new and of the latest level.
    #[inline]
    fn involve(&mut self, literal: Literal, learnt: &mut Vec<Literal>) -> u32 {
        let option = literal.option();
        let level = self.level(literal);
        if level == 0 || self.scratch.marks[option as usize] != Mark::Unseen {
            return 0;
        }
        // Many options are left for the sake of one rival, so naming that makes the clause short.
        if let (true, Reason::Rival(rival)) =
            (level < self.decisions.len(), self.reasons[option as usize])
        {
            return self.involve(Literal::left(rival), learnt);
        }
        self.scratch.mark(option, Mark::Covered);
        self.vsids.bump(option);
        if level < self.decisions.len() {
            learnt.push(literal);
        }
        u32::from(level == self.decisions.len())
    }

    /// Whether the rest of the learnt clause implies the value of `literal`.
    fn is_redundant(&mut self, literal: Literal, depth: u32) -> bool {
        let option = literal.option();
        match self.reasons[option as usize] {
            Reason::Decision => false,
            Reason::Rival(rival) => self.is_covered(Literal::taken(rival), depth),
            Reason::Group(group) => self.groups.members.span(group).all(|at| {
                let cause = self.groups.members.entries()[at];
                cause == option || self.is_covered(Literal::taken(cause), depth)
            }),
            Reason::Clause(clause) => (0..self.clauses.literals(clause).len()).all(|at| {
                let cause = self.clauses.literals(clause)[at];
                cause.option() == option || self.is_covered(cause, depth)
            }),
            Reason::Cardinality(constraint) => {
                let constraint = constraint as usize;
                (0..self.cardinalities.most[constraint])
                    .all(|at| self.is_covered(self.cardinalities.holding[constraint][at], depth))
            }
        }
    }

    fn is_covered(&mut self, literal: Literal, depth: u32) -> bool {
        let level = self.level(literal);
        match self.scratch.marks[literal.option() as usize] {
            _ if level == 0 => true,
            Mark::Covered => true,
            Mark::Needed => false,
            Mark::Unseen if depth == MAX_DEPTH || self.scratch.touched[level] != self.conflicts => {
                false
            }
            Mark::Unseen => {
                let covered = self.is_redundant(literal, depth + 1);
                self.scratch
                    .mark(literal.option(), if covered { Mark::Covered } else { Mark::Needed });
                covered
            }
        }
    }
}
