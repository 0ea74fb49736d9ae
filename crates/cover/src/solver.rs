//! A problem made ready for the engine that suits it.

use std::ops::ControlFlow;
use std::sync::Arc;

use backtrail_search::walk::{self, Leaves, Recall, Search, Tree};
use backtrail_search::{Control, Count, Outcome};

use crate::bitset::{MOST_OPTIONS, MOST_TALLIED, MOST_TIMES};
use crate::layout::Layout;
use crate::pruned::Pruning;
use crate::sparse::{Reduced, reduce};
use crate::tuning::{Engine, Tuning};
use crate::{Cover, count, race};

/// The problem is too large for [`Engine::Bitset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the bitset engine takes at most {MOST_OPTIONS} options, {MOST_TALLIED} primary items and \
     multiplicities to {MOST_TIMES}"
)]
#[non_exhaustive]
pub struct TuningError;

/// Counts and lists the solutions of one [`Cover`]. A solution is the numbers of its options, in
/// rising order.
#[derive(Clone)]
pub struct Solver {
    pub(crate) layout: Layout,
    numbering: Arc<Numbering>,
}

/// The way back from the reduced problem to the user's.
struct Numbering {
    origins: Vec<u32>,
    forced: Vec<u32>,
}

impl Numbering {
    fn solution(&self, taken: &[u32]) -> Vec<usize> {
        let mut solution = Vec::new();
        self.translate(taken, &mut solution);
        solution
    }

    fn translate(&self, taken: &[u32], solution: &mut Vec<usize>) {
        solution.clear();
        solution.extend(self.forced.iter().map(|&option| option as usize));
        solution.extend(taken.iter().map(|&option| self.origins[option as usize] as usize));
        solution.sort_unstable();
    }
}

impl Solver {
    /// Prepares `cover`, with the default tuning.
    pub fn new(cover: &Cover) -> Self {
        Self::prepare(reduce(cover), Tuning::default())
    }

    /// Prepares `cover`, unless it is too large for the engine that is asked for.
    pub fn tuned(cover: &Cover, tuning: Tuning) -> Result<Self, TuningError> {
        let solver = Self::prepare(reduce(cover), tuning);
        let is_refused = tuning.engine == Engine::Bitset && solver.engine() != Engine::Bitset;
        if is_refused { Err(TuningError) } else { Ok(solver) }
    }

    fn prepare(Reduced { cover, origins, forced }: Reduced, tuning: Tuning) -> Self {
        Self { layout: Layout::new(cover, tuning), numbering: Numbering { origins, forced }.into() }
    }

    /// The engine that the search starts with, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        if self.layout.tables.is_some() { Engine::Bitset } else { Engine::Sparse }
    }

    /// The number of solutions, counted on all of the control's threads.
    pub fn count(&self, control: &Control) -> Outcome<Count> {
        count::count(&self.layout, control)
    }

    /// Any one solution, by whatever is quickest. Which one depends on the problem and the `seed`,
    /// not on the threads or the tuning, and may change between releases.
    pub fn solve(&self, seed: u64, control: &Control) -> Outcome<Option<Vec<usize>>> {
        Ok(race::solve(&self.layout, seed, control)?.map(|taken| self.numbering.solution(&taken)))
    }

    /// The first solution that [`for_each_solution`](Self::for_each_solution) would show.
    pub fn first(&self, control: &Control) -> Outcome<Option<Vec<usize>>> {
        let mut first = None;
        self.for_each_solution(control, |solution| {
            first = Some(solution.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Shows `visit` each solution until it breaks. All of the control's threads search, and the
    /// order does not depend on them.
    pub fn for_each_solution(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()> + Send,
    ) -> Outcome<()> {
        let mut solution = Vec::new();
        walk::list(&Pruning::new(&self.layout), control, &mut |taken| {
            self.numbering.translate(taken, &mut solution);
            visit(&solution)
        })
    }

    /// The solutions in the same order, each found on the calling thread when it is asked for.
    pub fn solutions(&self, control: &Control) -> Solutions {
        self.solutions_of(&Pruning::new(&self.layout), control)
    }

    /// The same by the walk alone, for a caller that times it by its nodes against a learner.
    #[doc(hidden)]
    pub fn unaided_solutions(&self, control: &Control) -> Solutions {
        let tuning = Tuning { recall: Recall::Never, ..self.layout.tuning };
        self.solutions_of(&Layout { tuning, ..self.layout.clone() }, control)
    }

    fn solutions_of(&self, search: &dyn Search, control: &Control) -> Solutions {
        let leaves = Leaves::new(search, control);
        Solutions { leaves, numbering: self.numbering.clone(), control: Some(control.clone()) }
    }
}

#[doc(hidden)]
impl Search for Solver {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        self.layout.tree(control)
    }

    fn memo(&self) -> (Recall, usize) {
        self.layout.memo()
    }
}

/// The iterator of [`Solver::solutions`]. If the control stops it, its last item says why.
pub struct Solutions {
    leaves: Leaves,
    numbering: Arc<Numbering>,
    control: Option<Control>,
}

impl Solutions {
    /// The next solution, under another control. A search that was stopped goes on.
    #[doc(hidden)]
    pub fn next_under(&mut self, control: &Control) -> Outcome<Option<Vec<usize>>> {
        Ok(self.leaves.next(control)?.map(|taken| self.numbering.solution(&taken)))
    }
}

impl Iterator for Solutions {
    type Item = Outcome<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        let control = self.control.take()?;
        let next = self.next_under(&control).transpose()?;
        self.control = next.is_ok().then_some(control);
        Some(next)
    }
}
