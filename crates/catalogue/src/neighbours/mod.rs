//! The unique puzzles that are some removed and some added givens away.
//!
//! `stems.rs` goes through every way to remove the givens and to add all but the last. For each such
//! *stem*, `last_given.rs` finds all the givens that make it unique.

mod last_given;
mod stems;

use std::borrow::Borrow;
use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{Grid, Puzzle, count_batch};

use self::stems::{Stem, Stems};
use crate::canonical::Canoniser;
use crate::{Class, Digits, Distinct, Refusal, classic, grid};

/// Stems in one thread's piece: enough to keep the lanes full.
const PIECE: usize = 256;

/// A search for the unique puzzles near others. It remembers what it has shown.
#[derive(Clone, Debug)]
pub struct Neighbours {
    remove: usize,
    add: usize,
    shown: Distinct,
}

impl Neighbours {
    /// A search that removes exactly `remove` givens, and then fills exactly `add` blanks.
    ///
    /// A given may come back where it was, so with as many added as removed a unique puzzle is its
    /// own neighbour. A neighbour need not be minimal.
    pub fn new(remove: usize, add: usize) -> Self {
        Self { remove, add, shown: Distinct::new() }
    }

    /// Shows `visit` the canonical form of each neighbour of classic 9x9 `puzzles` that it has not
    /// shown before, until it breaks. The order does not depend on threads, or on how the puzzles
    /// are divided among calls.
    pub fn of<P: Borrow<Puzzle>>(
        &mut self,
        puzzles: &[P],
        control: &Control,
        mut visit: impl FnMut(Grid) -> ControlFlow<()> + Send,
    ) -> Outcome<Result<(), Refusal>> {
        match puzzles.iter().map(|puzzle| classic(puzzle.borrow())).collect() {
            Ok(starts) => self.search(starts, control, &mut visit).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn search(
        &mut self,
        starts: Vec<&Digits>,
        control: &Control,
        visit: &mut (dyn FnMut(Grid) -> ControlFlow<()> + Send),
    ) -> Outcome<()> {
        let Self { remove, add, ref mut shown } = *self;
        // Cancelled once there is enough, so that pieces taken in advance end too.
        let alone = control.child().with_threads(1);
        let mut stems = starts.into_iter().flat_map(|start| Stems::new(start, remove, add));
        let pieces = std::iter::from_fn(|| {
            Some(Vec::from_iter(stems.by_ref().take(PIECE))).filter(|piece| !piece.is_empty())
        });
        let work = |piece: Vec<Option<Stem>>| {
            alone.proceed()?;
            let stems: Vec<_> = piece.into_iter().flatten().collect();
            let found = if add == 0 { unique(&stems, &alone)? } else { grown(&stems, &alone)? };
            let mut canoniser = Canoniser::new(&alone);
            Ok(found.iter().map(|digits| canoniser.of(digits).0).collect())
        };
        let mut end = Ok(());
        in_order(control.threads(), pieces, work, |found: Outcome<Vec<Digits>>| {
            let found = found.inspect_err(|&stop| end = Err(stop));
            let flow = found.map_or(ControlFlow::Break(()), |found| {
                let mut new = found.iter().filter(|&one| shown.insert_class(Class::of_least(one)));
                new.try_for_each(|least| visit(grid(least)))
            });
            if flow.is_break() {
                alone.cancel();
            }
            flow
        });
        end
    }
}

/// The stems that are unique as they are.
fn unique(stems: &[Stem], control: &Control) -> Outcome<Vec<Digits>> {
    let puzzles: Vec<Puzzle> = stems.iter().map(|stem| grid(&stem.givens).into()).collect();
    let counts = count_batch(&puzzles, 2, control).into_iter().collect::<Outcome<Vec<_>>>()?;
    let unique = stems.iter().zip(counts).filter(|&(_, count)| count == 1);
    Ok(unique.map(|(stem, _)| stem.givens).collect())
}

/// The unique puzzles that one more given makes of the stems.
fn grown(stems: &[Stem], control: &Control) -> Outcome<Vec<Digits>> {
    let mut found = Vec::new();
    for (stem, last) in stems.iter().zip(last_given::of_each(stems, control)?) {
        for (cell, &set) in last.iter().enumerate().filter(|&(_, &set)| set != 0) {
            found.extend(crate::members(set).map(|digit| stem.with(cell, digit).givens));
        }
    }
    Ok(found)
}
