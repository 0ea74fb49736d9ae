//! What a variant's rules say of a game in progress.

use backtrail_sudoku::play::Game;
use backtrail_variant::{Constraint, Digits, Rules, digits};

/// The rules that the digits so far break, whatever the blanks get.
#[derive(Default)]
pub struct Breaches {
    pub rules: Vec<usize>,
    /// The digits at fault under a rule that has no mark to show it on.
    pub cells: Vec<usize>,
}

pub fn breaches(rules: &Rules, grid: &[u8]) -> Breaches {
    let anything = digits::all(rules.size());
    let own = |&digit: &u8| if digit == 0 { anything } else { digits::only(digit) };
    let candidates: Vec<_> = grid.iter().map(own).collect();
    let mut breaches = Breaches::default();
    for (index, rule) in rules.list().iter().enumerate() {
        let cage = combinations(rules, index);
        for constraint in rules.constraints(index).iter().chain(&cage) {
            let mut filled = constraint.cells();
            filled.retain(|&cell| grid[cell] != 0);
            if filled.is_empty() || can_hold(constraint, &candidates) {
                continue;
            }
            // A repeat shows as a clash already.
            if !rule.is_clue() && !matches!(constraint, Constraint::Distinct(_)) {
                breaches.cells.extend(filled);
            }
            if breaches.rules.last() != Some(&index) {
                breaches.rules.push(index);
            }
        }
    }
    breaches
}

fn can_hold(constraint: &Constraint, candidates: &[Digits]) -> bool {
    constraint.narrow(&mut candidates.to_vec())
}

/// The rules on a cell that allow only certain sets of digits, each with the sets that still fit
/// beside the digits in the grid.
pub fn remaining(rules: &Rules, game: &Game, cell: usize) -> Vec<(usize, Vec<Digits>)> {
    let candidates: Vec<_> = game.candidates().into_iter().map(|set| set as Digits).collect();
    let of_rule = |index| {
        let Constraint::Combination(cells, mut sets) = combinations(rules, index)? else {
            return None;
        };
        sets.retain(|&set| {
            can_hold(&Constraint::Combination(cells.clone(), vec![set]), &candidates)
        });
        sets.sort_by_key(|set| std::cmp::Reverse(set.reverse_bits()));
        Some((index, sets))
    };
    let indices = 0..rules.list().len();
    indices
        .filter(|&index| rules.list()[index].cells().contains(&cell))
        .filter_map(of_rule)
        .collect()
}

/// A rule as a list of sets of digits, if it is one, or is a total without repeats.
fn combinations(rules: &Rules, index: usize) -> Option<Constraint> {
    match rules.constraints(index) {
        [sets @ Constraint::Combination(..)] => Some(sets.clone()),
        [Constraint::Distinct(cells), sum @ Constraint::Sum(_, total)]
            if *sum == Constraint::total(cells, *total) =>
        {
            let sets = sets_adding_to(*total, cells.len() as i32, rules.size() as u8);
            Some(Constraint::Combination(cells.clone(), sets))
        }
        _ => None,
    }
}

/// The sets of `count` digits up to `highest` that add up to `total`.
fn sets_adding_to(total: i32, count: i32, highest: u8) -> Vec<Digits> {
    let least = count * (count + 1) / 2;
    let most = count * (i32::from(highest) + 1) - least;
    if !(least..=most).contains(&total) {
        return Vec::new();
    }
    if count == 0 {
        return vec![0];
    }
    let with = sets_adding_to(total - i32::from(highest), count - 1, highest - 1);
    let mut sets = sets_adding_to(total, count, highest - 1);
    sets.extend(with.into_iter().map(|set| set | digits::only(highest)));
    sets
}
