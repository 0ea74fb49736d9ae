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
    /// The links of its chains, in the order of reading. Other techniques have none.
    pub links: Vec<Link>,
}

impl Step {
    /// The reason, less the outline of the chains that [`links`](Self::links) gives in full.
    #[doc(hidden)]
    pub fn summary(&self) -> &str {
        match self.reason.find(". ") {
            Some(stop) if !self.links.is_empty() => &self.reason[..=stop],
            _ => &self.reason,
        }
    }
}

/// A candidate that a chain shows to be true or false. It displays as `r1c2=3` or `r1c2≠3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The cell and the digit.
    pub candidate: Placement,
    /// Whether the cell then holds the digit.
    pub is_true: bool,
    /// Whether it opens a chain. The links up to the next that does rest on it.
    pub is_assumed: bool,
    /// Why it follows from the links before it, in a short sentence.
    pub reason: String,
}

impl Link {
    pub(super) fn new(candidate: Placement, is_true: bool, reason: String) -> Self {
        Self { candidate, is_true, is_assumed: false, reason }
    }

    pub(super) fn assumed(candidate: Placement, is_true: bool) -> Self {
        let verb = if is_true { "is" } else { "is not" };
        let digit = candidate.shape.symbol(candidate.digit);
        let reason = format!("Suppose that {} {verb} {digit}.", candidate.cell());
        Self { candidate, is_true, is_assumed: true, reason }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_true { '=' } else { '≠' };
        let digit = self.candidate.shape.symbol(self.candidate.digit);
        write!(f, "{}{sign}{digit}", self.candidate.cell())
    }
}

macro_rules! techniques {
    (
        classic { $($classic:ident $classic_name:literal $classic_least:literal,)+ }
        variants { $($added:ident $added_name:literal $added_least:literal,)+ }
    ) => {
        techniques! {
            $($classic $classic_name $classic_least,)+ $($added $added_name $added_least,)+
        }

        impl Technique {
            /// Those of classic puzzles, from the easiest to the hardest.
            pub const ALL: &[Self] = &[$(Self::$classic),+];

            /// Those that only variants take, from the easiest to the hardest.
            pub const FOR_VARIANTS: &[Self] = &[$(Self::$added),+];
        }
    };
    ($($variant:ident $name:literal $least:literal,)+) => {
        /// A way of deducing something. It displays as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Technique {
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
    classic {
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
    variants {
        NoRepeat "no-repeat" 15,
        CageCombination "cage-combination" 15,
        ThermometerBounds "thermometer-bounds" 15,
        Rule "rule" 15,
        Innies "innies" 15,
        Outies "outies" 15,
        InniesAndOuties "innies-and-outies" 20,
        NeededDigit "needed-digit" 26,
        CommonPeer "common-peer" 30,
        Contradiction "contradiction" 45,
        Search "search" 255,
    }
}

impl Technique {
    /// The others assume that nothing but rows, columns and boxes tells solutions apart, or have
    /// their work done by a technique for variants.
    pub(crate) fn serves_variants(self) -> bool {
        use Technique::*;
        let is_direct =
            matches!(self, DirectPointing | DirectClaiming | DirectHiddenPair | DirectHiddenTriple);
        let is_unsound = matches!(self, UniqueRectangle | UniqueLoop | Bug);
        let is_forcing = Self::ALL.contains(&self) && self.least_rating() >= Nishio.least_rating();
        !(is_direct || is_unsound || is_forcing)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
