//! Exact cover, with colours and multiplicities: choose options so that each item is covered as
//! often as it asks.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::cover::{Cover, Solver};
//!
//! // Two lessons each need a teacher, and share a room that is set up in one way.
//! let mut cover = Cover::new();
//! let art = cover.primary();
//! let music = cover.primary();
//! let room = cover.secondary();
//! cover.option([art.into(), room.coloured(1)])?;
//! cover.option([art.into(), room.coloured(2)])?;
//! cover.option([music.into(), room.coloured(2)])?;
//!
//! let solver = Solver::new(&cover);
//! let control = Control::new();
//! assert_eq!(solver.count(&control)?, 1);
//! assert_eq!(solver.first(&control)?, Some(vec![1, 2]));
//! // Any one solution, which on a hard problem comes far sooner than the first.
//! let seed = 0;
//! assert_eq!(solver.solve(seed, &control)?, Some(vec![1, 2]));
//!
//! // The same in Knuth's format.
//! let text = "art music | room\nart room:1\nart room:2\nmusic room:2";
//! let listing = backtrail::cover::read(text.as_bytes())?;
//! for solution in Solver::new(listing.cover()).solutions(&control) {
//!     assert_eq!(listing.option(solution?[0]), "art room:2");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Multiplicities
//!
//! [`Cover::primary_within`] makes an item that is covered several times.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::cover::{Cover, Solver};
//!
//! // Two of three people take a shift.
//! let mut cover = Cover::new();
//! let shift = cover.primary_within(2..=2);
//! for _person in 0..3 {
//!     cover.option([shift])?;
//! }
//!
//! let mut pairs = Vec::new();
//! Solver::new(&cover).for_each_solution(&Control::new(), |options| {
//!     pairs.push(options.to_vec());
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(pairs, [[0, 1], [0, 2], [1, 2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Tuning
//!
//! A [`Tuning`] picks the [`Engine`], and when to [`Recall`] the counts of subproblems.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::cover::{self, Engine, Recall, Solver, Tuning};
//!
//! let listing = cover::read("a b\na\nb\na b".as_bytes())?;
//! let mut tuning = Tuning::default();
//! (tuning.engine, tuning.recall) = (Engine::Sparse, Recall::Never);
//! let solver = Solver::tuned(listing.cover(), tuning)?;
//! assert_eq!(solver.engine(), Engine::Sparse);
//! assert_eq!(solver.count(&Control::new())?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Bad input
//!
//! A [`ReadError`] names the line at fault, and an [`OptionError`] the place in the option.
//!
//! ```
//! use backtrail::cover::{self, Cover, OptionError};
//!
//! assert_eq!(cover::read("a b\na c".as_bytes()).unwrap_err().line, 2);
//!
//! let mut cover = Cover::new();
//! let item = cover.primary();
//! assert_eq!(cover.option([item, item]), Err(OptionError::Repeated(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_cover::{
    Cover, Engine, Item, Listing, OptionError, ReadError, Solutions, Solver, Tuning, TuningError,
    Use, read,
};
pub use backtrail_search::walk::Recall;
