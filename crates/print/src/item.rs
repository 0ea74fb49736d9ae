//! A puzzle with what is printed about it.

use std::ops::ControlFlow;

use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::{Grid, NotUnique, Puzzle, Rating, Verdict, check, rate};

use crate::Book;

/// A puzzle to print.
#[derive(Clone, Debug)]
pub struct Item {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its rating, if that is known.
    pub rating: Option<Rating>,
    /// What is wrong with it, which is printed in the place of its level.
    pub fault: Option<NotUnique>,
    /// Its answer, for the pages at the end.
    pub answer: Option<Grid>,
}

impl Book {
    /// Checks, rates and solves the puzzles as far as this book needs, and shows `done` each in turn.
    #[doc(hidden)]
    pub fn items(
        &self,
        puzzles: &[Puzzle],
        control: &Control,
        mut done: impl FnMut(usize, &Item) + Send,
    ) -> Outcome<Vec<Item>> {
        let alone = control.clone().with_threads(1);
        let mut items = Vec::with_capacity(puzzles.len());
        let mut end = Ok(());
        let work = |puzzle| self.item(puzzle, &alone);
        in_order(control.threads(), puzzles.iter(), work, |item| {
            end = item.map(|item| {
                done(items.len(), &item);
                items.push(item);
            });
            if end.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        end.map(|()| items)
    }

    fn item(&self, puzzle: &Puzzle, control: &Control) -> Outcome<Item> {
        let mut item = Item { puzzle: puzzle.clone(), rating: None, fault: None, answer: None };
        match check(puzzle, control)? {
            Verdict::None => item.fault = Some(NotUnique::None),
            Verdict::Multiple(..) => item.fault = Some(NotUnique::Multiple),
            Verdict::Unique(solution) => {
                item.answer = self.answers.then_some(solution);
                if self.levels || self.sections {
                    item.rating = rate(puzzle, control)?.ok();
                }
            }
        }
        Ok(item)
    }
}
