//! What a solve window or a tree is about, and how it backtracks.

use backtrail_queens::Size;
use backtrail_search::{Order, Prune, Strategy};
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
                let puzzle = core.library().get(*id)?.puzzle;
                let grid = Grid::from_digits(digits).map_err(Failure::bad)?;
                let game = Game::with_entries(puzzle, &grid)
                    .ok_or_else(|| Failure::bad("the grid is of another puzzle"))?;
                Subject::Sudoku(game.position())
            }
        })
    }
}

/// The default is the plain search for a first solution.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Plan {
    order: OrderName,
    prune: PruneName,
    /// Go on to every solution.
    pub all: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OrderName {
    #[default]
    Reading,
    Fewest,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PruneName {
    #[default]
    None,
    Forward,
    Propagate,
}

impl Plan {
    /// `None` for the plain search, which keeps no candidates.
    pub fn strategy(self) -> Option<Strategy> {
        let order = match self.order {
            OrderName::Reading => Order::Reading,
            OrderName::Fewest => Order::Fewest,
        };
        let prune = match self.prune {
            PruneName::None => Prune::None,
            PruneName::Forward => Prune::Forward,
            PruneName::Propagate => Prune::Propagate,
        };
        Some(Strategy { order, prune }).filter(|strategy| !strategy.is_plain())
    }
}
