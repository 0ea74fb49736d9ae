//! One thread's depth-first walk, which can pause, give work away, and say what is left.

use super::cursor::{Cursor, Span, step};
use super::memo::{Memo, Recalled};
use super::tree::{Node, Tree};
use crate::{Count, Meter, Outcome};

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
        self.shared = cursor.len();
        self.count = Count::default();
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
            let left = self.frames[level].left;
            if left.len() == 0 {
                self.leave();
                continue;
            }
            if meter.clock() >= pause {
                break;
            }
            let frame = &mut self.frames[level];
            let node = step(&mut *self.tree, level, frame.left.start, meter)?;
            if node == Node::Leaf {
                frame.count += &self.tree.weigh(meter)?.into();
            }
            frame.left.start += 1;
            let recalled = match &mut self.memo {
                Some(memo) => memo.visit(node, level, &mut *self.tree, &mut frame.count),
                None => Recalled::Nothing,
            };
            if let Node::Branch(degree @ 1..) = node
                && recalled != Recalled::Added
            {
                let left = Span::all(degree);
                let share = frame.share / f64::from(degree);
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
        if frame.noted
            && let Some(memo) = &mut self.memo
        {
            memo.leave(is_whole.then_some(&frame.count));
        }
        *self.frames.last_mut().map_or(&mut self.count, |above| &mut above.count) += &frame.count;
    }

    /// The solutions so far.
    pub fn count(&self) -> Count {
        let mut count = self.count.clone();
        self.frames.iter().for_each(|frame| count += &frame.count);
        count
    }

    /// The stretch that is left, which is empty if none is.
    pub fn rest(&self) -> Cursor {
        let Some(last) = self.frames.iter().rposition(|frame| frame.left.len() > 0) else {
            return Cursor::new();
        };
        let entered = |frame: &Frame| Span { start: frame.left.start - 1, ..frame.left };
        self.frames[..last].iter().map(entered).chain([self.frames[last].left]).collect()
    }

    pub fn has_backtracked(&self) -> bool {
        self.frames.iter().any(|frame| frame.left.start > 1)
    }

    /// The share of the work that lies before the current node.
    pub fn progress(&self) -> f64 {
        let behind = |frame: &Frame| f64::from(frame.left.start.saturating_sub(1)) * frame.share;
        self.frames.iter().map(behind).sum()
    }

    /// Gives away the later half of the untried children nearest the root.
    pub fn split(&mut self) -> Option<Cursor> {
        let deepest = self.frames.len().checked_sub(1)?;
        // The deepest branch keeps a child, or the work would only change hands.
        let spare = |level: usize| (self.frames[level].left.len() + u32::from(level < deepest)) / 2;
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
