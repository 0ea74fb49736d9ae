//! Unit propagation: drawing the consequences of the literals on the trail.

use std::cmp::Ordering;

use super::clauses::{ClauseRef, Watch};
use super::groups::Shortage;
use super::learner::{Learner, Reason};
use super::literal::{FALSE, Literal, OPEN, TRUE};

/// A constraint that is broken.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// Every option of this required group is left.
    Group(u32),
    /// Every literal of this clause is false.
    Clause(ClauseRef),
    /// Too many literals of this cardinality constraint hold.
    Cardinality(u32),
}

impl Learner {
    /// Groups are far cheaper than clauses, so they say all they have to before each look at those.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some((group, shortage)) = self.groups.next_shortage() {
                match shortage {
                    Shortage::Only(last) => self.assign(Literal::taken(last), Reason::Group(group)),
                    Shortage::Empty => return Err(Conflict::Group(group)),
                }
            }
            let known = self.trail.len();
            if !self.cardinalities.is_empty() {
                self.count_literals()?;
            }
            while self.trail.len() == known {
                let Some(&literal) = self.trail.get(self.propagated) else { return Ok(()) };
                self.propagated += 1;
                if !self.clauses.watches[(!literal).index()].is_empty() {
                    self.visit_watches(!literal)?;
                }
            }
        }
    }

    /// Shows the trail to the cardinality constraints. One that is full makes its other literals false.
    fn count_literals(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.get(self.cardinalities.seen) {
            self.cardinalities.see(literal);
            self.visits += self.cardinalities.of_literal.span(literal.0).len();
            for at in self.cardinalities.of_literal.span(literal.0) {
                let constraint = self.cardinalities.of_literal.entries()[at];
                let holding = self.cardinalities.holding[constraint as usize].len();
                match holding.cmp(&self.cardinalities.most[constraint as usize]) {
                    Ordering::Less => {}
                    Ordering::Equal => self.close(constraint),
                    Ordering::Greater => return Err(Conflict::Cardinality(constraint)),
                }
            }
        }
        Ok(())
    }

    fn close(&mut self, constraint: u32) {
        self.visits += self.cardinalities.literals.span(constraint).len();
        for at in self.cardinalities.literals.span(constraint) {
            let literal = Literal(self.cardinalities.literals.entries()[at]);
            if self.value(literal) == OPEN {
                self.assign(!literal, Reason::Cardinality(constraint));
            }
        }
    }

    /// Visits the clauses that watch a literal which has turned false.
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let mut kept = 0;
        let mut seen = 0;
        let mut outcome = Ok(());
        while let Some(&(mut watch)) = watches.get(seen) {
            seen += 1;
            if self.value(watch.blocker) != TRUE {
                if self.move_watch(&mut watch, falsified) {
                    continue;
                }
                match self.value(watch.blocker) {
                    OPEN => self.assign(watch.blocker, Reason::Clause(watch.clause)),
                    FALSE => outcome = Err(Conflict::Clause(watch.clause)),
                    _ => {}
                }
            }
            watches[kept] = watch;
            kept += 1;
            if outcome.is_err() {
                break;
            }
        }
        self.visits += seen;
        watches.drain(kept..seen);
        self.clauses.watches[falsified.index()] = watches;
        outcome
    }

    /// Makes the clause's other watched literal the blocker. Unless that holds, moves the watch from
    /// `falsified` to a literal that is not false. Returns whether it has moved.
    #[inline(always)]
    fn move_watch(&mut self, watch: &mut Watch, falsified: Literal) -> bool {
        let [first, second, unwatched @ ..] = self.clauses.literals_mut(watch.clause) else {
            unreachable!("a clause has two literals or more");
        };
        watch.blocker = if *first == falsified { *second } else { *first };
        let values = &self.values[..];
        if values[watch.blocker.index()] == TRUE {
            return false;
        }
        let Some(found) = unwatched.iter_mut().find(|it| values[it.index()] != FALSE) else {
            return false;
        };
        let replacement = std::mem::replace(found, falsified);
        *first = watch.blocker;
        *second = replacement;
        self.clauses.watches[replacement.index()].push(*watch);
        true
    }
}
