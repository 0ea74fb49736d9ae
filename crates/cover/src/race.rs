//! Any one solution, by whichever comes first: a walk of the tree, or the search that learns.
//!
//! Neither wins everywhere. The walk is far quicker at each step, and by remembering dead ends it
//! refutes narrow problems at once; learning wins where plain search thrashes. They take turns on
//! one thread, timed by the work that they count, so the winner is the same on every run.

use backtrail_search::walk::{self, Leaves};
use backtrail_search::{Control, Finding, Guided, Meter, Outcome, Random, Verdict};

use crate::constraints::constraints;
use crate::layout::Layout;
use crate::narrow::{self, Order};
use crate::turns::{Share, TURN, Turns};
use crate::{Cover, Tuning};

/// After so much work, a walk that looks like ending is worth other threads.
const WORTH_THREADS: u64 = 1 << 16;

/// Ordering the items waits until the race has done a unit of work for so many of their pairs.
const PAIRS_A_UNIT: usize = 2;

/// The options of any one solution. Each `seed` but 0 shuffles the options first.
pub(crate) fn solve(layout: &Layout, seed: u64, control: &Control) -> Outcome<Option<Vec<u32>>> {
    if seed == 0 {
        return Race::new(&layout.untuned(), control).finish(control);
    }
    let mut origins: Vec<_> = (0..layout.cover.options()).collect();
    Random::new(seed).shuffle(&mut origins);
    let items: Vec<_> = (0..layout.cover.items.len() as u32).collect();
    let shuffled = Layout::new(layout.cover.permuted(&items, &origins), Tuning::default());
    Ok(Race::new(&shuffled, control).finish(control)?.map(|taken| renumbered(&taken, &origins)))
}

fn renumbered(options: &[u32], origins: &[u32]) -> Vec<u32> {
    options.iter().map(|&option| origins[option as usize]).collect()
}

pub(crate) struct Race {
    /// The problem as it was given, and as it is walked.
    given: Layout,
    walked: Layout,
    leaves: Option<Leaves>,
    /// Once the walk is a sweep, the number that each of its options was given with.
    origins: Option<Vec<u32>>,
    /// The work that is left before the order of the items is looked into.
    until_ordering: Option<u64>,
    pub guided: Option<Guided>,
    turns: Turns,
}

impl Race {
    fn new(layout: &Layout, control: &Control) -> Self {
        Self { leaves: Some(Leaves::new(layout, control)), ..Self::beside_a_walk(layout) }
    }

    /// For a caller that walks the given tree itself.
    pub fn beside_a_walk(layout: &Layout) -> Self {
        Self {
            given: layout.clone(),
            walked: layout.clone(),
            leaves: None,
            origins: None,
            until_ordering: Some((narrow::pairs(&layout.cover) / PAIRS_A_UNIT) as u64),
            guided: None,
            turns: Turns::new(&layout.cover),
        }
    }

    fn sweeps(&self) -> bool {
        self.origins.is_some()
    }

    /// Other threads help only to prove that there is no solution, as which one they would find
    /// first is a matter of chance.
    fn finish(mut self, control: &Control) -> Outcome<Option<Vec<u32>>> {
        let meter = &mut Meter::start(control)?;
        let helpers = &control.child();
        std::thread::scope(|scope| {
            let (verdict, verdicts) = std::sync::mpsc::channel();
            let mut verdict = Some(verdict).filter(|_| control.threads() > 1);
            let outcome = loop {
                match self.advance(meter) {
                    Ok(Finding::Undecided) if verdicts.try_recv() != Ok(true) => {}
                    Ok(Finding::Solution(taken)) => break Ok(Some(taken)),
                    Ok(_) => break Ok(None),
                    Err(stop) => break Err(stop),
                }
                let is_worth = self.turns.is_promising() && meter.clock() > WORTH_THREADS;
                if let Some(verdict) = verdict.take_if(|_| is_worth) {
                    let walked = self.walked.clone();
                    let is_hopeless =
                        move || walk::count(&walked, Some(1), helpers) == Ok(0.into());
                    scope.spawn(move || verdict.send(is_hopeless()));
                }
            };
            helpers.cancel();
            outcome
        })
    }

    /// Gives one search a turn.
    pub fn advance(&mut self, meter: &mut Meter) -> Outcome<Finding> {
        if self.until_ordering.take_if(|work| *work == 0).is_some() {
            self.sweep_if_narrow(meter.control());
        }
        let before = meter.clock();
        let share = if self.sweeps() { Share::Half } else { Share::Least };
        let finding = match &mut self.leaves {
            Some(leaves) if self.turns.is_the_walks() => {
                let finding = leaves.advance(TURN, meter)?;
                // A first descent, however long, needs no help.
                if finding == Finding::Undecided && !leaves.has_backtracked() {
                    return Ok(finding);
                }
                self.turns.walked(meter.clock() - before, share, || leaves.progress());
                match (finding, &self.origins) {
                    (Finding::Solution(taken), Some(origins)) => {
                        Finding::Solution(renumbered(&taken, origins))
                    }
                    (finding, _) => finding,
                }
            }
            _ => {
                let cover = &self.given.cover;
                let guided = self.guided.get_or_insert_with(|| Guided::new(&constraints(cover)));
                let verdict = guided.solve(&[], TURN, meter)?;
                self.turns.learnt(meter.clock() - before, share);
                finding(verdict, cover)
            }
        };
        self.until_ordering =
            self.until_ordering.map(|it| it.saturating_sub(meter.clock() - before));
        Ok(finding)
    }

    fn sweep_if_narrow(&mut self, control: &Control) {
        let Some(order) = Order::if_narrow(&self.given.cover) else { return };
        let (swept, origins) = order.sweep(&self.given.cover);
        self.turns = Turns::new(&swept);
        self.walked = Layout::new(swept, self.given.tuning);
        self.leaves = Some(Leaves::new(&self.walked, control));
        self.origins = Some(origins);
    }
}

fn finding(verdict: Verdict, cover: &Cover) -> Finding {
    match verdict {
        Verdict::Solution(mut taken) => {
            taken.retain(|&option| option < cover.options());
            Finding::Solution(taken)
        }
        Verdict::Refuted(_) => Finding::Exhausted,
        Verdict::Undecided => Finding::Undecided,
    }
}
