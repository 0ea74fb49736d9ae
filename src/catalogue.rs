//! From a heap of Sudoku puzzles to a catalogue or a book.
//!
//! Two classic 9x9 puzzles are equivalent if one becomes the other by renaming digits, transposing,
//! and reordering bands, stacks and the lines within each. Whatever depends on that gives a
//! [`Refusal`] for other sizes, variants and pencil marks.
//!
//! # Telling puzzles apart
//!
//! [`canonical`] and [`canonical_batch`] give the [`Canonical`] form that equivalent puzzles share.
//! [`Distinct`] is a set of those forms.
//!
//! ```
//! use backtrail::catalogue::{self, Distinct};
//! use backtrail::sudoku::Puzzle;
//!
//! let corner: Puzzle = format!("7{}", ".".repeat(80)).parse()?;
//! let form = catalogue::canonical(&corner)?;
//! assert_eq!(form.grid.to_string(), format!("{}1", ".".repeat(80)));
//! assert_eq!(form.automorphisms, 41_472);
//!
//! let mut seen = Distinct::new();
//! assert!(seen.insert(&corner)?);
//! assert!(!seen.insert(&form.grid.into())?);
//! assert!(seen.insert(&"1... ..3. .4.. ...2".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Finding more, and keeping some
//!
//! A [`Series`] makes puzzles that belong together, perhaps with one [`Pattern`]. [`Neighbours`]
//! finds the puzzles near others, and a [`Filter`] says which to keep.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::catalogue::{Distinct, Filter, Neighbours, Series};
//! use backtrail::sudoku::Puzzle;
//!
//! let control = Control::new();
//! let mut series = Series::default();
//! series.pattern = Some("x..x..x.. .x..x..x. ..x..x..x ".repeat(3).replace(' ', "\n").parse()?);
//! let mut first = Vec::new();
//! series.generate(1, &control, |puzzle| {
//!     first.push(puzzle);
//!     ControlFlow::Break(())
//! })??;
//! assert_eq!(first[0].givens().filled(), 27);
//!
//! let mut near: Vec<Puzzle> = Vec::new();
//! Neighbours::new(1, 1).of(&first, &control, |grid| {
//!     near.push(grid.into());
//!     ControlFlow::Continue(())
//! })??;
//!
//! let mut filter = Filter::default();
//! (filter.unique, filter.distinct) = (true, true);
//! let mut seen = Distinct::new();
//! assert!(filter.test(&near, &mut seen, &control).iter().all(|passes| *passes == Ok(Ok(true))));
//! assert_eq!(filter.test(&first, &mut seen, &control), [Ok(Ok(false))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_catalogue::{
    Canonical, Distinct, Filter, Neighbours, Pattern, Refusal, Series, canonical, canonical_batch,
};
