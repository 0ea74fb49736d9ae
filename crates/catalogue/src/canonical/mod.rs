//! The least line among a grid's equivalents.
//!
//! Rows are fixed from the top, and only the arrangements that tie for the least go on (`ties.rs`).
//! Columns that are still blank stay in no particular order until a row tells them apart
//! (`orders.rs`). A full grid has no blank to start from, so `full.rs` chooses its first two rows.
//! A digit twice in a line breaks what those assume, and `plain.rs` tries everything instead.

mod arrangement;
mod full;
mod orders;
mod plain;
mod ties;

use std::borrow::Borrow;
use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{Effort, Grid, Puzzle};
use fearless_simd::dispatch;

use self::ties::Ties;
use crate::{Digits, Refusal, classic, grid};

/// Every order of three things.
const TRIPLES: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The form that a grid shares with all of its equivalents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// The least equivalent grid in reading order, with a blank below 1.
    pub grid: Grid,
    /// How many of the 3,359,232 rearrangements of rows and columns give it: 1 for most grids.
    pub automorphisms: u32,
}

/// The canonical form of a classic 9x9 puzzle. It need not have a solution, and digits may clash.
pub fn canonical(puzzle: &Puzzle) -> Result<Canonical, Refusal> {
    Canoniser::new(&Control::new()).of_puzzle(puzzle)
}

/// [`canonical`] for each puzzle, on all of the control's threads.
pub fn canonical_batch<P: Borrow<Puzzle> + Sync>(
    puzzles: &[P],
    control: &Control,
) -> Vec<Outcome<Result<Canonical, Refusal>>> {
    let mut forms = Vec::new();
    let work = |piece: &[P]| of_piece(&mut piece.iter().map(Borrow::borrow), control);
    if control.threads() == 1 {
        return work(puzzles);
    }
    in_order(control.threads(), Effort::Scan.pieces(puzzles, P::borrow), work, |piece| {
        forms.extend(piece);
        ControlFlow::Continue(())
    });
    forms
}

fn of_piece(
    puzzles: &mut dyn Iterator<Item = &Puzzle>,
    control: &Control,
) -> Vec<Outcome<Result<Canonical, Refusal>>> {
    /// A look at the clock costs a good part of a canonical form.
    const LOOK_EVERY: usize = 16;
    let mut canoniser = Canoniser::new(control);
    let mut proceed = Ok(());
    let form = |(index, puzzle): (usize, &Puzzle)| {
        if index % LOOK_EVERY == 0 {
            proceed = control.proceed();
        }
        proceed.map(|()| canoniser.of_puzzle(puzzle))
    };
    puzzles.enumerate().map(form).collect()
}

/// Finds canonical forms one after another in the same memory.
pub(crate) struct Canoniser {
    ties: Ties,
    level: backtrail_lanes::Level,
}

impl Canoniser {
    pub fn new(control: &Control) -> Self {
        Self { ties: Ties::default(), level: backtrail_lanes::level(control.vectors()) }
    }

    /// The least line, and the number of automorphisms.
    pub fn of(&mut self, digits: &Digits) -> (Digits, u32) {
        let least = dispatch!(self.level, simd => self.ties.least(simd, digits));
        least.unwrap_or_else(|| plain::least(digits))
    }

    fn of_puzzle(&mut self, puzzle: &Puzzle) -> Result<Canonical, Refusal> {
        let (least, automorphisms) = self.of(classic(puzzle)?);
        Ok(Canonical { grid: grid(&least), automorphisms })
    }
}

/// The 1,296 orders of nine lines that keep each three together.
fn line_orders() -> impl Iterator<Item = [u8; 9]> {
    (0..1296).map(|number: usize| {
        let [outer, inner @ ..] = [216, 36, 6, 1].map(|unit| TRIPLES[number / unit % 6]);
        std::array::from_fn(|line| 3 * outer[line / 3] + inner[line / 3][line % 3])
    })
}

#[cfg(test)]
mod tests {
    use backtrail_lanes::Vectors;
    use backtrail_search::Random;
    use backtrail_sudoku::{Shape, random_solution};

    use super::*;

    #[test]
    fn the_fast_search_agrees_with_the_plain_one() {
        let mut random = Random::new(1);
        for round in 0..240 {
            let full = random_solution(Shape::CLASSIC, &mut random, &Control::new()).unwrap();
            let cyclic = |cell: usize| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8;
            let kept = [3, 8, 20, 30, 50, 80, 97, 100][round % 8];
            let blank_rows = if round % 5 == 0 { random.below(512) } else { 0 };
            let mut digits: Digits = std::array::from_fn(|cell| match round % 3 {
                _ if random.below(100) >= kept || blank_rows >> (cell / 9) & 1 == 1 => 0,
                0 => cyclic(cell),
                _ => full.digits()[cell],
            });
            // Two rows of different bands change places, which makes boxes clash.
            if round % 7 == 0 {
                (0..9).for_each(|column| digits.swap(column, 27 + column));
            }
            if round % 11 == 0 {
                digits[random.below(81)] = 9;
            }
            let expected = plain::least(&digits);
            for vectors in Vectors::available() {
                let mut canoniser = Canoniser::new(&Control::new().with_vectors(vectors));
                assert_eq!(canoniser.of(&digits), expected, "{}", grid(&digits));
            }
        }
    }
}
