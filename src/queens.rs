//! N-Queens: put N queens on an N×N board so that no two share a row, column or diagonal.
//!
//! A solution is the column of each row's queen, counted from 0.
//!
//! # Counting and listing
//!
//! [`count`], [`count_unique`], [`first`] and [`for_each_solution`] take a [`Size`] of up to 32.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::queens::{self, Size};
//!
//! let control = Control::new();
//! let eight = Size::new(8)?;
//! assert_eq!(queens::count(eight, &control)?, 92);
//! assert_eq!(queens::count_unique(eight, &control)?, 12);
//! assert_eq!(queens::first(eight, &control)?, Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
//!
//! let mut solutions = Vec::new();
//! queens::for_each_solution(Size::new(4)?, &control, |columns| {
//!     solutions.push(columns.to_vec());
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(solutions, [[1, 3, 0, 2], [2, 0, 3, 1]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Placing and verifying
//!
//! [`place`] and [`place_at_random`] give one solution of a large board, and [`verify`] a [`Verdict`].
//!
//! ```
//! use backtrail::Control;
//! use backtrail::queens::{self, Square, Verdict};
//!
//! assert_eq!(queens::verify(&queens::place(1000).unwrap()), Verdict::Valid);
//!
//! let seed = 7;
//! let columns = queens::place_at_random(1000, seed, &Control::new())?.unwrap();
//! assert_eq!(queens::verify(&columns), Verdict::Valid);
//!
//! let one = Square { row: 0, column: 0 };
//! let other = Square { row: 1, column: 1 };
//! assert_eq!(queens::verify(&[0, 1]), Verdict::Attack(one, other));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Completing a board
//!
//! A [`Board`] has placed queens and blocked squares, for [`complete`], [`count_completions`] and
//! [`for_each_completion`].
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::queens::{self, Board, Square};
//!
//! let control = Control::new();
//! let mut board = Board::new(4)?;
//! board.block(Square { row: 0, column: 1 })?;
//! assert_eq!(queens::complete(&board, &control)?, Some(vec![2, 0, 3, 1]));
//!
//! let mut board = Board::new(8)?;
//! board.place(Square { row: 0, column: 0 })?;
//! assert_eq!(queens::count_completions(&board, &control)?, 4);
//! queens::for_each_completion(&board, &control, |columns| {
//!     assert_eq!(columns[0], 0);
//!     ControlFlow::Continue(())
//! })?;
//!
//! board.place(Square { row: 7, column: 7 })?;
//! assert_eq!(board.flaw().unwrap().to_string(), "the queens on r1c1 and r8c8 attack each other");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Step by step
//!
//! [`Queens`] is the plain solver, which [`search`](crate::search) can step through and draw.

pub use backtrail_queens::{
    Board, Flaw, OutsideError, Queens, Size, SizeError, Square, Verdict, complete, count,
    count_completions, count_unique, first, for_each_completion, for_each_solution, place,
    place_at_random, verify,
};
