//! Unit propagation: drawing the consequences of the literals on the trail.

use std::cmp::Ordering;

use super::groups::Shortage;
use super::{Learner, Literal, Reason};

/// A constraint that is broken.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// Every option of this required group is left.
    Group(u32),
    /// Every literal of this clause is false.
    Clause(u32),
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
                let Some(&literal) = self.trail.get(self.watched) else { return Ok(()) };
                self.watched += 1;
                if !self.clauses.watches[(!literal).index()].is_empty() {
                    self.visit_watchers(!literal)?;
                }
            }
        }
    }

    /// Makes an open literal true. If that takes an option, its rivals are left at once, so two
    /// options of a group are never both taken.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        let option = literal.option();
        let level = self.decisions.len() as u32;
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.levels[option as usize] = level;
        self.reasons[option as usize] = reason;
        self.trail.push(literal);
        if !literal.is_taken() {
            return self.groups.strike(&[option]);
        }
        self.groups.satisfy(option);
        // As slices, their bounds stay in registers.
        let values = &mut self.values[..];
        let rivals = &mut self.rivals[..];
        let mut open = 0;
        for &group in &self.groups.of_option[option] {
            for &rival in &self.groups.members[group] {
                let value = &mut values[Literal::taken(rival).index()];
                rivals[open] = rival;
                open += usize::from(*value == 0);
                *value -= i8::from(*value == 0);
            }
        }
        let rivals = &rivals[..open];
        let levels = &mut self.levels[..];
        let reasons = &mut self.reasons[..levels.len()];
        for &rival in rivals {
            values[Literal::left(rival).index()] = 1;
            levels[rival as usize] = level;
            reasons[rival as usize] = Reason::Rival(option);
        }
        self.trail.extend(rivals.iter().map(|&rival| Literal::left(rival)));
        self.groups.strike(rivals);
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
            if self.value(literal) == 0 {
                self.assign(!literal, Reason::Cardinality(constraint));
            }
        }
    }

    /// Gives each clause that watched `falsified` another literal to watch, or makes its last true.
    fn visit_watchers(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let mut watchers = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let mut kept = 0;
        let mut seen = 0;
        let mut outcome = Ok(());
        while let Some(&(mut watch)) = watchers.get(seen) {
            seen += 1;
            if self.values[watch.blocker.index()] <= 0 {
                let [first, second, rest @ ..] = self.clauses.literals_mut(watch.clause) else {
                    unreachable!("a clause has two literals or more");
                };
                watch.blocker = if *first == falsified { *second } else { *first };
                let values = &self.values;
                let other = values[watch.blocker.index()];
                if other <= 0
                    && let Some(open) = rest.iter_mut().find(|literal| values[literal.index()] >= 0)
                {
                    *first = watch.blocker;
                    *second = std::mem::replace(open, falsified);
                    let watched = second.index();
                    self.clauses.watches[watched].push(watch);
                    continue;
                }
                match other {
                    0 => self.assign(watch.blocker, Reason::Clause(watch.clause)),
                    ..0 => outcome = Err(Conflict::Clause(watch.clause)),
                    _ => {}
                }
            }
            watchers[kept] = watch;
            kept += 1;
            if outcome.is_err() {
                break;
            }
        }
        self.visits += seen;
        watchers.drain(kept..seen);
        self.clauses.watches[falsified.index()] = watchers;
        outcome
    }
}
