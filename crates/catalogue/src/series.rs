//! Generating puzzles that belong together, as those of a book do.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::RangeInclusive;

use backtrail_search::{Control, Outcome, Random, in_order};
use backtrail_sudoku::{Puzzle, Rating, Recipe, Shape, Symmetry, generate_with, rate};

use crate::canonical::Canoniser;
use crate::{Class, Distinct, Pattern, Refusal, pattern};

/// In tenths: the lowest rating of a puzzle that is not nearly full.
const EASIEST: u8 = 12;

/// In tenths. Narrower bands would often hold only ratings that hardly any puzzle has.
const BAND_WIDTH: usize = 5;

/// The bands of a range that is too narrow for as many of that width.
const FEWEST_BANDS: usize = 3;

/// Puzzles of a band that wait for their turn, at most. Further ones are dropped.
const MOST_WAITING: usize = 4096;

/// A [`Recipe`] with further wishes. Without any, it gives the puzzles that the recipe does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Series {
    /// What each puzzle is like.
    pub recipe: Recipe,
    /// Where the givens are. Such puzzles need not be minimal.
    pub pattern: Option<Pattern>,
    /// Whether no two puzzles may be equivalent.
    pub distinct: bool,
    /// Puzzles whose equivalents are left out. If there are any, the series is `distinct` too.
    pub exclude: Distinct,
    /// Whether the recipe's ratings are cut into bands of about 0.5, which take turns from the lowest.
    pub spread: bool,
}

/// A puzzle, with what the series needs to know of it.
struct Entry {
    puzzle: Puzzle,
    class: Option<Class>,
    band: usize,
}

impl Series {
    /// Makes unique puzzles and shows each to `visit`, until it breaks, as
    /// [`generate`](backtrail_sudoku::generate) does. Wishes that do not go together are refused.
    pub fn generate(
        &self,
        seed: u64,
        control: &Control,
        mut visit: impl FnMut(Puzzle) -> ControlFlow<()> + Send,
    ) -> Outcome<Result<(), Refusal>> {
        match self.check().and_then(|()| self.bands()) {
            Ok(bands) => self.deal(&bands, seed, control, &mut visit).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn deal(
        &self,
        bands: &[RangeInclusive<Rating>],
        seed: u64,
        control: &Control,
        visit: &mut (dyn FnMut(Puzzle) -> ControlFlow<()> + Send),
    ) -> Outcome<()> {
        let examine = |puzzle: Puzzle, control: &Control| {
            let rating = if self.spread { rate(&puzzle, control)?.ok() } else { None };
            let band = bands.iter().rposition(|band| rating >= Some(*band.start())).unwrap_or(0);
            let class =
                self.is_distinct().then(|| Class::of(&puzzle, &mut Canoniser::new(control)));
            Ok(Entry { puzzle, class: class.and_then(Result::ok), band })
        };
        let mut seen = self.exclude.clone();
        let mut waiting = vec![VecDeque::new(); bands.len()];
        let mut turn = 0;
        let take = |Entry { puzzle, class, band }| {
            if waiting[band].len() < MOST_WAITING && class.is_none_or(|it| seen.insert_class(it)) {
                waiting[band].push_back(puzzle);
            }
            while let Some(puzzle) = waiting[turn].pop_front() {
                turn = (turn + 1) % bands.len();
                visit(puzzle)?;
            }
            Continue(())
        };
        match &self.pattern {
            Some(pattern) => self.fill(pattern, seed, control, examine, take),
            None => generate_with(&self.recipe, seed, control, examine, take),
        }
    }

    /// Shows `take` the puzzles with a pattern. Each attempt has a random stream of its own.
    fn fill(
        &self,
        pattern: &Pattern,
        seed: u64,
        control: &Control,
        examine: impl Fn(Puzzle, &Control) -> Outcome<Entry> + Sync,
        mut take: impl FnMut(Entry) -> ControlFlow<()> + Send,
    ) -> Outcome<()> {
        // Cancelled once there is enough, so that attempts made in advance end too.
        let alone = control.child().with_threads(1);
        let work =
            |number| match pattern::attempt(pattern, &mut Random::stream(seed, number), &alone)? {
                Some(puzzle) if self.recipe.suits_difficulty(&puzzle, &alone)? => {
                    examine(puzzle, &alone).map(Some)
                }
                _ => Ok(None),
            };
        let mut end = Ok(());
        in_order(control.threads(), 0.., work, |entry: Outcome<Option<Entry>>| {
            let entry = entry.inspect_err(|&stop| end = Err(stop));
            let flow = entry.map_or(Break(()), |entry| entry.map_or(Continue(()), &mut take));
            if flow.is_break() {
                alone.cancel();
            }
            flow
        });
        end
    }

    fn is_distinct(&self) -> bool {
        self.distinct || !self.exclude.is_empty()
    }

    fn check(&self) -> Result<(), Refusal> {
        let recipe = &self.recipe;
        let is_classic = recipe.shape == Shape::CLASSIC && recipe.variant.is_none();
        let cause = match &self.pattern {
            Some(_) if !is_classic => "a pattern is for classic 9x9 puzzles only",
            Some(pattern)
                if recipe.symmetry != Symmetry::None
                    || !recipe.clues.contains(&pattern.givens()) =>
            {
                "a pattern fixes the symmetry and the number of givens"
            }
            Some(_) => return self.fault(recipe.ratings.clone()).map_or(Ok(()), Err),
            None if self.is_distinct() && !is_classic => {
                "equivalent puzzles are told apart for classic 9x9 puzzles only"
            }
            None => return Ok(()),
        };
        Err(Refusal(cause.into()))
    }

    /// Why no puzzle of the series has one of these ratings, if that is sure.
    fn fault(&self, ratings: RangeInclusive<Rating>) -> Option<Refusal> {
        let mut recipe = self.recipe.clone();
        recipe.ratings = ratings;
        if let Some(pattern) = &self.pattern {
            recipe.clues = pattern.givens()..=pattern.givens();
            recipe.minimal = false;
        }
        recipe.difficulty_fault().map(Refusal)
    }

    /// The ranges of ratings that take turns.
    fn bands(&self) -> Result<Vec<RangeInclusive<Rating>>, Refusal> {
        let ratings = &self.recipe.ratings;
        if !self.spread {
            return Ok(vec![ratings.clone()]);
        }
        let (Some(low), Some(high)) = (ratings.start().tenths(), ratings.end().tenths()) else {
            let cause =
                "ratings can be spread only over a range with a highest one, such as 2.0..4.4";
            return Err(Refusal(cause.into()));
        };
        let low = usize::from(low.max(EASIEST).min(high));
        let width = usize::from(high) + 1 - low;
        let count = (width / BAND_WIDTH).max(FEWEST_BANDS).min(width);
        let edge = |band: usize| low + band * width / count;
        let rating = |tenths: usize| Rating::from_tenths(tenths as u8);
        let bands = (0..count).map(|band| rating(edge(band))..=rating(edge(band + 1) - 1));
        let bands: Vec<_> = bands.filter(|band| self.fault(band.clone()).is_none()).collect();
        Ok(if bands.is_empty() { vec![ratings.clone()] } else { bands })
    }
}
