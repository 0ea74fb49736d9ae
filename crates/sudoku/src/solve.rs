//! Finding solutions, and telling one from many.

use std::borrow::Borrow;
use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome};

use crate::classic::Goal;
use crate::engine::{in_pieces, search};
use crate::{Grid, Puzzle};

/// How many solutions a puzzle has, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No solution. [`Puzzle::flaw`] may say why.
    None,
    /// Exactly this solution.
    Unique(Grid),
    /// These two, and perhaps more.
    Multiple(Grid, Grid),
}

/// A solution, or `None` if there is none.
///
/// Of several solutions it is the same one whatever the threads and vectors, and the one that
/// [`solve_batch`] gives. A later release may pick another.
pub fn solve(puzzle: &Puzzle, control: &Control) -> Outcome<Option<Grid>> {
    solve_batch(&[puzzle], control).swap_remove(0)
}

/// [`solve`] for each puzzle, on all of the control's threads and many times faster than a loop.
pub fn solve_batch<P: Borrow<Puzzle>>(
    puzzles: &[P],
    control: &Control,
) -> Vec<Outcome<Option<Grid>>> {
    in_pieces(puzzles, control, |piece| {
        gather(piece, 1, control, None, |first, solution| *first = Some(solution))
    })
}

/// Whether the puzzle has no solution, one, or several.
pub fn check(puzzle: &Puzzle, control: &Control) -> Outcome<Verdict> {
    check_batch(&[puzzle], control).swap_remove(0)
}

/// [`check`] for each puzzle, on all of the control's threads.
pub fn check_batch<P: Borrow<Puzzle>>(puzzles: &[P], control: &Control) -> Vec<Outcome<Verdict>> {
    in_pieces(puzzles, control, |piece| {
        gather(piece, 2, control, Verdict::None, |verdict, solution| {
            *verdict = match std::mem::replace(verdict, Verdict::None) {
                Verdict::Unique(first) => Verdict::Multiple(first, solution),
                _ => Verdict::Unique(solution),
            };
        })
    })
}

/// Shows `visit` every solution until it breaks, starting with the one that [`solve`] gives. The
/// order does not depend on threads or vectors.
pub fn for_each_solution(
    puzzle: &Puzzle,
    control: &Control,
    mut visit: impl FnMut(Grid) -> ControlFlow<()>,
) -> Outcome<()> {
    let found = &mut |_, solution| visit(solution);
    let goal = Goal { limit: u64::MAX, patience: u64::MAX, found: Some(found) };
    search(&[puzzle], goal, control).swap_remove(0).map(drop)
}

/// Shows `visit` each puzzle's index with its first `limit` solutions, on the calling thread.
pub fn for_first_solutions(
    puzzles: &[&Puzzle],
    limit: u64,
    control: &Control,
    mut visit: impl FnMut(usize, Grid) -> ControlFlow<()>,
) -> Outcome<()> {
    let goal = Goal { limit, patience: u64::MAX, found: Some(&mut visit) };
    search(puzzles, goal, control).into_iter().try_for_each(|tally| tally.map(drop))
}

/// Folds each puzzle's first `limit` solutions into a copy of `empty`.
fn gather<T: Clone>(
    puzzles: &[&Puzzle],
    limit: u64,
    control: &Control,
    empty: T,
    add: impl Fn(&mut T, Grid),
) -> Vec<Outcome<T>> {
    let mut answers = vec![Ok(empty); puzzles.len()];
    let found = &mut |index: usize, solution| {
        if let Ok(answer) = &mut answers[index] {
            add(answer, solution);
        }
        ControlFlow::Continue(())
    };
    let tallies = search(puzzles, Goal { limit, patience: u64::MAX, found: Some(found) }, control);
    for (answer, tally) in answers.iter_mut().zip(tallies) {
        if let Err(stop) = tally {
            *answer = Err(stop);
        }
    }
    answers
}
