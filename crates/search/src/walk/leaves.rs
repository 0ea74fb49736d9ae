//! Listing on the calling thread.

use super::cursor::Span;
use super::memo::Memo;
use super::search::Search;
use super::walker::{SLICE, Walker};
use crate::{Control, Finding, Meter, Outcome};

/// The solutions of a search, each found only when it is asked for, on the calling thread.
pub struct Leaves {
    walker: Walker,
    started: bool,
}

impl Leaves {
    /// Before the first solution.
    pub fn new(search: &dyn Search, control: &Control) -> Self {
        let (recall, bytes) = search.memo();
        let memo = Memo::shared(recall, bytes, 1, true);
        let walker = Walker::new(search.tree(control), memo);
        Self { walker, started: false }
    }

    /// The next solution. After a stop, a call with a fresh control goes on from there.
    pub fn next(&mut self, control: &Control) -> Outcome<Option<Vec<u32>>> {
        let mut meter = Meter::start(control)?;
        loop {
            match self.advance(SLICE, &mut meter)? {
                Finding::Solution(taken) => return Ok(Some(taken)),
                Finding::Exhausted => return Ok(None),
                Finding::Undecided => {}
            }
        }
    }

    /// Looks for the next solution for about so much `work`.
    pub fn advance(&mut self, work: u64, meter: &mut Meter) -> Outcome<Finding> {
        if !std::mem::replace(&mut self.started, true) {
            self.walker.start(&[Span::all(1)], 1.0, meter)?;
        }
        let mut found = None;
        self.walker.walk(work, meter, |tree| {
            tree.solution(found.insert(Vec::new()));
            false
        })?;
        Ok(match found {
            Some(taken) => Finding::Solution(taken),
            None if self.walker.is_done() => Finding::Exhausted,
            None => Finding::Undecided,
        })
    }

    /// Whether it has gone past the first child of any branch.
    pub fn has_backtracked(&self) -> bool {
        self.walker.has_backtracked()
    }

    /// The share of the tree that is behind it, if all children of a branch are equally large.
    pub fn progress(&self) -> f64 {
        self.walker.progress()
    }
}
