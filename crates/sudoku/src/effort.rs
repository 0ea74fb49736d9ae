//! How many puzzles a thread takes at a time.

use crate::Puzzle;

/// What a job does with each puzzle. A thread's **piece** of a batch is some milliseconds of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// No search, as in converting.
    Scan,
    /// A search for a solution or two.
    Solve,
    /// Dozens of those, as in rating and minimising.
    Study,
    /// Milliseconds even for a classic puzzle.
    Slow,
}

impl Effort {
    /// The weight of a piece. So many classic puzzles keep the lanes full.
    pub const PIECE: usize = 2048;

    /// A puzzle's part of a [`PIECE`](Self::PIECE).
    #[inline]
    pub fn weight(self, puzzle: &Puzzle) -> usize {
        let size = puzzle.shape().size();
        match self {
            Self::Scan => 1,
            _ if size > 9 || puzzle.is_variant() => Self::PIECE,
            Self::Solve if size == 9 => 1,
            // Smaller grids do not run in lanes.
            Self::Solve => 8,
            Self::Study => 64,
            Self::Slow => Self::PIECE,
        }
    }

    /// How many puzzles like this one make a piece.
    pub fn piece_length(self, puzzle: &Puzzle) -> usize {
        Self::PIECE / self.weight(puzzle)
    }

    /// Cuts a batch into pieces.
    pub fn pieces<T>(
        self,
        mut batch: &[T],
        puzzle_of: impl Fn(&T) -> &Puzzle,
    ) -> impl Iterator<Item = &[T]> {
        std::iter::from_fn(move || {
            let mut load = 0;
            let mut length = 0;
            while load < Self::PIECE
                && let Some(next) = batch.get(length)
            {
                load += self.weight(puzzle_of(next));
                length += 1;
            }
            batch.split_off(..length).filter(|piece| !piece.is_empty())
        })
    }
}
