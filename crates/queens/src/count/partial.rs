//! A board with some queens anywhere on it.

/// Lanes take over with this many rows left: a fraction of a second's work.
const LANE_ROWS: usize = 16;

/// The lines that queens hold, as bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partial {
    n: usize,
    rows: u32,
    columns: u32,
    /// Bit `row + column`.
    rising: u64,
    /// Bit `31 - row + column`.
    falling: u64,
}

impl Partial {
    pub fn empty(n: usize) -> Self {
        Self { n, rows: 0, columns: 0, rising: 0, falling: 0 }
    }

    fn whole_line(&self) -> u32 {
        u32::MAX >> (32 - self.n)
    }

    pub fn queens(&self) -> usize {
        self.rows.count_ones() as usize
    }

    pub fn open_rows(&self) -> impl Iterator<Item = usize> + use<> {
        let rows = self.rows;
        (0..self.n).filter(move |row| rows >> row & 1 == 0)
    }

    /// The first open column, and the distance from it to just past the last.
    pub fn open_span(&self) -> (u32, u32) {
        let open = self.whole_line() & !self.columns;
        let first = open.trailing_zeros() % 32;
        (first, (32 - open.leading_zeros()) - first)
    }

    /// The squares of an open row that no queen attacks.
    pub fn safe(&self, row: usize) -> u32 {
        let diagonals = self.rising >> row | self.falling >> (31 - row);
        self.whole_line() & !self.columns & !(diagonals as u32)
    }

    /// The board with one more queen, unless her square is attacked.
    pub fn with(&self, row: usize, column: usize) -> Option<Self> {
        (self.rows >> row & 1 == 0 && self.safe(row) >> column & 1 != 0).then(|| Self {
            n: self.n,
            rows: self.rows | 1 << row,
            columns: self.columns | 1 << column,
            rising: self.rising | 1 << (row + column),
            falling: self.falling | 1 << (31 - row + column),
        })
    }

    /// The boards with a queen in one more row, or `None` if this one is ready for the lanes.
    pub fn branches(&self) -> Option<Vec<Self>> {
        let row = self.open_rows().next().filter(|_| self.n - self.queens() > LANE_ROWS)?;
        Some((0..self.n).filter_map(|column| self.with(row, column)).collect())
    }
}
