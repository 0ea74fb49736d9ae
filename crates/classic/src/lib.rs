//! The 9x9 engine: one search state in each 16-bit lane of a vector.
//!
//! A state is 81 words of candidates. A round does this, with no branch inside the vector code:
//!
//! ```text
//! take a state for each lane                                             (schedule.rs)
//! transpose them, so that a vector holds one cell of every state         (round.rs)
//! sweep the boxes a fixed number of times, removing candidates           (sweep.rs)
//! find out which states are dead or solved, and where to guess in others (guess.rs)
//! transpose them back, and keep what survives
//! ```
//!
//! A puzzle starts with rounds of pure deduction, which finish most (`opening.rs`). A state that has
//! settled short of a solution is ripe for a guess. Its puzzle then gets a stack of states in the
//! order of its search tree (`tasks.rs`).
//!
//! What a round makes of a state depends on that state alone. So a puzzle's tree, and with it the
//! order of its solutions, is the same at any vector width and beside any other puzzles. When
//! puzzles run short, each gets several lanes, so that one hard puzzle fills them too.
//!
//! A count of many solutions is left to `bands/`, which does not search.
//!
//! It is a crate of its own so that it can be optimised harder than the code around it.

mod bands;
mod goal;
mod guess;
mod opening;
mod puzzles;
mod rescue;
mod round;
mod schedule;
mod state;
mod sweep;
mod tasks;

pub use bands::count_by_bands;
pub use goal::{Found, Goal, Tally};
pub use puzzles::{Digits, Puzzles, Start};
pub use schedule::search;
