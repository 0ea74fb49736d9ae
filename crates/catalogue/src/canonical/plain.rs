//! Every order of the columns, and under each every order of the rows that has not yet lost.

use super::line_orders;
use crate::{CELLS, Digits};

/// The least line of any grid, and the number of automorphisms.
#[cold]
pub(super) fn least(digits: &Digits) -> (Digits, u32) {
    let mut best = Best { rows: [WORST; 9], count: 0 };
    for columns in line_orders() {
        for [down, across] in [[9, 1], [1, 9]] {
            let row = |row: usize| columns.map(|at| digits[row * down + usize::from(at) * across]);
            best.descend(&std::array::from_fn(row), 0, 0, [0; 10]);
        }
    }
    (std::array::from_fn::<_, CELLS, _>(|cell| best.rows[cell / 9][cell % 9]), best.count)
}

type Row = [u8; 9];

const WORST: Row = [u8::MAX; 9];

struct Best {
    rows: [Row; 9],
    count: u32,
}

impl Best {
    /// Tries each row that may follow the `taken` ones, the last of which is `latest`.
    fn descend(&mut self, rows: &[Row; 9], taken: u16, latest: usize, labels: [u8; 10]) {
        let depth = taken.count_ones() as usize;
        if depth == 9 {
            self.count += 1;
            return;
        }
        let band = latest / 3 * 3;
        let choices = if depth.is_multiple_of(3) { 0..9 } else { band..band + 3 };
        for row in choices.filter(|row| taken >> row & 1 == 0) {
            let mut labels = labels;
            let renamed = rows[row].map(|digit| {
                if digit != 0 && labels[usize::from(digit)] == 0 {
                    labels[usize::from(digit)] = 1 + labels.into_iter().fold(0, u8::max);
                }
                labels[usize::from(digit)]
            });
            if renamed < self.rows[depth] {
                self.rows[depth..].fill(WORST);
                self.rows[depth] = renamed;
                self.count = 0;
            }
            if renamed == self.rows[depth] {
                self.descend(rows, taken | 1 << row, row, labels);
            }
        }
    }
}
