//! A watched search for a host without threads, such as a browser's worker. Where a
//! [`Job`](crate::Job) waits in the middle of a step, this one is broken off and called again.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use crate::clock::Instant;
use crate::job::Allowance;
use crate::parallel::lock;
use crate::{Control, Event, Outcome, Pace, Snapshot, Watcher};

/// Reading a browser's clock costs as much as dozens of steps.
const STEPS_BETWEEN_LOOKS: u64 = 1024;

/// What is known of such a search. Its owner keeps the search itself.
#[derive(Debug)]
pub struct Sliced<B> {
    start: Mutex<B>,
    snapshot: Mutex<Snapshot<B>>,
    allowance: Mutex<Allowance>,
}

impl<B: Clone> Sliced<B> {
    /// A search that has taken no step from `board`.
    pub fn new(board: B, pace: Pace) -> Self {
        Self {
            snapshot: Snapshot::new(board.clone()).into(),
            start: board.into(),
            allowance: Allowance::new(pace, 0).into(),
        }
    }

    /// The search as its latest slice left it.
    pub fn snapshot(&self) -> Snapshot<B> {
        lock(&self.snapshot).clone()
    }

    /// Changes how fast the search goes.
    pub fn set_pace(&self, pace: Pace) {
        *lock(&self.allowance) = Allowance::new(pace, lock(&self.snapshot).steps);
    }

    /// Takes the steps that the pace allows, for about `slice` at most. `search` must go on from
    /// where its watcher last broke it off.
    ///
    /// Returns how long it is until another step is due, or `None` if none will be at this pace.
    pub fn advance(
        &self,
        slice: Duration,
        control: &Control,
        search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()>,
    ) -> Option<Duration> {
        let mut now = self.snapshot();
        let allowed = lock(&self.allowance).steps();
        if now.end.is_none() && now.steps < allowed {
            let began = Instant::now();
            let mut is_broken_off = false;
            let end = search(control, &mut |event, board| {
                now.steps += 1;
                now.stats.count(event);
                is_broken_off = event == Event::Solution
                    || now.steps >= allowed
                    || now.steps.is_multiple_of(STEPS_BETWEEN_LOOKS) && began.elapsed() >= slice;
                if !is_broken_off {
                    return ControlFlow::Continue(());
                }
                now.board.clone_from(board);
                now.event = Some(event);
                ControlFlow::Break(())
            });
            if now.event == Some(Event::Solution) {
                now.end = Some(Ok(true));
            } else if !is_broken_off {
                now.conclude(end.map(|()| false), &lock(&self.start));
            }
            lock(&self.snapshot).clone_from(&now);
        }
        lock(&self.allowance).wait_after(now.steps).filter(|_| now.end.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, Problem, Stepper, resume};

    /// Three digits below 4 that make this sum.
    #[derive(Clone, Debug, PartialEq)]
    struct Sum(u8, Vec<u8>);

    impl Problem for Sum {
        type Choice = u8;

        fn is_solved(&self) -> bool {
            self.1.len() == 3 && self.1.iter().sum::<u8>() == self.0
        }

        fn choices(&self) -> impl Iterator<Item = u8> {
            0..4
        }

        fn allows(&self, _: u8) -> bool {
            self.1.len() < 3
        }

        fn place(&mut self, digit: u8) {
            self.1.push(digit);
        }

        fn undo(&mut self, _: u8) {
            self.1.pop();
        }
    }

    #[test]
    fn slices_show_what_a_thread_shows() {
        let control = Control::new();
        for problem in [Sum(7, vec![]), Sum(10, vec![])] {
            let job = Job::spawn(problem.clone(), Pace::PAUSED, &control);
            let sliced = Sliced::new(problem.clone(), Pace::PAUSED);
            let mut stepper = Stepper::new(problem);
            for until in [1, 2, 30, 31, 100_000] {
                sliced.set_pace(Pace::Until(until));
                let wait = sliced.advance(Duration::MAX, &control, |control, watcher| {
                    resume(&mut stepper, control, |event, state| watcher(event.bare(), state))
                });
                assert_eq!(wait, None);
                job.set_pace(Pace::Until(until));
                let theirs = std::iter::repeat_with(|| job.snapshot())
                    .find(|it| it.steps == until || it.end.is_some());
                assert_eq!(format!("{:?}", sliced.snapshot()), format!("{:?}", theirs.unwrap()));
            }
            assert!(sliced.snapshot().end.is_some());
        }
    }
}
