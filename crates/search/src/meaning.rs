//! What a node is. Engines take steps of very different sizes, so their counts do not compare.

use std::fmt;

/// What an engine counts as a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A [`Problem`](crate::Problem), and any engine that does not say.
    Choice,
    /// Queens, with the free squares of a row as bits.
    FreeSquare,
    /// Counting queens.
    PartialBoard,
    /// Monte Carlo and local search.
    Filling,
    /// Placing queens on a large board.
    Move,
    /// The Sudoku engines that run in lanes.
    Settled,
    /// Clause learning.
    Decision,
    /// Exact cover.
    Option,
    /// Rating and explaining.
    Deduction,
    /// Generating.
    Attempt,
    /// Estimating a tree.
    Probe,
    /// Running a design.
    Step,
}

impl Meaning {
    pub(crate) const ALL: [Self; 12] = [
        Self::Choice,
        Self::FreeSquare,
        Self::PartialBoard,
        Self::Filling,
        Self::Move,
        Self::Settled,
        Self::Decision,
        Self::Option,
        Self::Deduction,
        Self::Attempt,
        Self::Probe,
        Self::Step,
    ];

    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Choice => "the start and each choice made; each choice taken back is a backtrack",
            Self::FreeSquare => "the start and each queen placed; only free squares are tried",
            Self::PartialBoard => "partial boards, of those that symmetry leaves; no backtracks",
            Self::Filling => "random fillings, or changes to one; no backtracks",
            Self::Move => "queens put down or moved; each square looked at is tried",
            Self::Settled => "grids once all that is forced is in; each dead end is a backtrack",
            Self::Decision => "decisions of clause learning; each conflict is a backtrack",
            Self::Option => {
                "the start and each option taken, forced or not; each dead end is a backtrack"
            }
            Self::Deduction => "steps that a person would take",
            Self::Attempt => "attempts at a puzzle",
            Self::Probe => "steps of the probes; each allowed choice on the way is tried",
            Self::Step => "steps of the design that are reached; no backtracks",
        })
    }
}
