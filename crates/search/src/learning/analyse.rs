//! Turning a contradiction into a lesson.
//!
//! Literals of the latest decision's level are replaced by their reasons, newest first, until just
//! one of that level is left. The lesson is that it cannot hold together with the older ones.

use super::clauses::Literal;
use super::propagate::Conflict;
use super::{Learner, Reason};

/// How far back reasons are followed to show that a literal of a lesson adds nothing.
const MAX_DEPTH: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the lesson, or implied by it.
    Covered,
    /// Found not to be implied.
    Needed,
}

#[derive(Debug)]
pub(super) struct Scratch {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each level, the latest conflict whose lesson touched it.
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
    /// Learns a clause, jumps back to where it first says something, and lets it say that.
    pub(super) fn learn_from(&mut self, conflict: Conflict) {
        let mut lesson = self.resolve(conflict);
        let mut glue = 1;
        for &literal in &lesson[1..] {
            let level = self.level(literal);
            glue += u32::from(self.scratch.touched[level] != self.conflicts);
            self.scratch.touched[level] = self.conflicts;
        }
        let asserted = lesson[0];
        lesson.retain(|&literal| literal == asserted || !self.follows(literal, 0));
        for option in self.scratch.marked.drain(..) {
            self.scratch.marks[option as usize] = Mark::Unseen;
        }
        self.order.end_conflict();
        let Some(latest) = (1..lesson.len()).max_by_key(|&at| self.level(lesson[at])) else {
            self.jump_back(0);
            return self.assign(asserted, Reason::Decision);
        };
        lesson.swap(1, latest);
        self.jump_back(self.level(lesson[1]));
        let clause = self.clauses.add(&lesson, glue);
        self.assign(asserted, Reason::Clause(clause));
    }

    fn level(&self, literal: Literal) -> usize {
        self.levels[literal.option() as usize] as usize
    }

    /// A clause whose literals are all false, and only the first since the latest decision.
    fn resolve(&mut self, conflict: Conflict) -> Vec<Literal> {
        let (mut lesson, mut pending) = (vec![Literal::taken(0)], 0);
        match conflict {
            Conflict::Group(group) => pending += self.involve_group(group, &mut lesson),
            Conflict::Clause(clause) => pending += self.involve_clause(clause, &mut lesson),
        }
        for at in (0..self.trail.len()).rev() {
            let literal = self.trail[at];
            if self.scratch.marks[literal.option() as usize] == Mark::Unseen {
                continue;
            }
            pending -= 1;
            match self.reasons[literal.option() as usize] {
                Reason::Rival(rival) if pending > 0 => {
                    pending += self.involve(!Literal::taken(rival), &mut lesson);
                }
                Reason::Group(group) if pending > 0 => {
                    pending += self.involve_group(group, &mut lesson)
                }
                Reason::Clause(clause) if pending > 0 => {
                    pending += self.involve_clause(clause, &mut lesson);
                }
                _ => {
                    lesson[0] = !literal;
                    break;
                }
            }
        }
        lesson
    }

    fn involve_group(&mut self, group: u32, lesson: &mut Vec<Literal>) -> u32 {
        self.groups
            .span(group)
            .map(|at| self.involve(Literal::taken(self.groups.member(at)), lesson))
            .sum()
    }

    fn involve_clause(&mut self, clause: u32, lesson: &mut Vec<Literal>) -> u32 {
        self.clauses.note_use(clause);
        let length = self.clauses.literals(clause).len();
        (0..length).map(|at| self.involve(self.clauses.literals(clause)[at], lesson)).sum()
    }

    /// Takes a false literal into account. Returns 1 if it is new and of the latest level.
    #[inline]
    fn involve(&mut self, literal: Literal, lesson: &mut Vec<Literal>) -> u32 {
        let (option, level) = (literal.option(), self.level(literal));
        if level == 0 || self.scratch.marks[option as usize] != Mark::Unseen {
            return 0;
        }
        // Many options are left for the sake of one rival, so naming that makes the lesson short.
        if let (true, Reason::Rival(rival)) =
            (level < self.decisions.len(), self.reasons[option as usize])
        {
            return self.involve(!Literal::taken(rival), lesson);
        }
        self.scratch.mark(option, Mark::Covered);
        self.order.bump(option);
        if level < self.decisions.len() {
            lesson.push(literal);
        }
        u32::from(level == self.decisions.len())
    }

    /// Whether the rest of the lesson implies the value of `literal`.
    fn follows(&mut self, literal: Literal, depth: u32) -> bool {
        let option = literal.option();
        match self.reasons[option as usize] {
            Reason::Decision => false,
            Reason::Rival(rival) => self.is_covered(Literal::taken(rival), depth),
            Reason::Group(group) => self.groups.span(group).all(|at| {
                let cause = self.groups.member(at);
                cause == option || self.is_covered(Literal::taken(cause), depth)
            }),
            Reason::Clause(clause) => (0..self.clauses.literals(clause).len()).all(|at| {
                let cause = self.clauses.literals(clause)[at];
                cause.option() == option || self.is_covered(cause, depth)
            }),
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
                let covered = self.follows(literal, depth + 1);
                self.scratch
                    .mark(literal.option(), if covered { Mark::Covered } else { Mark::Needed });
                covered
            }
        }
    }
}
