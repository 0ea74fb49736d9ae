//! One solution for a board of any size, in time and memory that grow as N does.

use backtrail_search::{Control, Meaning, Meter, Outcome, Random, Steps};

/// A solution by formula, as each row's column from 0; `None` for 2 and 3, which have none.
///
/// The queens go down the even columns and then the odd ones, a knight's move apart. Two sizes in
/// every six need a few of them moved.
pub fn place(n: u32) -> Option<Vec<u32>> {
    if n == 2 || n == 3 {
        return None;
    }
    let mut columns: Vec<u32> = (1..n).step_by(2).chain((0..n).step_by(2)).collect();
    let (upper, lower) = columns.split_at_mut(n as usize / 2);
    match n % 6 {
        2 => {
            lower.swap(0, 1);
            lower[2..].rotate_left(1);
        }
        3 => {
            upper.rotate_left(1);
            lower.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}

/// A random solution, the same for the same seed; `None` for 2 and 3.
///
/// The columns are a permutation, so only diagonals can clash. Nearly every queen finds a free
/// square in a few draws, and swaps then mend the few dozen that did not. The method is Sosič and
/// Gu's ("Efficient local search with conflict minimization", 1994).
pub fn place_at_random(n: u32, seed: u64, control: &Control) -> Outcome<Option<Vec<u32>>> {
    if n == 2 || n == 3 {
        return Ok(None);
    }
    let mut meter = Meter::start(control)?;
    let mut random = Random::new(seed);
    // A small board can get stuck, and then starts again.
    loop {
        let mut board = Diagonals { columns: (0..n).collect(), queens: vec![0; 4 * n as usize] };
        let unlucky = board.scatter(&mut random, &mut meter)?;
        if board.mend(&unlucky, &mut random, &mut meter)? {
            return Ok(Some(board.columns));
        }
    }
}

/// Draws for a free square before a queen settles for an attacked one.
const DRAWS: usize = 64;

struct Diagonals {
    columns: Vec<u32>,
    /// The queens on each rising diagonal, then on each falling one.
    queens: Vec<u8>,
}

impl Diagonals {
    fn lines(&self, row: usize) -> [usize; 2] {
        let n = self.columns.len();
        let column = self.columns[row] as usize;
        [row + column, 3 * n + row - column]
    }

    /// The queens on the two diagonals through a row's square.
    fn load(&self, row: usize) -> usize {
        self.lines(row).iter().map(|&line| usize::from(self.queens[line])).sum()
    }

    fn add(&mut self, row: usize, change: i8) {
        for line in self.lines(row) {
            self.queens[line] = self.queens[line].wrapping_add_signed(change);
        }
    }

    /// Places every queen, and returns the rows of those that met an attack.
    fn scatter(&mut self, random: &mut Random, meter: &mut Meter) -> Outcome<Vec<usize>> {
        let n = self.columns.len();
        let mut unlucky = Vec::new();
        for row in 0..n {
            let draws = (0..DRAWS).position(|_| {
                self.columns.swap(row, row + random.below(n - row));
                self.load(row) == 0
            });
            unlucky.extend(draws.is_none().then_some(row));
            self.add(row, 1);
            meter.counting(Meaning::Move).add(Steps {
                nodes: 1,
                tried: draws.map_or(DRAWS, |failed| failed + 1) as u64,
                depth: row + 1,
                ..Steps::NONE
            })?;
            meter.advance(1.0 / n as f64);
        }
        Ok(unlucky)
    }

    /// Swaps each attacked queen's column with another's so that both are safe.
    fn mend(&mut self, rows: &[usize], random: &mut Random, meter: &mut Meter) -> Outcome<bool> {
        let n = self.columns.len();
        for &row in rows {
            let mut patience = (4 * n).min(100_000);
            while self.load(row) > 2 {
                let other = random.below(n);
                if other != row {
                    self.swap(row, other);
                    if self.load(row) + self.load(other) > 4 {
                        self.swap(row, other);
                    }
                }
                meter.add(Steps { tried: 1, ..Steps::NONE })?;
                patience -= 1;
                if patience == 0 {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn swap(&mut self, row: usize, other: usize) {
        self.add(row, -1);
        self.add(other, -1);
        self.columns.swap(row, other);
        self.add(row, 1);
        self.add(other, 1);
    }
}
