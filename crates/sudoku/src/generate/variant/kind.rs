//! The variants that can be generated, and the recipes for them that cannot be met.

use std::fmt;

use crate::human::board::list;
use crate::human::variant::has_rating;
use crate::{Level, Rating, Recipe, Shape, Symmetry, Technique};

/// A variant that [`generate`](crate::generate) can make. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariantKind {
    /// Connected cages cover the grid, and there are no givens.
    Killer,
    /// Connected regions take the place of the boxes.
    Jigsaw,
    /// Both long diagonals hold every digit.
    Diagonal,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Digits rise along thermometers, which do not cross.
    Thermo,
    /// Every white and black dot is given.
    Kropki,
}

impl VariantKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Killer, Self::Jigsaw, Self::Diagonal, Self::AntiKnight, Self::Thermo, Self::Kropki];

    /// Its name, in lower case with hyphens.
    pub fn name(self) -> &'static str {
        ["killer", "jigsaw", "diagonal", "anti-knight", "thermo", "kropki"][self as usize]
    }

    /// The shape for a [`Recipe`] of this kind, if it is made in that size.
    pub fn shape(self, size: usize) -> Option<Shape> {
        let shape = || Shape::new(size).unwrap_or(Shape::without_boxes(size));
        self.sizes().contains(&size).then(shape)
    }

    fn sizes(self) -> &'static [usize] {
        if self == Self::Jigsaw { &[4, 5, 6, 7, 8, 9] } else { &[4, 6, 8, 9] }
    }

    /// What to say of a size that it is not made in.
    pub(crate) fn size_fault(self) -> String {
        format!("{self} puzzles are made in sizes {}", list(self.sizes().iter()))
    }

    fn may_take(self, technique: Technique) -> bool {
        use Technique::*;
        match technique {
            CageCombination | Innies | Outies | InniesAndOuties => self == Self::Killer,
            ThermometerBounds => self == Self::Thermo,
            Rule => self == Self::Kropki,
            NoRepeat => matches!(self, Self::Killer | Self::AntiKnight | Self::Thermo),
            NeededDigit => matches!(self, Self::Killer | Self::Thermo | Self::Kropki),
            _ => technique.serves_variants(),
        }
    }

    /// Why no puzzle of this kind meets a recipe, if that is sure.
    pub(crate) fn fault(self, recipe: &Recipe) -> Option<String> {
        let shape = recipe.shape;
        let floor = recipe.floor();
        let ceiling = *recipe.ratings.end();
        let has_givens = recipe.symmetry != Symmetry::None || !recipe.clues.contains(&0);
        let easy = *Level::Easy.ratings().end();
        if self.shape(shape.size()) != Some(shape) {
            Some(format!("{}, with the usual boxes", self.size_fault()))
        } else if let Some(technique) = recipe.technique.filter(|&one| !self.may_take(one)) {
            Some(format!("no {self} puzzle takes {technique}"))
        } else if !(0..=u8::MAX)
            .map(Rating::from_tenths)
            .any(|rating| has_rating(rating) && (floor..=ceiling).contains(&rating))
        {
            Some(format!("the scale has no rating for a variant from {floor} to {ceiling}"))
        } else if self == Self::Killer && has_givens {
            Some("a killer has no givens, so neither a number nor a symmetry of them".into())
        } else if self == Self::Killer && ceiling < easy {
            Some(format!("no killer is rated below {easy}"))
        } else if shape.size() == 4 && floor.level() > Level::Medium {
            Some(format!("{shape} {self} puzzles are made no harder than medium"))
        } else {
            None
        }
    }
}

impl fmt::Display for VariantKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
