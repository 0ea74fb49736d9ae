//! Sums that know which of their cells must differ, as those of an arrow within one box do.

use std::collections::BTreeMap;

use backtrail_variant::{Digits, digits};

use super::cells::Cells;

/// Cells that all see each other and have one factor.
struct Run {
    cells: Vec<usize>,
    factor: i32,
    /// The least that it can add to the sum.
    least: i32,
}

pub(super) struct Sum {
    size: usize,
    runs: Vec<Run>,
    /// The total, less what the runs add at least.
    excess: i32,
}

/// Bit `n` is set if some runs can add `n` more than their least. More than fits is of no use.
type Excesses = u128;

impl Sum {
    /// `None` if its excess is too large for [`Excesses`].
    pub fn new(terms: &[(usize, i32)], total: i32, size: usize, peers: &[Cells]) -> Option<Self> {
        let mut factors = BTreeMap::new();
        terms.iter().for_each(|&(cell, factor)| *factors.entry(cell).or_insert(0) += factor);
        let mut runs: Vec<Run> = Vec::new();
        for (cell, factor) in factors.into_iter().filter(|&(_, factor)| factor != 0) {
            let sees_all = |run: &Run| run.cells.iter().all(|&other| peers[cell].has(other));
            match runs.iter_mut().find(|run| run.factor == factor && sees_all(run)) {
                Some(run) => run.cells.push(cell),
                None => runs.push(Run { cells: vec![cell], factor, least: 0 }),
            }
        }
        for run in &mut runs {
            let count = run.cells.len() as i32;
            let lowest = count * (count + 1) / 2;
            let highest = lowest + count * (size as i32 - count);
            run.least = (run.factor * lowest).min(run.factor * highest);
        }
        let excess = total - runs.iter().map(|run| run.least).sum::<i32>();
        let fits = (0..Excesses::BITS as i32).contains(&excess);
        fits.then_some(Self { size, runs, excess })
    }

    /// What its cells add up to, if they all differ and count once, as in a cage.
    pub fn cage_total(&self) -> Option<i32> {
        let [run] = &self.runs[..] else { return None };
        (run.factor == 1).then_some(run.least + self.excess)
    }

    /// Keeps the candidates that are part of some way to make the total, and says if there is one.
    pub fn narrow(&self, candidates: &mut [Digits]) -> bool {
        let fillings: Vec<_> =
            self.runs.iter().map(|run| Fillings::new(&run.cells, candidates, self.size)).collect();
        let mut before: Vec<Excesses> = vec![1];
        for (run, fillings) in self.runs.iter().zip(&fillings) {
            let reached = before[before.len() - 1];
            before.push(
                fillings.whole().fold(0, |all, set| all | reached.unbounded_shl(run.excess(set))),
            );
        }
        let mut wanted = before[self.runs.len()] & 1 << self.excess;
        if wanted == 0 {
            return false;
        }
        for ((run, fillings), &reached) in self.runs.iter().zip(&fillings).zip(&before).rev() {
            let mut earlier = 0;
            let fits = |set| {
                let from = wanted.unbounded_shr(run.excess(set)) & reached;
                earlier |= from;
                from != 0
            };
            fillings.keep(&run.cells, candidates, self.size, fits);
            wanted = earlier;
        }
        true
    }
}

impl Run {
    fn excess(&self, set: Digits) -> u32 {
        (self.factor * digits::total(set) - self.least) as u32
    }
}

/// The sets of digits that the first of some distinct cells can hold, the first two, and so on.
pub(super) struct Fillings {
    sets: Vec<Digits>,
    /// Where those of all the cells start.
    whole: usize,
}

impl Fillings {
    pub fn new(cells: &[usize], candidates: &[Digits], size: usize) -> Self {
        let mut sets = Vec::with_capacity(64);
        sets.push(0);
        let mut whole = 0;
        with_flags(size, |seen| {
            for &cell in cells {
                for shorter in std::mem::replace(&mut whole, sets.len())..whole {
                    let shorter = sets[shorter];
                    for digit in digits::each(candidates[cell] & !shorter) {
                        let set = shorter | digits::only(digit);
                        if !std::mem::replace(&mut seen[usize::from(set)], true) {
                            sets.push(set);
                        }
                    }
                }
            }
        });
        Self { sets, whole }
    }

    pub fn whole(&self) -> impl Iterator<Item = Digits> {
        self.sets[self.whole..].iter().copied()
    }

    /// Narrows the cells to the arrangements of the whole sets that fit.
    fn keep(
        &self,
        cells: &[usize],
        candidates: &mut [Digits],
        size: usize,
        mut fits: impl FnMut(Digits) -> bool,
    ) {
        let mut used = [0; backtrail_variant::MAX_SIZE];
        with_flags(size, |leads_on| {
            self.whole().for_each(|set| leads_on[usize::from(set)] = fits(set));
            for &set in self.sets[..self.whole].iter().rev() {
                let place = set.count_ones() as usize;
                for digit in digits::each(candidates[cells[place]] & !set).map(digits::only) {
                    if leads_on[usize::from(set | digit)] {
                        leads_on[usize::from(set)] = true;
                        used[place] |= digit;
                    }
                }
            }
        });
        cells.iter().zip(used).for_each(|(&cell, used)| candidates[cell] = used);
    }
}

/// Lends a cleared flag for each set of digits, from the stack in the usual sizes.
fn with_flags(size: usize, borrow: impl FnOnce(&mut [bool])) {
    match size {
        ..=9 => borrow(&mut [false; 1 << 9]),
        _ => borrow(&mut vec![false; 1 << size]),
    }
}

/// The sets of `count` digits among `among` that add up to `total`, lowest digits first.
pub(super) fn combinations(among: Digits, count: usize, total: i32) -> Vec<Digits> {
    fn extend(set: Digits, among: Digits, count: usize, total: i32, found: &mut Vec<Digits>) {
        if count == 0 {
            return found.extend((total == 0).then_some(set));
        }
        let mut higher = among;
        for digit in digits::each(among).take_while(|&d| i32::from(d) * count as i32 <= total) {
            higher &= !digits::only(digit);
            extend(set | digits::only(digit), higher, count - 1, total - i32::from(digit), found);
        }
    }
    let mut found = Vec::new();
    extend(0, among, count, total, &mut found);
    found
}
