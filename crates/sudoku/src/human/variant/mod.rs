//! Solving a variant as a person does.
//!
//! No technique here assumes that the solution is unique, so a puzzle that they finish is.
//!
//! | Word | Meaning |
//! |---|---|
//! | house | cells that hold every digit once: a row, a column, a box, a region, a diagonal… |
//! | see | two cells do if a house or a rule makes them differ |
//! | clue | what else a rule demands of some cells, or an innie or outie |

mod balance;
mod cells;
mod clue;
mod clues;
mod contradiction;
mod grounds;
mod house;
mod houses;
mod innies;
mod layout;
mod links;
mod position;
mod reasons;
mod sum;
#[cfg(test)]
mod tests;
mod trial;
mod words;

use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

pub(crate) use self::cells::Cells;
use self::clues::{MAX_BALANCE_BLANKS, Notes};
use self::contradiction::Failures;
pub(crate) use self::layout::Layout;
use self::position::Position;
pub(super) use self::words::capitalised;
use super::{chains, exclusion, fish, wings};
use crate::{Explanation, Grid, Puzzle, Rating, Step, Technique};

/// The values that steps have, in tenths. Chains have all from 6.5 to 7.9.
const VALUES: [u8; 30] = [
    0,
    10,
    12,
    15,
    20,
    22,
    23,
    25,
    26,
    28,
    30,
    32,
    34,
    35,
    36,
    38,
    40,
    42,
    44,
    45,
    50,
    52,
    54,
    55,
    62,
    80,
    85,
    90,
    93,
    u8::MAX,
];

/// Whether some variant may have this rating.
pub(crate) fn has_rating(rating: Rating) -> bool {
    VALUES.into_iter().chain(65..80).any(|tenths| Rating::from_tenths(tenths) == rating)
}

/// [`crate::candidates_by_step`] under rules.
pub(super) fn candidates_by_step(
    layout: &Layout,
    puzzle: &Puzzle,
    steps: &[Step],
) -> Vec<Vec<u32>> {
    let mut position = Position::new(layout, puzzle, false);
    let mut stages = vec![position.classic().cells().to_vec()];
    for step in steps {
        position.apply(step);
        stages.push(position.classic().cells().to_vec());
    }
    stages
}

/// A puzzle on its way to being solved.
pub(crate) struct Walk<'a> {
    position: Position<'a>,
    notes: Notes,
    failures: Failures,
    hardest: Rating,
    meter: Meter<'a>,
}

type Finder = fn(&mut Walk) -> Outcome<Option<Step>>;

/// Each way to find a step, with the least value that such a step has.
const FINDERS: [(u8, Finder); 23] = [
    (10, |walk| Ok(houses::hidden_single(&walk.position))),
    (15, |walk| Ok(houses::no_repeat(&walk.position))),
    (15, |walk| Ok(houses::naked_single(&walk.position))),
    (15, |walk| Ok(walk.notes.by_rule(&walk.position))),
    (15, |walk| Ok(walk.notes.by_balance(&walk.position, 1..=1))),
    (26, |walk| Ok(houses::locked(&walk.position))),
    (26, |walk| Ok(walk.notes.needed_digit(&walk.position))),
    (28, |walk| Ok(walk.notes.by_balance(&walk.position, 2..=2))),
    (30, |walk| Ok(houses::naked_subset(&walk.position, 2))),
    (32, |walk| Ok(fish::find(&walk.position.classic(), 2))),
    (34, |walk| Ok(houses::hidden_subset(&walk.position, 2))),
    (35, |walk| Ok(walk.notes.by_balance(&walk.position, 3..=MAX_BALANCE_BLANKS))),
    (36, |walk| Ok(houses::naked_subset(&walk.position, 3))),
    (38, |walk| Ok(fish::find(&walk.position.classic(), 3))),
    (40, |walk| Ok(houses::hidden_subset(&walk.position, 3))),
    (42, |walk| {
        let board = walk.position.classic();
        Ok(wings::find(&board, 2).or_else(|| wings::find(&board, 3)))
    }),
    (45, |walk| walk.failures.short(&walk.position, walk.hardest, &mut walk.meter)),
    (50, |walk| Ok(houses::naked_subset(&walk.position, 4))),
    (52, |walk| Ok(fish::find(&walk.position.classic(), 4))),
    (54, |walk| Ok(houses::hidden_subset(&walk.position, 4))),
    (62, |walk| exclusion::find(&walk.position.classic(), 2, &mut walk.meter)),
    (65, |walk| chains::find(&walk.position.classic(), &mut walk.meter)),
    (70, |walk| walk.failures.long(&walk.position, &mut walk.meter)),
];

impl<'a> Walk<'a> {
    /// The givens and marks are the puzzle's, and the rules the layout's. There must be a solution.
    pub fn new(
        layout: &'a Layout,
        puzzle: &Puzzle,
        with_reasons: bool,
        control: &'a Control,
    ) -> Outcome<Self> {
        let position = Position::new(layout, puzzle, with_reasons);
        Ok(Self {
            notes: Notes::new(&position),
            position,
            failures: Failures::default(),
            hardest: Rating::from_tenths(0),
            meter: Meter::start(control)?,
        })
    }

    /// Goes on for as long as `see` says to. Returns the highest value used, or
    /// [`Rating::BEYOND`] if a step above `ceiling` is needed.
    pub fn run(&mut self, ceiling: Rating, mut see: impl FnMut(&Step) -> bool) -> Outcome<Rating> {
        while !self.position.blanks.is_empty() {
            let Some(step) = self.easiest(ceiling)? else { return Ok(Rating::BEYOND) };
            self.take(&step)?;
            if !see(&step) {
                break;
            }
        }
        Ok(self.hardest)
    }

    /// Every step up to the first that is `enough`, with a search wherever no technique applies.
    pub fn explain(
        mut self,
        solution: &Grid,
        mut enough: impl FnMut(&Step) -> bool,
    ) -> Outcome<Explanation> {
        let mut steps: Vec<Step> = Vec::new();
        while !self.position.blanks.is_empty() && !steps.last().is_some_and(&mut enough) {
            let step = self.easiest(Rating::BEYOND)?.unwrap_or_else(|| self.reveal(solution));
            self.take(&step)?;
            steps.push(step);
        }
        Ok(Explanation { steps, rating: self.hardest })
    }

    fn easiest(&mut self, ceiling: Rating) -> Outcome<Option<Step>> {
        let mut best: Option<Step> = None;
        for (least, find) in FINDERS {
            let least = Rating::from_tenths(least);
            // A long contradiction that was remembered saves looking for another.
            let is_enough = |best: &Step| {
                best.rating <= least
                    || best.technique == Technique::Contradiction && least.tenths() == Some(70)
            };
            if least > ceiling || best.as_ref().is_some_and(is_enough) {
                break;
            }
            best = best.into_iter().chain(find(self)?).min_by_key(|step| step.rating);
        }
        Ok(best.filter(|step| step.rating <= ceiling))
    }

    fn take(&mut self, step: &Step) -> Outcome<()> {
        self.hardest = self.hardest.max(step.rating);
        self.position.apply(step);
        self.notes.forget_changed(&mut self.position);
        self.meter.counting(Meaning::Deduction).add(Steps::NODE)
    }

    /// Fills the blank with the fewest candidates from the solution.
    fn reveal(&self, solution: &Grid) -> Step {
        let position = &self.position;
        let rivals = |&cell: &usize| position.candidates[cell].count_ones();
        let cell = position.blanks.iter().min_by_key(rivals).expect("there is a blank");
        let digit = solution.digits()[cell];
        position.placing((Technique::Search, Rating::BEYOND), (cell, digit), || {
            let layout = position.layout;
            let others = position.candidates[cell] ^ backtrail_variant::digits::only(digit);
            let reason = format!(
                "No short argument is found here. A full search shows that {} cannot be {}.",
                layout.shape.cell(cell),
                layout.name_options(others)
            );
            (Cells::of(&[cell]), reason)
        })
    }
}
