//! Rating the hardest 9x9 Sudoku on Sudoku Explainer's scale, with chains nested in chains.
//!
//! Where the plain techniques run out, a survey assumes each candidate in turn, at the lowest level
//! of nesting that eliminates any. The shortest proof gives the step its rating. Every elimination
//! of that level which cannot raise the puzzle's rating is then taken at once, so a puzzle needs a
//! few dozen surveys, where one step at a time would need hundreds.
//!
//! | Word | Meaning |
//! |---|---|
//! | candidate | a digit in a cell, numbered `9 * cell + digit`, with digits from 0 |
//! | house | candidates of which exactly one is true: a cell's, or one digit's in a unit |
//! | node | a candidate that a chain finds true or false |

mod chains;
mod patterns;
mod position;
mod set;
mod survey;
mod trace;

use std::fmt;

use backtrail_search::{Control, Outcome, Steps};
use backtrail_sudoku::{NotUnique, Puzzle, Rating, Shape, Solving};

use self::position::Position;
use self::survey::{Nesting, Survey};
use self::trace::Elimination;

/// The hardest of the plain techniques whose work a survey would not do faster.
const BELOW_CHAINS: Rating = Rating::from_tenths(62);

/// Sudoku Explainer's three ratings. They display as `ER/EP/ED`, such as `11.2/10.9/2.6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DeepRating {
    /// ER: that of the hardest step. It is [`Rating::BEYOND`] if no level of nesting is enough.
    pub rating: Rating,
    /// EP: that of the hardest step up to the first placement.
    pub pearl: Rating,
    /// ED: that of the first step.
    pub diamond: Rating,
}

impl fmt::Display for DeepRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}/{}", self.rating, self.pearl, self.diamond))
    }
}

/// Why a puzzle has no [`DeepRating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// It has another size, or the rules of a variant.
    #[error("only a classic 9x9 puzzle has a deep rating")]
    NotClassic,
    /// It has no solution, or several.
    #[error(transparent)]
    NotUnique(NotUnique),
}

/// The ratings of a classic 9x9 puzzle, however hard. Where [`rate`](backtrail_sudoku::rate) gives
/// a figure, [`DeepRating::rating`] is the same.
pub fn rate_deep(puzzle: &Puzzle, control: &Control) -> Outcome<Result<DeepRating, Unrated>> {
    if puzzle.shape() != Shape::CLASSIC || puzzle.is_variant() {
        return Ok(Err(Unrated::NotClassic));
    }
    match Solving::new(puzzle, control)? {
        Ok(solving) => Rater::new(solving).run().map(Ok),
        Err(why) => Ok(Err(Unrated::NotUnique(why))),
    }
}

struct Rater<'a> {
    solving: Solving<'a>,
    hardest: Rating,
    pearl: Option<Rating>,
    diamond: Option<Rating>,
}

impl<'a> Rater<'a> {
    fn new(solving: Solving<'a>) -> Self {
        Self { solving, hardest: Rating::from_tenths(0), pearl: None, diamond: None }
    }

    fn run(mut self) -> Outcome<DeepRating> {
        self.take_plain_steps(Rating::BEYOND)?;
        let mut survey = None;
        while !self.solving.is_solved() {
            if !self.eliminate(survey.get_or_insert_with(Survey::new))? {
                self.note(Rating::BEYOND);
                break;
            }
            self.take_plain_steps(BELOW_CHAINS)?;
        }
        Ok(DeepRating {
            rating: self.hardest,
            pearl: self.pearl.unwrap_or(self.hardest),
            diamond: self.diamond.unwrap_or(self.hardest),
        })
    }

    fn take_plain_steps(&mut self, ceiling: Rating) -> Outcome<()> {
        while !self.solving.is_solved()
            && let Some(step) = self.solving.step(ceiling)?
        {
            self.note(step.rating);
            if !step.placements.is_empty() {
                self.pearl.get_or_insert(self.hardest);
            }
        }
        Ok(())
    }

    /// Takes the easiest step of the lowest level that has any, and all of that level which are no
    /// harder than the puzzle has then been. Returns whether there was one.
    fn eliminate(&mut self, survey: &mut Survey) -> Outcome<bool> {
        let position = Position::new(self.solving.candidates());
        for nesting in Nesting::ALL {
            let found = survey.run(&position, nesting, self.solving.meter())?;
            let rating = |one: &Elimination| Rating::of_chain(nesting.base(), one.length as usize);
            let Some(easiest) = found.iter().map(rating).min() else { continue };
            self.note(easiest);
            for elimination in found.iter().filter(|one| rating(one) <= self.hardest) {
                self.solving.meter().add(Steps::NODE)?;
                self.solving.remove(elimination.candidate);
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn note(&mut self, rating: Rating) {
        self.hardest = self.hardest.max(rating);
        self.diamond.get_or_insert(rating);
    }
}

#[cfg(test)]
mod tests;
