//! A puzzle with rules.

use crate::{Digits, Rules};

/// A puzzle: what each cell may hold, and the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// For each cell. A given has one, and a cell with pencil marks has those.
    pub candidates: Vec<Digits>,
    /// The grid and its rules.
    pub rules: Rules,
}
