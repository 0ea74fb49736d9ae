//! Full grids, brute force and random cells, with no code from the crates under test.

use backtrail_search::Random;

/// A row and a column, from 0.
pub type Cell = (i32, i32);

#[derive(Clone)]
pub struct Grid {
    pub size: i32,
    /// Row by row, with 0 for an empty cell.
    pub digits: Vec<u8>,
}

pub fn all_cells(size: i32) -> impl Iterator<Item = Cell> {
    (0..size * size).map(move |index| (index / size, index % size))
}

/// The height and width of a box, or of a row where there are none.
pub fn box_sides(size: i32) -> (i32, i32) {
    match size {
        4 | 6 | 8 | 10 => (2, size / 2),
        9 | 12 => (3, size / 3),
        _ => (1, size),
    }
}

pub fn box_of(size: i32, (row, column): Cell) -> Cell {
    let (height, width) = box_sides(size);
    (row / height, column / width)
}

pub fn differ(digits: &[i32]) -> bool {
    digits.iter().enumerate().all(|(index, digit)| !digits[..index].contains(digit))
}

pub fn total(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

pub fn occurrences(digits: &[i32], digit: i32) -> usize {
    digits.iter().filter(|&&other| other == digit).count()
}

impl Grid {
    /// 0 outside the grid.
    pub fn at(&self, (row, column): Cell) -> i32 {
        let is_inside = (0..self.size).contains(&row) && (0..self.size).contains(&column);
        if is_inside { self.digits[(row * self.size + column) as usize].into() } else { 0 }
    }

    pub fn on(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    /// Whether the test holds of every two cells, in either order.
    pub fn every_pair(&self, test: impl Fn(Cell, Cell, i32, i32) -> bool) -> bool {
        let cells = || all_cells(self.size);
        cells().all(|a| cells().all(|b| a == b || test(a, b, self.at(a), self.at(b))))
    }

    /// The same of every two that share an edge and are not in `except`.
    pub fn every_edge(&self, except: &[&[Cell]], test: impl Fn(i32, i32) -> bool) -> bool {
        self.every_pair(|a, b, x, y| {
            let is_marked = || except.iter().any(|mark| mark.contains(&a) && mark.contains(&b));
            (a.0 - b.0).abs() + (a.1 - b.1).abs() != 1 || test(x, y) || is_marked()
        })
    }

    /// Up to `most` ways to fill it with no repeat in a row, a column or, if asked, a box.
    pub fn completions(&self, has_boxes: bool, most: usize) -> Vec<Grid> {
        let size = self.size;
        let peers = |a: Cell| {
            let sees = |b: Cell| {
                a.0 == b.0 || a.1 == b.1 || has_boxes && box_of(size, a) == box_of(size, b)
            };
            all_cells(size).enumerate().filter(|&(_, b)| sees(b)).map(|(index, _)| index).collect()
        };
        let mut found = Vec::new();
        self.clone().fill(&all_cells(size).map(peers).collect::<Vec<_>>(), most, &mut found);
        found
    }

    fn fill(&mut self, peers: &[Vec<usize>], most: usize, found: &mut Vec<Grid>) {
        let seen = |cell: usize| {
            peers[cell].iter().fold(1u32, |seen, &peer| seen | 1 << self.digits[peer])
        };
        let empty = (0..peers.len()).filter(|&cell| self.digits[cell] == 0);
        let Some((cell, seen)) =
            empty.map(|cell| (cell, seen(cell))).max_by_key(|(_, seen)| seen.count_ones())
        else {
            return found.push(self.clone());
        };
        for digit in (1..=self.size as u8).filter(|digit| seen >> digit & 1 == 0) {
            if found.len() < most {
                self.digits[cell] = digit;
                self.fill(peers, most, found);
            }
        }
        self.digits[cell] = 0;
    }
}

/// Random choices in a grid of some size.
pub struct Dice {
    pub size: i32,
    pub random: Random,
}

impl Dice {
    /// Both ends are included.
    pub fn roll(&mut self, least: i32, most: i32) -> i32 {
        least + self.random.below((most - least + 1) as usize) as i32
    }

    pub fn digit(&mut self) -> i32 {
        self.roll(1, self.size)
    }

    pub fn digits(&mut self, count: i32) -> Vec<i32> {
        (0..count).map(|_| self.digit()).collect()
    }

    /// Different cells from anywhere.
    pub fn cells(&mut self, least: i32, most: i32) -> Vec<Cell> {
        let mut cells: Vec<_> = all_cells(self.size).collect();
        self.random.shuffle(&mut cells);
        cells.truncate(self.roll(least, most) as usize);
        cells
    }

    /// A king's walk, which may come back to a cell.
    pub fn walk(&mut self, least: i32, most: i32) -> Vec<Cell> {
        let mut cells = self.cells(1, 1);
        for _ in 1..self.roll(least, most) {
            let (row, column) = cells[cells.len() - 1];
            let touches = |cell: &Cell| (cell.0 - row).abs().max((cell.1 - column).abs()) == 1;
            cells.extend(self.cells(self.size.pow(2), self.size.pow(2)).into_iter().find(touches));
        }
        cells
    }

    /// Two cells that share an edge, in either order.
    pub fn domino(&mut self) -> Vec<Cell> {
        loop {
            let cells = self.walk(2, 2);
            if cells[0].0 == cells[1].0 || cells[0].1 == cells[1].1 {
                return cells;
            }
        }
    }

    /// A row or a column, from either end.
    pub fn line(&mut self) -> Vec<Cell> {
        let index = self.digit() - 1;
        let is_row = self.roll(0, 1) == 1;
        let cell = |place| if is_row { (index, place) } else { (place, index) };
        let mut cells: Vec<_> = (0..self.size).map(cell).collect();
        if self.roll(0, 1) == 1 {
            cells.reverse();
        }
        cells
    }

    /// A full grid, with boxes where the size has any.
    pub fn grid(&mut self) -> Grid {
        let mut digits: Vec<_> = (1..=self.size as u8).collect();
        self.random.shuffle(&mut digits);
        digits.resize(self.size.pow(2) as usize, 0);
        Grid { size: self.size, digits }.completions(true, 1).remove(0)
    }

    /// A region for each cell: the boxes or rows, with cells of equal digits in a grid exchanged.
    pub fn regions(&mut self) -> Vec<i32> {
        let size = self.size;
        let number = |(band, stack): Cell| band * box_sides(size).0 + stack;
        let mut regions: Vec<_> = all_cells(size).map(|cell| number(box_of(size, cell))).collect();
        let grid = self.grid();
        for digit in self.digits(2) {
            let cells = self.cells(size * size, size * size);
            let mut same = cells.iter().filter(|&&cell| grid.at(cell) == digit);
            let [a, b] = [(); 2].map(|()| same.next().map(|cell| cell.0 * size + cell.1).unwrap());
            regions.swap(a as usize, b as usize);
        }
        regions
    }
}
