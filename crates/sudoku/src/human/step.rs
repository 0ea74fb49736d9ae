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
    ($($variant:ident $name:literal $least:literal,)+) => {
        /// A way of deducing something. It displays as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Technique {
            /// From the easiest to the hardest.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The rating of its easiest steps.
            pub(crate) fn least_rating(self) -> Rating {
                match self {
                    $(Self::$variant => Rating::from_tenths($least),)+
                }
            }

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
    HiddenSingle "hidden-single" 10,
    DirectPointing "direct-pointing" 17,
    DirectClaiming "direct-claiming" 19,
    DirectHiddenPair "direct-hidden-pair" 20,
    NakedSingle "naked-single" 23,
    DirectHiddenTriple "direct-hidden-triple" 25,
    Pointing "pointing" 26,
    Claiming "claiming" 28,
    NakedPair "naked-pair" 30,
    XWing "x-wing" 32,
    HiddenPair "hidden-pair" 34,
    NakedTriple "naked-triple" 36,
    Swordfish "swordfish" 38,
    HiddenTriple "hidden-triple" 40,
    XyWing "xy-wing" 42,
    XyzWing "xyz-wing" 44,
    UniqueRectangle "unique-rectangle" 45,
    UniqueLoop "unique-loop" 46,
    NakedQuad "naked-quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden-quad" 54,
    Bug "bug" 56,
    AlignedPairExclusion "aligned-pair-exclusion" 62,
    XCycle "x-cycle" 65,
    YCycle "y-cycle" 65,
    XChain "x-chain" 66,
    MixedCycle "mixed-cycle" 70,
    MixedChain "mixed-chain" 70,
    AlignedTripleExclusion "aligned-triple-exclusion" 75,
    Nishio "nishio" 75,
    MultipleChains "multiple-chains" 80,
    DynamicChains "dynamic-chains" 85,
    DynamicChainsPlus "dynamic-chains-plus" 90,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
