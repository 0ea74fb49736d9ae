//! Backtracking as it is usually taught: try each legal choice, descend, undo.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Control, Event, Meter, Outcome, Problem, Stop};

/// Searches by recursion on the calling thread, showing `observer` every step.
///
/// The search ends when the tree is exhausted or the observer returns `Break`, which leaves
/// `problem` as the observer last saw it. Each choice in force takes a frame of the call stack;
/// [`iterative`](crate::iterative) has no such bound.
pub fn recursive<P: Problem>(
    problem: &mut P,
    control: &Control,
    observer: impl FnMut(Event<P::Choice>, &P) -> ControlFlow<()>,
) -> Outcome<()> {
    let mut meter = Meter::start(control)?;
    meter.node(0)?;
    match (Descent { problem, meter, observer, choices: Vec::new() }).search(0, 1.0) {
        Break(outcome) => outcome,
        Continue(()) => Ok(()),
    }
}

struct Descent<'a, P: Problem, O> {
    problem: &'a mut P,
    meter: Meter<'a>,
    observer: O,
    /// The choices of every level in progress, so that no level allocates.
    choices: Vec<P::Choice>,
}

impl<P: Problem, O: FnMut(Event<P::Choice>, &P) -> ControlFlow<()>> Descent<'_, P, O> {
    /// Searches below the present state, which stands for `share` of the whole tree.
    fn search(&mut self, depth: usize, share: f64) -> ControlFlow<Result<(), Stop>> {
        if self.problem.is_solved() {
            self.meter.advance(share);
            return self.tell(Event::Solution, depth);
        }
        let first = self.choices.len();
        self.choices.extend(self.problem.choices());
        let count = self.choices.len() - first;
        if count == 0 {
            self.meter.advance(share);
        }
        let share = share / count as f64;
        for index in first..first + count {
            let choice = self.choices[index];
            if self.problem.allows(choice) {
                self.problem.place(choice);
                self.tell(Event::Place(choice), depth + 1)?;
                self.search(depth + 1, share)?;
                self.problem.undo(choice);
                self.tell(Event::Undo(choice), depth)?;
            } else {
                self.meter.advance(share);
                self.tell(Event::Reject(choice), depth)?;
            }
        }
        self.choices.truncate(first);
        Continue(())
    }

    #[inline(always)]
    fn tell(&mut self, event: Event<P::Choice>, depth: usize) -> ControlFlow<Result<(), Stop>> {
        match self.meter.event(&event, depth) {
            Ok(()) => (self.observer)(event, self.problem).map_break(Ok),
            Err(stop) => Break(Err(stop)),
        }
    }
}
