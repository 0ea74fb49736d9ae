//! One thread's depth-first walk, which can pause, give work away, and say what is left.

use super::memo::{Memo, Recalled};
use super::{Cursor, Node, Search, Span, Standing, Tree, step};
use crate::{Control, Count, Finding, Meter, Outcome};

/// The units of work in one slice: a few milliseconds.
pub(super) const SLICE: u64 = 1 << 14;

/// A branch on the way to the current node.
struct Frame {
    /// `start` is the next child to enter.
    left: Span,
    /// The solutions below the children that are done.
    count: Count,
    /// What each child is of all the work.
    share: f64,
    /// Whether the memo waits for its count.
    noted: bool,
}

pub(super) struct Walker {
    tree: Box<dyn Tree>,
    memo: Option<Memo>,
    frames: Vec<Frame>,
    /// This many frames have children that others walk, so their counts are only parts.
    shared: usize,
    /// The count of the stretch, once it is done.
    count: Count,
}

impl Walker {
    pub fn new(tree: Box<dyn Tree>, memo: Option<Memo>) -> Self {
        Self { tree, memo, frames: Vec::new(), shared: 0, count: Count::default() }
    }

    /// Goes to the start of `cursor`. The whole tree counts as `share` of the work.
    pub fn start(&mut self, cursor: &[Span], mut share: f64, meter: &mut Meter) -> Outcome<()> {
        self.frames.clear();
        (self.shared, self.count) = (cursor.len(), Count::default());
        for (level, &span) in cursor.iter().enumerate() {
            let mut left = span;
            if level + 1 < cursor.len() {
                step(&mut *self.tree, level, span.start, meter)?;
                left.start += 1;
            }
            share /= f64::from(span.degree);
            self.frames.push(Frame { left, count: Count::default(), share, noted: false });
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.frames.is_empty()
    }

    /// Walks for so much `work`, or until `at_leaf` says no. After a stop, [`Self::rest`] is still right.
    #[inline]
    pub fn walk(
        &mut self,
        work: u64,
        meter: &mut Meter,
        mut at_leaf: impl FnMut(&dyn Tree) -> bool,
    ) -> Outcome<()> {
        // What is done in a pause takes time in proportion to the depth.
        let pause = meter.clock() + work.max(self.frames.len() as u64);
        while let Some(level) = self.frames.len().checked_sub(1) {
            let frame = &mut self.frames[level];
            if frame.left.start == frame.left.end {
                self.leave();
                continue;
            }
            if meter.clock() >= pause {
                break;
            }
            let node = step(&mut *self.tree, level, frame.left.start, meter)?;
            if node == Node::Leaf {
                frame.count += &self.tree.weigh(meter)?.into();
            }
            frame.left.start += 1;
            let recalled = match &mut self.memo {
                Some(memo) => memo.visit(node, level, &mut *self.tree, &mut frame.count),
                None => Recalled::Nothing,
            };
            if let (Node::Branch(degree @ 1..), false) = (node, recalled == Recalled::Added) {
                let (left, share) = ([0, degree, degree].into(), frame.share / f64::from(degree));
                let noted = recalled == Recalled::Noted;
                self.frames.push(Frame { left, count: Count::default(), share, noted });
                continue;
            }
            meter.advance(frame.share);
            if node == Node::Leaf && !at_leaf(&*self.tree) {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let is_whole = self.frames.len() >= self.shared;
        self.shared = self.shared.min(self.frames.len());
        if let (true, Some(memo)) = (frame.noted, &mut self.memo) {
            memo.leave(is_whole.then_some(&frame.count));
        }
        *self.frames.last_mut().map_or(&mut self.count, |above| &mut above.count) += &frame.count;
    }

    /// The count so far, and the stretch that is left, which is empty if none is.
    pub fn rest(&self) -> (Count, Cursor) {
        let mut count = self.count.clone();
        self.frames.iter().for_each(|frame| count += &frame.count);
        let Some(last) = self.frames.iter().rposition(|frame| frame.left.start < frame.left.end)
        else {
            return (count, Cursor::new());
        };
        let entered = |frame: &Frame| Span { start: frame.left.start - 1, ..frame.left };
        (count, self.frames[..last].iter().map(entered).chain([self.frames[last].left]).collect())
    }

    /// Gives away the later half of the untried children nearest the root.
    pub fn split(&mut self) -> Option<Cursor> {
        let deepest = self.frames.len().checked_sub(1)?;
        // The deepest branch keeps a child, or the work would only change hands.
        let spare = |level: usize| {
            let Span { start, end, .. } = self.frames[level].left;
            (end - start + u32::from(level < deepest)) / 2
        };
        let level = (0..=deepest).find(|&level| spare(level) > 0)?;
        let whole = self.frames[level].left;
        let given = Span { start: whole.end - spare(level), ..whole };
        self.frames[level].left.end = given.start;
        self.shared = self.shared.max(level + 1);
        let only_entered =
            |&Frame { left, .. }: &Frame| Span { start: left.start - 1, end: left.start, ..left };
        Some(self.frames[..level].iter().map(only_entered).chain([given]).collect())
    }
}

/// The solutions of a search, each found only when it is asked for, on the calling thread.
pub struct Leaves {
    walker: Walker,
    started: bool,
}

impl Leaves {
    /// Before the first solution.
    pub fn new(search: &dyn Search, control: &Control) -> Self {
        let (recall, bytes) = search.memo();
        let walker = Walker::new(search.tree(control), Memo::shared(recall, bytes, 1, true));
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
            self.walker.start(&Standing::whole().open[0], 1.0, meter)?;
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
        self.walker.frames.iter().any(|frame| frame.left.start > 1)
    }

    /// The share of the tree that is behind it, if all children of a branch are equally large.
    pub fn progress(&self) -> f64 {
        let behind = |frame: &Frame| f64::from(frame.left.start.saturating_sub(1)) * frame.share;
        self.walker.frames.iter().map(behind).sum()
    }
}
