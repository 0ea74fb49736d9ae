//! Remembering the counts of branches, where that saves more than it costs.
//!
//! Each depth has an account, kept in steps of the walk. A look-up is paid from it, and a hit pays
//! in the steps that it saves. A depth that has run dry earns a little at each visit, so it keeps
//! sampling and recovers if its branches start to repeat.

use std::sync::Arc;

use super::table::{Known, Table};
use super::tree::{Node, Tree};
use crate::Count;

/// When the counts of subproblems are remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recall {
    /// At those depths of the search where it is found to pay.
    #[default]
    Auto,
    /// Everywhere.
    Always,
    /// Nowhere.
    Never,
}

/// Accounts are kept in this fraction of a step, which is what a dry one earns at a visit.
const STEP: i64 = 16;
const OPENING_BALANCE: i64 = 4096 * STEP;
const HIGHEST_BALANCE: i64 = 64 * OPENING_BALANCE;

/// A look-up and a store cost about this many steps, and one more for so many words of key.
const LOOK_UP: u64 = 3;
const WORDS_A_STEP: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recalled {
    Nothing,
    /// The branch is new, and [`Memo::leave`] must hear of its end.
    Noted,
    /// The branch is known, and its count is added to the total.
    Added,
}

/// One thread's dealings with the table.
#[derive(Clone)]
pub(super) struct Memo {
    table: Arc<Table>,
    /// Solutions that are to be shown must be walked to, so then only a count of 0 is of use.
    only_dead: bool,
    thrifty: bool,
    /// The most words of `keys`.
    room: usize,
    accounts: Vec<i64>,
    /// Steps so far, with those that hits have saved. It wraps.
    steps: u64,
    /// The keys of the noted branches, end to end.
    keys: Vec<u64>,
    /// For each of those, where its key starts and the steps before it.
    noted: Vec<(usize, u64)>,
}

const STRIPES_A_THREAD: usize = 16;

/// No branch is taken to be worth more steps than this.
const MOST_STEPS: u64 = 1 << 40;

impl Memo {
    /// What each of `threads` starts from, if anything is to be remembered in `bytes`.
    pub fn shared(recall: Recall, bytes: usize, threads: usize, only_dead: bool) -> Option<Self> {
        // A quarter is for the keys of the branches that threads are in.
        let key_bytes = bytes / 4;
        // With one stripe, what is forgotten does not depend on the hasher's random seed, so a walk
        // that races another search always takes the same number of steps.
        let stripes = if only_dead && threads == 1 { 1 } else { STRIPES_A_THREAD * threads };
        (recall != Recall::Never).then(|| Self {
            table: Table::new(bytes - key_bytes, stripes).into(),
            only_dead,
            thrifty: recall == Recall::Auto,
            room: key_bytes / threads / size_of::<u64>(),
            accounts: Vec::new(),
            steps: 0,
            keys: Vec::new(),
            noted: Vec::new(),
        })
    }

    /// Hears of a step to `node`, where `tree` now is.
    #[inline]
    pub fn visit(
        &mut self,
        node: Node,
        depth: usize,
        tree: &mut dyn Tree,
        total: &mut Count,
    ) -> Recalled {
        self.steps = self.steps.wrapping_add(1);
        if !matches!(node, Node::Branch(1..)) {
            return Recalled::Nothing;
        }
        match self.accounts.get_mut(depth) {
            Some(balance) if *balance < 0 && self.thrifty => {
                *balance += 1;
                Recalled::Nothing
            }
            _ => self.look_up(depth, tree, total),
        }
    }

    fn look_up(&mut self, depth: usize, tree: &mut dyn Tree, total: &mut Count) -> Recalled {
        if self.accounts.len() <= depth {
            self.accounts.resize(depth + 1, OPENING_BALANCE);
            // A list may need no more than one descent, in which a key for each step would be wasted.
            if self.only_dead {
                return Recalled::Nothing;
            }
        }
        let start = self.keys.len();
        tree.key(&mut self.keys);
        let key = &self.keys[start..];
        let balance = &mut self.accounts[depth];
        *balance -= price(key) as i64 * STEP;
        let recalled = match self.table.get(key) {
            Some(Known { count, steps }) => {
                self.steps = self.steps.wrapping_add(steps);
                *balance = HIGHEST_BALANCE.min(*balance + steps as i64 * STEP);
                *total += &count;
                tree.spared(steps);
                Recalled::Added
            }
            None if self.keys.len() > self.room => Recalled::Nothing,
            None => {
                self.noted.push((start, self.steps));
                return Recalled::Noted;
            }
        };
        self.keys.truncate(start);
        recalled
    }

    /// Hears that the latest noted branch has ended, with its count if that is the whole of it.
    pub fn leave(&mut self, count: Option<&Count>) {
        let Some((start, before)) = self.noted.pop() else { return };
        let key = &self.keys[start..];
        let steps = self.steps.wrapping_sub(before).min(MOST_STEPS);
        let count = count.filter(|&count| !self.only_dead || *count == Count::default());
        if let Some(count) = count.filter(|_| !self.thrifty || steps > LOOK_UP) {
            self.table.insert(key, Known { count: count.clone(), steps });
        }
        self.keys.truncate(start);
    }
}

fn price(key: &[u64]) -> u64 {
    LOOK_UP + key.len() as u64 / WORDS_A_STEP
}
