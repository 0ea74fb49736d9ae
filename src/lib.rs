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
//! Every search takes a [`Control`] and ends with an [`Outcome`].
//!
//! What this crate exports and documents is kept from release to release. The `backtrail-*` crates behind it are
//! its private parts, and may change in any release.

pub use backtrail_lanes::Vectors;
pub use backtrail_search::{Control, Count, CountError, Outcome, Stats, Stop};

pub mod search {
    //! Backtracking for a puzzle of your own: implement [`Problem`], and the rest follows.
    //!
    //! ```
    #![doc = include_str!("../examples/colouring.rs")]
    //! ```

    pub use backtrail_diagram::Format;
    pub use backtrail_search::{
        Estimate, Event, Figure, Job, NodeKind, Pace, Problem, SearchTree, Snapshot, Solutions,
        Stepper, TreeNode, TreeOptions, all, count, count_up_to, estimate, first, iterative,
        recursive, solutions,
    };
}

pub mod cover {
    //! Exact cover, with colours and multiplicities: choose options so that each item is covered as
    //! often as it asks.
    //!
    //! ```
    //! use backtrail::Control;
    //! use backtrail::cover::{Cover, Solver};
    //!
    //! // Two lessons each need a teacher, and share a room that is set up in one way.
    //! let mut cover = Cover::new();
    //! let (art, music, room) = (cover.primary(), cover.primary(), cover.secondary());
    //! cover.option([art.into(), room.coloured(1)])?;
    //! cover.option([art.into(), room.coloured(2)])?;
    //! cover.option([music.into(), room.coloured(2)])?;
    //!
    //! let (solver, control) = (Solver::new(&cover), Control::new());
    //! assert_eq!(solver.count(&control)?, 1);
    //! assert_eq!(solver.first(&control)?, Some(vec![1, 2]));
    //!
    //! // The same in Knuth's format.
    //! let text = "art music | room\nart room:1\nart room:2\nmusic room:2";
    //! let listing = backtrail::cover::read(text.as_bytes())?;
    //! for solution in Solver::new(listing.cover()).solutions(&control) {
    //!     assert_eq!(listing.option(solution?[0]), "art room:2");
    //! }
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use backtrail_cover::{
        Cover, Engine, Item, Listing, OptionError, ReadError, Solutions, Solver, Tuning,
        TuningError, Use, read,
    };
    pub use backtrail_search::walk::Recall;
}

pub mod queens {
    //! N-Queens: put N queens on an N×N board so that no two share a row, column or diagonal.
    //!
    //! A solution is the column of each row's queen, counted from 0.
    //!
    //! ```
    //! use backtrail::Control;
    //! use backtrail::queens::{self, Board, Size, Square, Verdict};
    //!
    //! let control = Control::new();
    //! assert_eq!(queens::count_unique(Size::new(8)?, &control)?, 12);
    //! assert_eq!(queens::verify(&queens::place(1000).unwrap()), Verdict::Valid);
    //!
    //! let mut board = Board::new(4)?;
    //! board.block(Square { row: 0, column: 1 })?;
    //! assert_eq!(queens::complete(&board, &control)?, Some(vec![2, 0, 3, 1]));
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use backtrail_queens::{
        Board, Flaw, OutsideError, Queens, Size, SizeError, Square, Verdict, complete, count,
        count_completions, count_unique, first, for_each_completion, for_each_solution, place,
        place_at_random, verify,
    };
}

pub mod sudoku {
    //! Sudoku from 4x4 to 25x25.
    //!
    //! ```
    //! use std::ops::ControlFlow;
    //!
    //! use backtrail::Control;
    //! use backtrail::sudoku::{self, Level, Recipe, Verdict};
    //!
    //! // Make an easy puzzle, and write it as a file would have it.
    //! let (control, mut recipe, mut file) = (Control::new(), Recipe::default(), Vec::new());
    //! recipe.ratings = Level::Easy.ratings();
    //! sudoku::generate(&recipe, 1, &control, |puzzle| {
    //!     sudoku::Format::Grid.write(&puzzle, &mut file);
    //!     ControlFlow::Break(())
    //! })?;
    //!
    //! let puzzles = sudoku::read(&file[..]).collect::<Result<Vec<_>, _>>()?;
    //! assert!(matches!(sudoku::check_batch(&puzzles, &control)[..], [Ok(Verdict::Unique(_))]));
    //! assert_eq!(sudoku::rate(&puzzles[0], &control)??.level(), Level::Easy);
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use backtrail_sudoku::{
        Cell, Explanation, Flaw, Format, Grid, GridError, Level, NotUnique, Placement, Puzzle,
        Rating, RatingError, ReadError, Recipe, Shape, Step, Sudoku, Symmetry, Technique, Unit,
        Verdict, check, check_batch, contradiction, count, count_batch, count_up_to, explain,
        for_each_solution, generate, minimize, rate, read, redundant_givens, solve, solve_batch,
        true_candidates,
    };
}
