//! Packing puzzles: pieces of squares or cubes that fill a board, solved as exact cover.
//!
//! - A **cell** is a square or cube of the board. A flat board is a solid one of one layer.
//! - A **placement** is a piece, turned some way, on cells of the board.
//! - A **gap** is an optional cell that stays empty. It is placed as a piece of one cell would be,
//!   so a solution covers every cell exactly once, and the search can branch on any.
//! - A **kind** is a piece with all its copies, or the gaps.
//!
//! ```text
//! text --read/--> Puzzle --model.rs--> placements --solver.rs, unique/--> Solution --draw/--> picture
//! ```

mod area;
mod draw;
mod geometry;
mod knuth;
mod model;
mod puzzle;
mod read;
mod solution;
mod solver;
mod unique;

pub use geometry::Cell;
pub use puzzle::{Puzzle, PuzzleError};
pub use read::read;
pub use solution::{Placed, Solution};
pub use solver::{Solutions, Solver};
