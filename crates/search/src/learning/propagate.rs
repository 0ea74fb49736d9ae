//! Drawing the consequences of the literals on the trail.

use super::clauses::Literal;
use super::{Learner, Reason};

/// A contradiction.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// Two options of one group are taken.
    Rivals(u32, u32),
    /// Every literal of this clause is false.
    Clause(u32),
}

impl Learner {
    pub(super) fn propagate(&mut self) -> Option<Conflict> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let conflict =
                literal.is_taken().then(|| self.leave_rivals(literal.option())).flatten();
            if let Some(conflict) = conflict.or_else(|| self.visit_watchers(!literal)) {
                return Some(conflict);
            }
        }
        None
    }

    fn leave_rivals(&mut self, option: u32) -> Option<Conflict> {
        let level = self.decisions.len() as u32;
        for &group in &self.groups_of[option as usize] {
            for &rival in &self.groups[group as usize] {
                let taken = Literal::taken(rival);
                match self.values[taken.index()] {
                    // `assign`, written out because the groups are borrowed.
                    0 => {
                        (self.values[taken.index()], self.values[(!taken).index()]) = (-1, 1);
                        self.levels[rival as usize] = level;
                        self.reasons[rival as usize] = Reason::Rival(option);
                        self.trail.push(!taken);
                    }
                    1 if rival != option => return Some(Conflict::Rivals(option, rival)),
                    _ => {}
                }
            }
        }
        None
    }

    /// Gives each clause that watched `falsified` another literal to watch, or makes its last true.
    fn visit_watchers(&mut self, falsified: Literal) -> Option<Conflict> {
        let mut watchers = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let mut conflict = None;
        watchers.retain_mut(|watch| {
            if conflict.is_some() || self.values[watch.blocker.index()] > 0 {
                return true;
            }
            let literals = self.clauses.literals_mut(watch.clause);
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if self.values[other.index()] > 0 {
                return true;
            }
            if let Some(at) = literals[2..].iter().position(|l| self.values[l.index()] >= 0) {
                literals.swap(1, 2 + at);
                let watched = literals[1];
                self.clauses.watches[watched.index()].push(*watch);
                return false;
            }
            match self.values[other.index()] {
                0 => self.assign(other, Reason::Clause(watch.clause)),
                _ => conflict = Some(Conflict::Clause(watch.clause)),
            }
            true
        });
        self.clauses.watches[falsified.index()] = watchers;
        conflict
    }
}
