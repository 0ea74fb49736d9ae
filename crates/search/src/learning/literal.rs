//! What clauses are made of.

use std::ops::Not;

/// What is known of a literal.
pub(super) type Value = i8;
pub(super) const TRUE: Value = 1;
pub(super) const FALSE: Value = -1;
pub(super) const OPEN: Value = 0;

/// An option, taken or left. `!` gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub(super) u32);

impl Literal {
    /// The option is in the solution.
    #[inline]
    pub fn taken(option: u32) -> Self {
        Self(2 * option)
    }

    /// The option is not in the solution.
    #[inline]
    pub fn left(option: u32) -> Self {
        Self(2 * option + 1)
    }

    /// The option that it speaks of.
    #[inline]
    pub fn option(self) -> u32 {
        self.0 / 2
    }

    /// Whether it says that the option is taken.
    #[inline]
    pub fn is_taken(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
