//! Recipes that no puzzle can meet. One that passes may still be too rare ever to be met.

use std::ops::RangeInclusive;

use crate::VariantKind::{Killer, Kropki, Thermo};
use crate::{Rating, Recipe, Technique};

/// In tenths. A hidden single is in a unit's last cell, in a box or in a line.
const LAST_CELL: u8 = 10;
const IN_BOX: u8 = 12;
const IN_LINE: u8 = 15;

/// The ratings that a step reaches above its technique's least: of loops, of `bug`, and of chains.
const GRADED: [RangeInclusive<u8>; 3] = [45..=53, 56..=62, 65..=118];

/// With no more blanks than this, one of them is always the last of a unit.
const TRIVIAL_BLANKS: usize = 3;

impl Recipe {
    /// Why no puzzle has such a rating and technique, if that is sure.
    #[doc(hidden)]
    pub fn difficulty_fault(&self) -> Option<String> {
        let shape = self.shape;
        let ceiling = *self.ratings.end();
        let floor = self.floor();
        if let Some(technique) = self.technique {
            let least = technique.least_rating();
            if least > ceiling {
                return Some(format!(
                    "{technique} is rated {least} or more, which is {}, so no puzzle rated up to {ceiling} takes it",
                    least.level()
                ));
            } else if self.variant.is_none() && shape.size() < least_size(technique) {
                return Some(format!("no {shape} puzzle takes {technique}"));
            } else if self.variant.is_none() && Technique::FOR_VARIANTS.contains(&technique) {
                return Some(format!("only a variant takes {technique}"));
            }
        }
        if let Some(kind) = self.variant {
            return kind.fault(self);
        }
        let blanks = shape.cells().saturating_sub(*self.clues.start());
        if !(0..=u8::MAX).any(|tenths| {
            occurs(tenths) && (floor..=ceiling).contains(&Rating::from_tenths(tenths))
        }) {
            Some(format!("the scale has no rating from {floor} to {ceiling}"))
        } else if shape.size() == 4 && floor > Rating::from_tenths(IN_BOX) {
            Some(format!("every {shape} puzzle is easy, and rated 1.2 at most"))
        } else if floor > hardest_with(blanks) {
            Some(format!("no puzzle with so many givens is rated above {}", hardest_with(blanks)))
        } else if self.is_minimal() && ceiling < self.easiest_minimal() {
            Some(format!("no minimal {shape} puzzle is rated below {}", self.easiest_minimal()))
        } else {
            None
        }
    }

    /// Why no unique puzzle has such a number of givens, if that is sure.
    #[doc(hidden)]
    pub fn clues_fault(&self) -> Option<String> {
        let shape = self.shape;
        // The first three are proved by exhaustive search. Two digits that are not given can be swapped.
        let fewest = match shape.size() {
            _ if matches!(self.variant, Some(Killer | Thermo | Kropki)) => 0,
            size if self.variant.is_some() => size - 1,
            4 => 4,
            6 => 8,
            9 => 17,
            size => size - 1,
        };
        if *self.clues.end() < fewest {
            return Some(format!("no {shape} puzzle with fewer than {fewest} givens is unique"));
        }
        let mut is_sum = vec![false; shape.cells() + 1];
        is_sum[0] = true;
        for orbit in self.symmetry.orbits(shape.size()) {
            for givens in (orbit.len()..=shape.cells()).rev() {
                is_sum[givens] |= is_sum[givens - orbit.len()];
            }
        }
        let fits =
            (fewest..=shape.cells()).any(|givens| is_sum[givens] && self.clues.contains(&givens));
        (!fits).then(|| format!("no {shape} puzzle with this symmetry has that number of givens"))
    }

    /// Last cells fill one blank a unit at most, and from 9x9 up a minimal puzzle has far more.
    fn easiest_minimal(&self) -> Rating {
        Rating::from_tenths(if self.shape.size() >= 9 { IN_BOX } else { LAST_CELL })
    }
}

/// Whether some puzzle may have this rating.
fn occurs(tenths: u8) -> bool {
    let rating = Rating::from_tenths(tenths);
    [0, IN_BOX, IN_LINE].contains(&tenths)
        || rating == Rating::BEYOND
        || GRADED.iter().any(|range| range.contains(&tenths))
        || Technique::ALL.iter().any(|technique| technique.least_rating() == rating)
}

fn hardest_with(blanks: usize) -> Rating {
    match blanks {
        0 => Rating::from_tenths(0),
        1..=TRIVIAL_BLANKS => Rating::from_tenths(LAST_CELL),
        _ => Rating::BEYOND,
    }
}

/// In a smaller grid the rest of the unit, or of the lines, is a pattern that is tried earlier.
fn least_size(technique: Technique) -> usize {
    match technique {
        Technique::HiddenSingle => 4,
        Technique::HiddenTriple | Technique::NakedQuad | Technique::Jellyfish => 8,
        Technique::HiddenQuad => 9,
        _ => 6,
    }
}
