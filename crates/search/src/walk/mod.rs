//! Walking a fixed tree: on many threads, in shards, and from where an earlier run stopped.
//!
//! An engine shows its search as a [`Tree`] whose shape depends on the problem alone. Any stretch of
//! that tree is then named by a few numbers, a cursor, which means the same to every thread,
//! process and machine. Sharing work (`team.rs`), dealing it to shards (`deal.rs`) and keeping it in
//! a checkpoint are all done with cursors.

mod cursor;
mod deal;
mod leaves;
mod memo;
mod search;
mod table;
mod team;
mod tree;
mod walker;

pub use self::cursor::Hand;
pub(crate) use self::cursor::{Cursor, Frontier};
pub use self::deal::{Dealing, deal};
pub use self::leaves::Leaves;
pub use self::memo::Recall;
pub use self::search::Search;
pub(crate) use self::team::Team;
pub use self::team::{count, list};
pub use self::tree::{Node, Tree};
