//! Linear sums: shortening them, and stating them in stronger forms.

use std::cmp::Reverse;

use super::cells::CellSet;
use crate::{Constraint, Digits, digits};

/// Where a total is this near to the least or the most that its cells can make, it matters which of
/// them must differ, and an automaton that knows is small.
const TIGHT: i32 = 8;

/// The steps that unrolling a sum may take, where it is only worth a try and where it is needed.
const BUDGET_WHEN_TIGHT: usize = 20_000;
const BUDGET: usize = 200_000;

/// Cells with factors, and the total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    /// Each cell once, ascending, and no factor is 0.
    pub terms: Vec<(usize, i32)>,
    pub total: i32,
}

impl Sum {
    pub fn new(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable();
        terms.dedup_by(|later, term| {
            let same_cell = later.0 == term.0;
            term.1 += if same_cell { later.1 } else { 0 };
            same_cell
        });
        terms.retain(|&(_, factor)| factor != 0);
        // So that a sum and its negative are equal.
        let sign = terms.first().map_or(1, |&(_, factor)| factor.signum());
        terms.iter_mut().for_each(|(_, factor)| *factor *= sign);
        Self { terms, total: sign * total }
    }

    /// The cells of `plus` less those of `minus`.
    pub fn of(plus: CellSet, minus: CellSet, total: i32) -> Self {
        let plus = plus.iter().map(|cell| (cell, 1));
        Self::new(plus.chain(minus.iter().map(|cell| (cell, -1))), total)
    }

    pub fn cells(&self) -> CellSet {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }

    /// Whether it adds up its cells, each once.
    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(_, factor)| factor == 1)
    }

    /// With `other` added or subtracted, if that leaves fewer terms and no larger factor.
    pub fn shortened_by(&self, other: &Self) -> Option<Self> {
        let largest = |sum: &Self| sum.terms.iter().map(|&(_, factor)| factor.abs()).max();
        [1, -1].into_iter().find_map(|sign| {
            let others = other.terms.iter().map(|&(cell, factor)| (cell, sign * factor));
            let total = self.total.checked_add(sign * other.total)?;
            let sum = Self::new(self.terms.iter().copied().chain(others), total);
            (sum.terms.len() < self.terms.len() && largest(&sum) <= largest(self)).then_some(sum)
        })
    }

    /// The strongest constraint that says the same at little cost. `peers` has for each cell those
    /// that must differ from it.
    pub fn strengthened(&self, candidates: &[Digits], peers: &[CellSet]) -> Constraint {
        let size = candidates.len().isqrt();
        let runs = self.runs(peers);
        if let [run] = &runs[..]
            && run.len() > 1
            && self.is_plain()
        {
            let cells: Vec<_> = run.iter().map(|&(cell, _)| cell).collect();
            return Constraint::combination(size, &cells, |set| digits::total(set) == self.total);
        }
        let (least, most) = reach(&runs, candidates)[0];
        let slack = i32::min(self.total - least, most - self.total);
        if runs.len() < self.terms.len()
            && slack <= TIGHT
            && let Some(automaton) = self.unrolled(&runs, candidates, BUDGET_WHEN_TIGHT)
        {
            return automaton;
        }
        Constraint::Sum(self.terms.clone(), self.total)
    }

    /// As an automaton that lets digits repeat.
    pub fn automaton(&self, candidates: &[Digits]) -> Option<Constraint> {
        let strangers = vec![CellSet::default(); candidates.len()];
        self.unrolled(&self.runs(&strangers), candidates, BUDGET)
    }

    /// The terms in runs of one factor whose cells must differ. Large factors come first, as they
    /// leave few totals that can still be made.
    fn runs(&self, peers: &[CellSet]) -> Vec<Vec<(usize, i32)>> {
        let mut terms = self.terms.clone();
        terms.sort_by_key(|&(_, factor)| Reverse((factor.abs(), factor)));
        let mut runs = Vec::new();
        for alike in terms.chunk_by(|a, b| a.1 == b.1) {
            let mut left: CellSet = alike.iter().map(|&(cell, _)| cell).collect();
            while !left.is_empty() {
                let mut run = Vec::new();
                let mut eligible = left;
                while let Some(cell) =
                    eligible.iter().max_by_key(|&cell| (peers[cell] & eligible).len())
                {
                    run.push((cell, alike[0].1));
                    eligible = eligible & peers[cell];
                    left = left - CellSet::of(&[cell]);
                }
                runs.push(run);
            }
        }
        runs
    }

    /// An automaton whose state is what is left of the total, and the digits used in the current
    /// run. `None` if that takes more than `budget` steps.
    fn unrolled(
        &self,
        runs: &[Vec<(usize, i32)>],
        candidates: &[Digits],
        mut budget: usize,
    ) -> Option<Constraint> {
        let terms = runs.concat();
        let ends_run = runs.iter().flat_map(|run| (1..=run.len()).map(|at| at == run.len()));
        let ends_run: Vec<_> = ends_run.collect();
        let reach = reach(runs, candidates);
        let step = |&(left, used): &(i32, Digits), place: usize, digit| {
            budget = budget.checked_sub(1)?;
            let (cell, factor) = terms[place];
            let left = left - factor * i32::from(digit);
            let (least, most) = reach[place + 1];
            let fits = candidates[cell] & !used & digits::only(digit) != 0;
            let used = if ends_run[place] { 0 } else { used | digits::only(digit) };
            (fits && (least..=most).contains(&left)).then_some((left, used))
        };
        let cells: Vec<_> = terms.iter().map(|&(cell, _)| cell).collect();
        let size = candidates.len().isqrt();
        let automaton =
            Constraint::automaton(size, &cells, (self.total, 0), step, |end| end.0 == 0);
        automaton.ok().filter(|_| budget > 0)
    }
}

/// The least and the most that the terms from each place on can add.
fn reach(runs: &[Vec<(usize, i32)>], candidates: &[Digits]) -> Vec<(i32, i32)> {
    let mut reach = vec![(0, 0)];
    for run in runs.iter().rev() {
        let (least, most) = reach[reach.len() - 1];
        let mut offered = 0;
        for (count, &(cell, factor)) in (1..).zip(run.iter().rev()) {
            offered |= candidates[cell];
            let ascending = digits::each(offered).map(i32::from);
            let spare = (offered.count_ones() as usize).saturating_sub(count);
            let low = factor * ascending.clone().take(count).sum::<i32>();
            let high = factor * ascending.skip(spare).sum::<i32>();
            reach.push((least + low.min(high), most + low.max(high)));
        }
    }
    reach.reverse();
    reach
}
