//! Backtracking that learns from its dead ends, for problems where plain search thrashes.
//!
//! A problem is a set of options and [`Constraints`] on them. The chief kind is a group: of its
//! options at most one is taken, and of a required group exactly one. The method is conflict-driven
//! clause learning (Marques-Silva and Sakallah; the structure follows Eén and Sörensson's MiniSat
//! paper):
//!
//! ```text
//! loop:
//!     propagate: draw the consequences of what is decided                  (propagate.rs)
//!     on a conflict: learn a clause at the first UIP, and backjump         (analyse.rs)
//!     otherwise: decide the option with the best VSIDS score, as it was last (vsids.rs)
//!     now and then restart, and drop the learnt clauses of high LBD        (clauses.rs)
//! ```
//!
//! Groups act directly rather than as a clause for each pair of options, which is what makes it
//! quicker than a general SAT solver. Nothing is left to chance, so answers are reproducible.
//!
//! [`Guided`] adds guesses by belief propagation (belief.rs), for when any one solution will do.

mod analyse;
mod belief;
mod cardinality;
mod clauses;
mod constraints;
mod groups;
mod guided;
mod literal;
mod propagate;
mod vsids;

use self::cardinality::Cardinalities;
use self::clauses::Clauses;
pub use self::constraints::{Colouring, Constraints};
use self::groups::Groups;
pub use self::guided::Guided;
pub use self::literal::Literal;
use self::vsids::Vsids;
use crate::{Meaning, Meter, Outcome};

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The options of a solution that was not found before.
    Solution(Vec<u32>),
    /// There is no further solution.
    Exhausted,
    /// The allowance of conflicts is spent. The next call goes on from here.
    Undecided,
}

/// What a search under assumptions came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The options of a solution.
    Solution(Vec<u32>),
    /// No solution agrees with the first so many assumptions.
    Refuted(usize),
    /// The work is spent.
    Undecided,
}

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    Decision,
    /// This option was taken, in a group that they share.
    Rival(u32),
    /// Every other option of this required group is left.
    Group(u32),
    /// Every other literal of this clause is false.
    Clause(u32),
    /// This cardinality constraint is full.
    Cardinality(u32),
}

/// A search that keeps what it has learned from one solution to the next.
#[derive(Clone, Debug)]
pub struct Learner {
    groups: Groups,
    clauses: Clauses,
    cardinalities: Cardinalities,
    vsids: Vsids,
    /// By literal: 1 if it holds, -1 if its opposite does, 0 if neither yet.
    values: Vec<i8>,
    levels: Vec<u32>,
    reasons: Vec<Reason>,
    /// Whether each option was taken when it last had a value.
    phases: Vec<bool>,
    /// The literals that hold, in the order in which they came to.
    trail: Vec<Literal>,
    /// The first decisions.
    assumptions: Vec<Literal>,
    /// Where on the trail each decision stands.
    decisions: Vec<usize>,
    /// How much of the trail the clauses have seen.
    watched: usize,
    /// The visits to watches and cardinality constraints since the meter last heard.
    visits: usize,
    /// Room for the rivals of one option.
    rivals: Vec<u32>,
    scratch: analyse::Scratch,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    exhausted: bool,
    /// Conflicts in the shortest run between two restarts.
    run: u64,
}

/// The run that suits Sudoku and queens.
const RUN: u64 = 30;

/// Literals assigned and visits made in a unit of the meter's work.
const STEPS_A_UNIT: u64 = 8;

impl Learner {
    /// A search over options that are each in four groups, at least one of which is `required`.
    pub fn new(groups_of: Vec<[u32; 4]>, required: &[bool]) -> Self {
        Self::of_groups(Groups::of_fours(groups_of, required))
    }

    /// A search for the sets of options that obey `constraints`.
    pub fn of(constraints: &Constraints) -> Self {
        let Constraints { groups, required, clauses, cardinalities, most, .. } = constraints;
        let options = constraints.options as usize;
        let mut learner = Self::of_groups(Groups::new(groups.transposed(options), required));
        learner.cardinalities = Cardinalities::new(cardinalities.clone(), most.clone(), options);
        // A clause about colours speaks for many options, so it is the colours that are decided.
        learner.vsids.put_last(&constraints.coloured);
        for clause in clauses.iter() {
            learner.add_clause(clause.iter().copied().map(Literal));
        }
        learner
    }

    fn of_groups(groups: Groups) -> Self {
        let options = groups.of_option.count() as usize;
        Self {
            groups,
            clauses: Clauses::new(options),
            cardinalities: Cardinalities::default(),
            vsids: Vsids::new(options),
            values: vec![0; 2 * options],
            levels: vec![0; options],
            reasons: vec![Reason::Decision; options],
            phases: vec![true; options],
            trail: Vec::with_capacity(options),
            decisions: Vec::new(),
            assumptions: Vec::new(),
            watched: 0,
            visits: 0,
            rivals: vec![0; options],
            scratch: analyse::Scratch::new(options),
            conflicts: 0,
            restarts: 0,
            run: RUN,
            next_restart: RUN,
            exhausted: false,
        }
    }

    /// From now on at least one of `literals` holds.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backjump(0);
        let mut clause: Vec<_> = literals.into_iter().filter(|&it| self.value(it) >= 0).collect();
        clause.sort_unstable();
        clause.dedup();
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if !is_tautology && clause.iter().all(|&literal| self.value(literal) == 0) {
            self.require(clause);
        }
    }

    /// Searches for one more solution, through at most `allowance` conflicts.
    pub fn next_solution(&mut self, allowance: u64, meter: &mut Meter) -> Outcome<Finding> {
        self.assume(&[]);
        let give_up = self.conflicts.saturating_add(allowance);
        Ok(match self.search(give_up, u64::MAX, meter)? {
            Verdict::Solution(taken) => {
                self.block_solution();
                Finding::Solution(taken)
            }
            Verdict::Refuted(_) => Finding::Exhausted,
            Verdict::Undecided => Finding::Undecided,
        })
    }

    /// Searches, for about so much `work`, for a solution in which `assumptions` hold. They are of
    /// different options. A further call with the same ones goes on from there.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        work: u64,
        meter: &mut Meter,
    ) -> Outcome<Verdict> {
        self.assume(assumptions);
        self.search(u64::MAX, meter.clock().saturating_add(work), meter)
    }

    fn assume(&mut self, assumptions: &[Literal]) {
        if assumptions != self.assumptions {
            let shared = self.assumptions.iter().zip(assumptions).take_while(|(a, b)| a == b);
            self.backjump(shared.count());
            assumptions.clone_into(&mut self.assumptions);
        }
    }

    /// The meter is heard only between whole steps, so a search that it stops can go on.
    fn search(&mut self, last_conflict: u64, deadline: u64, meter: &mut Meter) -> Outcome<Verdict> {
        while !self.exhausted {
            let known = self.trail.len();
            let propagated = self.propagate();
            let work = (self.trail.len() - known + std::mem::take(&mut self.visits)) as u64;
            if let Err(conflict) = propagated {
                self.conflicts += 1;
                self.exhausted = self.decisions.is_empty();
                if !self.exhausted {
                    self.learn_from(conflict);
                }
                meter.bulk(0, 0, 1, 0)?;
            } else if self.conflicts >= last_conflict || meter.clock() >= deadline {
                return Ok(Verdict::Undecided);
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if let Some(&assumed) = self.assumptions.get(self.decisions.len()) {
                if self.value(assumed) < 0 {
                    return Ok(Verdict::Refuted(self.decisions.len() + 1));
                }
                self.decide(assumed);
            } else if let Some(literal) = self.choose() {
                self.decide(literal);
                meter.counting(Meaning::Decision).bulk(1, 1, 0, self.decisions.len())?;
            } else {
                let taken = self.trail.iter().filter(|literal| literal.is_taken());
                return Ok(Verdict::Solution(taken.map(|literal| literal.option()).collect()));
            }
            meter.work(1 + work / STEPS_A_UNIT)?;
        }
        Ok(Verdict::Refuted(0))
    }

    /// Opens a decision level. That of an assumption which holds already stays empty.
    #[inline]
    fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        if self.value(literal) == 0 {
            self.assign(literal, Reason::Decision);
        }
    }

    fn choose(&mut self) -> Option<Literal> {
        let values = &self.values;
        let option = self.vsids.pop(|option| values[Literal::taken(option).index()] == 0)?;
        let taken = Literal::taken(option);
        Some(if self.phases[option as usize] { taken } else { !taken })
    }

    /// Rules out the solution at hand.
    fn block_solution(&mut self) {
        let some_other_way = self.decisions.iter().map(|&at| !self.trail[at]).collect();
        self.backjump(0);
        self.require(some_other_way);
    }

    /// Adds a clause for good. No decision may be in force, and none of its literals false.
    fn require(&mut self, clause: Vec<Literal>) {
        match clause[..] {
            [] => self.exhausted = true,
            [only] if self.value(only) == 0 => self.assign(only, Reason::Decision),
            [_] => {}
            _ => drop(self.clauses.add(&clause, 0)),
        }
    }

    /// Takes back every decision but the assumptions, after runs whose lengths follow Luby's sequence.
    fn restart(&mut self) {
        self.backjump(self.assumptions.len());
        self.restarts += 1;
        self.next_restart = self.conflicts + self.run * luby(self.restarts);
        if self.conflicts >= self.clauses.next_reduction {
            self.backjump(0);
            self.clauses.reduce(self.conflicts, &self.values);
        }
    }

    #[inline]
    fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    /// Keeps the first `level` decisions and their consequences.
    fn backjump(&mut self, level: usize) {
        let Some(&keep) = self.decisions.get(level) else { return };
        self.cardinalities.backtrack(&self.trail, keep);
        for literal in self.trail.drain(keep..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            self.phases[literal.option() as usize] = literal.is_taken();
            self.vsids.restore(literal.option());
            self.groups.restore(literal.option(), literal.is_taken());
        }
        self.decisions.truncate(level);
        self.groups.forget_shortages();
        self.watched = keep;
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, … for `index` from 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}
