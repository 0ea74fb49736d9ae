//! The JSON of f-puzzles, with the keys that its user scripts and solvers add.

mod fields;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{prose, write};

use crate::geometry::Step;

/// The form of what a key holds. But for the first two, that is a list of objects.
#[derive(Clone, Copy)]
pub(crate) enum Fields {
    /// `true`
    Flag,
    /// Nothing: the key is a name in the list `negative`.
    Negative,
    /// `cell`
    Cell,
    /// `cells`, with a `value`.
    Cells(Clue),
    /// `cells`: a rule for each.
    EachCell,
    /// `lines`, with a `value`: a rule for each.
    Lines(Clue),
    /// `lines`, in which a cell that is met again, as on a loop, counts once.
    Sets,
    /// `cells`, of which there is one, and `lines` that start there: a rule for each.
    Arrow,
    /// The same with several `cells`, whose count is the number.
    Pill,
    /// `cells` and `values`.
    Square,
    /// `cells` and `cloneCells`, one after the other.
    Clone,
    /// `cell`, which is outside, and `value`.
    Outside,
    /// The same with a `direction`, which follows the clue as a step.
    Diagonal,
}

/// What a `value` means. A function is of the size of the grid.
#[derive(Clone, Copy)]
pub(crate) enum Clue {
    None,
    /// A number if it is above 0.
    Total,
    /// Without it there is no rule.
    Needed,
    /// It has a default.
    Or(fn(i32) -> i32),
    /// There is none, but the rule has this number.
    Always(fn(i32) -> i32),
    /// It is this letter, which stands for this number.
    Letter(&'static str, i32),
}

const DIRECTIONS: [(&str, Step); 4] =
    [("UL", [-1, -1]), ("UR", [-1, 1]), ("DL", [1, -1]), ("DR", [1, 1])];
