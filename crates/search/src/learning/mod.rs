//! Backtracking that learns from its dead ends, for problems where plain search thrashes.
//!
//! A problem is a set of options and [`Constraints`] on them. The chief kind is a group: of its
//! options at most one is taken, and of a required group exactly one. The method is conflict-driven
//! clause learning (Marques-Silva and Sakallah; the structure follows Eén and Sörensson's MiniSat
//! paper):
//!
//! ```text
//! loop:                                                                    (search.rs)
//!     propagate: draw the consequences of what is decided                  (propagate.rs)
//!     on a conflict: learn a clause at the first UIP, and backjump         (analyse.rs)
//!     otherwise: decide the best option by VSIDS, in its saved phase       (vsids.rs)
//!     now and then restart, and drop the learnt clauses of high LBD        (clauses.rs)
//! ```
//!
//! An option is what a SAT solver calls a variable: true if it is taken, and false if it is left.
//! Groups act directly rather than as a clause for each pair of options, which is what makes it
//! quicker than a general SAT solver. Nothing is left to chance, so answers are reproducible.
//!
//! [`Guided`] adds guesses by belief propagation (belief.rs), for when any one solution will do.

mod analyse;
mod belief;
mod cardinality;
mod clauses;
mod constraints;
mod groups;
mod guided;
mod learner;
mod literal;
mod marks;
mod propagate;
mod search;
#[cfg(test)]
mod tests;
mod vsids;

pub use self::constraints::{Colouring, Constraints};
pub use self::guided::Guided;
pub use self::learner::Learner;
pub use self::literal::Literal;
pub use self::search::{Finding, Verdict};
