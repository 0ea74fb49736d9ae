//! Conflict analysis: turning a conflict into a learnt clause.
//!
//! Literals of the latest decision level are replaced by their reasons, newest first, until just one
//! of that level is left: the first unique implication point (UIP). The clause says that it cannot
//! hold together with the older ones. Minimisation then drops those that the others imply.

use super::clauses::ClauseRef;
use super::learner::{Learner, Reason};
use super::literal::Literal;
use super::marks::Mark;
use super::propagate::Conflict;

/// How far back reasons are followed to show that a literal of a learnt clause is redundant.
const MAX_DEPTH: u32 = 24;

impl Learner {
    /// Learns a clause, backjumps to where it is unit, and propagates it.
    pub(super) fn learn_from(&mut self, conflict: Conflict) {
        let mut learnt = self.first_uip(conflict);
        let lbd = self.mark_levels(&learnt);
        let asserted = learnt[0];
        learnt.retain(|&literal| literal == asserted || !self.is_redundant(literal, 0));
        self.marks.clear();
        self.vsids.decay();
        let Some(latest) = (1..learnt.len()).max_by_key(|&at| self.level(learnt[at])) else {
            self.backjump(0);
            return self.assign(asserted, Reason::Decision);
        };
        // The second watch must be the last of the others to have turned false.
        learnt.swap(1, latest);
        self.backjump(self.level(learnt[1]));
        let clause = self.clauses.add(&learnt, lbd);
        self.assign(asserted, Reason::Clause(clause));
    }

    /// Marks the older levels of a learnt clause, and returns its LBD.
    fn mark_levels(&mut self, learnt: &[Literal]) -> u32 {
        let older = learnt[1..].iter().filter(|&&it| self.marks.add_level(self.level(it)));
        1 + older.count() as u32
    }

    fn level(&self, literal: Literal) -> usize {
        self.levels[literal.option() as usize] as usize
    }

    /// A clause whose literals are all false, and only the first since the latest decision.
    fn first_uip(&mut self, conflict: Conflict) -> Vec<Literal> {
        // The first place is kept for the UIP.
        let mut learnt = vec![Literal::taken(0)];
        // The marked literals of the latest level that are not yet resolved.
        let mut pending = match conflict {
            Conflict::Group(group) => self.involve_group(group, &mut learnt),
            Conflict::Clause(clause) => self.involve_clause(clause, &mut learnt),
            Conflict::Cardinality(constraint) => self.involve_holding(constraint, 1, &mut learnt),
        };
        for at in (0..self.trail.len()).rev() {
            let literal = self.trail[at];
            if self.marks.of(literal.option()) == Mark::Unseen {
                continue;
            }
            pending -= 1;
            if pending == 0 {
                learnt[0] = !literal;
                break;
            }
            pending += self.resolve(literal, &mut learnt);
        }
        learnt
    }

    /// Replaces a literal by its reason. Returns how many new ones that has of the latest level.
    fn resolve(&mut self, literal: Literal, learnt: &mut Vec<Literal>) -> u32 {
        match self.reasons[literal.option() as usize] {
            Reason::Rival(rival) => self.involve(Literal::left(rival), learnt),
            Reason::Group(group) => self.involve_group(group, learnt),
            Reason::Clause(clause) => self.involve_clause(clause, learnt),
            Reason::Cardinality(constraint) => self.involve_holding(constraint, 0, learnt),
            Reason::Decision => unreachable!("a decision is the oldest literal of its level"),
        }
    }

    fn involve_group(&mut self, group: u32, learnt: &mut Vec<Literal>) -> u32 {
        self.groups
            .members
            .span(group)
            .map(|at| self.involve(Literal::taken(self.groups.members.entries()[at]), learnt))
            .sum()
    }

    fn involve_clause(&mut self, clause: ClauseRef, learnt: &mut Vec<Literal>) -> u32 {
        self.clauses.mark_used(clause);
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
        if level == 0 || self.marks.of(option) != Mark::Unseen {
            return 0;
        }
        let is_older = level < self.decisions.len();
        // Many options are left for the sake of one rival, so naming that makes the clause short.
        if is_older && let Reason::Rival(rival) = self.reasons[option as usize] {
            return self.involve(Literal::left(rival), learnt);
        }
        self.marks.set(option, Mark::Seen);
        self.vsids.bump(option);
        if is_older {
            learnt.push(literal);
        }
        u32::from(!is_older)
    }

    /// Whether the rest of the learnt clause implies the value of `literal`.
    fn is_redundant(&mut self, literal: Literal, depth: u32) -> bool {
        let option = literal.option();
        match self.reasons[option as usize] {
            Reason::Decision => false,
            Reason::Rival(rival) => self.is_implied(Literal::taken(rival), depth),
            Reason::Group(group) => self.groups.members.span(group).all(|at| {
                let cause = self.groups.members.entries()[at];
                cause == option || self.is_implied(Literal::taken(cause), depth)
            }),
            Reason::Clause(clause) => (0..self.clauses.literals(clause).len()).all(|at| {
                let cause = self.clauses.literals(clause)[at];
                cause.option() == option || self.is_implied(cause, depth)
            }),
            Reason::Cardinality(constraint) => {
                let constraint = constraint as usize;
                (0..self.cardinalities.most[constraint])
                    .all(|at| self.is_implied(self.cardinalities.holding[constraint][at], depth))
            }
        }
    }

    /// The same for a literal that need not be in the clause. The answer is kept in its mark.
    fn is_implied(&mut self, literal: Literal, depth: u32) -> bool {
        let level = self.level(literal);
        match self.marks.of(literal.option()) {
            _ if level == 0 => true,
            Mark::Seen => true,
            Mark::Poison => false,
            // A level that the clause lacks leads back to a decision that it lacks.
            Mark::Unseen if depth == MAX_DEPTH || !self.marks.has_level(level) => false,
            Mark::Unseen => {
                let is_implied = self.is_redundant(literal, depth + 1);
                let mark = if is_implied { Mark::Seen } else { Mark::Poison };
                self.marks.set(literal.option(), mark);
                is_implied
            }
        }
    }
}
