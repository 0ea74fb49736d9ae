//! Walking one tree on all threads: each has a [`Walker`], and they steal cursors from each other.

use std::ops::ControlFlow;

use super::cursor::{Cursor, Frontier};
use super::memo::Memo;
use super::search::Search;
use super::tree::Tree;
use super::walker::{SLICE, Walker};
use crate::parallel::{Scheduler, Sink, Until, Worker};
use crate::{Control, Count, Meter, Outcome};

/// The most words of solutions that one slice gathers.
const SLICE_WORDS: usize = 1 << 14;

/// The number of solutions, or at least `limit` of them, counted on all of the control's threads.
pub fn count(search: &dyn Search, limit: Option<u128>, control: &Control) -> Outcome<Count> {
    let team = Team::new(search, Frontier::whole(), control);
    team.count(limit)?;
    Ok(team.frontier().count)
}

/// Shows `visit` each solution in the order of the tree, whichever thread found it, until it breaks.
pub fn list(
    search: &dyn Search,
    control: &Control,
    visit: &mut (dyn FnMut(&[u32]) -> ControlFlow<()> + Send),
) -> Outcome<()> {
    let sink = &mut |words: Vec<u32>| solutions_in(&words).try_for_each(&mut *visit);
    Team::new(search, Frontier::whole(), control).run(Purpose::List, Until::Exhausted, sink)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Count,
    List,
}

/// The threads that walk what is open of one tree.
pub(crate) struct Team<'a> {
    search: &'a dyn Search,
    control: &'a Control,
    /// The solutions that were counted before.
    earlier: Count,
    /// What the whole tree is of the work that was open at the start.
    scale: f64,
    scheduler: Scheduler<'a, Member>,
}

impl<'a> Team<'a> {
    pub fn new(search: &'a dyn Search, frontier: Frontier, control: &'a Control) -> Self {
        let scale = 1.0 / frontier.open_share().max(f64::MIN_POSITIVE);
        let scheduler = Scheduler::new(frontier.open, control);
        Self { search, control, earlier: frontier.count, scale, scheduler }
    }

    /// How far the count has come, a slice ago at most.
    pub fn frontier(&self) -> Frontier {
        let (mut count, mut open) = self.scheduler.snapshot();
        count += &self.earlier;
        open.retain(|cursor| !cursor.is_empty());
        Frontier { count, open }
    }

    /// Counts to the end, or `limit` more solutions.
    pub fn count(&self, limit: Option<u128>) -> Outcome<()> {
        let until = limit.map_or(Until::Exhausted, Until::Count);
        self.run(Purpose::Count, until, &mut |_| ControlFlow::Continue(()))
    }

    fn run(&self, purpose: Purpose, until: Until, sink: &mut Sink<u32>) -> Outcome<()> {
        let (recall, bytes) = self.search.memo();
        let memo = Memo::shared(recall, bytes, self.control.threads(), purpose == Purpose::List);
        let new_member = || Member {
            walker: Walker::new(self.search.tree(self.control), memo.clone()),
            purpose,
            scale: self.scale,
            has_found: false,
        };
        self.scheduler.run(&new_member, until, sink)
    }
}

/// One thread's walker, as the scheduler sees it.
struct Member {
    walker: Walker,
    purpose: Purpose,
    scale: f64,
    /// Whether its task has had a solution.
    has_found: bool,
}

impl Worker for Member {
    type Task = Cursor;
    /// Solutions end to end, each as its length and then its words.
    type Output = u32;

    fn start(&mut self, cursor: Cursor, meter: &mut Meter) -> Outcome<()> {
        self.has_found = false;
        self.walker.start(&cursor, self.scale, meter)
    }

    fn run_slice(&mut self, output: &mut Vec<u32>, meter: &mut Meter) -> Outcome<()> {
        // The first solution ends a slice, as it may be all that is wanted.
        let enough = output.len() + if self.has_found { SLICE_WORDS } else { 1 };
        self.walker.walk(SLICE, meter, |tree| {
            self.has_found = true;
            if self.purpose == Purpose::List {
                push_solution(tree, output);
            }
            output.len() < enough
        })
    }

    fn is_done(&self) -> bool {
        self.walker.is_done()
    }

    fn split(&mut self) -> Option<Cursor> {
        self.walker.split()
    }

    fn post(&self, cursor: &mut Cursor) -> Count {
        *cursor = self.walker.rest();
        self.walker.count()
    }
}

fn push_solution(tree: &dyn Tree, words: &mut Vec<u32>) {
    let header = words.len();
    words.push(0);
    tree.solution(words);
    words[header] = (words.len() - header - 1) as u32;
}

fn solutions_in(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    std::iter::from_fn(move || {
        let length = *words.split_off_first()?;
        words.split_off(..length as usize)
    })
}
