//! One deduction, as data that a command, a hint and a picture can all use.

use std::fmt;

use super::Rating;
use crate::{Cell, Placement};

/// One deduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// How it is made.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Rating,
    /// The cells that it rests on.
    pub cells: Vec<Cell>,
    /// The digits that it places.
    pub placements: Vec<Placement>,
    /// The candidates that it removes, apart from those that a placement does.
    pub eliminations: Vec<Placement>,
    /// Why, in plain words.
    pub reason: String,
}

macro_rules! techniques {
    ($($variant:ident $name:literal,)+) => {
        /// A way of deducing something. It displays as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Technique {
            /// From the easiest to the hardest.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name, in lower case with hyphens.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

techniques! {
    HiddenSingle "hidden-single",
    DirectPointing "direct-pointing",
    DirectClaiming "direct-claiming",
    DirectHiddenPair "direct-hidden-pair",
    NakedSingle "naked-single",
    DirectHiddenTriple "direct-hidden-triple",
    Pointing "pointing",
    Claiming "claiming",
    NakedPair "naked-pair",
    XWing "x-wing",
    HiddenPair "hidden-pair",
    NakedTriple "naked-triple",
    Swordfish "swordfish",
    HiddenTriple "hidden-triple",
    XyWing "xy-wing",
    XyzWing "xyz-wing",
    UniqueRectangle "unique-rectangle",
    UniqueLoop "unique-loop",
    NakedQuad "naked-quad",
    Jellyfish "jellyfish",
    HiddenQuad "hidden-quad",
    Bug "bug",
    AlignedPairExclusion "aligned-pair-exclusion",
    XCycle "x-cycle",
    YCycle "y-cycle",
    XChain "x-chain",
    MixedCycle "mixed-cycle",
    MixedChain "mixed-chain",
    AlignedTripleExclusion "aligned-triple-exclusion",
    Nishio "nishio",
    MultipleChains "multiple-chains",
    DynamicChains "dynamic-chains",
    DynamicChainsPlus "dynamic-chains-plus",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
