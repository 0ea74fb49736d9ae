//! What every engine counts for `--stats`: a node is the start, or an option that is taken.

use backtrail_search::{Meaning, Meter, Outcome, Steps};

pub(crate) fn count_root(meter: &mut Meter) -> Outcome<()> {
    meter.counting(Meaning::Option).add(Steps::ROOT)
}

/// A step to a child: the option that is chosen, and those that are then forced.
pub(crate) struct Step {
    /// The options in force before it, and after.
    pub before: usize,
    pub after: usize,
    pub is_dead_end: bool,
}

impl Step {
    /// Counts it, and a unit of work for each of its options besides `more_work`.
    #[inline]
    pub fn count(self, more_work: u64, meter: &mut Meter) -> Outcome<()> {
        let nodes = (self.after - self.before) as u64;
        let backtracks = self.is_dead_end.into();
        let steps = Steps { nodes, tried: nodes, backtracks, depth: self.after };
        meter.counting(Meaning::Option).add(steps)?;
        meter.work(nodes + more_work)
    }
}
