//! Searching one [`Problem`] on several threads.
//!
//! A thread that runs out of work takes over untried choices of another. Each such task has a
//! rank that sorts as its part of the tree does, so the first solution is the same whichever
//! thread finishes first.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex};
use std::thread::Scope;

use crate::iterative::until_solution;
use crate::parallel::{OnPanic, lock, wait};
use crate::{Control, Event, Meter, Outcome, Problem, Stepper};

/// Slices that a search runs alone, so that a small one starts no thread and has exact counters.
const SOLO_SLICES: u32 = 32;

/// The first solution in search order, found on all of the control's threads.
pub fn first<P>(problem: P, control: &Control) -> Outcome<Option<P>>
where
    P: Problem<Choice: Send> + Clone + Send,
{
    Ok(Team::run(problem, None, control)?.first.map(|(_, solution)| solution))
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
    Ok(Team::run(problem, Some(limit), control)?.count.min(limit))
}

/// A task splits off its last part each time, so its later splits come earlier in the tree.
type Rank = Vec<Reverse<u64>>;

struct Team<'a, P: Problem> {
    /// Count this far; without a limit, find the first solution.
    limit: Option<u128>,
    control: &'a Control,
    board: Mutex<Board<P>>,
    changed: Condvar,
}

struct Board<P: Problem> {
    waiting: Vec<(Rank, Stepper<P>)>,
    /// Tasks that are waiting or running.
    tasks: usize,
    threads: usize,
    count: u128,
    first: Option<(Rank, P)>,
    outcome: Outcome<()>,
}

impl<'a, P: Problem<Choice: Send> + Clone + Send> Team<'a, P> {
    fn run(problem: P, limit: Option<u128>, control: &'a Control) -> Outcome<Board<P>> {
        Meter::start(control)?.node(0)?;
        let waiting = vec![(Rank::new(), Stepper::new(problem))];
        let board = Board { waiting, tasks: 1, threads: 1, count: 0, first: None, outcome: Ok(()) };
        let team = Self { limit, control, board: Mutex::new(board), changed: Condvar::new() };
        std::thread::scope(|scope| team.work(scope));
        let board = team.board.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        board.outcome.map(|()| board)
    }

    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let _release_the_others = OnPanic(|| self.finish_task(Err(crate::Stop::Cancelled)));
        loop {
            let idle = |board: &mut Board<P>| board.waiting.is_empty() && board.tasks > 0;
            let Some((rank, stepper)) = wait(&self.changed, lock(&self.board), idle).waiting.pop()
            else {
                return;
            };
            self.finish_task(self.search(&rank, stepper, scope));
        }
    }

    fn finish_task(&self, outcome: Outcome<()>) {
        let mut board = lock(&self.board);
        board.tasks -= 1;
        board.outcome = board.outcome.and(outcome);
        self.changed.notify_all();
    }

    fn search<'s>(
        &'s self,
        rank: &Rank,
        mut stepper: Stepper<P>,
        scope: &'s Scope<'s, '_>,
    ) -> Outcome<()> {
        let mut meter = Meter::start(self.control)?;
        let mut wanted = self.limit.unwrap_or(1);
        for slice in 0u64.. {
            let mut found = 0;
            let end =
                stepper.run_slice(&mut meter, &mut |event: Event<P::Choice>, state: &P| {
                    found += u128::from(until_solution(event, state).is_break());
                    if found >= wanted { Break(()) } else { Continue(()) }
                })?;
            let mut board = lock(&self.board);
            board.count += found;
            let beaten = board.first.as_ref().is_some_and(|(best, _)| best < rank);
            match self.limit {
                Some(limit) => wanted = limit.saturating_sub(board.count),
                None if found > 0 && !beaten => {
                    board.first = Some((rank.clone(), stepper.problem().clone()));
                }
                None => {}
            }
            if end != ControlFlow::Continue(true) || beaten || wanted == 0 || board.outcome.is_err()
            {
                break;
            }
            let may_share = !rank.is_empty() || slice >= SOLO_SLICES.into();
            if may_share
                && board.tasks < self.control.threads()
                && board.first.is_none()
                && let Some(part) = stepper.split()
            {
                board.waiting.push(([rank.as_slice(), &[Reverse(slice)]].concat(), part));
                board.tasks += 1;
                if board.threads < board.tasks {
                    board.threads += 1;
                    scope.spawn(|| self.work(scope));
                }
                self.changed.notify_one();
            }
        }
        Ok(())
    }
}
