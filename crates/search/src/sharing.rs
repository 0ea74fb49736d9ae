//! Searching one [`Problem`] on several threads, by work stealing.

use std::ops::ControlFlow::{Break, Continue};

use crate::parallel::{Scheduler, Sink, Until, Worker};
use crate::{Control, Count, Event, Meter, Outcome, Problem, Stepper};

/// Slices that a search runs alone, so that a small one starts no thread and has exact counters.
const SOLO_SLICES: u32 = 32;

/// The first solution in search order, found on all of the control's threads.
pub fn first<P>(problem: P, control: &Control) -> Outcome<Option<P>>
where
    P: Problem<Choice: Send> + Clone + Send,
{
    let mut first = None;
    search(problem, Until::FirstOutput, control, &mut |mut solutions| {
        first = solutions.pop();
        Break(())
    })?;
    Ok(first)
}

/// The number of solutions, counted on all of the control's threads.
pub fn count<P>(problem: P, control: &Control) -> Outcome<u128>
where
    P: Problem<Choice: Send> + Clone + Send,
{
    count_up_to(problem, u128::MAX, control)
}

/// The number of solutions, or `limit` if there are that many or more.
pub fn count_up_to<P>(problem: P, limit: u128, control: &Control) -> Outcome<u128>
where
    P: Problem<Choice: Send> + Clone + Send,
{
    let count = search(problem, Until::Count(limit), control, &mut |_| Continue(()))?;
    Ok(count.to_u128().map_or(limit, |count| count.min(limit)))
}

fn search<P>(problem: P, until: Until, control: &Control, sink: &mut Sink<P>) -> Outcome<Count>
where
    P: Problem<Choice: Send> + Clone + Send,
{
    Meter::start(control)?.node(0)?;
    let whole = Task { stepper: Stepper::new(problem), solo_slices: SOLO_SLICES };
    let scheduler = Scheduler::new(vec![whole], control);
    scheduler.run(&|| Searcher { until, task: None, found: 0 }, until, sink)?;
    let (count, _) = scheduler.snapshot();
    Ok(count)
}

/// A task carries its state along. A cursor would have to be replayed, and a problem need not list
/// its choices in the same order twice.
#[derive(Clone)]
struct Task<P: Problem> {
    stepper: Stepper<P>,
    /// Until it may be split.
    solo_slices: u32,
}

struct Searcher<P: Problem> {
    until: Until,
    /// Until it is done.
    task: Option<Task<P>>,
    found: u128,
}

impl<P: Problem<Choice: Send> + Clone + Send> Worker for Searcher<P> {
    type Task = Task<P>;
    type Output = P;

    fn start(&mut self, task: Task<P>, _: &mut Meter) -> Outcome<()> {
        self.task = Some(task);
        self.found = 0;
        Ok(())
    }

    fn run_slice(&mut self, output: &mut Vec<P>, meter: &mut Meter) -> Outcome<()> {
        let Some(task) = &mut self.task else { return Ok(()) };
        let wanted = match self.until {
            Until::Exhausted => u128::MAX,
            Until::Count(limit) => limit,
            Until::FirstOutput => 1,
        };
        let mut found = self.found;
        let end = task.stepper.run_slice(meter, &mut |event: Event<P::Choice>, _: &P| {
            found += u128::from(matches!(event, Event::Solution));
            if found >= wanted { Break(()) } else { Continue(()) }
        })?;
        self.found = found;
        task.solo_slices = task.solo_slices.saturating_sub(1);
        if self.until == Until::FirstOutput && found > 0 {
            output.push(task.stepper.problem().clone());
        }
        if end != Continue(true) {
            self.task = None;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.task.is_none()
    }

    fn split(&mut self) -> Option<Task<P>> {
        let task = self.task.as_mut().filter(|task| task.solo_slices == 0)?;
        Some(Task { stepper: task.stepper.split()?, solo_slices: 0 })
    }

    fn post(&self, _: &mut Task<P>) -> Count {
        self.found.into()
    }
}
