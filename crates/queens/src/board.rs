//! Queens on a board, and whether they are at peace.

use std::fmt;

/// A square. It is counted from 0 and displayed from 1, as in `r1c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

impl Square {
    /// Its row, column and two diagonals, numbered among the `6 * n` lines of a board.
    #[inline]
    pub(crate) fn lines(self, n: usize) -> [usize; 4] {
        let row = self.row as usize;
        let column = self.column as usize;
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    }

    /// Whether a queen here attacks one there.
    pub fn attacks(self, other: Self) -> bool {
        let down = self.row.abs_diff(other.row);
        let across = self.column.abs_diff(other.column);
        down == 0 || across == 0 || down == across
    }
}

/// The squares of queens that stand one in each row, from the top.
pub fn squares(columns: &[u32]) -> impl Iterator<Item = Square> + Clone {
    (0..).zip(columns).map(|(row, &column)| Square { row, column })
}

/// What is to be said of some queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They are a solution.
    Valid,
    /// These two attack each other. The second is the first queen to attack an earlier one.
    Attack(Square, Square),
    /// No two attack, but there are only this many.
    Incomplete(usize),
    /// This one is not on the board.
    Outside(Square),
}

/// Judges queens that stand one in each row, given by their columns from 0, in linear time.
pub fn verify(columns: &[u32]) -> Verdict {
    verify_squares(columns.len(), squares(columns))
}

/// Judges queens anywhere on a board of `n` squares a side, in linear time.
pub fn verify_squares(n: usize, queens: impl Iterator<Item = Square> + Clone) -> Verdict {
    // Rows, columns, and the diagonals of each direction, in one set of bits.
    let mut held = vec![0u64; (6 * n).div_ceil(64)];
    let mut count = 0;
    for queen in queens.clone() {
        if queen.row.max(queen.column) as usize >= n {
            return Verdict::Outside(queen);
        }
        for line in queen.lines(n) {
            if held[line / 64] >> (line % 64) & 1 != 0 {
                let earlier = queens.clone().find(|earlier| earlier.attacks(queen));
                return Verdict::Attack(earlier.unwrap_or(queen), queen);
            }
            held[line / 64] |= 1 << (line % 64);
        }
        count += 1;
    }
    if count == n { Verdict::Valid } else { Verdict::Incomplete(count) }
}

/// Whether a solution is the least of its turns and reflections, and so stands for them all.
pub fn is_least_of_class(columns: &[u32]) -> bool {
    let last = columns.len().saturating_sub(1);
    let mut transposed = vec![0; columns.len()];
    squares(columns).for_each(|queen| transposed[queen.column as usize] = queen.row);
    [columns, &transposed].into_iter().all(|image| {
        [(false, false), (false, true), (true, false), (true, true)].into_iter().all(
            |(up, over)| {
                let column = |row| image[if up { last - row } else { row }];
                let flipped = (0..=last)
                    .map(|row| if over { last as u32 - column(row) } else { column(row) });
                columns.iter().copied().le(flipped)
            },
        )
    })
}
