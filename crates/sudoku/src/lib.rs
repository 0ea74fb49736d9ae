//! Sudoku: grids, file formats, solving, human techniques and generating.
//!
//! | Word | Meaning |
//! |---|---|
//! | size | the length of a side, and the number of digits: 9 in the classic game |
//! | digit | a value from 1 to the size, however it is written |
//! | cell | a square; cells are numbered from 0, row by row |
//! | unit | a row, a column or a box; each holds every digit once |
//! | peers | the other cells of a cell's three units |
//! | band, stack | a row of boxes, a column of boxes |
//! | rule | what a variant adds to the units, such as a cage or a thermometer |
//! | given | a digit that the puzzle comes with |
//! | candidates | the digits that a cell may still take, as bits: digit `d` is bit `d - 1` |

mod bits;
mod blame;
mod chance;
mod checks;
mod classic;
mod clues;
mod count;
mod effort;
mod engine;
mod feasible;
mod flaw;
mod general;
mod generate;
mod grid;
mod human;
mod labels;
mod learning;
mod placement;
mod plain;
pub mod play;
mod puzzle;
mod read;
mod setting;
mod shape;
mod solve;
mod variant;
mod write;

pub use blame::{Blame, blame, contradiction};
pub use clues::redundant_clues;
pub use count::{count, count_batch, count_briefly, count_each_to_two, count_up_to};
pub use effort::Effort;
pub use flaw::Flaw;
pub use generate::{Recipe, Symmetry, VariantKind, generate, generate_with, random_solution};
pub use grid::Grid;
pub use human::{
    Explanation, Level, Link, NotUnique, Rating, RatingError, Solving, Step, Technique,
    candidates_by_step, explain, rate,
};
pub use labels::Labels;
pub use placement::Placement;
pub use plain::Sudoku;
pub use puzzle::{Puzzle, classic_puzzles};
pub use read::{
    Batch, Extent, Layout, ReadError, ReadOptions, ReadWarning, Reader, Record, Symbols, read,
    read_with,
};
pub use setting::{better_boxes, minimize, minimize_givens, redundant_givens, true_candidates};
pub use shape::{Cell, GridError, Shape, Unit};
pub use solve::{
    Verdict, check, check_batch, for_each_solution, for_first_solutions, solve, solve_batch,
};
pub use write::{Format, WriteError};
