//! Sends each puzzle to the engine for its size and rules, and batches to threads.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use backtrail_search::{Control, Event, Meter, Outcome, in_order, iterative};

use crate::general::General;
use crate::lanes::{self, Found, Goal, Tally};
use crate::learning::Learning;
use crate::{Grid, Puzzle};

/// Classic puzzles in one thread's piece of a batch: enough to keep the lanes full.
const PIECE: usize = 2048;

/// Solutions of a large grid that the search which learns finds, at most.
const LEARNED_SOLUTIONS: usize = 1000;

/// Rounds of the 9x9 engine that take as long as a batch of the variant solver.
const ROUNDS_IN_BATCH: u64 = 80;

/// Searches each puzzle on the calling thread. A tally is unfinished if patience ran out.
pub(crate) fn search(puzzles: &[&Puzzle], goal: Goal, control: &Control) -> Vec<Outcome<Tally>> {
    let Goal { limit, patience, mut found } = goal;
    let mut tallies = vec![Tally::default(); puzzles.len()];
    let found_in_lanes = found.as_mut().map(|found| &mut **found as Found);
    let goal = Goal { limit, patience, found: found_in_lanes };
    let lanes_end = lanes::search(puzzles, &mut tallies, goal, control);
    let finish = |(index, tally): (usize, Tally)| match puzzles[index].fits_lanes() {
        true if tally.finished => Ok(tally),
        true => lanes_end.map(|()| tally),
        false => search_other(puzzles[index], limit, patience, control, |grid| {
            found.as_mut().map_or(Continue(()), |found| found(index, grid))
        }),
    };
    tallies.into_iter().enumerate().map(finish).collect()
}

/// Searches a variant, or a classic puzzle that is not 9x9.
///
/// A large grid needs learning to find any solution, or to show that there are no more. But each
/// one found slows that search down, so where there are many, plain search lists the rest.
fn search_other(
    puzzle: &Puzzle,
    limit: u64,
    patience: u64,
    control: &Control,
    mut found: impl FnMut(Grid) -> ControlFlow<()>,
) -> Outcome<Tally> {
    let mut tally = Tally { solutions: 0, finished: true };
    let mut take = |grid: Grid, tally: &mut Tally| {
        tally.solutions += 1;
        if found(grid).is_break() || tally.solutions >= limit { Break(()) } else { Continue(()) }
    };
    if let Some(solver) = puzzle.solver() {
        let batches = if patience == u64::MAX { patience } else { patience / ROUNDS_IN_BATCH };
        let mut grid = puzzle.givens().clone();
        tally.finished = solver.for_each_solution(batches, control, |digits| {
            grid.digits_mut().copy_from_slice(digits);
            take(grid.clone(), &mut tally)
        })?;
        return Ok(tally);
    }
    let mut learned = HashSet::new();
    if puzzle.shape().size() > 9 {
        let mut learning = Learning::new(puzzle.shape(), &puzzle.allowed());
        let mut meter = Meter::start(control)?;
        while learned.len() < LEARNED_SOLUTIONS {
            let Some(grid) = learning.next_solution(&mut meter)? else { return Ok(tally) };
            learned.insert(grid.clone());
            if take(grid, &mut tally).is_break() {
                return Ok(tally);
            }
        }
    }
    let mut steps = 0;
    iterative(General::new(puzzle), control, |event, state| {
        if event == Event::Solution
            && let grid = state.grid()
            && !learned.contains(&grid)
        {
            take(grid, &mut tally)?;
        }
        steps += 1;
        tally.finished = steps <= patience;
        if tally.finished { Continue(()) } else { Break(()) }
    })?;
    Ok(tally)
}

/// Applies `work` to pieces of a batch on the control's threads, and joins the results in order.
pub(crate) fn in_pieces<P: Borrow<Puzzle>, T: Send>(
    puzzles: &[P],
    control: &Control,
    work: impl Fn(&[&Puzzle]) -> Vec<T> + Sync,
) -> Vec<T> {
    let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
    if control.threads() == 1 || puzzles.len() == 1 {
        return work(&puzzles);
    }
    let runs = puzzles.chunk_by(|a, b| a.fits_lanes() && b.fits_lanes());
    let mut results = Vec::with_capacity(puzzles.len());
    in_order(control.threads(), runs.flat_map(|run| run.chunks(PIECE)), work, |piece| {
        results.extend(piece);
        Continue(())
    });
    results
}
