//! The givens of which any one makes a stem unique: the candidates that just one solution has.
//!
//! A stem with few solutions has them all listed. Of the others, each candidate that is still in
//! doubt is tried. Two solutions of one trial agree in most cells, and so rule out some fifty
//! candidates at once. The trials of many stems go through the lanes side by side.

use std::ops::ControlFlow::Continue;

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{Grid, Puzzle, for_first_solutions};

use super::stems::Stem;
use crate::{CELLS, Digits, bit, grid};

/// Solutions that are listed before trials take over.
const LISTED: u64 = 64;

/// Trials in a round, at least. Fewer would leave lanes idle, and more would not profit from
/// each other's solutions.
const ROUND: usize = 256;

/// How far apart a stem's trials are. It is coprime to 81, and changes the band and the stack.
const STRIDE: usize = 31;

type Candidates = [u16; CELLS];

struct StemSearch {
    /// The stem with its singles.
    filled: Digits,
    doubtful: Candidates,
    found: Candidates,
    /// Where to look for the next trial.
    cell: usize,
    trials: usize,
}

pub(super) fn of_each(stems: &[Stem], control: &Control) -> Outcome<Vec<Candidates>> {
    let mut searches: Vec<_> = stems.iter().map(StemSearch::new).collect();
    let mut open = list(&mut searches, control)?;
    while !open.is_empty() {
        try_some(&mut searches, &mut open, control)?;
    }
    Ok(searches.into_iter().map(|search| search.found).collect())
}

/// Lists each stem's first solutions, and returns the indices of those that have more.
fn list(searches: &mut [StemSearch], control: &Control) -> Outcome<Vec<usize>> {
    let puzzles: Vec<Puzzle> = searches.iter().map(|one| grid(&one.filled).into()).collect();
    let mut tallies = vec![(0, [0; CELLS]); puzzles.len()];
    for_first_solutions(&Vec::from_iter(&puzzles), LISTED, control, |index, solution| {
        let (count, seen) = &mut tallies[index];
        *count += 1;
        let cells = searches[index].doubtful.iter_mut().zip(seen);
        for ((doubtful, seen), &digit) in cells.zip(solution.digits()) {
            *doubtful &= !(*seen & bit(digit));
            *seen |= bit(digit);
        }
        Continue(())
    })?;
    let mut open = Vec::new();
    for (index, (search, (count, seen))) in searches.iter_mut().zip(tallies).enumerate() {
        if count < LISTED {
            search.found = std::array::from_fn(|cell| search.doubtful[cell] & seen[cell]);
        } else {
            open.push(index);
        }
    }
    Ok(open)
}

/// A candidate of a stem. The engine guesses low digits first, so each trial has its digits renamed
/// in another way, for solutions that differ from the earlier ones.
struct Trial {
    owner: usize,
    cell: usize,
    digit: u8,
    /// The stem's digit for each of the trial's.
    meaning: [u8; 16],
    /// Its first solution, until there is a second.
    only: Option<Grid>,
}

/// Runs a round of trials, and drops from `open` the inquiries that have none left.
fn try_some(searches: &mut [StemSearch], open: &mut Vec<usize>, control: &Control) -> Outcome<()> {
    let share = ROUND.div_ceil(open.len());
    let mut trials = Vec::with_capacity(2 * ROUND);
    let mut puzzles = Vec::with_capacity(2 * ROUND);
    open.retain(|&owner| {
        (0..share).all(|_| {
            let Some((trial, puzzle)) = searches[owner].next_trial(owner) else { return false };
            trials.push(trial);
            puzzles.push(puzzle);
            true
        })
    });
    for_first_solutions(&Vec::from_iter(&puzzles), 2, control, |index, solution| {
        let trial = &mut trials[index];
        let Some(first) = trial.only.take() else {
            trial.only = Some(solution);
            return Continue(());
        };
        let bits = trial.meaning.map(bit);
        let pairs = first.digits().iter().zip(solution.digits());
        for (doubtful, (&one, &other)) in searches[trial.owner].doubtful.iter_mut().zip(pairs) {
            *doubtful &= !(bits[usize::from(one & 15)] & bits[usize::from(other & 15)]);
        }
        Continue(())
    })?;
    for trial in trials.iter().filter(|trial| trial.only.is_some()) {
        searches[trial.owner].found[trial.cell] |= bit(trial.digit);
    }
    Ok(())
}

impl StemSearch {
    fn new(stem: &Stem) -> Self {
        let (filled, doubtful) = stem.deduce();
        Self { filled, doubtful, found: [0; CELLS], cell: 0, trials: 0 }
    }

    fn next_trial(&mut self, owner: usize) -> Option<(Trial, Puzzle)> {
        let mut cells = (1..=CELLS).map(|step| (self.cell + step * STRIDE) % CELLS);
        let cell = cells.find(|&cell| self.doubtful[cell] != 0)?;
        let digit = self.doubtful[cell].trailing_zeros() as u8 + 1;
        self.doubtful[cell] &= !bit(digit);
        self.cell = cell;
        self.trials += 1;
        let mut names = [0; 16];
        let mut meaning = [0; 16];
        let factor = [1, 8, 2, 7, 4, 5][self.trials % 6];
        for digit in 1..=9u8 {
            let name = (usize::from(digit) * factor + self.trials / 6 + self.trials * 4) % 9 + 1;
            names[usize::from(digit)] = name as u8;
            meaning[name] = digit;
        }
        let mut digits = self.filled.map(|digit| names[usize::from(digit & 15)]);
        digits[cell] = names[usize::from(digit)];
        Some((Trial { owner, cell, digit, meaning, only: None }, grid(&digits).into()))
    }
}
