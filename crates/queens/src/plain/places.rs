//! What a [`Lookahead`](backtrail_search::Lookahead) needs of queens: a place is a row, and its
//! values are the columns.

use backtrail_search::{Candidates, Places, Strategy};

use super::Queens;
use crate::Square;

/// The column of a row that has no queen, though a later row has.
const OPEN: u32 = u32::MAX;

impl Places for Queens {
    fn places_and_values(&self) -> (usize, usize) {
        (self.n as usize, self.n as usize)
    }

    fn choice(&self, row: usize, column: usize) -> Square {
        Square { row: row as u32, column: column as u32 }
    }

    fn locate(&self, square: Square) -> (usize, usize) {
        (square.row as usize, square.column as usize)
    }

    fn value(&self, row: usize) -> Option<usize> {
        self.columns.get(row).filter(|&&column| column != OPEN).map(|&column| column as usize)
    }

    fn fill(&mut self, square: Square) {
        self.lines(square).iter().for_each(|&line| self.held[line] = true);
        self.columns.resize(self.n as usize, OPEN);
        self.columns[square.row as usize] = square.column;
    }

    fn clear(&mut self, square: Square) {
        self.lines(square).iter().for_each(|&line| self.held[line] = false);
        self.columns[square.row as usize] = OPEN;
    }

    fn strike_at_start(&self, candidates: &mut Candidates, strategy: Strategy) -> bool {
        for (row, &column) in self.columns.iter().enumerate() {
            self.strike_around(self.choice(row, column as usize), candidates, strategy);
        }
        true
    }

    fn strike_around(&self, queen: Square, candidates: &mut Candidates, _: Strategy) -> bool {
        let n = self.n as usize;
        let (row, column) = self.locate(queen);
        for other in (0..n).filter(|&other| other != row) {
            let distance = other.abs_diff(row);
            candidates.strike(other, column);
            if column >= distance {
                candidates.strike(other, column - distance);
            }
            if column + distance < n {
                candidates.strike(other, column + distance);
            }
        }
        true
    }
}
