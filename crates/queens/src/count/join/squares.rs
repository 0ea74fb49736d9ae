//! Which bits of a word stand for which diagonals.
//!
//! Diagonals are numbered by where they cross the cut. One that leaves the board before that shares
//! its number with the next to enter on the other side, as on a cylinder, so two bits for each column
//! are enough.

/// What one or more queens in a row do to a partial half.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The diagonals that must be free. There is always one.
    pub needs: u64,
    /// Those that are still on the board afterwards.
    pub keeps: u64,
    pub adds: u64,
}

impl Step {
    /// This step and then `next`, unless they clash.
    #[inline(always)]
    pub fn then(self, next: Self) -> Option<Self> {
        (self.adds & next.needs == 0).then_some(Self {
            needs: self.needs | next.needs & self.keeps,
            keeps: self.keeps & next.keeps,
            adds: self.adds & next.keeps | next.adds,
        })
    }
}

/// The squares of one half. Rows count from the board's edge towards the cut.
pub(super) struct Squares {
    /// By row and column, the two diagonals.
    diagonals: Vec<[u64; 32]>,
    /// By row, the diagonals that go on to the next.
    kept: Vec<u64>,
}

/// The diagonals that pass through both halves: those between two columns, or if there is a middle
/// row, those through its inner squares.
pub(super) fn crossings(n: usize) -> usize {
    2 * (n - 1 - n % 2)
}

impl Squares {
    /// The upper half and the lower. A diagonal that crosses the cut has the same bit in both: the
    /// `sieve_bits` in the middle of the cut from bit 32 up, and the others from bit 0.
    pub fn of_halves(n: usize, sieve_bits: usize) -> [Self; 2] {
        const FIRST_SPARE: usize = 60;
        let rows = n / 2;
        let crossing = crossings(n) / 2;
        let mut numbers: Vec<_> = (0..n).flat_map(|number| [(0, number), (1, number)]).collect();
        numbers.sort_by_key(|&(_, number)| (2 * number).abs_diff(crossing - 1));
        let places =
            (32..32 + sieve_bits).chain(0..crossings(n) - sieve_bits).chain(FIRST_SPARE..64);
        let mut bits = [[0u64; 32]; 2];
        numbers
            .into_iter()
            .zip(places)
            .for_each(|((way, number), place)| bits[way][number] = 1 << place);

        // A diagonal that runs to the right towards the cut in one half runs to the left in the other.
        [0, 1].map(|way: usize| {
            let right = |row: usize, column: usize| bits[way][(column + rows - row - 1) % n];
            let left = |row: usize, column: usize| bits[1 - way][(column + rows + row) % n];
            let square = |row, column| right(row, column) | left(row, column);
            let spare = |row| if row + 1 == rows { u64::MAX << FIRST_SPARE } else { 0 };
            Self {
                diagonals: (0..rows)
                    .map(|row| std::array::from_fn(|column| square(row, column)))
                    .collect(),
                kept: (0..rows)
                    .map(|row| !(right(row, n - 1) | left(row, 0) | spare(row)))
                    .collect(),
            }
        })
    }

    #[inline(always)]
    pub fn step(&self, row: usize, column: usize) -> Step {
        let needs = self.diagonals[row][column % 32];
        let keeps = self.kept[row];
        Step { needs, keeps, adds: needs & keeps }
    }
}
