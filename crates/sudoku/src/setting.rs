//! Questions about a puzzle in the making.

use backtrail_search::{Control, Outcome, Random};

use crate::bits::{bit, digits};
use crate::clues::{erase_clues, only_solution};
use crate::count::{count_to_two, has_solution};
use crate::human::require_unique;
use crate::{Cell, NotUnique, Puzzle, Shape, count_each_to_two, solve_batch};

/// Candidates that are tested side by side. Each solution found spares many later tests.
const AT_ONCE: usize = 32;

/// The nodes that a hint is worth.
const NODES_FOR_HINT: u64 = 20_000;

/// The boxes on their sides, if the puzzle has a solution with those and none with its own, and
/// that is quick to see.
pub fn better_boxes(puzzle: &Puzzle) -> Option<Shape> {
    let turned = Some(puzzle.shape().turned()).filter(|&turned| turned != puzzle.shape())?;
    let other = puzzle.clone().with_shape(turned)?;
    let control = Control::new().with_threads(1).with_node_limit(NODES_FOR_HINT);
    let is_solvable = |puzzle: &Puzzle| has_solution(puzzle, &control);
    (is_solvable(puzzle) == Ok(false) && is_solvable(&other) == Ok(true)).then_some(turned)
}

pub(crate) fn given_cells(puzzle: &Puzzle) -> Vec<usize> {
    (0..puzzle.shape().cells()).filter(|&cell| puzzle.givens().digits()[cell] != 0).collect()
}

/// The givens of which any one could go with the puzzle staying unique.
pub fn redundant_givens(
    puzzle: &Puzzle,
    control: &Control,
) -> Outcome<Result<Vec<Cell>, NotUnique>> {
    if let Err(why) = require_unique(puzzle, control)? {
        return Ok(Err(why));
    }
    let cells = given_cells(puzzle);
    let trials: Vec<_> = cells.iter().map(|&cell| puzzle.without(cell)).collect();
    let counts = count_each_to_two(&trials, control).into_iter().collect::<Outcome<Vec<_>>>()?;
    let spare = cells.into_iter().zip(counts).filter(|&(_, count)| count == 1);
    Ok(Ok(spare.map(|(cell, _)| puzzle.shape().cell(cell)).collect()))
}

/// The puzzle with givens removed, and then a variant's clues, until each of the rest is needed for
/// the same one solution. They are tried from the first, or in the order that `seed` gives.
pub fn minimize(
    puzzle: &Puzzle,
    seed: Option<u64>,
    control: &Control,
) -> Outcome<Result<Puzzle, NotUnique>> {
    if !puzzle.is_variant() {
        return minimize_givens(puzzle, seed, control);
    }
    let solution = match only_solution(puzzle, control)? {
        Ok(solution) => solution,
        Err(why) => return Ok(Err(why)),
    };
    let mut minimal = puzzle.clone();
    loop {
        minimal = erase_givens(&minimal, seed, control)?;
        if !erase_clues(&mut minimal, &solution, seed, control)? {
            return Ok(Ok(minimal));
        }
    }
}

/// [`minimize`], leaving all clues.
pub fn minimize_givens(
    puzzle: &Puzzle,
    seed: Option<u64>,
    control: &Control,
) -> Outcome<Result<Puzzle, NotUnique>> {
    match require_unique(puzzle, control)? {
        Ok(()) => erase_givens(puzzle, seed, control).map(Ok),
        Err(why) => Ok(Err(why)),
    }
}

fn erase_givens(puzzle: &Puzzle, seed: Option<u64>, control: &Control) -> Outcome<Puzzle> {
    let mut cells = given_cells(puzzle);
    if let Some(seed) = seed {
        Random::new(seed).shuffle(&mut cells);
    }
    thin_out(puzzle, cells, 1, control)
}

/// Removes each of `cells` in turn, where that leaves the number of solutions at `count`, 0 or 1.
pub(crate) fn thin_out(
    puzzle: &Puzzle,
    cells: Vec<usize>,
    count: u128,
    control: &Control,
) -> Outcome<Puzzle> {
    cells.into_iter().try_fold(puzzle.clone(), |puzzle, cell| {
        let trial = puzzle.without(cell);
        let is_kept = match count {
            0 => !has_solution(&trial, control)?,
            _ => count_to_two(&trial, control)? == 1,
        };
        Ok(if is_kept { trial } else { puzzle })
    })
}

/// The puzzle with each blank limited to the digits that it takes in some solution; `None` if there
/// is no solution.
pub fn true_candidates(puzzle: &Puzzle, control: &Control) -> Outcome<Option<Puzzle>> {
    if let Some(solver) = puzzle.solver() {
        let seen = solver.true_candidates(control)?;
        return Ok(seen.map(|seen| puzzle.marked(seen.into_iter().map(u32::from).collect())));
    }
    let mut possible = puzzle.candidates();
    let mut seen = vec![0; puzzle.shape().cells()];
    while !possible.contains(&0) {
        let doubtful = |cell: usize| {
            digits(possible[cell] & !seen[cell]).next().map(|digit| (cell, bit(digit)))
        };
        let most = if puzzle.shape().size() > 9 { 1 } else { AT_ONCE };
        let tests: Vec<_> = (0..seen.len()).filter_map(doubtful).take(most).collect();
        if tests.is_empty() {
            return Ok(Some(puzzle.marked(seen)));
        }
        let trial = |&(cell, digit): &(usize, u32)| {
            let mut marks = possible.clone();
            marks[cell] = digit;
            Puzzle::from_marks(puzzle.shape(), marks)
        };
        let trials: Vec<_> = tests.iter().map(trial).collect();
        for ((cell, digit), solution) in tests.into_iter().zip(solve_batch(&trials, control)) {
            match solution? {
                Some(grid) => {
                    seen.iter_mut().zip(grid.digits()).for_each(|(seen, &d)| *seen |= bit(d))
                }
                None => possible[cell] &= !digit,
            }
        }
    }
    Ok(None)
}
