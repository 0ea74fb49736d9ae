//! A large count, split over threads.

use backtrail_search::{Control, Meter, Outcome, Random, sum};

use super::Solver;
use super::expander::{Expand, expander};
use super::lanes::LANES;
use super::search::Search;
use super::stack::{Stack, States, Status, stride};

/// The top of the tree is split until a level has this many states.
const STATES: usize = 1024;

/// Many small parts balance well among threads, and show progress.
const PARTS: usize = 256;

/// Batches that are searched beforehand, to learn which cells to branch on.
const TRIAL_STEPS: usize = 100;

impl Solver {
    /// The number of solutions, or `limit` if there are that many or more.
    pub fn count(&self, limit: u128, control: &Control) -> Outcome<u128> {
        let mut scout = expander(&self.program, control.vectors());
        let (solved, parts) = self.split(&mut *scout, &mut Meter::start(control)?)?;
        let weights = scout.weights().to_vec();
        let order = self.symmetry.order();
        let rest = limit.div_ceil(order).saturating_sub(solved);
        let counted = sum(control, rest, parts.into_iter(), |part| {
            let meter = &mut Meter::start(control)?;
            let expander = &mut *expander(&self.program, control.vectors());
            expander.weights().copy_from_slice(&weights);
            let mut batch = States::default();
            let mut search = Search::new(part, usize::MAX);
            let mut count = 0;
            while !search.is_finished() && count < rest {
                search.step(&mut batch, expander, meter, |survivor| {
                    count += u128::from(survivor.status == Status::Solved);
                    true
                })?;
            }
            Ok(count)
        })?;
        Ok(limit.min((solved + counted).saturating_mul(order)))
    }

    /// Expands the tree level by level. Returns the solutions met, and what is left in parts,
    /// shuffled so that those done predict the rest.
    fn split(&self, expander: &mut dyn Expand, meter: &mut Meter) -> Outcome<(u128, Vec<Stack>)> {
        let mut batch = States::default();
        let mut trial = Search::new(Stack::of(&self.model.candidates), usize::MAX);
        for _ in 0..TRIAL_STEPS {
            trial.step(&mut batch, expander, meter, |_| true)?;
        }
        meter.advance(-trial.done);

        let mut solved = 0;
        let mut level = Stack::of(&self.model.candidates);
        let mut width = 1;
        while (1..STATES).contains(&width) {
            let mut next = Stack::new(self.program.size);
            width = 0;
            while !level.is_empty() {
                batch.clear();
                level.take(LANES, &mut batch);
                expander.expand(&batch, meter, &mut |survivor| {
                    solved += u128::from(survivor.status == Status::Solved);
                    width += usize::from(survivor.status != Status::Solved);
                    next.push_children(&survivor, None);
                })?;
            }
            level = next;
        }
        meter.advance(1.0 - level.share());

        batch.clear();
        level.take(usize::MAX / 2, &mut batch);
        let states = batch.candidates.chunks(stride(self.program.size));
        let mut states: Vec<_> = states.zip(&batch.places).collect();
        Random::new(0).shuffle(&mut states);
        let part = |states: &[(&[_], &_)]| {
            let mut part = Stack::new(self.program.size);
            states.iter().for_each(|&(state, &place)| part.push(state, place));
            part
        };
        Ok((solved, states.chunks(states.len() / PARTS + 1).map(part).collect()))
    }
}
