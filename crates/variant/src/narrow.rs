//! The plain way to narrow candidates by one constraint, for explanations and the classic methods.

use crate::{Automaton, Constraint, Digits, digits};

impl Constraint {
    /// Removes candidates that this constraint alone rules out, and says whether it can still hold.
    /// A sum lets its digits repeat, and distinct cells lose only the digits placed among them.
    pub fn narrow(&self, candidates: &mut [Digits]) -> bool {
        match self {
            Self::Within(cell, digits) => keep(candidates, *cell, *digits),
            Self::Distinct(cells) => narrow_distinct(cells, candidates),
            Self::Combination(cells, sets) => narrow_combination(cells, sets, candidates),
            Self::Sum(terms, total) => narrow_sum(terms, *total, candidates),
            Self::Automaton(automaton) => narrow_automaton(automaton, candidates),
            Self::Choice(branches) => {
                let mut kept = vec![0; candidates.len()];
                for branch in branches {
                    let mut trial = candidates.to_vec();
                    if branch.iter().all(|part| part.narrow(&mut trial)) {
                        kept.iter_mut().zip(trial).for_each(|(kept, digits)| *kept |= digits);
                    }
                }
                candidates.copy_from_slice(&kept);
                kept.iter().any(|&digits| digits != 0)
            }
        }
    }
}

fn keep(candidates: &mut [Digits], cell: usize, digits: Digits) -> bool {
    candidates[cell] &= digits;
    candidates[cell] != 0
}

fn narrow_distinct(cells: &[usize], candidates: &mut [Digits]) -> bool {
    let mut placed = 0;
    for digit in cells.iter().map(|&cell| candidates[cell]).filter(|set| set.is_power_of_two()) {
        if placed & digit != 0 {
            return false;
        }
        placed |= digit;
    }
    let open: Vec<_> = cells.iter().filter(|&&cell| !candidates[cell].is_power_of_two()).collect();
    open.into_iter().all(|&cell| keep(candidates, cell, !placed))
}

/// Keeps the candidates that are part of some arrangement of some set.
fn narrow_combination(cells: &[usize], sets: &[Digits], candidates: &mut [Digits]) -> bool {
    // For each cell, the digits that it and those after it may have left to share.
    let mut remainders = vec![sets.to_vec()];
    for &cell in cells {
        let less_one = |&set: &Digits| {
            digits::each(set & candidates[cell]).map(move |digit| set ^ digits::only(digit))
        };
        let mut next: Vec<_> = remainders[remainders.len() - 1].iter().flat_map(less_one).collect();
        next.sort_unstable();
        next.dedup();
        remainders.push(next);
    }
    let mut completed = remainders.pop().unwrap_or_default();
    for (&cell, mut sets) in cells.iter().zip(remainders).rev() {
        let mut used = 0;
        sets.retain(|&set| {
            let choices = digits::each(set & candidates[cell]).map(digits::only);
            let good = choices.filter(|digit| completed.binary_search(&(set ^ digit)).is_ok());
            let good = good.fold(0, |all, digit| all | digit);
            used |= good;
            good != 0
        });
        if !keep(candidates, cell, used) {
            return false;
        }
        completed = sets;
    }
    !completed.is_empty()
}

fn narrow_sum(terms: &[(usize, i32)], total: i32, candidates: &mut [Digits]) -> bool {
    let mut remainders = vec![vec![total]];
    for &(cell, factor) in terms {
        let values = digits::each(candidates[cell]).map(|digit| factor * i32::from(digit));
        let before = &remainders[remainders.len() - 1];
        let mut next: Vec<_> =
            values.flat_map(|value| before.iter().map(move |left| left - value)).collect();
        next.sort();
        next.dedup();
        remainders.push(next);
    }
    let mut completed = remainders.pop().unwrap_or_default();
    completed.retain(|&left| left == 0);
    for (&(cell, factor), mut lefts) in terms.iter().zip(remainders).rev() {
        let mut used = 0;
        lefts.retain(|left| {
            let completes =
                |&digit: &u8| completed.binary_search(&(left - factor * i32::from(digit))).is_ok();
            let good = digits::each(candidates[cell]).filter(completes);
            let good = good.fold(0, |all, digit| all | digits::only(digit));
            used |= good;
            good != 0
        });
        if !keep(candidates, cell, used) {
            return false;
        }
        completed = lefts;
    }
    !completed.is_empty()
}

fn narrow_automaton(automaton: &Automaton, candidates: &mut [Digits]) -> bool {
    let leading_on = automaton.leading_on(|cell| candidates[cell]);
    let mut reached = vec![true];
    automaton.layers.iter().zip(&leading_on[1..]).all(|(layer, leads_on)| {
        let mut next = vec![false; leads_on.len()];
        let mut used = 0;
        let leaving = layer.states().zip(&reached).filter(|(_, reached)| **reached);
        for edge in leaving.flat_map(|(edges, _)| edges) {
            if edge.digits & candidates[layer.cell] != 0 && leads_on[edge.target as usize] {
                next[edge.target as usize] = true;
                used |= edge.digits;
            }
        }
        reached = next;
        keep(candidates, layer.cell, used)
    })
}
