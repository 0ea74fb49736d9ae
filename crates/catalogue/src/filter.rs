//! Choosing puzzles by what they are like.

use std::borrow::Borrow;
use std::ops::{ControlFlow, RangeInclusive};

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{
    Effort, Puzzle, Rating, Recipe, Symmetry, Technique, count_batch, redundant_clues,
    redundant_givens,
};

use crate::canonical::Canoniser;
use crate::{Class, Distinct, Refusal, classic};

/// What a puzzle must be like to pass. The default lets any through.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The ratings to accept. Only a unique puzzle has one.
    pub ratings: Option<RangeInclusive<Rating>>,
    /// A technique that the puzzle's explanation must use.
    pub technique: Option<Technique>,
    /// The numbers of givens to accept.
    pub clues: Option<RangeInclusive<usize>>,
    /// A pattern that the givens follow as they stand.
    pub symmetry: Symmetry,
    /// Whether it must have exactly one solution.
    pub unique: bool,
    /// Whether it must be unique, and need each of its givens and clues for that.
    pub minimal: bool,
    /// Whether only the first of equivalent puzzles passes, among those that meet the rest. Any
    /// but a classic 9x9 is then refused.
    pub distinct: bool,
}

/// How a puzzle fares by itself.
#[derive(Clone, Debug)]
pub enum Judgement {
    /// It does not pass.
    Fails,
    /// It passes.
    Passes,
    /// It passes if it is the first of its class.
    PassesIfFirst(Class),
    /// It has no class.
    Refused(Refusal),
}

impl Judgement {
    /// Whether the puzzle passes after those that were `seen`, which it joins.
    pub fn settle(self, seen: &mut Distinct) -> Result<bool, Refusal> {
        match self {
            Self::Fails => Ok(false),
            Self::Passes => Ok(true),
            Self::PassesIfFirst(class) => Ok(seen.insert_class(class)),
            Self::Refused(refusal) => Err(refusal),
        }
    }
}

impl Filter {
    /// Whether each puzzle passes, on all of the control's threads. `seen` has the puzzles that
    /// have passed a `distinct` filter, so that a stream can come in several calls.
    pub fn test<P: Borrow<Puzzle> + Sync>(
        &self,
        puzzles: &[P],
        seen: &mut Distinct,
        control: &Control,
    ) -> Vec<Outcome<Result<bool, Refusal>>> {
        let alone = control.clone().with_threads(1);
        let judge =
            |piece: &[P]| self.judge(&Vec::from_iter(piece.iter().map(Borrow::borrow)), &alone);
        let mut passes = Vec::with_capacity(puzzles.len());
        in_order(control.threads(), self.effort().pieces(puzzles, P::borrow), judge, |piece| {
            passes.extend(piece.into_iter().map(|judgement| Ok(judgement?.settle(seen))));
            ControlFlow::Continue(())
        });
        passes
    }

    /// What it takes to test a puzzle.
    #[doc(hidden)]
    pub fn effort(&self) -> Effort {
        if self.minimal || self.difficulty().is_rated() {
            Effort::Study
        } else if self.needs_solving() {
            Effort::Solve
        } else {
            Effort::Scan
        }
    }

    /// Tests each puzzle by itself, the cheapest conditions first.
    #[doc(hidden)]
    pub fn judge(&self, puzzles: &[&Puzzle], control: &Control) -> Vec<Outcome<Judgement>> {
        let mut orbits = (0, Vec::new());
        let mut by_sight = |puzzle: &Puzzle| {
            if let Some(refusal) = classic_fault(puzzle, self.distinct) {
                return Judgement::Refused(refusal);
            }
            let size = puzzle.shape().size();
            if orbits.0 != size && self.symmetry != Symmetry::None {
                orbits = (size, self.symmetry.orbits(size));
            }
            if self.looks_right(puzzle, &orbits.1) { Judgement::Passes } else { Judgement::Fails }
        };
        let proceed = control.proceed();
        let mut judgements: Vec<_> =
            puzzles.iter().map(|puzzle| proceed.map(|()| by_sight(puzzle))).collect();
        let (left, open): (Vec<&Puzzle>, Vec<_>) = (puzzles.iter().zip(&mut judgements))
            .filter(|(_, judgement)| matches!(judgement, Ok(Judgement::Passes)))
            .unzip();
        let counts = self.needs_solving().then(|| count_batch(&left, 2, control));
        let difficulty = self.difficulty();
        let mut canoniser = Canoniser::new(control);
        let mut finish = |index: usize, puzzle| {
            let passes = counts.as_ref().map_or(Ok(1), |counts| counts[index])? == 1
                && (!self.minimal || is_minimal(puzzle, control)?)
                && difficulty.suits_difficulty(puzzle, control)?;
            Ok(match passes {
                true if self.distinct => Class::of(puzzle, &mut canoniser)
                    .map_or_else(Judgement::Refused, Judgement::PassesIfFirst),
                true => Judgement::Passes,
                false => Judgement::Fails,
            })
        };
        for (index, (puzzle, judgement)) in left.iter().zip(open).enumerate() {
            *judgement = finish(index, puzzle);
        }
        judgements
    }

    fn looks_right(&self, puzzle: &Puzzle, orbits: &[Vec<usize>]) -> bool {
        let is_blank = |cell: usize| puzzle.givens().digits()[cell] == 0;
        let is_even = |orbit: &Vec<usize>| orbit.iter().all(|&c| is_blank(c) == is_blank(orbit[0]));
        self.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.givens().filled()))
            && orbits.iter().all(is_even)
    }

    fn needs_solving(&self) -> bool {
        self.unique || self.minimal || self.ratings.is_some() || self.technique.is_some()
    }

    fn difficulty(&self) -> Recipe {
        let mut recipe = Recipe::default();
        recipe.technique = self.technique;
        recipe.ratings = self.ratings.clone().unwrap_or(recipe.ratings);
        recipe
    }
}

fn classic_fault(puzzle: &Puzzle, must_be_classic: bool) -> Option<Refusal> {
    must_be_classic.then(|| classic(puzzle).err()).flatten()
}

fn is_minimal(puzzle: &Puzzle, control: &Control) -> Outcome<bool> {
    Ok(redundant_givens(puzzle, control)?.is_ok_and(|spare| spare.is_empty())
        && (!puzzle.is_variant()
            || redundant_clues(puzzle, control)?.is_ok_and(|spare| spare.is_empty())))
}
