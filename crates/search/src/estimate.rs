//! The size of a tree that is too large to search, by Knuth's random probes.
//!
//! A probe walks from the root to a leaf, taking a random allowed choice each time, and supposes
//! that every node of a level has as many children as the one that it met. The mean of many probes
//! tends to the true size. ("Estimating the efficiency of backtrack programs", 1975.)

use crate::{Control, Meaning, Meter, Outcome, Problem, Random, Steps};

/// An estimated number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The mean of the probes.
    pub value: f64,
    /// Its standard error. That is too small if the probes have all missed a rare, huge subtree.
    pub error: f64,
}

/// What [`estimate`] predicts of a whole search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes of its tree, with the root.
    pub nodes: Figure,
    /// Its solutions.
    pub solutions: Figure,
    /// The probes that it rests on.
    pub probes: u64,
}

/// Estimates the tree of `problem` from `probes` random walks, at least two.
pub fn estimate<P: Problem>(
    problem: P,
    probes: u64,
    seed: u64,
    control: &Control,
) -> Outcome<Estimate> {
    let (estimate, end) = estimate_until_stopped(problem, probes, seed, control);
    end.map(|()| estimate)
}

/// The same, but if `control` stops it, the estimate from the probes that were finished is kept.
/// With fewer than two of them, its figures mean nothing.
pub fn estimate_until_stopped<P: Problem>(
    problem: P,
    probes: u64,
    seed: u64,
    control: &Control,
) -> (Estimate, Outcome<()>) {
    let mut nodes = Mean::default();
    let mut solutions = Mean::default();
    let end = probe(problem, probes, seed, control, |probed_nodes, probed_solutions| {
        nodes.add(probed_nodes);
        solutions.add(probed_solutions);
    });
    let probes = nodes.count as u64;
    (Estimate { nodes: nodes.figure(), solutions: solutions.figure(), probes }, end)
}

/// Tells `found` the nodes and the solutions that each probe supposes.
fn probe<P: Problem>(
    mut problem: P,
    probes: u64,
    seed: u64,
    control: &Control,
    mut found: impl FnMut(f64, f64),
) -> Outcome<()> {
    let mut meter = Meter::start(control)?;
    let mut random = Random::new(seed);
    let mut path = Vec::new();
    let mut allowed = Vec::new();
    for _ in 0..probes.max(2) {
        let mut level = 1.0;
        let mut total = 1.0;
        while !problem.is_solved() {
            allowed.clear();
            allowed.extend(problem.choices().filter(|&choice| problem.allows(choice)));
            let step = Steps { tried: allowed.len() as u64, depth: path.len(), ..Steps::NODE };
            meter.counting(Meaning::Probe).add(step)?;
            let Some(&choice) = allowed.get(random.below(allowed.len())) else { break };
            level *= allowed.len() as f64;
            total += level;
            problem.place(choice);
            path.push(choice);
        }
        found(total, if problem.is_solved() { level } else { 0.0 });
        path.drain(..).rev().for_each(|choice| problem.undo(choice));
        meter.advance(1.0 / probes as f64);
        meter.work(1)?;
    }
    Ok(())
}

/// Welford's running mean. The spread is kept as a root, as its square could overflow.
#[derive(Default)]
struct Mean {
    count: f64,
    mean: f64,
    spread: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        self.count += 1.0;
        let surprise = sample - self.mean;
        self.mean += surprise / self.count;
        self.spread = self.spread.hypot(surprise * ((self.count - 1.0) / self.count).sqrt());
    }

    fn figure(&self) -> Figure {
        Figure { value: self.mean, error: self.spread / (self.count * (self.count - 1.0)).sqrt() }
    }
}
