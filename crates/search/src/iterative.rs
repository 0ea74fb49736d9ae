//! Backtracking as one loop, with a forward part and a backward part.
//!
//! What recursion keeps on the call stack is a list here, so the search can pause after any step
//! and go as deep as memory allows.

use std::ops::ControlFlow;

use crate::{Control, Event, Meter, Outcome, Problem};

/// A search that takes one step at a time: an iterator of the same events as
/// [`recursive`](crate::recursive) produces. To pause, stop calling `next`.
#[derive(Clone, Debug)]
pub struct Stepper<P: Problem> {
    problem: P,
    /// The choices of every open level, one level after another.
    choices: Vec<P::Choice>,
    levels: Vec<Level>,
    /// The present state is new, and has no level yet.
    arrived: bool,
    /// Choices that were in force before the first level, in a search split off another.
    base_depth: usize,
}

/// One open place. Its choices start at `first`, and those in `next..end` are still to try.
#[derive(Clone, Copy, Debug)]
struct Level {
    first: usize,
    next: usize,
    end: usize,
    /// The part of the whole tree that each choice stands for.
    share: f64,
}

impl<P: Problem> Iterator for Stepper<P> {
    type Item = Event<P::Choice>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.arrived) && self.open_level() {
            return Some(Event::Solution);
        }
        let level = self.levels.last_mut()?;
        if level.next < level.end {
            // Forward: try the next choice here.
            let choice = self.choices[level.next];
            level.next += 1;
            if !self.problem.allows(choice) {
                return Some(Event::Reject(choice));
            }
            self.problem.place(choice);
            self.arrived = true;
            Some(Event::Place(choice))
        } else {
            // Backward: nothing is left here, so take back the choice that led here.
            self.choices.truncate(level.first);
            self.levels.pop();
            let choice = self.choices[self.levels.last()?.next - 1];
            self.problem.undo(choice);
            Some(Event::Undo(choice))
        }
    }
}

impl<P: Problem> Stepper<P> {
    /// A search of `problem` that has taken no step.
    pub fn new(problem: P) -> Self {
        Self { problem, choices: Vec::new(), levels: Vec::new(), arrived: true, base_depth: 0 }
    }

    /// The state after the latest step.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// How many choices are in force.
    pub fn depth(&self) -> usize {
        self.base_depth + (self.levels.len() + usize::from(self.arrived)).saturating_sub(1)
    }

    /// If the present state is new and has an allowed choice, passes over all below it, and says so.
    pub(crate) fn skip_below(&mut self) -> bool {
        let state = &self.problem;
        let skip = self.arrived && !state.is_solved() && state.choices().any(|c| state.allows(c));
        if skip {
            let end = self.choices.len();
            self.levels.push(Level { first: end, next: end, end, share: 0.0 });
            self.arrived = false;
        }
        skip
    }

    /// Lists the choices of the present state, and says whether it is a solution, which has none.
    #[inline]
    fn open_level(&mut self) -> bool {
        let first = self.choices.len();
        let solved = self.problem.is_solved();
        if !solved {
            self.choices.extend(self.problem.choices());
        }
        let end = self.choices.len();
        let share = self.share() / (end - first).max(1) as f64;
        self.levels.push(Level { first, next: first, end, share });
        solved
    }

    fn share(&self) -> f64 {
        self.levels.last().map_or(1.0, |level| level.share)
    }

    /// The part of the whole tree that is still to search.
    fn remaining(&self) -> f64 {
        let untried = self.levels.iter().map(|level| (level.end - level.next) as f64 * level.share);
        untried.sum::<f64>() + if self.arrived { self.share() } else { 0.0 }
    }

    /// Takes a few thousand steps. Returns whether the tree may hold more, or the observer's
    /// `Break`.
    pub(crate) fn run_slice(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl FnMut(Event<P::Choice>, &P) -> ControlFlow<()>,
    ) -> Outcome<ControlFlow<(), bool>> {
        let before = self.remaining();
        let mut end = ControlFlow::Continue(true);
        // Measuring progress walks every level, so a deep search does it less often.
        for _ in 0..4096 + self.levels.len() {
            let Some(event) = self.next() else {
                end = ControlFlow::Continue(false);
                break;
            };
            meter.event(&event, self.depth())?;
            if observer(event, &self.problem).is_break() {
                end = ControlFlow::Break(());
                break;
            }
        }
        meter.advance(before - self.remaining());
        Ok(end)
    }

    /// Gives up the later half of the untried choices nearest the root, as a search of its own.
    /// All that is left of this one comes before it in the tree.
    pub(crate) fn split(&mut self) -> Option<Self>
    where
        P: Clone,
    {
        let depth = self.levels.iter().position(|level| level.next < level.end)?;
        let mut problem = self.problem.clone();
        let in_force = self.depth() - self.base_depth;
        for level in self.levels[depth..in_force].iter().rev() {
            problem.undo(self.choices[level.next - 1]);
        }
        let level = &mut self.levels[depth];
        let middle = level.next.midpoint(level.end);
        let choices = self.choices[middle..level.end].to_vec();
        level.end = middle;
        let levels = vec![Level { first: 0, next: 0, end: choices.len(), share: level.share }];
        Some(Self { problem, choices, levels, arrived: false, base_depth: self.base_depth + depth })
    }
}

/// Searches in one loop on the calling thread, showing `observer` every step, until the tree is
/// exhausted or the observer returns `Break`.
pub fn iterative<P: Problem>(
    problem: P,
    control: &Control,
    observer: impl FnMut(Event<P::Choice>, &P) -> ControlFlow<()>,
) -> Outcome<()> {
    resume(&mut Stepper::new(problem), control, observer)
}

/// The same from wherever `stepper` stands, so a search can go on after a `Break`.
pub fn resume<P: Problem>(
    stepper: &mut Stepper<P>,
    control: &Control,
    mut observer: impl FnMut(Event<P::Choice>, &P) -> ControlFlow<()>,
) -> Outcome<()> {
    let mut meter = Meter::start(control)?;
    if stepper.levels.is_empty() {
        meter.node(0)?;
    }
    while stepper.run_slice(&mut meter, &mut observer)? == ControlFlow::Continue(true) {}
    Ok(())
}

/// The iterator that [`solutions`] returns.
pub struct Solutions<P: Problem> {
    stepper: Option<Stepper<P>>,
    control: Control,
}

/// The solutions in search order, each found only when it is asked for. If `control` stops the
/// search, the last item is that `Err`.
pub fn solutions<P: Problem + Clone>(problem: P, control: &Control) -> Solutions<P> {
    Solutions { stepper: Some(Stepper::new(problem)), control: control.clone() }
}

/// Every solution, in search order.
pub fn all<P: Problem + Clone>(problem: P, control: &Control) -> Outcome<Vec<P>> {
    solutions(problem, control).collect()
}

impl<P: Problem + Clone> Solutions<P> {
    fn advance(&self, stepper: &mut Stepper<P>) -> Outcome<bool> {
        let mut meter = Meter::start(&self.control)?;
        if stepper.levels.is_empty() {
            meter.node(0)?;
        }
        loop {
            match stepper.run_slice(&mut meter, &mut until_solution)? {
                ControlFlow::Break(()) => return Ok(true),
                ControlFlow::Continue(false) => return Ok(false),
                ControlFlow::Continue(true) => {}
            }
        }
    }
}

impl<P: Problem + Clone> Iterator for Solutions<P> {
    type Item = Outcome<P>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut stepper = self.stepper.take()?;
        match self.advance(&mut stepper) {
            Ok(true) => Some(Ok(self.stepper.insert(stepper).problem.clone())),
            Ok(false) => None,
            Err(stop) => Some(Err(stop)),
        }
    }
}

fn until_solution<C, P>(event: Event<C>, _: &P) -> ControlFlow<()> {
    match event {
        Event::Solution => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    }
}
