//! Sends each puzzle to the engine for its size and rules, and batches to threads.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use backtrail_search::{Control, Event, Meter, Outcome, in_order, iterative};
use backtrail_variant::{Solver, Variant};

use crate::classic::{self, Found, Goal, Tally};
use crate::general::General;
use crate::learning::Learning;
use crate::{Effort, Puzzle};

/// Solutions of a large grid that the search which learns finds, at most.
const LEARNED_SOLUTIONS: usize = 1000;

/// Rounds of the 9x9 engine that take as long as a batch of the variant solver.
const ROUNDS_IN_BATCH: u64 = 80;

/// Rounds, a few milliseconds of them, after which pencil marks are tried on the variant solver.
const PATIENCE_WITH_MARKS: u64 = 2048;

/// Searches each puzzle on the calling thread. A tally is unfinished if patience ran out.
pub(crate) fn search(puzzles: &[&Puzzle], goal: Goal, control: &Control) -> Vec<Outcome<Tally>> {
    let Goal { limit, patience, mut found } = goal;
    let is_marked = |puzzle: &&Puzzle| puzzle.has_marks() && puzzle.fits_lanes();
    let is_cut_short = patience == u64::MAX && limit <= 2 && puzzles.iter().any(is_marked);
    let mut tallies = vec![Tally::default(); puzzles.len()];
    let goal = Goal {
        limit,
        patience: if is_cut_short { PATIENCE_WITH_MARKS } else { patience },
        found: found.as_mut().map(|found| &mut **found as Found),
    };
    let lanes_end = classic::search(puzzles, &mut tallies, goal, control);
    let mut finish = |index: usize, tally: Tally| {
        let puzzle = puzzles[index];
        let mut found =
            |digits: &[u8]| found.as_mut().map_or(Continue(()), |found| found(index, digits));
        if !puzzle.fits_lanes() {
            return search_other(puzzle, limit, patience, control, found);
        }
        lanes_end?;
        match settle_marks(puzzle, tally, control, &mut found)? {
            tally if tally.finished || !is_cut_short => Ok(tally),
            tally => search_again(puzzle, limit, tally.solutions, control, found),
        }
    };
    let mut ends: Vec<_> = tallies.iter().copied().map(Ok).collect();
    for (index, &tally) in tallies.iter().enumerate().filter(|(_, tally)| !tally.finished) {
        ends[index] = finish(index, tally);
    }
    ends
}

/// Finishes a tally if the puzzle has pencil marks and at most one solution. Loose marks on every
/// cell can cost the 9x9 engine minutes, as it does not learn where to guess, and the variant solver
/// does. It would list several solutions in another order, so it leaves those alone.
#[cold]
fn settle_marks(
    puzzle: &Puzzle,
    tally: Tally,
    control: &Control,
    mut found: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> Outcome<Tally> {
    if !puzzle.has_marks() || tally.solutions > 1 {
        return Ok(tally);
    }
    let Variant { rules, candidates } = puzzle.to_variant().expect("a 9x9 grid can have rules");
    let mut solutions = Vec::new();
    Solver::new(&rules, &candidates).for_each_solution(u64::MAX, control, |digits| {
        solutions.push(digits.to_vec());
        if solutions.len() > 1 { Break(()) } else { Continue(()) }
    })?;
    if solutions.len() > 1 {
        return Ok(tally);
    }
    let whole = Tally { solutions: solutions.len() as u64, finished: true };
    if let Some(solution) = solutions.pop().filter(|_| tally.solutions == 0) {
        let _ = found(&solution);
    }
    Ok(whole)
}

/// Searches a 9x9 puzzle to the end, and passes over the solutions that were `shown` before.
#[cold]
fn search_again(
    puzzle: &Puzzle,
    limit: u64,
    mut shown: u64,
    control: &Control,
    mut found: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> Outcome<Tally> {
    let mut take = |_, digits: &[u8]| match shown.checked_sub(1) {
        Some(left) => {
            shown = left;
            Continue(())
        }
        None => found(digits),
    };
    let mut tallies = [Tally::default()];
    let goal = Goal { limit, patience: u64::MAX, found: Some(&mut take) };
    classic::search(&[puzzle], &mut tallies, goal, control).map(|()| tallies[0])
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
    mut found: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> Outcome<Tally> {
    let mut tally = Tally { solutions: 0, finished: true };
    let mut take = |digits: &[u8], tally: &mut Tally| {
        tally.solutions += 1;
        if found(digits).is_break() || tally.solutions >= limit { Break(()) } else { Continue(()) }
    };
    if let Some(solver) = puzzle.solver() {
        let batches = if patience == u64::MAX { patience } else { patience / ROUNDS_IN_BATCH };
        tally.finished =
            solver.for_each_solution(batches, control, |digits| take(digits, &mut tally))?;
        return Ok(tally);
    }
    let mut learned = HashSet::new();
    if puzzle.shape().size() > 9 {
        let mut learning = Learning::new(puzzle.shape(), &puzzle.allowed());
        let mut meter = Meter::start(control)?;
        while learned.len() < LEARNED_SOLUTIONS {
            let Some(grid) = learning.next_solution(&mut meter)? else { return Ok(tally) };
            if take(grid.digits(), &mut tally).is_break() {
                return Ok(tally);
            }
            learned.insert(grid);
        }
    }
    let mut steps = 0;
    iterative(General::new(puzzle), control, |event, state| {
        if event == Event::Solution
            && let grid = state.grid()
            && !learned.contains(&grid)
        {
            take(grid.digits(), &mut tally)?;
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
    let mut results = Vec::with_capacity(puzzles.len());
    in_order(control.threads(), Effort::Solve.pieces(&puzzles, |puzzle| puzzle), work, |piece| {
        results.extend(piece);
        Continue(())
    });
    results
}
