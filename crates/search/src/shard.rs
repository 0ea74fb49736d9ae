//! One of the parts into which a count is split for separate processes.

use std::fmt;
use std::str::FromStr;

const MOST_SHARDS: u32 = 1_000_000;

/// One of some equal parts of a count, written `3/64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

/// A shard that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K, with I from 1 to K and K at most {MOST_SHARDS}")]
pub struct ShardError;

impl Shard {
    /// The whole count.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Part `number`, from 1, of `of`.
    pub fn new(number: u32, of: u32) -> Result<Self, ShardError> {
        let is_valid = (1..=of).contains(&number) && of <= MOST_SHARDS;
        if is_valid { Ok(Self { number, of }) } else { Err(ShardError) }
    }

    pub(crate) fn number(self) -> u32 {
        self.number
    }

    pub(crate) fn of(self) -> u32 {
        self.of
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, of) = text.split_once('/').ok_or(ShardError)?;
        Self::new(number.parse().or(Err(ShardError))?, of.parse().or(Err(ShardError))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
