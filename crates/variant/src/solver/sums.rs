//! Linear sums as automata.

use super::cells::CellSet;
use super::knob;
use crate::{Constraint, Digits, digits};

/// The same sum with each cell once, ascending, and no factor of 0.
pub(super) fn collect_terms(terms: &[(usize, i32)]) -> Vec<(usize, i32)> {
    let mut terms = terms.to_vec();
    terms.sort_unstable();
    terms.dedup_by(|later, term| {
        let same_cell = later.0 == term.0;
        term.1 += if same_cell { later.1 } else { 0 };
        same_cell
    });
    terms.retain(|&(_, factor)| factor != 0);
    terms
}

/// An automaton whose state is what is left of the total. Runs of cells that see each other also
/// carry the digits that they have used, so that `1 + 1` is not offered to two cells of a row.
pub(super) fn automaton(
    terms: &[(usize, i32)],
    total: i32,
    candidates: &[Digits],
    peers: &[CellSet],
) -> Constraint {
    let size = candidates.len().isqrt();
    let mut rest = collect_terms(terms);
    // Large factors first leave few totals that can still be made.
    rest.sort_by_key(|&(_, factor)| std::cmp::Reverse((factor.abs(), factor)));
    let mut terms = Vec::with_capacity(rest.len());
    let mut ends_run = Vec::with_capacity(rest.len());
    let longest = knob("RUN", 3.0) as usize;
    while !rest.is_empty() {
        let factor = rest[0].1;
        let mut seen_by_run = CellSet::ALL;
        let mut length = 0;
        rest.retain(|&term| {
            let joins = length < longest && term.1 == factor && seen_by_run.contains(term.0);
            if joins {
                seen_by_run = seen_by_run & peers[term.0];
                length += 1;
                terms.push(term);
                ends_run.push(false);
            }
            !joins
        });
        ends_run[terms.len() - 1] = true;
    }

    // The least and the most that the terms from each place on can add.
    let mut reach = vec![(0, 0); terms.len() + 1];
    for (place, &(cell, factor)) in terms.iter().enumerate().rev() {
        let values = digits::each(candidates[cell]).map(|digit| factor * i32::from(digit));
        let (least, most) = reach[place + 1];
        reach[place] =
            (least + values.clone().min().unwrap_or(0), most + values.max().unwrap_or(0));
    }
    let step = |&(left, used): &(i32, Digits), place: usize, digit| {
        let (cell, factor) = terms[place];
        let left = left - factor * i32::from(digit);
        let (least, most) = reach[place + 1];
        let fits = candidates[cell] & !used & digits::only(digit) != 0;
        let used = if ends_run[place] { 0 } else { used | digits::only(digit) };
        (fits && (least..=most).contains(&left)).then_some((left, used))
    };
    let cells: Vec<_> = terms.iter().map(|&(cell, _)| cell).collect();
    Constraint::automaton(size, &cells, (total, 0), step, |&(left, _)| left == 0)
        .expect("the weight of a sum is limited")
}
