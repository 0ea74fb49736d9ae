//! What a rule is translated with: it collects constraints, and keeps a puzzle within its limits.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::layout::Layout;
use crate::rules::DependsOn;
use crate::table::Table;
use crate::{Automaton, Constraint, Digits, Rule, digits};

/// The most that the weights of a puzzle's constraints may add up to.
const MAX_WEIGHT: usize = 4_000_000;

/// The most steps that translating a puzzle may take. Weight alone would not bound the time, as a
/// large automaton may reduce to a small one.
const MAX_STEPS: usize = 20_000_000;

/// After a fault, which [`Self::of`] reports, everything else does nothing.
pub(crate) struct Translation<'a> {
    pub layout: &'a Layout,
    pub size: usize,
    constraints: Vec<Constraint>,
    fault: Option<String>,
    weight_left: usize,
    steps_left: usize,
    /// A line of each table and length, unrolled once along cells 0, 1, 2 and so on.
    chains: HashMap<(Table, usize), Constraint>,
}

impl<'a> Translation<'a> {
    pub fn unlimited(layout: &'a Layout) -> Self {
        Self {
            layout,
            size: layout.size,
            constraints: Vec::new(),
            fault: None,
            weight_left: usize::MAX,
            steps_left: usize::MAX,
            chains: HashMap::new(),
        }
    }

    pub fn limited(layout: &'a Layout) -> Self {
        Self { weight_left: MAX_WEIGHT, steps_left: MAX_STEPS, ..Self::unlimited(layout) }
    }

    pub fn of(&mut self, rule: &Rule) -> Result<Arc<[Constraint]>, String> {
        let constraints = self.apart(|this| this.rule(rule));
        self.fault.take().map_or(Ok(constraints.into()), Err)
    }

    pub fn rule(&mut self, rule: &Rule) {
        let looked_at = match rule.kind.depends_on {
            DependsOn::Marks => self.layout.list.len(),
            _ => 0,
        };
        if self.spend(looked_at + rule.cells.len() + rule.code().len()) {
            (rule.kind.translate)(rule, self);
        }
    }

    pub fn fail(&mut self, cause: impl ToString) {
        self.fault.get_or_insert_with(|| cause.to_string());
    }

    pub fn steps_left(&self) -> usize {
        self.steps_left
    }

    /// Whether to go on.
    pub fn spend(&mut self, steps: usize) -> bool {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => self.fail(format!("the rules take more than {MAX_STEPS} steps to unroll")),
        }
        self.fault.is_none()
    }

    pub fn push(&mut self, constraint: Constraint) {
        let weight = constraint.weight(self.size);
        self.weigh(weight, constraint);
    }

    fn weigh(&mut self, weight: usize, constraint: Constraint) {
        match self.weight_left.checked_sub(weight) {
            Some(left) => {
                self.weight_left = left;
                self.constraints.push(constraint);
            }
            None => self.fail(format!("the rules come to more than {MAX_WEIGHT} transitions")),
        }
    }

    /// The constraints that `add` adds, which are not kept.
    pub fn apart(&mut self, add: impl FnOnce(&mut Self)) -> Vec<Constraint> {
        let outer = std::mem::take(&mut self.constraints);
        add(self);
        std::mem::replace(&mut self.constraints, outer)
    }

    /// At least one of the branches holds. They come from [`Self::apart`], so are weighed already.
    pub fn choice(&mut self, mut branches: Vec<Vec<Constraint>>) {
        if let [only] = &mut branches[..] {
            self.constraints.append(only);
        } else if !branches.iter().any(Vec::is_empty) {
            self.weigh(branches.len(), Constraint::Choice(branches));
        }
    }

    pub fn within(&mut self, cell: usize, test: impl Fn(u8) -> bool) {
        self.push(Constraint::Within(cell, digits::such_that(self.size, test)));
    }

    pub fn distinct(&mut self, cells: &[usize]) {
        let size = self.size;
        let share_a_line =
            matches!(*cells, [a, b] if (a / size == b / size) != (a % size == b % size));
        if cells.len() > 1 && !share_a_line {
            self.push(Constraint::Distinct(cells.to_vec()));
        }
    }

    pub fn total(&mut self, cells: &[usize], total: i32) {
        self.push(Constraint::total(cells, total));
    }

    pub fn balance(&mut self, left: &[usize], right: &[usize]) {
        self.push(Constraint::balance(left, right));
    }

    pub fn combination(&mut self, cells: &[usize], test: impl Fn(Digits) -> bool) {
        if self.spend(1 << self.size) {
            self.push(Constraint::combination(self.size, cells, test));
        }
    }

    /// See [`Constraint::automaton`].
    pub fn automaton<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
        &mut self,
        cells: &[usize],
        start: S,
        mut step: impl FnMut(&S, usize, u8) -> I,
        accepts: impl Fn(&S) -> bool,
    ) {
        if self.fault.is_some() {
            return;
        }
        let steps = &std::cell::Cell::new(0);
        let steps_left = self.steps_left;
        let take_step = move || steps.replace(steps.get() + 1) < steps_left;
        let counted = |state: &S, place, digit| {
            let next = take_step().then(|| step(state, place, digit));
            next.into_iter().flatten().take_while(move |_| take_step())
        };
        match Constraint::automaton(self.size, cells, start, counted, accepts) {
            Ok(constraint) if self.spend(steps.get()) => self.push(constraint),
            Ok(_) => {}
            Err(too_large) => self.fail(too_large),
        }
    }

    /// An automaton that may start in any of several states.
    pub fn automaton_from<S: Clone + Eq + Hash>(
        &mut self,
        cells: &[usize],
        starts: &[S],
        step: impl Fn(&S, usize, u8) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) {
        let step = &step;
        let from_any = |state: &Option<S>, place, digit| {
            let starts = if state.is_none() { starts } else { &[] };
            let first = starts.iter().filter_map(move |start| step(start, place, digit));
            first.chain(state.as_ref().and_then(|state| step(state, place, digit))).map(Some)
        };
        if self.spend(starts.len()) {
            self.automaton(cells, None, from_any, |state| state.as_ref().is_some_and(&accepts));
        }
    }

    /// Each cell and the next are related.
    pub fn chain(&mut self, cells: &[usize], related: impl Fn(u8, u8) -> bool) {
        let table = Table::new(self.size, related);
        self.table_chain(cells, table);
        if table.forbids_equal() {
            cells.windows(2).for_each(|pair| self.distinct(pair));
        }
    }

    /// Each cell and the next are in the table.
    pub fn table_chain(&mut self, cells: &[usize], table: Table) {
        if cells.len() < 2 {
            return;
        }
        let key = (table, cells.len());
        if !self.chains.contains_key(&key) {
            let step = |&last: &u8, place, digit| {
                (place == 0 || table.allows(last, digit)).then_some(digit)
            };
            let places: Vec<_> = (0..cells.len()).collect();
            let pattern = self.apart(|this| this.automaton(&places, 0, step, |_| true));
            self.chains.extend(pattern.into_iter().map(|pattern| (key, pattern)));
        }
        if let Some(pattern) = self.chains.get(&key) {
            self.push(laid_on(pattern, cells));
        }
    }

    /// The same automaton on each list of cells. `add` adds it for cells 0, 1, 2 and so on.
    pub fn repeat(&mut self, lists: &[Vec<usize>], add: impl FnOnce(&mut Self, &[usize])) {
        let places: Vec<_> = (0..lists.first().map_or(0, Vec::len)).collect();
        for pattern in self.apart(|this| add(this, &places)) {
            lists.iter().for_each(|cells| self.push(laid_on(&pattern, cells)));
        }
    }
}

/// An automaton on cells 0, 1, 2 and so on, moved to other cells.
fn laid_on(pattern: &Constraint, cells: &[usize]) -> Constraint {
    let Constraint::Automaton(automaton) = pattern else { return pattern.clone() };
    let layers = automaton.layers.iter().map(|layer| {
        let mut layer = layer.clone();
        layer.cell = cells[layer.cell];
        layer
    });
    Constraint::Automaton(Automaton { layers: layers.collect() })
}
