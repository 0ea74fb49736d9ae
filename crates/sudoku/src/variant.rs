//! Between a [`Puzzle`] and the variant crate's form of one.

use backtrail_variant::{Digits, Rule, RuleError, Rules, Solver, Variant};

use crate::{Puzzle, Shape};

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

    /// The solver of a puzzle with rules.
    pub(crate) fn solver(&self) -> Option<Solver> {
        Some(Solver::new(self.rules()?, &self.allowed_digits()))
    }

    /// [`Self::allowed`], for a grid that is small enough to have rules.
    pub(crate) fn allowed_digits(&self) -> Vec<Digits> {
        self.allowed().into_iter().map(|allowed| allowed as Digits).collect()
    }
}
