//! A random full grid for any houses and peers. It does not use the solver, so that a seed's
//! puzzles do not depend on the order in which that searches.

use backtrail_search::Random;
use backtrail_variant::{Digits, digits};

use crate::Grid;
use crate::human::variant::Layout;

/// A fresh start is quicker than a longer search, and some jigsaws have no solution.
const MAX_GUESSES: usize = 500;

/// Of a cell's candidates, those to try first. It is shown the digits so far, with 0 for a blank.
pub(super) type Preference<'a> = &'a dyn Fn(&[u8], usize) -> Digits;

pub(super) fn fill(layout: &Layout, prefer: Preference, random: &mut Random) -> Option<Grid> {
    let shape = layout.shape;
    let mut filler = Filler { layout, prefer, random, grid: Grid::empty(shape), guesses: 0 };
    filler.complete(&vec![digits::all(shape.size()); shape.cells()]).then_some(filler.grid)
}

struct Filler<'a> {
    layout: &'a Layout,
    prefer: Preference<'a>,
    random: &'a mut Random,
    grid: Grid,
    guesses: usize,
}

impl Filler<'_> {
    fn complete(&mut self, candidates: &[Digits]) -> bool {
        let Some((cell, mut untried)) = self.narrowest(candidates) else { return true };
        self.guesses += usize::from(untried.count_ones() > 1);
        let preferred = (self.prefer)(self.grid.digits(), cell);
        while untried != 0 && self.guesses < MAX_GUESSES {
            let among = if untried & preferred == 0 { untried } else { untried & preferred };
            let digit = self.random.pick(digits::each(among)).expect("one is untried");
            untried ^= digits::only(digit);
            let mut next = candidates.to_vec();
            self.layout.peers[cell].iter().for_each(|peer| next[peer] &= !digits::only(digit));
            next[cell] = digits::only(digit);
            self.grid.digits_mut()[cell] = digit;
            if self.complete(&next) {
                return true;
            }
        }
        self.grid.digits_mut()[cell] = 0;
        false
    }

    /// The blank with the fewest digits to try, and those. At a dead end there are none.
    fn narrowest(&self, candidates: &[Digits]) -> Option<(usize, Digits)> {
        let is_blank = |cell: &usize| self.grid.digits()[*cell] == 0;
        let blanks = (0..candidates.len()).filter(is_blank);
        let cell = blanks.min_by_key(|&cell| candidates[cell].count_ones())?;
        for house in self.layout.houses.iter().filter(|_| candidates[cell].count_ones() > 1) {
            let (once, alone) = house.tally(candidates);
            if once != digits::all(self.layout.shape.size()) {
                return Some((cell, 0));
            }
            let mut blanks = house.cells.iter().copied().filter(is_blank);
            if let Some(cell) = blanks.find(|&cell| candidates[cell] & alone != 0) {
                return Some((cell, candidates[cell] & alone));
            }
        }
        Some((cell, candidates[cell]))
    }
}
