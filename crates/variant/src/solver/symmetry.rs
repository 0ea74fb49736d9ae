//! Digits that nothing tells apart, as in a jigsaw without givens.
//!
//! Any permutation of them turns a solution into another. So the search asks that they ascend along
//! the first row, and each solution that it finds stands for all their permutations.

use std::ops::ControlFlow;

use crate::{Constraint, Digits, Rules, digits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    alike: Digits,
}

impl Symmetry {
    /// Finds the largest set of digits that are candidates in the same cells, under rules that ask
    /// only for cells to differ.
    pub fn new(rules: &Rules, candidates: &[Digits]) -> Self {
        let mut stated = (0..rules.list().len()).flat_map(|index| rules.constraints(index));
        if !stated.all(|constraint| matches!(constraint, Constraint::Distinct(_))) {
            return Self { alike: 0 };
        }
        let like = |digit: Digits| {
            let side = |&set: &Digits| if set & digit == 0 { !set } else { set };
            candidates.iter().map(side).fold(digits::all(rules.size()), |alike, side| alike & side)
        };
        let classes = (1..=rules.size() as u8).map(|digit| like(digits::only(digit)));
        Self { alike: classes.max_by_key(|class| class.count_ones()).unwrap_or(0) }
    }

    /// The constraint that leaves one solution of each kind.
    pub fn breaker(self, size: usize) -> Option<Constraint> {
        let step = |&waiting: &Digits, _, digit| match digits::only(digit) {
            digit if digit & self.alike == 0 => Some(waiting),
            digit => {
                (waiting & (digit - 1) == 0 && waiting & digit != 0).then_some(waiting ^ digit)
            }
        };
        let row: Vec<_> = (0..size).collect();
        let ascend =
            || Constraint::automaton(size, &row, self.alike, step, |&waiting| waiting == 0);
        (self.alike.count_ones() > 1).then(|| ascend().expect("it has a state for each digit"))
    }

    /// The solutions that one stands for.
    pub fn order(self) -> u128 {
        (1..=u128::from(self.alike.count_ones())).product()
    }

    /// The digits that a cell takes under all permutations.
    pub fn orbit(self, digits: Digits) -> Digits {
        if digits & self.alike == 0 { digits } else { digits | self.alike }
    }

    /// Shows `visit` the digits of a solution under each permutation.
    pub fn each_image<B>(
        self,
        solution: &[Digits],
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut grid: Vec<_> =
            solution.iter().map(|digit| digit.trailing_zeros() as u8 + 1).collect();
        permute(&mut grid, self.alike, visit)
    }
}

/// Swaps the least of `free` with each of them in turn, itself first, and permutes the rest.
fn permute<B>(
    grid: &mut [u8],
    free: Digits,
    visit: &mut impl FnMut(&[u8]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some(least) = digits::each(free).next() else { return visit(grid) };
    let swap = |grid: &mut [u8], other: u8| {
        for digit in grid.iter_mut().filter(|digit| [least, other].contains(digit)) {
            *digit ^= least ^ other;
        }
    };
    digits::each(free).try_for_each(|other| {
        swap(grid, other);
        permute(grid, free ^ digits::only(least), visit)?;
        swap(grid, other);
        ControlFlow::Continue(())
    })
}
