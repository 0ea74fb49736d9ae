//! Queens as a student would first solve it: row by row, columns ascending.

mod places;

use backtrail_search::Problem;

use crate::Square;

/// A board being filled from the top, as a [`Problem`].
#[derive(Clone, Debug)]
pub struct Queens {
    n: u32,
    /// The column of the queen in each row so far.
    columns: Vec<u32>,
    /// Which columns, rising diagonals and falling diagonals hold a queen, one after another.
    held: Vec<bool>,
}

impl Queens {
    /// An empty board with `n` squares a side.
    pub fn new(n: u16) -> Self {
        Self { n: n.into(), columns: Vec::new(), held: vec![false; 5 * usize::from(n)] }
    }

    /// The column, from 0, of the queen in each row so far.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    fn lines(&self, Square { row, column }: Square) -> [usize; 3] {
        [column, self.n + row + column, 4 * self.n + row - column].map(|line| line as usize)
    }
}

impl Problem for Queens {
    type Choice = Square;

    fn is_solved(&self) -> bool {
        self.columns.len() == self.n as usize
    }

    fn choices(&self) -> impl Iterator<Item = Square> {
        let row = self.columns.len() as u32;
        (0..self.n).map(move |column| Square { row, column })
    }

    fn allows(&self, square: Square) -> bool {
        self.lines(square).iter().all(|&line| !self.held[line])
    }

    fn place(&mut self, square: Square) {
        self.lines(square).iter().for_each(|&line| self.held[line] = true);
        self.columns.push(square.column);
    }

    fn undo(&mut self, square: Square) {
        self.lines(square).iter().for_each(|&line| self.held[line] = false);
        self.columns.pop();
    }
}

#[doc(hidden)]
impl AsRef<Vec<u32>> for Queens {
    fn as_ref(&self) -> &Vec<u32> {
        &self.columns
    }
}
