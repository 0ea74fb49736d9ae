//! A puzzle as its file describes it.

use crate::geometry::{LAYER, Point};

/// An error lists this many of the board's labels.
const MOST_LABELS_SHOWN: usize = 60;

/// Pieces, and a board to pack them into.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) board: Board,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: String,
    pub line: u64,
    pub points: Vec<Point>,
    pub copies: Copies,
    pub is_one_sided: bool,
}

/// How many of a kind a solution has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Copies {
    pub least: u32,
    pub most: u32,
}

impl Copies {
    pub const ONE: Self = Self { least: 1, most: 1 };
    pub const ANY: Self = Self { least: 0, most: u32::MAX };

    pub fn allows(self, count: u32) -> bool {
        (self.least..=self.most).contains(&count)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub line: u64,
    pub extent: Point,
    /// In reading order.
    pub cells: Vec<BoardCell>,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardCell {
    pub at: Point,
    pub label: Option<String>,
    pub need: Need,
}

/// Whether a cell is to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Required,
    Optional,
    Open,
}

/// What is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
#[non_exhaustive]
pub struct PuzzleError {
    /// Of its file, from 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

pub(crate) fn fault<T>(line: u64, cause: impl Into<String>) -> Result<T, PuzzleError> {
    Err(PuzzleError { line, cause: cause.into() })
}

/// A word for a message, cut if it is long.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(30) {
        Some((end, _)) => format!("`{}…`", &word[..end]),
        None => format!("`{word}`"),
    }
}

/// What labels are compared by, so that `dec` and `05` find `Dec` and `5`.
pub(crate) fn label_key(label: &str) -> String {
    label.parse::<u64>().map_or_else(|_| label.to_lowercase(), |number| number.to_string())
}

impl Board {
    pub fn is_layered(&self) -> bool {
        self.extent[LAYER] > 1
    }

    /// Such as `r2c3`, or `l1r2c3` in layers.
    pub fn coordinates(&self, at: Point) -> String {
        let [layer, row, column] = at.map(|at| at + 1);
        match self.is_layered() {
            true => format!("l{layer}r{row}c{column}"),
            false => format!("r{row}c{column}"),
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| cell.label.as_deref())
    }

    fn find(&self, name: &str) -> Option<usize> {
        let key = label_key(name);
        let is_labelled =
            |cell: &BoardCell| cell.label.as_ref().is_some_and(|l| label_key(l) == key);
        let labelled = self.cells.iter().position(is_labelled);
        labelled.or_else(|| self.cells.iter().position(|cell| self.coordinates(cell.at) == key))
    }

    fn how_cells_are_named(&self) -> String {
        let labels: Vec<_> = self.labels().collect();
        match labels.len() {
            0 => format!("a cell is named as {} is", self.coordinates(self.cells[0].at)),
            1..=MOST_LABELS_SHOWN => format!("its labels are {}", labels.join(" ")),
            _ => format!("its labels are {} …", labels[..MOST_LABELS_SHOWN].join(" ")),
        }
    }
}

impl Puzzle {
    /// Keeps pieces off cells, such as a calendar's `Dec 26`. Spaces or commas part their names. A
    /// name is a label in any case, or coordinates from 1: `r2c3`, or `l1r2c3` in layers.
    pub fn leave_open(&mut self, cells: &str) -> Result<(), PuzzleError> {
        let mut board = self.board.clone();
        let names = cells.split(|c: char| c == ',' || c.is_whitespace());
        for name in names.filter(|name| !name.is_empty()) {
            let Some(index) = board.find(name) else {
                let hint = board.how_cells_are_named();
                return fault(
                    board.line,
                    format!("the board has no cell {}; {hint}", quoted(name)),
                );
            };
            if std::mem::replace(&mut board.cells[index].need, Need::Open) == Need::Open {
                return fault(board.line, format!("cell {} is left open twice", quoted(name)));
            }
        }
        self.board = board;
        Ok(())
    }
}
