//! The two schedulers, through which all work is divided among threads. A racing search only adds
//! one thread to drive them.
//!
//! | Scheduler | For | Why the other will not do |
//! |---|---|---|
//! | `pipeline.rs` | A stream of independent pieces, such as batches of puzzles | The stream may be endless or wait for input, and a piece cannot be split. |
//! | `stealing.rs` | One search tree | Nobody knows beforehand how large a subtree is, so a running search must give work away. |
//!
//! Both deliver results in the order that one thread would. The calling thread always works, and
//! others start only once there is work for them. So with one thread neither spawns, blocks or reads
//! a clock, none of which WebAssembly can do.

mod pipeline;
mod stealing;
mod sync;
mod tasks;
#[cfg(test)]
mod tests;

pub use self::pipeline::{in_order, sum};
pub(crate) use self::stealing::{Scheduler, Sink, Until, Worker};
pub(crate) use self::sync::{OnPanic, lock};
