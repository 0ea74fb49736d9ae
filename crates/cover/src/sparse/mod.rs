//! The engine for large problems: a step costs in proportion to the options that it rules out.

mod reduce;
mod sets;
mod tournament;

use std::sync::Arc;

use backtrail_lanes::{Level, Vectors};
use backtrail_search::walk::{Node, Tree};
use backtrail_search::{Lists, Meter, Outcome};

use self::reduce::restate;
pub(crate) use self::reduce::{Reduced, reduce};
use self::sets::{Mark, Sets};
use crate::bits::set_bits;
use crate::steps::{Step, count_root};
use crate::{Cover, bitset};

/// With more needed items than this, a tournament finds the tightest sooner than a scan does.
const MOST_SCANNED: usize = 8192;

pub(crate) struct Sparse {
    sets: Sets,
    level: Level,
    /// The items that are needed at the root, which come first.
    needed: usize,
    /// The items that can be covered more than once.
    multiple: Vec<usize>,
    /// The options of each of those, in order.
    columns: Lists,
    /// For each of those, how many of its first options are known to be dead.
    skipped: Vec<usize>,
    /// Those of a problem that has no solution from the start.
    root_alerts: Vec<u32>,
    branches: Vec<Branch>,
    /// The branches' choices, end to end.
    choices: Vec<u32>,
    /// The alerts that ruling out the branches' choices has raised, end to end.
    alerts: Vec<u32>,
    /// Options hidden so far.
    work: u64,
}

/// A branch on the way to the current node.
struct Branch {
    kind: Kind,
    /// As many as have been needed so far.
    choices: std::ops::Range<usize>,
    /// No item before this one is needed.
    first_needed: usize,
    /// The state before any choice is ruled out, and after `ruled_out` of them are.
    base: Mark,
    mark: Mark,
    ruled_out: usize,
    alerts: std::ops::Range<usize>,
    /// The work at which it has cost as much as the bitset engine's tables would.
    ripe_at: u64,
}

impl Branch {
    fn restart(&mut self) {
        self.mark = self.base;
        self.ruled_out = 0;
        self.alerts.end = self.alerts.start;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One choice rules out all others, so they are hidden once for all children.
    Exclusive(usize),
    /// The item's place among the multiple ones, and what was skipped of it above this branch.
    Multiple { place: usize, skipped: usize },
    /// No item is needed.
    Free,
}

impl Sparse {
    pub fn new(cover: Arc<Cover>, vectors: Vectors) -> Self {
        let items = &cover.items;
        let needed = items.partition_point(|demand| demand.least > 0);
        let multiple: Vec<_> = (0..items.len()).filter(|&item| items[item].most > 1).collect();
        let sets = Sets::new(cover);
        let level = backtrail_lanes::level(vectors);
        let root_alerts = sets.alerts.clone();
        let branches = Vec::new();
        Self {
            level,
            needed,
            columns: multiple.iter().map(|&item| sets.all_options(item)).collect(),
            skipped: vec![0; multiple.len()],
            multiple,
            root_alerts,
            branches,
            choices: vec![],
            alerts: vec![],
            work: 0,
            sets,
        }
    }

    /// Judges a settled state, and opens its branch.
    fn open(&mut self, first_needed: usize) -> Node {
        let first_needed = self.sets.first_needed(first_needed..self.needed);
        let start = self.choices.len();
        let (kind, degree) = if first_needed < self.needed {
            let (item, spare) = self.choose(first_needed);
            let is_exclusive = self.sets.demand(item).most == 1;
            (if is_exclusive { Kind::Exclusive(item) } else { self.multiple(item) }, spare + 1)
        } else if self.sets.live_count() > 0 {
            (Kind::Free, self.sets.live_count() as u32 + 1)
        } else {
            return Node::Leaf;
        };
        let mark = self.sets.mark();
        let choices = start..self.choices.len();
        let alerts = self.alerts.len()..self.alerts.len();
        let ripe_at = self
            .work
            .saturating_add(bitset::price(self.sets.live_count(), self.sets.cover.items.len()));
        self.branches.push(Branch {
            kind,
            choices,
            first_needed,
            base: mark,
            mark,
            ruled_out: 0,
            alerts,
            ripe_at,
        });
        Node::Branch(degree)
    }

    /// The item to branch on, and the options that it has to spare.
    fn choose(&mut self, first_needed: usize) -> (usize, u32) {
        if self.sets.cover.is_swept {
            (first_needed, self.sets.spare(first_needed) as u32)
        } else if self.needed > MOST_SCANNED {
            self.sets.tightest_of_many(self.needed, self.level)
        } else {
            self.sets.tightest(first_needed..self.needed, self.level)
        }
    }

    /// A branch on an item that has room for several. A long chain of them skips each option once.
    fn multiple(&mut self, item: usize) -> Kind {
        let place = self.multiple.partition_point(|&other| other < item);
        let skipped = self.skipped[place];
        let rest = self.columns[place as u32][skipped..].iter();
        self.skipped[place] += rest.take_while(|&&option| !self.sets.is_live(option)).count();
        Kind::Multiple { place, skipped }
    }

    /// Keeps the first so many branches.
    fn close(&mut self, keep: usize) {
        for branch in self.branches.drain(keep..).rev() {
            if let Kind::Multiple { place, skipped } = branch.kind {
                self.skipped[place] = skipped;
            }
        }
    }

    /// The branch at `depth` as a problem of its own, once, when that may pay.
    pub fn subproblem_if_ripe(&mut self, depth: usize) -> Option<Reduced> {
        let branch =
            Some(&mut self.branches[depth]).filter(|branch| self.work >= branch.ripe_at)?;
        branch.ripe_at = u64::MAX;
        branch.restart();
        self.sets.go_back(branch.base);
        Some(restate(&self.sets))
    }
}

impl Tree for Sparse {
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node> {
        self.sets.go_back(Mark::default());
        self.sets.alerts.clone_from(&self.root_alerts);
        self.close(0);
        self.choices.clear();
        self.alerts.clear();
        count_root(meter)?;
        Ok(if self.sets.settle() { self.open(0) } else { Node::Dead })
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        self.close(depth + 1);
        let branch = &mut self.branches[depth];
        let sets = &mut self.sets;
        self.choices.truncate(branch.choices.end);
        let Some(chosen) = (child as usize).checked_sub((branch.kind == Kind::Free).into()) else {
            sets.go_back(branch.mark);
            return Ok(Node::Leaf);
        };
        if chosen >= branch.choices.len() {
            sets.go_back(branch.base);
            self.choices.truncate(branch.choices.start);
            // A long chain of first children would hold the same options over and over.
            match (branch.kind, chosen) {
                (Kind::Free, 0) => self.choices.extend(set_bits(&sets.live).next()),
                (Kind::Free, _) => self.choices.extend(set_bits(&sets.live)),
                (Kind::Multiple { place, .. }, 0) => {
                    self.choices.push(self.columns[place as u32][self.skipped[place]])
                }
                (Kind::Multiple { place, .. }, _) => {
                    self.choices.extend(sets.live_options(self.multiple[place]))
                }
                (Kind::Exclusive(item), _) => self.choices.extend(sets.live_options(item)),
            }
            self.choices[branch.choices.start..].sort_unstable();
            branch.choices.end = self.choices.len();
        }
        let choices = &self.choices[branch.choices.clone()];
        let rule_out =
            if matches!(branch.kind, Kind::Exclusive(_)) { choices.len() } else { chosen };
        if rule_out < branch.ruled_out {
            branch.restart();
        }
        sets.go_back(branch.mark);
        let before = branch.mark;
        for &option in &choices[branch.ruled_out..rule_out] {
            // A shortage shows again when the alerts are settled.
            sets.hide(option);
        }
        self.alerts.truncate(branch.alerts.end);
        self.alerts.append(&mut sets.alerts);
        branch.mark = sets.mark();
        branch.ruled_out = rule_out;
        branch.alerts.end = self.alerts.len();
        sets.alerts.extend_from_slice(&self.alerts[branch.alerts.clone()]);

        let taken = sets.taken.len();
        let first_needed = branch.first_needed;
        let viable = sets.take(choices[chosen]) && sets.settle();
        self.work += sets.work_since(before) as u64;
        let more_work = (sets.work_since(before) + self.needed.min(MOST_SCANNED) / 64) as u64 / 16;
        Step { before: taken, after: sets.taken.len(), is_dead_end: !viable }
            .count(more_work, meter)?;
        Ok(if viable { self.open(first_needed) } else { Node::Dead })
    }

    fn solution(&self, out: &mut Vec<u32>) {
        out.extend_from_slice(&self.sets.taken);
    }

    fn choice(&self, depth: usize, child: u32) -> Option<u32> {
        let branch = &self.branches[depth];
        let chosen = (child as usize).checked_sub((branch.kind == Kind::Free).into())?;
        Some(self.choices[branch.choices.start + chosen])
    }

    /// At a branch every needed item has a live option, so the live options tell which single items
    /// are needed.
    fn key(&self, out: &mut Vec<u64>) {
        let live = &self.sets.live;
        let start = live.iter().position(|&word| word != 0).unwrap_or(0);
        let end = live.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        out.push(start as u64);
        out.extend_from_slice(&live[start..end]);
        let demands = self.multiple.iter().map(|&item| self.sets.demand(item));
        out.extend(demands.map(|demand| u64::from(demand.least) << 32 | u64::from(demand.most)));
    }
}
