//! Counting solutions: small counts side by side in lanes, a large one by bands or in parts, on all threads.

use std::borrow::Borrow;
use std::collections::VecDeque;

use backtrail_classic::count_by_bands;
use backtrail_cover::{Cover, Solver};
use backtrail_search::{Control, Meter, Outcome, Problem, Random, sum, walk};

use crate::bits::digits;
use crate::classic::Goal;
use crate::engine::{in_pieces, search};
use crate::general::General;
use crate::{Puzzle, Shape};

/// Rounds, about 10 ms of them, after which a count is worth splitting.
const PATIENCE: u64 = 8192;

/// Parts of a split count, for each thread. Many small ones balance well and show progress.
const PARTS: usize = 256;

/// The number of solutions, counted on all of the control's threads. `u128::MAX` stands for that
/// many or more.
pub fn count(puzzle: &Puzzle, control: &Control) -> Outcome<u128> {
    count_up_to(puzzle, u128::MAX, control)
}

/// The number of solutions, or `limit` if there are that many or more.
pub fn count_up_to(puzzle: &Puzzle, limit: u128, control: &Control) -> Outcome<u128> {
    count_batch(&[puzzle], limit, control).swap_remove(0)
}

/// [`count_up_to`] for each puzzle. With a limit of 2 it is the fastest test of uniqueness.
pub fn count_batch<P: Borrow<Puzzle>>(
    puzzles: &[P],
    limit: u128,
    control: &Control,
) -> Vec<Outcome<u128>> {
    let brief = in_pieces(puzzles, control, |piece| count_briefly(piece, limit, control));
    let finish = |(count, puzzle): (Option<_>, &P)| {
        count.unwrap_or_else(|| count_in_parts(puzzle.borrow(), limit, control))
    };
    brief.into_iter().zip(puzzles).map(finish).collect()
}

/// 0, 1 or 2 for each puzzle, as [`count_batch`] would say. It links no code for large counts,
/// which keeps the static site's first download small.
pub fn count_each_to_two<P: Borrow<Puzzle>>(
    puzzles: &[P],
    control: &Control,
) -> Vec<Outcome<u128>> {
    let counts = in_pieces(puzzles, control, |piece| count_briefly(piece, 2, control));
    counts.into_iter().map(|count| count.expect("a count to two has no end of patience")).collect()
}

pub(crate) fn count_to_two(puzzle: &Puzzle, control: &Control) -> Outcome<u128> {
    count_each_to_two(&[puzzle], control).swap_remove(0)
}

pub(crate) fn has_solution(puzzle: &Puzzle, control: &Control) -> Outcome<bool> {
    let goal = Goal { limit: 1, patience: u64::MAX, found: None };
    search(&[puzzle], goal, control).swap_remove(0).map(|tally| tally.solutions > 0)
}

/// Counts on the calling thread, with `None` for each count that deserves all threads.
pub fn count_briefly(
    puzzles: &[&Puzzle],
    limit: u128,
    control: &Control,
) -> Vec<Option<Outcome<u128>>> {
    let patience = if limit <= 2 { u64::MAX } else { PATIENCE };
    let goal = Goal { limit: limit.try_into().unwrap_or(u64::MAX), patience, found: None };
    let tallies = search(puzzles, goal, control).into_iter();
    let count = |solutions| u128::from(solutions).min(limit);
    tallies.map(|end| end.map(|t| t.finished.then(|| count(t.solutions))).transpose()).collect()
}

fn count_in_parts(puzzle: &Puzzle, limit: u128, control: &Control) -> Outcome<u128> {
    if let Some(solver) = puzzle.solver() {
        return solver.count(limit, control);
    }
    if puzzle.shape() != Shape::CLASSIC {
        let count = walk::count(&exact_cover(puzzle), Some(limit), control)?;
        return Ok(count.to_u128().map_or(limit, |count| count.min(limit)));
    }
    let candidates = puzzle.candidates().try_into().expect("a 9x9 grid has 81 cells");
    if let Some(count) = count_by_bands(&candidates, limit, control)? {
        return Ok(count);
    }
    let parts = split(puzzle, PARTS * control.threads().min(16));
    sum(control, limit, parts.iter(), |part| {
        let goal =
            Goal { limit: limit.try_into().unwrap_or(u64::MAX), patience: u64::MAX, found: None };
        let tally = search(&[part], goal, control).swap_remove(0)?;
        if let Ok(mut meter) = Meter::start(control) {
            meter.advance(1.0 / parts.len() as f64);
        }
        Ok(tally.solutions.into())
    })
}

/// A large grid with many solutions mostly falls into parts that do not touch, whose counts exact
/// cover remembers.
fn exact_cover(puzzle: &Puzzle) -> Solver {
    let shape = puzzle.shape();
    let mut cover = Cover::new();
    let items: Vec<_> = (0..4 * shape.cells()).map(|_| cover.primary()).collect();
    for (cell, candidates) in puzzle.allowed().into_iter().enumerate() {
        for digit in digits(candidates) {
            let option = cover.option(shape.demands_met(cell, digit).map(|demand| items[demand]));
            option.expect("a digit meets four different demands");
        }
    }
    Solver::new(&cover)
}

/// Puzzles that share out the solutions of `puzzle`, shuffled so that those done predict the rest.
fn split(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let mut open = VecDeque::from([puzzle.clone()]);
    let mut parts = Vec::new();
    for _ in 0..wanted {
        let Some(part) = open.pop_front() else { break };
        let mut state = General::new(&part);
        if state.is_solved() {
            parts.push(part);
        }
        for choice in state.choices().collect::<Vec<_>>() {
            state.place(choice);
            open.extend(state.remainder());
            state.undo(choice);
        }
    }
    parts.extend(open);
    Random::new(0).shuffle(&mut parts);
    parts
}
