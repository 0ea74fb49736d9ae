//! The solver for grids of any size.
//!
//! After each choice it places naked and hidden singles and applies locked candidates, until
//! nothing changes. It then branches where there are fewest ways on: a cell's digits, or a digit's
//! two places in a unit.

use backtrail_search::{Control, Outcome, Problem, Random};

use crate::bits::{bit, digits, lowest_digit};
use crate::shape::Tables;
use crate::{Grid, Placement, Puzzle, Shape};

/// The most lines in a band or stack: the width of a box at 22x22.
const MAX_LINES: usize = 12;

/// A contradiction: the choices in force lead to no solution.
struct DeadEnd;

#[derive(Clone, Debug)]
pub(crate) struct General {
    shape: Shape,
    tables: &'static Tables,
    candidates: Vec<u32>,
    /// The candidates before each choice in force, end to end.
    saved: Vec<u32>,
    /// Cells that are down to one digit, which their peers have yet to lose.
    fresh: Vec<usize>,
    dead: bool,
}

impl General {
    pub fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let candidates = puzzle.allowed();
        let fresh = (0..shape.cells()).filter(|&c| candidates[c].is_power_of_two()).collect();
        let dead = candidates.contains(&0);
        let mut state =
            Self { shape, tables: shape.tables(), candidates, saved: Vec::new(), fresh, dead };
        state.dead = dead || state.propagate().is_err();
        state
    }

    /// The solution, once there is one.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (digit, &candidates) in grid.digits_mut().iter_mut().zip(&self.candidates) {
            *digit = lowest_digit(candidates);
        }
        grid
    }

    /// What is left of the puzzle, as pencil marks, unless it is at a dead end.
    pub fn remainder(&self) -> Option<Puzzle> {
        (!self.dead).then(|| Puzzle::from_marks(self.shape, self.candidates.clone()))
    }

    /// A random solution, of a puzzle that has so many that starting afresh at each dead end finds
    /// one soon.
    pub fn fill_at_random(&self, random: &mut Random, control: &Control) -> Outcome<Grid> {
        loop {
            control.proceed()?;
            let mut state = self.clone();
            while !state.dead {
                let Some(choice) = random.pick(state.narrowest().into_iter()) else {
                    return Ok(state.grid());
                };
                state.saved.clear();
                state.place(choice);
            }
        }
    }

    /// Limits a cell to `keep`, and says whether that removed anything.
    #[inline]
    fn restrict(&mut self, cell: usize, keep: u32) -> Result<bool, DeadEnd> {
        let before = self.candidates[cell];
        let after = before & keep;
        if after == before {
            return Ok(false);
        }
        self.candidates[cell] = after;
        if after.is_power_of_two() {
            self.fresh.push(cell);
        }
        if after == 0 { Err(DeadEnd) } else { Ok(true) }
    }

    fn propagate(&mut self) -> Result<(), DeadEnd> {
        loop {
            while let Some(cell) = self.fresh.pop() {
                let others = !self.candidates[cell];
                for &peer in &self.tables.peers[cell] {
                    self.restrict(peer, others)?;
                }
            }
            if !self.hidden_singles()? && !self.locked_candidates()? {
                return Ok(());
            }
        }
    }

    /// The digits that a unit has in at least one, two and three cells.
    #[inline]
    fn tally(&self, unit: &[usize]) -> [u32; 3] {
        unit.iter().map(|&cell| self.candidates[cell]).fold([0; 3], |[once, twice, thrice], set| {
            [once | set, twice | once & set, thrice | twice & set]
        })
    }

    fn hidden_singles(&mut self) -> Result<bool, DeadEnd> {
        let mut changed = false;
        for unit in &self.tables.units {
            let [once, twice, _] = self.tally(unit);
            if once != self.shape.all_digits() {
                return Err(DeadEnd);
            }
            for &cell in unit {
                let hidden = self.candidates[cell] & !twice;
                if hidden != 0 && hidden != self.candidates[cell] {
                    changed |= self.restrict(cell, hidden & hidden.wrapping_neg())?;
                }
            }
        }
        Ok(changed)
    }

    fn locked_candidates(&mut self) -> Result<bool, DeadEnd> {
        let size = self.shape.size();
        let high = self.shape.box_rows();
        let wide = self.shape.box_columns();
        let mut changed = false;
        for band in self.tables.units[2 * size..].chunks(high) {
            changed |= self.lock_lines(band, wide)?;
        }
        for stack in self.tables.units[size..2 * size].chunks(wide) {
            changed |= self.lock_lines(stack, high)?;
        }
        Ok(changed)
    }

    /// Within a band or stack, a digit that a line has in one box only, or a box in one line
    /// only, leaves the rest of that box and that line. Boxes cut a line in `length`s.
    fn lock_lines(&mut self, lines: &[Vec<usize>], length: usize) -> Result<bool, DeadEnd> {
        // As many boxes lie along these lines as there are lines.
        let count = lines.len();
        let cells = |line: usize, part: usize| &lines[line][part * length..][..length];
        let crossings = || (0..count).flat_map(|line| (0..count).map(move |part| (line, part)));
        let mut segments = [[0; MAX_LINES]; MAX_LINES];
        let mut in_line = [[0; 2]; MAX_LINES];
        let mut in_box = [[0; 2]; MAX_LINES];
        let see = |[once, twice]: [u32; 2], set: u32| [once | set, twice | once & set];
        for (line, part) in crossings() {
            let set = cells(line, part).iter().fold(0, |set, &cell| set | self.candidates[cell]);
            segments[line][part] = set;
            (in_line[line], in_box[part]) = (see(in_line[line], set), see(in_box[part], set));
        }
        let locked =
            |line: usize, part: usize| segments[line][part] & !(in_line[line][1] & in_box[part][1]);
        let mut by_line = [0; MAX_LINES];
        let mut by_box = [0; MAX_LINES];
        for (line, part) in crossings() {
            by_line[line] |= locked(line, part);
            by_box[part] |= locked(line, part);
        }
        let mut changed = false;
        for (line, part) in crossings() {
            let lost = (by_line[line] | by_box[part]) & !locked(line, part);
            if segments[line][part] & lost != 0 {
                for &cell in cells(line, part) {
                    changed |= self.restrict(cell, !lost)?;
                }
            }
        }
        Ok(changed)
    }

    /// The fewest choices of which one must be right.
    fn narrowest(&self) -> Vec<Placement> {
        let open = |cell: usize| !self.candidates[cell].is_power_of_two();
        let crowd: Vec<usize> =
            self.tables.units.iter().map(|u| u.iter().filter(|&&c| open(c)).count()).collect();
        let rank = |&cell: &usize| {
            let neighbours: usize = self.tables.units_of[cell].iter().map(|&u| crowd[u]).sum();
            (self.candidates[cell].count_ones(), usize::MAX - neighbours)
        };
        let Some(cell) = (0..self.candidates.len()).filter(|&c| open(c)).min_by_key(rank) else {
            return Vec::new();
        };
        if self.candidates[cell].count_ones() > 2 {
            for unit in &self.tables.units {
                let [_, twice, thrice] = self.tally(unit);
                if let Some(digit) = digits(twice & !thrice).next() {
                    let places = unit.iter().filter(|&&c| self.candidates[c] & bit(digit) != 0);
                    return places.map(|&cell| Placement::new(self.shape, cell, digit)).collect();
                }
            }
        }
        digits(self.candidates[cell]).map(|digit| Placement::new(self.shape, cell, digit)).collect()
    }
}

impl Problem for General {
    type Choice = Placement;

    fn is_solved(&self) -> bool {
        !self.dead && self.candidates.iter().all(|set| set.is_power_of_two())
    }

    fn choices(&self) -> impl Iterator<Item = Placement> {
        if self.dead { Vec::new() } else { self.narrowest() }.into_iter()
    }

    fn allows(&self, _: Placement) -> bool {
        true
    }

    fn place(&mut self, Placement { cell, digit, .. }: Placement) {
        self.saved.extend_from_slice(&self.candidates);
        self.fresh.clear();
        self.dead = self.restrict(cell.into(), bit(digit)).and_then(|_| self.propagate()).is_err();
    }

    fn undo(&mut self, _: Placement) {
        let start = self.saved.len() - self.candidates.len();
        self.candidates.copy_from_slice(&self.saved[start..]);
        self.saved.truncate(start);
        self.dead = false;
    }
}
