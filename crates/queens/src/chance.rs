//! Queens by chance: blind guessing, and min-conflicts.

use backtrail_search::{Classic, Guess, Places, Random, Repair};

use crate::Queens;

/// The puzzle of this many queens, for the classic methods.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle(pub u16);

impl Classic for Puzzle {
    /// The column of the queen in each row so far.
    type Board = Vec<u32>;

    fn backtracking(&self) -> impl Places<Choice: Send> + AsRef<Vec<u32>> + Clone + Send {
        Queens::new(self.0)
    }

    fn guessing(&self) -> impl Guess + AsRef<Vec<u32>> + Send + use<> {
        Crowd::new(self.0.into())
    }

    fn repairing(&self) -> impl Repair + AsRef<Vec<u32>> + Send + use<> {
        Crowd::new(self.0.into())
    }
}

/// A queen in every row, attacked or not.
struct Crowd {
    columns: Vec<u32>,
    /// The queens on each column, rising diagonal and falling diagonal, one after another.
    on_line: Vec<u32>,
    /// Pairs of queens that share a line.
    conflicts: usize,
}

impl Crowd {
    fn new(n: usize) -> Self {
        Self { columns: vec![0; n], on_line: vec![0; 5 * n], conflicts: 0 }
    }

    fn lines(&self, row: usize, column: usize) -> [usize; 3] {
        let n = self.columns.len();
        [column, n + row + column, 4 * n + row - column]
    }

    /// The queens on the lines through a square.
    fn attackers(&self, row: usize, column: usize) -> usize {
        self.lines(row, column).iter().map(|&line| self.on_line[line] as usize).sum()
    }

    fn put(&mut self, row: usize, column: usize) {
        self.conflicts += self.attackers(row, column);
        self.lines(row, column).iter().for_each(|&line| self.on_line[line] += 1);
        self.columns[row] = column as u32;
    }

    fn lift(&mut self, row: usize) {
        let column = self.columns[row] as usize;
        self.lines(row, column).iter().for_each(|&line| self.on_line[line] -= 1);
        self.conflicts -= self.attackers(row, column);
    }
}

impl Guess for Crowd {
    fn places_and_values(&self) -> (usize, usize) {
        (self.columns.len(), self.columns.len())
    }

    fn fill(&mut self, random: &mut Random) {
        let n = self.columns.len();
        self.on_line.fill(0);
        self.conflicts = 0;
        (0..n).for_each(|row| self.put(row, random.below(n)));
    }

    fn is_solution(&self) -> bool {
        self.conflicts == 0
    }
}

impl Repair for Crowd {
    fn scatter(&mut self, random: &mut Random) {
        self.fill(random);
    }

    fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// Min-conflicts: an attacked queen moves to the least attacked square of her row.
    fn nudge(&mut self, random: &mut Random) {
        let n = self.columns.len();
        // A queen stands on her own three lines.
        let is_attacked = |&row: &usize| self.attackers(row, self.columns[row] as usize) > 3;
        let Some(row) = random.pick((0..n).filter(is_attacked)) else { return };
        self.lift(row);
        let fewest = (0..n).map(|column| self.attackers(row, column)).min();
        // Now and then any square will do, or a small board could stay stuck for good.
        let wander = random.below(2 * n) == 0;
        let is_best = |&column: &usize| wander || Some(self.attackers(row, column)) == fewest;
        let column = random.pick((0..n).filter(is_best));
        self.put(row, column.unwrap_or(0));
    }
}

impl AsRef<Vec<u32>> for Crowd {
    fn as_ref(&self) -> &Vec<u32> {
        &self.columns
    }
}
