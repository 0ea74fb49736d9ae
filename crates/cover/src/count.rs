//! Counting in the usual tree, or in a sweep if the problem is narrow.

use backtrail_search::walk::{self, Recall};
use backtrail_search::{Control, Count, Meaning, Meter, Outcome, Stats, Steps};

use crate::layout::Layout;
use crate::narrow::Order;

/// The usual tree is kept if it can be counted in so many nodes.
const TRIAL_NODES: u64 = 1 << 15;

/// A sweep with a front of no more bits than this is too quick to be worth that trial.
const SAFE_FRONT: u32 = 16;

/// Counts the whole problem in whichever tree suits it.
pub(crate) fn count(layout: &Layout, control: &Control) -> Outcome<Count> {
    control.proceed()?;
    let remembers = layout.tuning.recall != Recall::Never;
    let Some(order) = remembers.then(|| Order::if_narrow(&layout.cover)).flatten() else {
        return walk::count(layout, None, control);
    };
    match (order.widest > SAFE_FRONT).then(|| trial(layout, control)).flatten() {
        Some((count, Stats { nodes, tried, backtracks, depth, .. })) => {
            let steps = Steps { nodes, tried, backtracks, depth: depth as usize };
            Meter::start(control)?.counting(Meaning::Option).add(steps)?;
            Ok(count)
        }
        None => walk::count(&sweep(layout, &order), None, control),
    }
}

/// The count and its cost, if the usual tree gives it at once. That depends on the problem alone.
pub(crate) fn trial(layout: &Layout, control: &Control) -> Option<(Count, Stats)> {
    let brief = Control::new().with_threads(1).with_vectors(control.vectors());
    let brief = brief.with_node_limit(TRIAL_NODES);
    Some((walk::count(&layout.untuned(), None, &brief).ok()?, brief.stats()))
}

pub(crate) fn sweep(layout: &Layout, order: &Order) -> Layout {
    Layout::new(order.sweep(&layout.cover).0, layout.tuning)
}
