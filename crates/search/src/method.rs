//! Running a puzzle by whichever classic method is asked for.

use std::ops::ControlFlow;

use crate::{
    Chance, Control, Event, Guess, Lookahead, Outcome, Places, Repair, Strategy, Tries, iterative,
    recursive,
};

/// A classic method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// See [`recursive`].
    Recursive,
    /// See [`iterative`].
    Iterative,
    /// `Recursive`, on a [`Lookahead`].
    RecursiveBy(Strategy),
    /// `Iterative`, on a [`Lookahead`].
    IterativeBy(Strategy),
    /// See [`Guess`].
    MonteCarlo(Chance),
    /// See [`Repair`].
    LocalSearch(Chance),
}

/// A puzzle that every classic method can work on, each with a state of its own.
pub trait Classic {
    /// What those states have in common, and what a person watches.
    type Board: Clone + Send + 'static;

    /// The state that backtracking starts from.
    fn backtracking(&self) -> impl Places<Choice: Send> + AsRef<Self::Board> + Clone + Send;

    /// The state for Monte Carlo.
    fn guessing(&self) -> impl Guess + AsRef<Self::Board> + Send + use<Self>;

    /// The state for local search.
    fn repairing(&self) -> impl Repair + AsRef<Self::Board> + Send + use<Self>;
}

impl Method {
    /// The same method with an order and pruning, which mean nothing to a random one.
    #[must_use]
    pub fn by(self, strategy: Strategy) -> Self {
        match self {
            Self::Recursive if !strategy.is_plain() => Self::RecursiveBy(strategy),
            Self::Iterative if !strategy.is_plain() => Self::IterativeBy(strategy),
            _ => self,
        }
    }

    /// Whether the method goes on to every solution, and so can count them.
    pub fn is_exhaustive(self) -> bool {
        !matches!(self, Self::MonteCarlo(_) | Self::LocalSearch(_))
    }

    /// Searches on the calling thread, showing `observer` the board after each step.
    pub fn run<C: Classic>(
        self,
        puzzle: &C,
        control: &Control,
        mut observer: impl FnMut(Event<()>, &C::Board) -> ControlFlow<()>,
    ) -> Outcome<()> {
        let see = &mut observer;
        match self {
            Self::Recursive => {
                recursive(&mut puzzle.backtracking(), control, |e, at| see(e.bare(), at.as_ref()))
            }
            Self::Iterative => {
                iterative(puzzle.backtracking(), control, |e, at| see(e.bare(), at.as_ref()))
            }
            Self::RecursiveBy(strategy) => {
                let mut problem = Lookahead::new(puzzle.backtracking(), strategy);
                recursive(&mut problem, control, |e, at| see(e.bare(), at.as_ref()))
            }
            Self::IterativeBy(strategy) => {
                let problem = Lookahead::new(puzzle.backtracking(), strategy);
                iterative(problem, control, |e, at| see(e.bare(), at.as_ref()))
            }
            Self::MonteCarlo(chance) => Tries::new(puzzle.guessing(), chance)
                .monte_carlo(control, |e, at| see(e, at.as_ref())),
            Self::LocalSearch(chance) => Tries::new(puzzle.repairing(), chance)
                .local_search(control, |e, at| see(e, at.as_ref())),
        }
    }

    /// Shows `found` each solution until it breaks.
    pub fn solutions<C: Classic>(
        self,
        puzzle: &C,
        control: &Control,
        mut found: impl FnMut(&C::Board) -> ControlFlow<()>,
    ) -> Outcome<()> {
        self.run(puzzle, control, |event, board| match event {
            Event::Solution => found(board),
            _ => ControlFlow::Continue(()),
        })
    }

    /// The first `limit` solutions.
    pub fn first<C: Classic>(
        self,
        puzzle: &C,
        limit: usize,
        control: &Control,
    ) -> Outcome<Vec<C::Board>> {
        let mut found = Vec::new();
        self.solutions(puzzle, control, |board| {
            found.push(board.clone());
            if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }

    /// The number of solutions, up to `limit`. Only a search that is a loop can hand part of
    /// itself to another thread, so only the iterative method uses more than one.
    pub fn count<C: Classic>(self, puzzle: &C, limit: u128, control: &Control) -> Outcome<u128> {
        if self == Self::Iterative {
            return crate::count_up_to(puzzle.backtracking(), limit, control);
        }
        if let Self::IterativeBy(strategy) = self {
            let problem = Lookahead::new(puzzle.backtracking(), strategy);
            return crate::count_up_to(problem, limit, control);
        }
        let mut count = 0;
        self.solutions(puzzle, control, |_| {
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(count)
    }
}
