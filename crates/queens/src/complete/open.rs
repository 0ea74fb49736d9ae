//! The squares that a board leaves free.

use backtrail_cover::{Cover, Solver};
use backtrail_search::{Learner, Meter, Outcome};

use super::Board;
use crate::Square;

/// Lines are numbered: the rows, the columns, then the diagonals of each direction.
pub(super) struct Open {
    n: usize,
    /// Whether each line has a queen, or is excluded.
    held: Vec<bool>,
    /// The free columns of each row.
    pub free: Vec<Vec<u32>>,
}

impl Open {
    /// `None` if the queens have a flaw, or if the open rows cannot all get a column of their own.
    /// Search would need exponential time to see the latter.
    pub fn unless_hopeless(board: &Board, meter: &mut Meter) -> Outcome<Option<Self>> {
        if board.flaw().is_some() {
            return Ok(None);
        }
        let mut open = Self { n: board.n, held: vec![false; 6 * board.n], free: Vec::new() };
        for &queen in &board.queens {
            open.lines_of(queen).into_iter().for_each(|line| open.held[line] = true);
        }
        board.excluded.iter().for_each(|&line| open.held[line] = true);
        for row in 0..board.n as u32 {
            let is_free = |&column: &u32| {
                let square = Square { row, column };
                open.lines_of(square).iter().all(|&line| !open.held[line])
                    && !board.blocked.contains(&square)
            };
            let columns = if open.held[row as usize] { 0 } else { board.n as u32 };
            open.free.push((0..columns).filter(is_free).collect());
            meter.work(board.n as u64 / 64)?;
        }
        for direction in 1..4 {
            if !open.rows_match(direction, meter)? {
                return Ok(None);
            }
        }
        Ok(Some(open))
    }

    pub fn lines(&self) -> usize {
        self.held.len()
    }

    #[inline]
    pub fn lines_of(&self, square: Square) -> [usize; 4] {
        square.lines(self.n)
    }

    fn needs_queen(&self, line: usize) -> bool {
        line < 2 * self.n && !self.held[line]
    }

    pub fn open_rows(&self) -> impl Iterator<Item = u32> {
        (0..self.n as u32).filter(|&row| !self.held[row as usize])
    }

    pub fn len(&self) -> usize {
        self.free.iter().map(Vec::len).sum()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.n as u32).flat_map(|row| self.squares_of(row))
    }

    pub fn squares_of(&self, row: u32) -> impl Iterator<Item = Square> {
        self.free[row as usize].iter().map(move |&column| Square { row, column })
    }

    /// Exact cover, with an option for each of the [`squares`](Self::squares).
    pub fn solver(&self, meter: &mut Meter) -> Outcome<Solver> {
        let mut cover = Cover::new();
        let item = |line| if self.needs_queen(line) { cover.primary() } else { cover.secondary() };
        let items: Vec<_> = (0..self.lines()).map(item).collect();
        for square in self.squares() {
            let option = cover.option(self.lines_of(square).map(|line| items[line]));
            option.expect("a square has four different lines, and the largest board fits");
            meter.work(1)?;
        }
        Ok(Solver::new(&cover))
    }

    /// The search that learns, with the same options.
    pub fn learner(&self) -> Learner {
        let required: Vec<_> = (0..self.lines()).map(|line| self.needs_queen(line)).collect();
        Learner::new(
            self.squares().map(|square| self.lines_of(square).map(|line| line as u32)).collect(),
            &required,
        )
    }

    /// Whether each open row can have a line of one direction to itself: a bipartite matching, by
    /// breadth-first augmenting paths.
    fn rows_match(&self, direction: usize, meter: &mut Meter) -> Outcome<bool> {
        let mut owners = vec![None; self.lines()];
        let mut owned = vec![None; self.n];
        // For each line, the latest start that reached it, and from which row.
        let mut reached = vec![(u32::MAX, 0); self.lines()];
        'rows: for start in self.open_rows() {
            let mut queue = std::collections::VecDeque::from([start]);
            while let Some(row) = queue.pop_front() {
                meter.work(1 + self.free[row as usize].len() as u64 / 64)?;
                for line in self.squares_of(row).map(|square| self.lines_of(square)[direction]) {
                    if reached[line].0 == start {
                        continue;
                    }
                    reached[line] = (start, row);
                    if let Some(owner) = owners[line] {
                        queue.push_back(owner);
                        continue;
                    }
                    let mut next = Some(line);
                    while let Some(line) = next {
                        owners[line] = Some(reached[line].1);
                        next = owned[reached[line].1 as usize].replace(line);
                    }
                    continue 'rows;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
