//! What every search shares: the [`Problem`] trait, the classic methods, and [`Control`].

mod control;
mod iterative;
mod learning;
mod meter;
mod parallel;
mod problem;
mod random;
mod recursive;
mod sharing;

pub use control::{Control, Outcome, Stats, Stop};
pub use iterative::{Solutions, Stepper, all, iterative, solutions};
pub use learning::{Finding, Group, Learner};
pub use meter::Meter;
pub use parallel::{in_order, sum};
pub use problem::{Event, Problem};
pub use random::Random;
pub use recursive::recursive;
pub use sharing::{count, count_up_to, first};
