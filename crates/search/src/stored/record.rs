//! The record of a shard's count.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::sealed::{FormatError, seal, unseal};
use crate::Count;
use crate::shard::Shard;

/// Parsing takes time that is square in the digits.
const MOST_DIGITS: usize = 1 << 20;

/// What is counted, and how its search is laid out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// For people, such as `queens 18`.
    pub problem: String,
    /// See [`Fingerprint`](super::Fingerprint).
    pub fingerprint: String,
    /// The name of the tree's shape and of the way it is dealt to shards.
    pub scheme: String,
}

impl Subject {
    /// How `self` differs from `wanted`, in words that follow "it is".
    pub(super) fn difference(&self, wanted: &Self) -> Option<String> {
        let name =
            |subject: &Self| format!("{}, fingerprint {:.8}", subject.problem, subject.fingerprint);
        if (&self.problem, &self.fingerprint) != (&wanted.problem, &wanted.fingerprint) {
            Some(format!("of another problem ({}; not {})", name(self), name(wanted)))
        } else if self.scheme != wanted.scheme {
            let schemes = format!("{}; not {}", self.scheme, wanted.scheme);
            Some(format!("of another scheme ({schemes}), which `--scheme` sets"))
        } else {
            None
        }
    }
}

/// The count of one shard. It is displayed and parsed as a line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What it is a part of.
    pub subject: Subject,
    /// Which part.
    pub shard: Shard,
    /// The solutions in it.
    pub count: Count,
}

/// A record as it is stored. The count is a string, as JSON's readers round large numbers.
#[derive(Serialize, Deserialize)]
pub(super) struct Fields {
    #[serde(flatten)]
    subject: Subject,
    shard: u32,
    shards: u32,
    count: String,
}

impl From<&Record> for Fields {
    fn from(Record { subject, shard, count }: &Record) -> Self {
        Self {
            subject: subject.clone(),
            shard: shard.number(),
            shards: shard.of(),
            count: count.to_string(),
        }
    }
}

impl TryFrom<Fields> for Record {
    type Error = FormatError;

    fn try_from(Fields { subject, shard, shards, count }: Fields) -> Result<Self, FormatError> {
        let count =
            Some(count).filter(|digits| digits.len() <= MOST_DIGITS).and_then(|d| d.parse().ok());
        let (shard, count) =
            Shard::new(shard, shards).ok().zip(count).ok_or(FormatError::Damaged)?;
        Ok(Self { subject, shard, count })
    }
}

const FORMAT: &str = "shard record";

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&seal(FORMAT, &Fields::from(self)))
    }
}

impl FromStr for Record {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        unseal::<Fields>(FORMAT, text)?.try_into()
    }
}
