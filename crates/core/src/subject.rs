//! What a solve window or a tree is about.

use backtrail_queens::Size;
use backtrail_sudoku::play::Game;
use backtrail_sudoku::{Grid, Puzzle};
use serde::Deserialize;

use crate::{Core, Failure, Result};

/// As the page names it.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Named {
    Queens(usize),
    /// A copy of a game: its puzzle's number, and its grid at that moment.
    Sudoku {
        id: i64,
        digits: Vec<u8>,
    },
}

#[derive(Clone)]
pub enum Subject {
    Queens(Size),
    /// With the player's entries as givens.
    Sudoku(Puzzle),
}

impl Named {
    pub fn resolve(&self, core: &Core) -> Result<Subject> {
        Ok(match self {
            Self::Queens(n) => Subject::Queens(Size::new(*n).map_err(Failure::bad)?),
            Self::Sudoku { id, digits } => {
                let (puzzle, grid) = (
                    core.library().get_classic(*id)?.puzzle,
                    Grid::from_digits(digits).map_err(Failure::bad)?,
                );

                let game = Game::with_entries(puzzle, &grid)
                    .ok_or_else(|| Failure::bad("the grid is of another puzzle"))?;
                Subject::Sudoku(game.position())
            }
        })
    }
}
