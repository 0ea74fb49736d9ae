//! Solving as a person does, and rating by the hardest step.
//!
//! The techniques, their order and their values are those of Sudoku Explainer 1.2.1. Where several
//! steps of one technique apply, the choice can change later steps, so units are scanned in its
//! order too: boxes, columns, rows.
//!
//! | Word | Meaning |
//! |---|---|
//! | candidate | a digit in a cell, numbered `cell * size + digit`, with digits from 0 |
//! | house | candidates of which exactly one is true: a cell's, or one digit's in a unit |

pub(crate) mod board;
mod bug;
mod chains;
mod exclusion;
mod fish;
mod forcing;
mod implications;
mod links;
mod locked;
mod loops;
mod meanings;
mod rating;
mod singles;
mod solving;
mod step;
mod subsets;
#[cfg(test)]
mod tests;
mod tuples;
pub(crate) mod variant;
mod wings;

use backtrail_search::{Control, Meter, Outcome};

use self::board::Board;
use self::implications::Mode;
pub use self::rating::{Level, Rating, RatingError};
pub use self::solving::{Solving, candidates_by_step};
pub use self::step::{Link, Step, Technique};
use self::variant::{Layout, Walk};
use crate::count::count_to_two;
use crate::{Puzzle, Verdict, check};

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotUnique {
    /// It has no solution.
    #[error("none")]
    None,
    /// It has several.
    #[error("multiple")]
    Multiple,
}

/// How a person could solve a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// In order. Those of a classic puzzle end short of the solution if the rating is
    /// [`Rating::BEYOND`].
    pub steps: Vec<Step>,
    /// That of the hardest step.
    pub rating: Rating,
}

/// `Ok` if the puzzle has exactly one solution.
pub(crate) fn require_unique(puzzle: &Puzzle, control: &Control) -> Outcome<Result<(), NotUnique>> {
    Ok(match count_to_two(puzzle, control)? {
        0 => Err(NotUnique::None),
        1 => Ok(()),
        _ => Err(NotUnique::Multiple),
    })
}

/// The puzzle's difficulty on Sudoku Explainer's scale, which is extended for variants.
pub fn rate(puzzle: &Puzzle, control: &Control) -> Outcome<Result<Rating, NotUnique>> {
    match require_unique(puzzle, control)? {
        Ok(()) => walk(puzzle, Rating::BEYOND, false, control, |_| true).map(Ok),
        Err(why) => Ok(Err(why)),
    }
}

/// Every step of a solution by human techniques, always the easiest that works.
pub fn explain(puzzle: &Puzzle, control: &Control) -> Outcome<Result<Explanation, NotUnique>> {
    explain_until(puzzle, control, |_| false)
}

/// [`explain`], ending after the first step that is `enough`.
pub(crate) fn explain_until(
    puzzle: &Puzzle,
    control: &Control,
    mut enough: impl FnMut(&Step) -> bool,
) -> Outcome<Result<Explanation, NotUnique>> {
    if let Some(rules) = puzzle.rules() {
        return match check(puzzle, control)? {
            Verdict::Unique(solution) => {
                let layout = Layout::new(puzzle.shape(), rules);
                Walk::new(&layout, puzzle, true, control)?.explain(&solution, enough).map(Ok)
            }
            Verdict::None => Ok(Err(NotUnique::None)),
            _ => Ok(Err(NotUnique::Multiple)),
        };
    }
    if let Err(why) = require_unique(puzzle, control)? {
        return Ok(Err(why));
    }
    let mut steps = Vec::new();
    let rating = walk(puzzle, Rating::BEYOND, true, control, |step| {
        steps.push(step.clone());
        !enough(step)
    })?;
    Ok(Ok(Explanation { steps, rating }))
}

type Finder = fn(&Board, &mut Meter) -> Outcome<Option<Step>>;

/// Each technique in the order of trying, with the least value that it can have.
const FINDERS: [(u8, Finder); 25] = [
    (10, |board, _| Ok(singles::hidden(board))),
    (17, |board, _| Ok(locked::direct(board))),
    (20, |board, _| Ok(subsets::direct_hidden(board, 2))),
    (23, |board, _| Ok(singles::naked(board))),
    (25, |board, _| Ok(subsets::direct_hidden(board, 3))),
    (26, |board, _| Ok(locked::find(board))),
    (30, |board, _| Ok(subsets::naked(board, 2))),
    (32, |board, _| Ok(fish::find(board, 2))),
    (34, |board, _| Ok(subsets::hidden(board, 2))),
    (36, |board, _| Ok(subsets::naked(board, 3))),
    (38, |board, _| Ok(fish::find(board, 3))),
    (40, |board, _| Ok(subsets::hidden(board, 3))),
    (42, |board, _| Ok(wings::find(board, 2))),
    (44, |board, _| Ok(wings::find(board, 3))),
    (45, loops::find),
    (50, |board, _| Ok(subsets::naked(board, 4))),
    (52, |board, _| Ok(fish::find(board, 4))),
    (54, |board, _| Ok(subsets::hidden(board, 4))),
    (56, |board, _| Ok(bug::find(board))),
    (62, |board, meter| exclusion::find(board, 2, meter)),
    (65, chains::find),
    (75, |board, meter| exclusion::find(board, 3, meter)),
    (75, |board, meter| forcing::find(board, &[Mode::Nishio], meter)),
    (80, |board, meter| forcing::find(board, &[Mode::Static], meter)),
    (85, |board, meter| forcing::find(board, &[Mode::Dynamic, Mode::DynamicPlus], meter)),
];

/// Solves a unique puzzle step by step, for as long as `see` says to go on. Returns the highest
/// value used, or [`Rating::BEYOND`] if a step above `ceiling` is needed.
pub(crate) fn walk(
    puzzle: &Puzzle,
    ceiling: Rating,
    with_reasons: bool,
    control: &Control,
    mut see: impl FnMut(&Step) -> bool,
) -> Outcome<Rating> {
    if let Some(rules) = puzzle.rules() {
        let layout = Layout::new(puzzle.shape(), rules);
        return Walk::new(&layout, puzzle, with_reasons, control)?.run(ceiling, see);
    }
    let mut solving = Solving::of_unique(puzzle, with_reasons, control)?;
    let mut hardest = Rating::from_tenths(0);
    while !solving.is_solved() {
        let Some(step) = solving.step(ceiling)? else { return Ok(Rating::BEYOND) };
        hardest = hardest.max(step.rating);
        if !see(&step) {
            break;
        }
    }
    Ok(hardest)
}
