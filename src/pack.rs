//! Packing puzzles: pieces of squares or cubes that fill a board, both drawn as text.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::pack::{self, Solver};
//!
//! let text = "pack 1\npiece L copies 2\n#..\n###\nboard 2x4";
//! let solver = Solver::new(&pack::read(text.as_bytes())?)?;
//! let control = Control::new();
//! assert_eq!(solver.count(&control)?, 2);
//!
//! // The two are mirror images.
//! assert_eq!(solver.unique().count(&control)?, 1);
//!
//! let solution = solver.solve(0, &control)?.expect("there are two");
//! assert!(solution.pieces().all(|piece| piece.name == "L" && piece.cells.len() == 4));
//! assert!(solution.to_svg().starts_with("<svg"));
//! print!("{}", solution.to_text());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Leaving cells open
//!
//! A board may label its cells, as a calendar does. A [`PuzzleError`] names the line at fault.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::pack::{self, Solver};
//!
//! let mut puzzle = pack::read("pack 1\npiece I\n##\nboard\nMon Tue Wed".as_bytes())?;
//! let error = Solver::new(&puzzle).err().expect("one cell is too many");
//! assert!(error.line == 4 && error.cause.starts_with("the areas do not match"));
//!
//! puzzle.leave_open("Mon")?;
//! for solution in Solver::new(&puzzle)?.solutions(&Control::new()) {
//!     assert_eq!(solution?.to_string(), "I r1c2 r1c3");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_pack::{Cell, Placed, Puzzle, PuzzleError, Solution, Solutions, Solver, read};
