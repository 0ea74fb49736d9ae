//! Local search on the number of solutions.
//!
//! A random full grid, cut down to the pattern, has thousands. Changing one given at a time for the
//! better leaves some hundreds. From there the search is best first: of all the fillings that it has
//! seen, it takes the one with the fewest solutions, and counts those that differ in one given.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use backtrail_search::{Control, Outcome, Random};
use backtrail_sudoku::{Puzzle, Shape, count_batch, random_solution};

use super::Pattern;
use crate::{CELLS, Digits, grid, members, unseen};

/// Counting stops here, as beyond it one filling is as bad as another.
const HOPELESS: u128 = 20_000;

/// With no more solutions than this, it is cheap to count all of a filling's neighbours.
const PROMISING: u128 = 200;

/// How often each given is changed on the way there, at most.
const SWEEPS: usize = 4;

/// Fillings that are taken before the search starts afresh.
const PATIENCE: usize = 200;

/// A unique puzzle with the pattern, unless the search gives up. It asks the engine only for counts,
/// so the result depends on `random` alone.
pub(crate) fn attempt(
    pattern: &Pattern,
    random: &mut Random,
    control: &Control,
) -> Outcome<Option<Puzzle>> {
    let (count, start) = descend(pattern, random, control)?;
    let mut seen = HashSet::from([start]);
    // Of equal counts the latest comes first, which crosses a plateau sooner.
    let mut best = BinaryHeap::from([(Reverse(count), 0, start)]);
    for step in 1..=PATIENCE {
        let Some((Reverse(count), _, digits)) = best.pop() else { break };
        if count == 1 {
            return Ok(Some(grid(&digits).into()));
        } else if count >= HOPELESS {
            break;
        }
        let mut near: Vec<_> = pattern.cells.iter().flat_map(|&c| changes(digits, c)).collect();
        near.retain(|&filling| seen.insert(filling));
        let limit = (count + PROMISING / 2).min(HOPELESS);
        best.extend(counted(near, limit, control)?.map(|(count, one)| (Reverse(count), step, one)));
    }
    Ok(None)
}

/// A random filling, made better one given at a time, with its number of solutions.
fn descend(pattern: &Pattern, random: &mut Random, control: &Control) -> Outcome<(u128, Digits)> {
    let full = random_solution(Shape::CLASSIC, random, control)?;
    let mut digits = [0; CELLS];
    pattern.cells.iter().for_each(|&cell| digits[cell] = full.digits()[cell]);
    let mut best = counted(vec![digits], HOPELESS, control)?.next().unwrap_or((HOPELESS, digits));
    let mut cells = pattern.cells.clone();
    random.shuffle(&mut cells);
    for &cell in cells.iter().cycle().take(SWEEPS * cells.len()) {
        if best.0 <= PROMISING {
            break;
        }
        best = counted(changes(best.1, cell).collect(), best.0, control)?.fold(best, Ord::min);
    }
    Ok(best)
}

/// The fillings with another digit in one cell.
fn changes(digits: Digits, cell: usize) -> impl Iterator<Item = Digits> {
    members(unseen(&digits)[cell]).map(move |digit| {
        let mut changed = digits;
        changed[cell] = digit;
        changed
    })
}

/// The fillings that have some solutions but fewer than `limit`, after their numbers.
fn counted(
    fillings: Vec<Digits>,
    limit: u128,
    control: &Control,
) -> Outcome<impl Iterator<Item = (u128, Digits)>> {
    let puzzles: Vec<Puzzle> = fillings.iter().map(|digits| grid(digits).into()).collect();
    let counts = count_batch(&puzzles, limit, control).into_iter().collect::<Outcome<Vec<_>>>()?;
    Ok(counts.into_iter().zip(fillings).filter(move |(count, _)| (1..limit).contains(count)))
}
