//! The sizes of board that can be searched in full.

/// The side of a board whose solutions can be counted or listed: 1 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// A number of queens that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("N must be from 1 to {most}")]
pub struct SizeError {
    pub(crate) most: usize,
}

impl Size {
    /// A row is one 32-bit word, and 28 queens would already take centuries.
    const MOST: usize = 32;

    /// The size with `n` squares a side.
    pub fn new(n: usize) -> Result<Self, SizeError> {
        match n {
            1..=Self::MOST => Ok(Self(n as u8)),
            _ => Err(SizeError { most: Self::MOST }),
        }
    }

    /// The number of squares a side.
    pub fn get(self) -> usize {
        self.0.into()
    }
}
