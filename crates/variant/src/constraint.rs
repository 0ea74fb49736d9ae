//! The general constraints, of which every named rule is made.

use std::ops::RangeInclusive;

use crate::{Automaton, Digits, TooLarge, digits};

/// A condition on some cells. A cell may be listed twice, and then counts twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// The cell holds one of the digits.
    Within(usize, Digits),
    /// No two of the cells hold the same digit.
    Distinct(Vec<usize>),
    /// The cells are distinct, and their digits make up one of the sets.
    Combination(Vec<usize>, Vec<Digits>),
    /// The digit of each cell, times its factor, adds up to the total.
    Sum(Vec<(usize, i32)>, i32),
    /// The automaton accepts the digits of its cells.
    Automaton(Automaton),
    /// All constraints of at least one branch hold.
    Choice(Vec<Vec<Constraint>>),
}

impl Constraint {
    /// The constraint that nothing meets.
    pub const IMPOSSIBLE: Self = Self::Choice(Vec::new());

    /// The digits of the cells add up to `total`.
    pub fn total(cells: &[usize], total: i32) -> Self {
        Self::Sum(cells.iter().map(|&cell| (cell, 1)).collect(), total)
    }

    /// The digits of `left` add up to as much as those of `right`.
    pub fn balance(left: &[usize], right: &[usize]) -> Self {
        let left = left.iter().map(|&cell| (cell, 1));
        Self::Sum(left.chain(right.iter().map(|&cell| (cell, -1))).collect(), 0)
    }

    /// The cells are distinct, and the set of their digits passes a test.
    pub fn combination(size: usize, cells: &[usize], test: impl Fn(Digits) -> bool) -> Self {
        let sets = digits::sets(size, cells.len()).filter(|&set| test(set));
        Self::Combination(cells.to_vec(), sets.collect())
    }

    /// The digits of two cells are in a relation: a pair table.
    pub fn pair(size: usize, cells: [usize; 2], related: impl Fn(u8, u8) -> bool) -> Self {
        let step = |&first: &u8, place, digit| match place {
            0 => Some(digit),
            _ => related(first, digit).then_some(0),
        };
        Self::automaton(size, &cells, 0, step, |_| true).expect("two cells have few states")
    }

    /// The number of the cells that hold one of `digits` is in a range.
    pub fn count(
        size: usize,
        cells: &[usize],
        digits: Digits,
        range: RangeInclusive<usize>,
    ) -> Result<Self, TooLarge> {
        let step = |&seen: &usize, _, digit| {
            let seen = seen + usize::from(digits & digits::only(digit) != 0);
            (seen <= *range.end()).then_some(seen)
        };
        Self::automaton(size, cells, 0, step, |seen| range.contains(seen))
    }

    /// Reading the cells in order leads from `start` to a state that it `accepts`. `step` takes a
    /// state, a place in `cells` and the digit there, and gives the states that may follow.
    pub fn automaton<S: Clone + Eq + std::hash::Hash, I: IntoIterator<Item = S>>(
        size: usize,
        cells: &[usize],
        start: S,
        step: impl FnMut(&S, usize, u8) -> I,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let automaton = Automaton::unroll(size, cells, start, step, accepts)?;
        Ok(match automaton {
            None => Self::IMPOSSIBLE,
            Some(_) if cells.is_empty() => Self::Choice(vec![Vec::new()]),
            Some(automaton) => Self::Automaton(automaton),
        })
    }

    /// The cells that it speaks of, ascending and each once.
    pub fn cells(&self) -> Vec<usize> {
        let mut cells = match self {
            Self::Within(cell, _) => vec![*cell],
            Self::Distinct(cells) | Self::Combination(cells, _) => cells.clone(),
            Self::Sum(terms, _) => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Automaton(automaton) => automaton.cells().collect(),
            Self::Choice(branches) => branches.iter().flatten().flat_map(Self::cells).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A bound on the transitions that the solver makes of it, for limits on a puzzle's size.
    pub fn weight(&self, size: usize) -> usize {
        match self {
            Self::Within(..) => 1,
            Self::Distinct(cells) => cells.len() * size,
            Self::Combination(cells, sets) => cells.len() * (size + sets.len()),
            Self::Sum(terms, _) => {
                let spread = |&(_, factor): &(usize, i32)| factor.unsigned_abs() as usize * size;
                let whole: usize = terms.iter().map(spread).sum();
                let states = terms.iter().scan(0, |before, term| {
                    let states = 1 + usize::min(*before, whole - *before);
                    *before += spread(term);
                    Some(states)
                });
                states.sum::<usize>() * size
            }
            Self::Automaton(automaton) => automaton.transitions(),
            Self::Choice(branches) => {
                branches.len() + branches.iter().flatten().map(|c| c.weight(size)).sum::<usize>()
            }
        }
    }

    /// Whether a full grid meets it.
    pub fn holds(&self, grid: &[u8]) -> bool {
        let set_of = |cells: &[usize]| {
            let set = cells.iter().fold(0, |set, &cell| set | digits::only(grid[cell]));
            (set.count_ones() as usize == cells.len()).then_some(set)
        };
        match self {
            Self::Within(cell, allowed) => allowed & digits::only(grid[*cell]) != 0,
            Self::Distinct(cells) => set_of(cells).is_some(),
            Self::Combination(cells, sets) => set_of(cells).is_some_and(|set| sets.contains(&set)),
            Self::Sum(terms, total) => {
                let term = |&(cell, factor): &(usize, i32)| factor * i32::from(grid[cell]);
                terms.iter().map(term).sum::<i32>() == *total
            }
            Self::Automaton(automaton) => {
                automaton.leading_on(|cell| digits::only(grid[cell]))[0][0]
            }
            Self::Choice(branches) => {
                branches.iter().any(|branch| branch.iter().all(|part| part.holds(grid)))
            }
        }
    }
}
