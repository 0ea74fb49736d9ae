//! Puzzles that are made harder a move at a time: by erasing givens, or by joining cages.

use backtrail_search::Random;
use backtrail_variant::{Digits, Rule, Rules, digits};

use crate::human::variant::{Cells, Layout};
use crate::{Grid, Level, Puzzle, Recipe};

pub(super) trait Draft: Clone {
    type Move;

    /// Says whether the move could be made.
    fn make(&mut self, one: &Self::Move) -> bool;

    fn puzzle(&self) -> Puzzle;

    /// Lends the layout of that puzzle.
    fn with_layout<T>(&self, puzzle: &Puzzle, borrow: impl FnOnce(&Layout) -> T) -> T;

    /// Whether it looks as its kind should.
    fn is_presentable(&self, recipe: &Recipe) -> bool;
}

/// Fixed rules, and givens that go.
#[derive(Clone)]
pub(super) struct Givens<'a> {
    pub layout: &'a Layout,
    pub grid: Grid,
    pub fewest: usize,
}

impl Draft for Givens<'_> {
    type Move = Vec<usize>;

    fn make(&mut self, orbit: &Vec<usize>) -> bool {
        let is_given = self.grid.digits()[orbit[0]] != 0;
        let may_go = is_given && self.grid.filled() >= self.fewest.saturating_add(orbit.len());
        orbit.iter().filter(|_| may_go).for_each(|&cell| self.grid.digits_mut()[cell] = 0);
        may_go
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle::from(self.grid.clone()).with_rules(Some(self.layout.rules.clone()))
    }

    fn with_layout<T>(&self, _: &Puzzle, borrow: impl FnOnce(&Layout) -> T) -> T {
        borrow(self.layout)
    }

    fn is_presentable(&self, recipe: &Recipe) -> bool {
        recipe.clues.contains(&self.grid.filled())
    }
}

/// Cages that cover the grid, at first of one cell each.
#[derive(Clone)]
pub(super) struct Cages<'a> {
    solution: &'a Grid,
    /// That of each cell.
    cages: Vec<Cells>,
}

/// Joins the cages on the two sides of an edge, unless one of them or the result is too large.
pub(super) struct Join {
    edge: [usize; 2],
    most_in_smaller: usize,
    most_in_all: usize,
}

/// Bounds on the first cages, each as likely as any other. Books have mostly twos and threes.
const FIRST_SIZES: [usize; 6] = [2, 2, 2, 3, 3, 4];

const LARGEST_CAGE: usize = 6;

impl<'a> Cages<'a> {
    pub fn new(solution: &'a Grid) -> Self {
        let cages = (0..solution.shape().cells()).map(|cell| Cells::of(&[cell])).collect();
        Self { solution, cages }
    }

    /// The moves that take in the single cells, and then those that make the cages larger.
    pub fn moves(&self, random: &mut Random) -> [Vec<Join>; 2] {
        let shape = self.solution.shape();
        let largest = LARGEST_CAGE.min(shape.size() * 2 / 3).max(3);
        let mut pass = |most_in_smaller, sizes: &[usize]| {
            let mut edges = shape.edges();
            random.shuffle(&mut edges);
            let join = |edge| {
                let most_in_all = sizes[random.below(sizes.len())].min(largest);
                Join { edge, most_in_smaller, most_in_all }
            };
            edges.into_iter().map(join).collect::<Vec<_>>()
        };
        let singles = [pass(1, &FIRST_SIZES), pass(1, &[largest - 1])];
        let larger = [pass(1, &[largest]), pass(2, &[4]), pass(2, &[5]), pass(3, &[largest])];
        [singles.into_iter().flatten().collect(), larger.into_iter().flatten().collect()]
    }

    fn digits(&self, cage: Cells) -> Digits {
        cage.iter().fold(0, |all, cell| all | digits::only(self.solution.digits()[cell]))
    }
}

impl Draft for Cages<'_> {
    type Move = Join;

    fn make(&mut self, join: &Join) -> bool {
        let [one, other] = join.edge.map(|cell| self.cages[cell]);
        let both = one | other;
        let may_join = self.digits(one) & self.digits(other) == 0
            && one.len().min(other.len()) <= join.most_in_smaller
            && both.len() <= join.most_in_all;
        both.iter().filter(|_| may_join).for_each(|cell| self.cages[cell] = both);
        may_join
    }

    fn puzzle(&self) -> Puzzle {
        let shape = self.solution.shape();
        let cage = |(cell, &cage): (usize, &Cells)| {
            let cells: Vec<_> = cage.iter().collect();
            let total = digits::total(self.digits(cage)) as u16;
            (cells[0] == cell).then(|| Rule::cage(shape.size(), &cells, Some(total)))
        };
        let cages = self.cages.iter().enumerate().filter_map(cage).collect();
        Puzzle::from(Grid::empty(shape)).with_rules(Some(rules(shape.size(), true, cages)))
    }

    fn with_layout<T>(&self, puzzle: &Puzzle, borrow: impl FnOnce(&Layout) -> T) -> T {
        borrow(&Layout::new(puzzle.shape(), puzzle.rules().expect("it has cages")))
    }

    /// A cage of one cell is as good as a given, so there are few.
    fn is_presentable(&self, recipe: &Recipe) -> bool {
        let most = match recipe.ratings.end().level() {
            Level::Easy => 6,
            Level::Medium => 3,
            _ => 2,
        };
        self.cages.iter().filter(|cage| cage.len() == 1).count() <= most
    }
}

pub(super) fn rules(size: usize, has_boxes: bool, list: Vec<Rule>) -> Rules {
    Rules::new(size, has_boxes, list).expect("generated rules are well formed")
}
