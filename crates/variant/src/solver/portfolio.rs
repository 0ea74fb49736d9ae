//! The search of a whole puzzle, which tries other means whenever depth-first search stalls.

use backtrail_search::{Control, Meter, Outcome};

use super::Solver;
use super::expander::{Expand, expander};
use super::learning::{Learning, Learnt};
use super::model::Model;
use super::probing::probe;
use super::search::Search;
use super::stack::{Stack, States, Status};
use crate::Digits;

/// What a portfolio looks for.
pub(super) trait Goal {
    /// Takes a solution, which may have come before.
    fn add(&mut self, solution: &[Digits]);

    /// Whether a state may hold a solution that is wanted.
    fn wants(&self, state: &[Digits]) -> bool;

    /// States that hold every solution that has come, and none that is wanted. The list only grows.
    /// Without it the search cannot start over.
    fn known(&self) -> Option<&[Vec<Digits>]>;
}

/// Probing goes on while a round removes this many candidates.
const WORTH_PROBING: u32 = 3;

/// The dead ends before the search first looks at its progress.
const FIRST_PERIOD: usize = 1000;

/// The conflicts of one turn of the learner, and what setting it up costs in conflicts.
const TURN: u64 = 10;
const SETTING_UP: u64 = 100;

/// The vector operations that a conflict takes as long as, for each unit of a model's weight.
const CONFLICT_COST: u64 = 3;

pub(super) struct Portfolio<'s> {
    model: &'s Model,
    pub expander: Box<dyn Expand + 's>,
    /// The candidates that are not refuted.
    pub root: Vec<Digits>,
    search: Search,
    batch: States,
    learning: Option<Learning>,
    /// The conflicts that the learner has had.
    conflicts: u64,
    is_exhausted: bool,
}

impl<'s> Portfolio<'s> {
    pub fn new(Solver { model, program, .. }: &'s Solver, control: &Control) -> Self {
        Self {
            model,
            expander: expander(program, control.vectors()),
            root: model.candidates.clone(),
            search: Search::new(Stack::of(&model.candidates), FIRST_PERIOD),
            batch: States::default(),
            learning: None,
            conflicts: 0,
            is_exhausted: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_exhausted || self.search.is_finished()
    }

    pub fn step(&mut self, goal: &mut impl Goal, meter: &mut Meter) -> Outcome<()> {
        if self.search.has_stalled() && goal.known().is_some() {
            while probe(&mut self.root, &mut *self.expander, meter)? >= WORTH_PROBING {}
            self.learn(goal, meter)?;
            meter.advance(-self.search.done);
            self.search.restart(Stack::of(&self.root));
            return Ok(());
        }
        self.search.step(&mut self.batch, &mut *self.expander, meter, |survivor| {
            if survivor.status == Status::Solved {
                goal.add(survivor.state);
            }
            goal.wants(survivor.state)
        })
    }

    /// The conflicts that the learner is due by now. It gets as long as the lanes have had where the
    /// rules weigh no more than the houses, and less in proportion: it is weak on sums and automata.
    fn conflicts_due(&self) -> u64 {
        let size = self.model.size;
        let weight =
            self.model.constraints.iter().map(|part| part.weight(size) as u64).sum::<u64>();
        let light = 6 * size.pow(3) as u64;
        self.expander.work() / (CONFLICT_COST * weight) * light / weight.max(light)
    }

    fn learn(&mut self, goal: &mut impl Goal, meter: &mut Meter) -> Outcome<()> {
        let due = self.conflicts_due();
        if self.conflicts == 0 && due > SETTING_UP {
            self.conflicts = SETTING_UP;
            self.learning = Learning::new(self.model, &self.root);
        }
        let Some(learning) = &mut self.learning else { return Ok(()) };
        learning.limit(&self.root);
        while let Some(known) = goal.known()
            && goal.wants(&self.root)
            && !self.is_exhausted
            && self.conflicts < due
        {
            self.conflicts += TURN;
            learning.exclude(known);
            match learning.search(TURN, meter)? {
                Learnt::Solution(solution) => goal.add(&solution),
                Learnt::Exhausted => self.is_exhausted = true,
                Learnt::Undecided => {}
            }
        }
        Ok(())
    }
}
