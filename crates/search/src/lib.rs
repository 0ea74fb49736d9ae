//! What every search shares: the [`Problem`] trait, the classic methods, and [`Control`].

mod control;
mod count;
mod estimate;
mod guessing;
mod iterative;
mod job;
mod learning;
mod lists;
mod meter;
mod method;
mod parallel;
mod problem;
mod random;
mod recursive;
mod sharing;
pub mod stored;
mod tree;
pub mod walk;

pub use control::{Control, Outcome, Stats, Stop};
pub use count::{Count, CountError};
pub use estimate::{Estimate, Figure, estimate};
pub use guessing::{Chance, Guess, Repair};
pub use iterative::{Solutions, Stepper, all, iterative, solutions};
pub use job::{Job, Pace, Snapshot, Watcher, spawn_job};
pub use learning::{Colouring, Constraints, Finding, Guided, Learner, Literal, Verdict};
pub use lists::Lists;
pub use meter::Meter;
pub use method::{Classic, Method};
pub use parallel::{in_order, sum};
pub use problem::{Event, Problem};
pub use random::Random;
pub use recursive::recursive;
pub use sharing::{count, count_up_to, first};
pub use tree::{NodeKind, SearchTree, TreeNode, TreeOptions};
