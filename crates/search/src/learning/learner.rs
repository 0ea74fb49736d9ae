//! The state of the search: what is assigned and why, and how that is taken back.

use super::cardinality::Cardinalities;
use super::clauses::{ClauseRef, Clauses, IRREDUNDANT};
use super::constraints::Constraints;
use super::groups::Groups;
use super::literal::{FALSE, Literal, OPEN, TRUE, Value};
use super::marks::Marks;
use super::vsids::Vsids;

/// The restart interval that suits Sudoku and queens.
const RESTART_INTERVAL: u64 = 30;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// This option was taken, in a group that they share.
    Rival(u32),
    /// Every other option of this required group is left.
    Group(u32),
    /// Every other literal of this clause is false.
    Clause(ClauseRef),
    /// This cardinality constraint is full.
    Cardinality(u32),
}

/// A search that keeps what it has learnt from one solution to the next.
#[derive(Clone, Debug)]
pub struct Learner {
    pub(super) groups: Groups,
    pub(super) clauses: Clauses,
    pub(super) cardinalities: Cardinalities,
    pub(super) vsids: Vsids,
    /// By literal.
    pub(super) values: Vec<Value>,
    /// By option, the decision level at which it got its value, and why.
    pub(super) levels: Vec<u32>,
    pub(super) reasons: Vec<Reason>,
    /// Phase saving: whether each option was taken when it last had a value.
    pub(super) phases: Vec<bool>,
    /// The literals that hold, in the order in which they came to.
    pub(super) trail: Vec<Literal>,
    /// The first decisions.
    pub(super) assumptions: Vec<Literal>,
    /// Where on the trail each decision stands.
    pub(super) decisions: Vec<usize>,
    /// How much of the trail the clauses have seen.
    pub(super) propagated: usize,
    /// The visits to watches and cardinality constraints since the meter last heard.
    pub(super) visits: usize,
    /// Room for the rivals of one option.
    pub(super) rivals: Vec<u32>,
    pub(super) marks: Marks,
    pub(super) conflicts: u64,
    pub(super) restarts: u64,
    pub(super) next_restart: u64,
    /// The fewest conflicts between two restarts.
    pub(super) restart_interval: u64,
    pub(super) exhausted: bool,
}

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
            values: vec![OPEN; 2 * options],
            levels: vec![0; options],
            reasons: vec![Reason::Decision; options],
            phases: vec![true; options],
            trail: Vec::with_capacity(options),
            decisions: Vec::new(),
            assumptions: Vec::new(),
            propagated: 0,
            visits: 0,
            rivals: vec![0; options],
            marks: Marks::new(options),
            conflicts: 0,
            restarts: 0,
            restart_interval: RESTART_INTERVAL,
            next_restart: RESTART_INTERVAL,
            exhausted: false,
        }
    }

    /// From now on at least one of `literals` holds.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backjump(0);
        let mut clause: Vec<_> =
            literals.into_iter().filter(|&it| self.value(it) != FALSE).collect();
        clause.sort_unstable();
        clause.dedup();
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        let is_satisfied = clause.iter().any(|&literal| self.value(literal) == TRUE);
        if !is_tautology && !is_satisfied {
            self.require(clause);
        }
    }

    /// Adds a clause for good. No decision may be in force, and none of its literals false.
    pub(super) fn require(&mut self, clause: Vec<Literal>) {
        match clause[..] {
            [] => self.exhausted = true,
            [only] if self.value(only) == OPEN => self.assign(only, Reason::Decision),
            [_] => {}
            _ => drop(self.clauses.add(&clause, IRREDUNDANT)),
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    /// Opens a decision level. That of an assumption which holds already stays empty.
    #[inline]
    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        if self.value(literal) == OPEN {
            self.assign(literal, Reason::Decision);
        }
    }

    /// Makes an open literal true. If that takes an option, its rivals are left at once, so two
    /// options of a group are never both taken.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        let option = literal.option();
        let level = self.decisions.len() as u32;
        self.values[literal.index()] = TRUE;
        self.values[(!literal).index()] = FALSE;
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
        // Without a branch, as none could be predicted: if a rival is open, list it and make it false.
        let mut open = 0;
        for &group in &self.groups.of_option[option] {
            for &rival in &self.groups.members[group] {
                let value = &mut values[Literal::taken(rival).index()];
                rivals[open] = rival;
                let is_open = *value == OPEN;
                open += usize::from(is_open);
                *value += FALSE * Value::from(is_open);
            }
        }
        let rivals = &rivals[..open];
        let levels = &mut self.levels[..];
        let reasons = &mut self.reasons[..levels.len()];
        for &rival in rivals {
            values[Literal::left(rival).index()] = TRUE;
            levels[rival as usize] = level;
            reasons[rival as usize] = Reason::Rival(option);
        }
        self.trail.extend(rivals.iter().map(|&rival| Literal::left(rival)));
        self.groups.strike(rivals);
    }

    /// Keeps the first `level` decisions and their consequences.
    pub(super) fn backjump(&mut self, level: usize) {
        let Some(&keep) = self.decisions.get(level) else { return };
        self.cardinalities.backtrack(&self.trail, keep);
        for literal in self.trail.drain(keep..) {
            self.values[literal.index()] = OPEN;
            self.values[(!literal).index()] = OPEN;
            self.phases[literal.option() as usize] = literal.is_taken();
            self.vsids.restore(literal.option());
            self.groups.restore(literal.option(), literal.is_taken());
        }
        self.decisions.truncate(level);
        self.groups.forget_shortages();
        self.propagated = keep;
    }
}
