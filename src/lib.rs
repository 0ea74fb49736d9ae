//! A backtracking workbench: fast Sudoku, N-Queens and exact cover solvers, and a small trait for
//! puzzles of your own.
//!
//! ```
//! use backtrail::{Control, queens, sudoku};
//!
//! let control = Control::new();
//! let puzzle = "1...  ..3.  .4..  ...2".parse()?;
//! let solution = sudoku::solve(&puzzle, &control)?.expect("this one has a solution");
//! assert_eq!(solution.to_string(), "1324423124133142");
//! assert_eq!(queens::count(queens::Size::new(8)?, &control)?, 92);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What this crate exports and documents is kept from release to release. The `backtrail-*` crates behind it are
//! its private parts, and may change in any release.
//!
//! # Limits and cancelling
//!
//! Every search takes a [`Control`] and ends with an [`Outcome`]. "No solution" is an answer, and
//! a [`Stop`] is none.
//!
//! ```
//! use std::time::Duration;
//!
//! use backtrail::queens::{self, Size};
//! use backtrail::{Control, Stop};
//!
//! let control = Control::new().with_threads(2);
//! assert_eq!(queens::first(Size::new(3)?, &control), Ok(None));
//!
//! let hurried = Control::new().with_time_limit(Duration::ZERO);
//! assert_eq!(queens::count(Size::new(16)?, &hurried), Err(Stop::TimeLimit));
//!
//! // A clone, which another thread may hold, shares the cancel flag.
//! control.clone().cancel();
//! assert_eq!(queens::count(Size::new(16)?, &control), Err(Stop::Cancelled));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The work done
//!
//! A control adds up the [`Stats`] of its searches.
//!
//! ```
//! use backtrail::queens::Queens;
//! use backtrail::{Control, search};
//!
//! let control = Control::new();
//! search::count(Queens::new(8), &control)?;
//! assert_eq!((control.stats().nodes, control.stats().tried), (2057, 15720));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Vector instructions
//!
//! The fastest [`Vectors`] are chosen at run time. Every set gives the same answers.
//!
//! ```
//! use backtrail::queens::{self, Size};
//! use backtrail::{Control, Vectors};
//!
//! for vectors in Vectors::available() {
//!     let control = Control::new().with_vectors(vectors);
//!     assert_eq!(queens::count(Size::new(8)?, &control)?, 92);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Large counts
//!
//! A [`Count`] cannot overflow.
//!
//! ```
//! use backtrail::Count;
//!
//! let mut count = Count::from(u128::MAX);
//! count += &"1".parse()?;
//! assert_eq!(count.to_u128(), None);
//! assert_eq!(count.to_string(), "340282366920938463463374607431768211456");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod catalogue;
pub mod cover;
pub mod pack;
#[cfg(feature = "print")]
pub mod print;
pub mod queens;
pub mod search;
pub mod sudoku;

pub use backtrail_lanes::Vectors;
pub use backtrail_search::{Control, Count, CountError, Outcome, Stats, Stop};
