//! Between a [`Puzzle`] and the variant crate's form of one.

use std::collections::HashSet;

use backtrail_variant::{Digits, Rule, RuleError, Rules, Solver, Variant};

use crate::{Grid, Puzzle, Shape};

/// A variant that has only boxes, of whatever shape, becomes a plain puzzle.
#[doc(hidden)]
impl From<Variant> for Puzzle {
    fn from(Variant { candidates, rules }: Variant) -> Self {
        let marks = candidates.into_iter().map(u32::from).collect();
        if let Some(shape) = plain_shape(&rules) {
            return Self::from_marks(shape, marks);
        }
        let boxed = Shape::new(rules.size()).ok().filter(|_| rules.has_boxes());
        let shape = boxed.unwrap_or(Shape::without_boxes(rules.size()));
        Self::from_marks(shape, marks).with_rules(Some(rules))
    }
}

/// The shape that says all that the rules do, if one does.
fn plain_shape(rules: &Rules) -> Option<Shape> {
    let size = rules.size();
    if rules.has_boxes() {
        return Shape::new(size).ok().filter(|_| rules.is_classic());
    }
    let [rule] = rules.list() else { return None };
    let mut shapes = (2..size).filter_map(|rows| Shape::with_boxes(rows, size / rows).ok());
    shapes.find(|&shape| shape.size() == size && *rule == boxes_as_jigsaw(shape))
}

fn boxes_as_jigsaw(shape: Shape) -> Rule {
    Rule::jigsaw(shape.size(), &shape.tables().units[..shape.size()])
}

impl Puzzle {
    /// The puzzle as a variant, even if it is classic. Unusual boxes become a jigsaw. Only a grid
    /// that is too large fails.
    #[doc(hidden)]
    pub fn to_variant(&self) -> Result<Variant, RuleError> {
        let shape = self.shape();
        let rules = match self.rules() {
            Some(rules) => rules.clone(),
            None if shape.is_usual() => Rules::new(shape.size(), shape.has_boxes(), Vec::new())?,
            None => Rules::new(shape.size(), false, vec![boxes_as_jigsaw(shape)])?,
        };
        Ok(Variant { candidates: self.allowed_digits(), rules })
    }

    /// What a solver calls each of a variant's rules, such as `cage 27 at r1c1`.
    pub fn rule_names(&self) -> Vec<String> {
        self.rules().iter().flat_map(|rules| rules.list()).map(Rule::to_string).collect()
    }

    /// Whether two puzzles differ at most in the order of their rules.
    #[doc(hidden)]
    pub fn is_same_as(&self, other: &Self) -> bool {
        fn set(puzzle: &Puzzle) -> HashSet<&Rule> {
            puzzle.rules().iter().flat_map(|rules| rules.list()).collect()
        }
        self.shape() == other.shape()
            && self.allowed() == other.allowed()
            && set(self) == set(other)
    }

    /// Only rules can say in writing that a grid has no boxes.
    #[cold]
    pub(crate) fn into_latin_square(self) -> Self {
        let rules = Rules::new(self.shape().size(), false, Vec::new());
        self.with_rules(rules.ok())
    }

    /// The puzzle with one of its rules erased.
    pub(crate) fn without_rule(&self, index: usize) -> Self {
        let rules = self.rules().map(|rules| rules.without(index));
        self.clone().with_rules(rules.filter(|rules| !rules.is_classic()))
    }

    /// Whether a full grid meets the rules, whatever its units hold.
    pub(crate) fn rules_hold_in(&self, grid: &Grid) -> bool {
        self.rules().is_none_or(|rules| {
            let mut constraints = (0..rules.list().len()).flat_map(|at| rules.constraints(at));
            constraints.all(|constraint| constraint.holds(grid.digits()))
        })
    }

    /// The solver of a puzzle with rules.
    pub(crate) fn solver(&self) -> Option<Solver> {
        Some(Solver::new(self.rules()?, &self.allowed_digits()))
    }

    /// [`Self::allowed`], for a grid that is small enough to have rules.
    pub(crate) fn allowed_digits(&self) -> Vec<Digits> {
        self.allowed().into_iter().map(|allowed| allowed as Digits).collect()
    }
}
