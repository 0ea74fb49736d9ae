//! Which of a variant's clues can go. A clue is a rule that is drawn on some cells, as a cage is.
//!
//! Erasing one does not always loosen a puzzle: under a negative rule the lack of a dot is a clue
//! too. So a clue can go only if the solution stays the same one.

use backtrail_search::{Control, Outcome, Random};
use backtrail_variant::Rules;

use crate::count::count_to_two;
use crate::{Grid, NotUnique, Puzzle, Verdict, check};

/// The clues of which any one could go with the puzzle keeping its one solution, as indices into
/// [`Puzzle::rule_names`]. A rule for the whole grid or its regions is no clue.
pub fn redundant_clues(
    puzzle: &Puzzle,
    control: &Control,
) -> Outcome<Result<Vec<usize>, NotUnique>> {
    let solution = match only_solution(puzzle, control)? {
        Ok(solution) => solution,
        Err(why) => return Ok(Err(why)),
    };
    let mut spare = Vec::new();
    for index in clues(puzzle) {
        if has_only(&puzzle.without_rule(index), &solution, control)? {
            spare.push(index);
        }
    }
    Ok(Ok(spare))
}

pub(crate) fn only_solution(
    puzzle: &Puzzle,
    control: &Control,
) -> Outcome<Result<Grid, NotUnique>> {
    Ok(match check(puzzle, control)? {
        Verdict::None => Err(NotUnique::None),
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Multiple(..) => Err(NotUnique::Multiple),
    })
}

/// Removes each clue in turn, where that leaves `solution` the only one. Returns whether that may
/// have made needless a given or a clue that was needed before.
pub(crate) fn erase_clues(
    puzzle: &mut Puzzle,
    solution: &Grid,
    seed: Option<u64>,
    control: &Control,
) -> Outcome<bool> {
    let mut order = clues(puzzle);
    if let Some(seed) = seed {
        Random::new(seed).shuffle(&mut order);
    }
    let mut erased: Vec<usize> = Vec::new();
    let mut are_entangled = false;
    for first_index in order {
        let index = first_index - erased.iter().filter(|&&gone| gone < first_index).count();
        let trial = puzzle.without_rule(index);
        if let (Some(before), Some(after)) = (puzzle.rules(), trial.rules()) {
            are_entangled |= changed_by_loss(before, index, after).next().is_some();
        }
        if has_only(&trial, solution, control)? {
            *puzzle = trial;
            erased.push(first_index);
        }
    }
    Ok(are_entangled && !erased.is_empty())
}

/// The indices in `before` of the rules that mean something else once the one at `lost` is gone.
pub(crate) fn changed_by_loss(
    before: &Rules,
    lost: usize,
    after: &Rules,
) -> impl Iterator<Item = usize> {
    let kept = (0..before.list().len()).filter(move |&index| index != lost).enumerate();
    kept.filter(|&(new, old)| before.constraints(old) != after.constraints(new)).map(|(_, old)| old)
}

fn clues(puzzle: &Puzzle) -> Vec<usize> {
    let list = puzzle.rules().map_or(&[][..], Rules::list);
    (0..list.len()).filter(|&index| list[index].is_clue()).collect()
}

/// Whether a grid that fits the givens and the units is the puzzle's one solution.
fn has_only(puzzle: &Puzzle, solution: &Grid, control: &Control) -> Outcome<bool> {
    Ok(puzzle.rules_hold_in(solution) && count_to_two(puzzle, control)? == 1)
}
