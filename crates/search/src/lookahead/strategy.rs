//! The two decisions that make one backtracking search differ from another.

/// Which open place is filled next. A place is a row of the queens' board, or a Sudoku's cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The first.
    #[default]
    Reading,
    /// The first of those with the fewest candidates: minimum remaining values.
    Fewest,
}

/// How far the search looks ahead after each choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prune {
    /// Not at all: every value is tried, and a place without a candidate is noticed in its turn.
    #[default]
    None,
    /// Forward checking: only candidates are tried, and a choice that leaves any place without one
    /// is a dead end.
    Forward,
    /// Forward checking, in which a place that is down to one candidate strikes out others as if
    /// it were filled, until nothing changes.
    Propagate,
}

/// An order and a way to prune. The default is the plain search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    /// Which place is filled next.
    pub order: Order,
    /// How far to look ahead.
    pub prune: Prune,
}

impl Order {
    /// Each with its name.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 2] = [("reading", Self::Reading), ("fewest", Self::Fewest)];
}

impl Prune {
    /// Each with its name.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 3] =
        [("none", Self::None), ("forward", Self::Forward), ("propagate", Self::Propagate)];
}

impl Strategy {
    /// Whether it is reading order without pruning.
    #[doc(hidden)]
    pub fn is_plain(self) -> bool {
        self == Self::default()
    }
}
