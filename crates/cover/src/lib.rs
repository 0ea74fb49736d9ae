//! Exact cover with colours and multiplicities.
//!
//! - An **item** is something to cover. A **primary** one must be covered a number of times that
//!   lies within its bounds, by default exactly once. A **secondary** one is covered at most once.
//! - An **option** is a set of items. A **solution** is a set of options that obeys every item.
//! - An option may give a secondary item a **colour**; any number of options that agree on the
//!   colour can then share it.
//! - An option is **live** while it fits with those that are taken.
//!
//! Every engine walks the same tree, so solutions come in the same order from all, and a shard or
//! checkpoint of one suits the others. Stored records rely on its shape:
//!
//! ```text
//! while an item needs all of its live options, take them; if one needs more, this is a dead end
//! if an item is still needed:
//!     choose the one with the fewest live options to spare, the first of equals
//!     child k takes its k-th live option and rules out those before, while enough are left
//! else if options are still live:
//!     child 0 is the solution as it stands; child k takes the k-th and rules out those before
//! ```
//!
//! `pruned.rs` lists that tree without the branches that the search that learns refutes, and
//! `race.rs` finds any one solution. A count of a narrow problem walks a **sweep** instead: the same
//! tree of the problem as `narrow.rs` orders it, but choosing the first item that is needed.

mod bits;
mod bitset;
mod constraints;
mod count;
mod cover;
mod layered;
mod layout;
mod narrow;
mod plain;
mod pruned;
mod race;
mod read;
mod solver;
mod sparse;
mod steps;
mod stored;
mod tuning;
mod turns;

pub use constraints::constraints;
pub use cover::{Cover, Item, OptionError, Use};
pub use plain::{Choice, Plain, TooLargeForPlain};
pub use read::{Listing, ReadError, read};
pub use solver::{Solutions, Solver, TuningError};
pub use stored::{Plan, Scheme, subject};
pub use tuning::{Engine, Tuning};
