//! Puzzles and grids, as the 9x9 engine takes and gives them.

use std::ops::ControlFlow;

pub(crate) use backtrail_classic::Tally;
use backtrail_classic::{Digits, Puzzles, Start};
use backtrail_search::{Control, Meter, Outcome};

use crate::learning::Learning;
use crate::{Puzzle, Shape};

/// What is wanted of each puzzle, as in [`backtrail_classic::Goal`] but with grids of any size.
pub(crate) struct Goal<'a> {
    pub limit: u64,
    pub patience: u64,
    pub found: Option<Found<'a>>,
}

/// Takes a puzzle's index and the digits of a solution.
pub(crate) type Found<'a> = &'a mut dyn FnMut(usize, &[u8]) -> ControlFlow<()>;

/// Searches the classic 9x9 puzzles among `puzzles`, filling in a tally for each.
pub(crate) fn search(
    puzzles: &[&Puzzle],
    tallies: &mut [Tally],
    Goal { limit, patience, found }: Goal,
    control: &Control,
) -> Outcome<()> {
    let mut take = found.map(|found| |index, digits: &Digits| found(index, digits));
    let found = take.as_mut().map(|take| take as backtrail_classic::Found);
    let goal = backtrail_classic::Goal { limit, patience, found };
    backtrail_classic::search(&Among(puzzles), tallies, goal, control)
}

struct Among<'a>(&'a [&'a Puzzle]);

impl Puzzles for Among<'_> {
    fn start(&self, index: usize) -> Option<Start<'_>> {
        let puzzle = self.0[index];
        match puzzle.marks() {
            _ if !puzzle.fits_lanes() => None,
            Some(marks) => marks.first_chunk().map(Start::Candidates),
            None => puzzle.givens().digits().first_chunk().map(Start::Givens),
        }
    }

    fn refutes(&self, candidates: &[u32; 81], conflicts: u64, meter: &mut Meter) -> Outcome<bool> {
        Learning::new(Shape::CLASSIC, candidates).refutes(conflicts, meter)
    }
}
