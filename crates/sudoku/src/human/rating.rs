//! The scale of difficulty, and its named ranges.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A difficulty on Sudoku Explainer's scale, from 1.0 for a last free cell to about 12. A full grid
/// has 0.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// Harder than any technique here can solve. It displays as `9.5+` and sorts last.
    pub const BEYOND: Self = Self(u8::MAX);

    /// 42 for 4.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// 42 for 4.2; `None` for [`BEYOND`](Self::BEYOND), which is no figure.
    pub fn tenths(self) -> Option<u8> {
        (self != Self::BEYOND).then_some(self.0)
    }

    /// The named range that it lies in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.into_iter().find(holds).unwrap_or(Level::Extreme)
    }

    /// The value of a chain of `nodes` candidates: 0.1 more for each of 4, 6, 8, 12, 16, 24, 32…
    /// that its nodes less two exceed.
    #[doc(hidden)]
    pub fn of_chain(base: u8, nodes: usize) -> Self {
        let bound = |index: u8| (4 + 2 * usize::from(index % 2)) << (index / 2);
        Self(base + (0..28).take_while(|&index| nodes > bound(index) + 2).count() as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .tenths()
                .map_or("9.5+".into(), |tenths| format!("{}.{}", tenths / 10, tenths % 10)),
        )
    }
}

/// Text that is no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number such as 4.2, up to 25, or 9.5+")]
#[non_exhaustive]
pub struct RatingError;

impl FromStr for Rating {
    type Err = RatingError;

    fn from_str(text: &str) -> Result<Self, RatingError> {
        match text.parse::<f64>().map(|value| value * 10.0) {
            _ if text == "9.5+" => Ok(Self::BEYOND),
            Ok(tenths @ 0.0..=250.0) if (tenths - tenths.round()).abs() < 1e-6 => {
                Ok(Self(tenths.round() as u8))
            }
            _ => Err(RatingError),
        }
    }
}

/// A named range of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.8: naked singles, pointing and claiming.
    Medium,
    /// Up to 4.4: pairs, triples, fish and wings.
    Hard,
    /// Up to 6.9: uniqueness, quads and simple chains.
    Expert,
    /// From 7.0: mixed and forcing chains.
    Extreme,
}

impl Level {
    /// From easy to extreme.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The ratings that it covers.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (least, most) = [(0, 15), (16, 28), (29, 44), (45, 69), (70, u8::MAX)][self as usize];
        Rating(least)..=Rating(most)
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
