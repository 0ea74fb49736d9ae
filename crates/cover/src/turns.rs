//! Sharing one thread between a walk of the tree and the search that learns.

use crate::Cover;

/// The units of work in one turn: a millisecond or so.
pub(crate) const TURN: u64 = 2048;

/// A problem is crowded if an option shares items with one in so many of the others. Each learnt
/// clause then rules out little, and the walk is mostly the quicker.
const CROWDED_ONE_IN: usize = 16;

/// The learner steps back once it has had this share of what the walk seems to have left.
const LEARNERS_CHANCE: f64 = 0.5;

/// The walk's end is in sight if no more than this many times its work so far seems to be left.
const IN_SIGHT: f64 = 100.0;

/// The walk has a head start of a turn, and a unit of work for so many entries of the problem. That
/// is about what it costs to set up the learner.
const ENTRIES_A_UNIT: usize = 16;

/// The walk's share of the work, in sixteenths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Share {
    Least = 1,
    Quarter = 4,
    Half = 8,
    Most = 13,
    NearlyAll = 15,
}

const WHOLE: i64 = 16;

#[derive(Clone)]
pub(crate) struct Turns {
    is_crowded: bool,
    /// Positive while the walk has had less than its share.
    balance: i64,
    walked: u64,
    learnt: u64,
    /// The walk's work and progress when it was last judged, and the work that seemed to be left.
    judged_at: u64,
    progress: f64,
    left: f64,
}

impl Turns {
    pub fn new(cover: &Cover) -> Self {
        let mut sizes = vec![0usize; cover.items.len()];
        cover.entries.iter().for_each(|entry| sizes[entry.item as usize] += 1);
        let single = sizes.iter().zip(&cover.items).filter(|(_, demand)| demand.most == 1);
        let meetings: usize = single.map(|(size, _)| size * size).sum();
        Self {
            is_crowded: meetings >= (cover.options() as usize).pow(2) / CROWDED_ONE_IN,
            balance: WHOLE * head_start(cover) as i64,
            walked: 0,
            learnt: 0,
            judged_at: 0,
            progress: 1.0,
            left: f64::INFINITY,
        }
    }

    pub fn is_the_walks(&self) -> bool {
        self.balance > 0
    }

    /// Whether the walk has most of the work, and looks like ending.
    pub fn is_promising(&self) -> bool {
        self.share(Share::Least) >= Share::Most as i64 && self.left <= IN_SIGHT * self.walked as f64
    }

    /// Notes work of the walk, whose share is at least `least`. `progress` is from 0 to 1.
    pub fn walked(&mut self, work: u64, least: Share, progress: impl FnOnce() -> f64) {
        self.balance -= work as i64 * (WHOLE - self.share(least));
        self.walked += work;
        if self.walked >= TURN.max(2 * self.judged_at) {
            let before = std::mem::replace(&mut self.progress, progress());
            let pace = (self.progress - before) / (self.walked - self.judged_at) as f64;
            self.left = if pace > 0.0 { (1.0 - self.progress) / pace } else { f64::INFINITY };
            self.judged_at = self.walked;
        }
    }

    /// Notes work of the learner.
    pub fn learnt(&mut self, work: u64, least: Share) {
        self.balance += work as i64 * self.share(least);
        self.learnt += work;
    }

    /// Judges the walk afresh, as it now has another goal.
    pub fn forget_progress(&mut self) {
        self.walked = 0;
        self.learnt = 0;
        self.judged_at = 0;
        self.progress = 1.0;
        self.left = f64::INFINITY;
    }

    fn share(&self, least: Share) -> i64 {
        let earned = match (self.learnt as f64 >= LEARNERS_CHANCE * self.left, self.is_crowded) {
            (true, _) => Share::NearlyAll,
            (false, true) => Share::Most,
            (false, false) => Share::Least,
        };
        earned.max(least) as i64
    }
}

pub(crate) fn head_start(cover: &Cover) -> u64 {
    TURN + (cover.entries.len() / ENTRIES_A_UNIT) as u64
}
