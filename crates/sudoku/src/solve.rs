//! Finding solutions, and telling one from many.

use std::borrow::Borrow;
use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome};

use crate::classic::Goal;
use crate::engine::{in_pieces, search};
use crate::{Grid, Puzzle, Shape};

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
    in_pieces(puzzles, control, |piece| solve_piece(piece, control))
}

fn solve_piece(puzzles: &[&Puzzle], control: &Control) -> Vec<Outcome<Option<Grid>>> {
    // Solutions are filled in place, as moving digits that were only just written stalls the CPU.
    let mut answers: Vec<_> = puzzles.iter().map(|_| Ok(Some(Grid::classic([0; _])))).collect();
    let found = &mut |index: usize, digits: &[u8]| {
        match (&mut answers[index], puzzles[index].shape()) {
            (Ok(Some(solution)), Shape::CLASSIC) => solution.digits_mut().copy_from_slice(digits),
            (answer, shape) => *answer = Ok(Some(Grid::of(shape, digits))),
        }
        ControlFlow::Continue(())
    };
    let ends = search(puzzles, Goal { limit: 1, patience: u64::MAX, found: Some(found) }, control);
    for (answer, end) in answers.iter_mut().zip(ends) {
        if !end.is_ok_and(|tally| tally.solutions > 0) {
            *answer = end.map(|_| None);
        }
    }
    answers
}

/// Whether the puzzle has no solution, one, or several.
pub fn check(puzzle: &Puzzle, control: &Control) -> Outcome<Verdict> {
    check_batch(&[puzzle], control).swap_remove(0)
}

/// [`check`] for each puzzle, on all of the control's threads.
pub fn check_batch<P: Borrow<Puzzle>>(puzzles: &[P], control: &Control) -> Vec<Outcome<Verdict>> {
    in_pieces(puzzles, control, |piece| check_piece(piece, control))
}

fn check_piece(puzzles: &[&Puzzle], control: &Control) -> Vec<Outcome<Verdict>> {
    let mut verdicts = vec![Verdict::None; puzzles.len()];
    let found = &mut |index: usize, digits: &[u8]| {
        let solution = Grid::of(puzzles[index].shape(), digits);
        verdicts[index] = match std::mem::replace(&mut verdicts[index], Verdict::None) {
            Verdict::Unique(first) => Verdict::Multiple(first, solution),
            _ => Verdict::Unique(solution),
        };
        ControlFlow::Continue(())
    };
    let ends = search(puzzles, Goal { limit: 2, patience: u64::MAX, found: Some(found) }, control);
    verdicts.into_iter().zip(ends).map(|(verdict, end)| end.map(|_| verdict)).collect()
}

/// Shows `visit` every solution until it breaks, starting with the one that [`solve`] gives. The
/// order does not depend on threads or vectors.
pub fn for_each_solution(
    puzzle: &Puzzle,
    control: &Control,
    mut visit: impl FnMut(Grid) -> ControlFlow<()>,
) -> Outcome<()> {
    for_first_solutions(&[puzzle], u64::MAX, control, |_, solution| visit(solution))
}

/// Shows `visit` each puzzle's index with its first `limit` solutions, on the calling thread.
pub fn for_first_solutions(
    puzzles: &[&Puzzle],
    limit: u64,
    control: &Control,
    mut visit: impl FnMut(usize, Grid) -> ControlFlow<()>,
) -> Outcome<()> {
    let found =
        &mut |index: usize, digits: &[u8]| visit(index, Grid::of(puzzles[index].shape(), digits));
    let goal = Goal { limit, patience: u64::MAX, found: Some(found) };
    search(puzzles, goal, control).into_iter().try_for_each(|tally| tally.map(drop))
}
