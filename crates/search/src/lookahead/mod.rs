//! Ordering and pruning, for any puzzle that gives each of its places one value.
//!
//! Backtracking itself does not change. A choice strikes out the candidates that it rules out
//! elsewhere, and what is left decides which choices come next, if any.

mod candidates;
mod strategy;

pub use candidates::Candidates;
pub use strategy::{Order, Prune, Strategy};

use crate::Problem;

/// A puzzle whose places can be filled in any order. Places and values are numbered from 0.
pub trait Places: Problem {
    /// How many places there are, and how many values each can take.
    fn places_and_values(&self) -> (usize, usize);

    /// The choice of a value for a place.
    fn choice(&self, place: usize, value: usize) -> Self::Choice;

    /// The place and the value of a choice.
    fn locate(&self, choice: Self::Choice) -> (usize, usize);

    /// The value in a place, if it is filled.
    fn value(&self, place: usize) -> Option<usize>;

    /// Fills any open place, where [`Problem::place`] may expect the next.
    fn fill(&mut self, choice: Self::Choice);

    /// Takes back the latest [`fill`](Self::fill).
    fn clear(&mut self, choice: Self::Choice);

    /// Strikes out what is impossible before any choice. `false` if there can be no solution.
    fn strike_at_start(&self, candidates: &mut Candidates, strategy: Strategy) -> bool;

    /// Strikes out what `choice`, the one candidate of its place, rules out in other places.
    /// `false` if it finds that there can be no solution.
    fn strike_around(
        &self,
        choice: Self::Choice,
        candidates: &mut Candidates,
        strategy: Strategy,
    ) -> bool;
}

/// Queens or a Sudoku as a [`Problem`] that is searched by a [`Strategy`].
#[derive(Clone, Debug)]
pub struct Lookahead<P> {
    puzzle: P,
    strategy: Strategy,
    candidates: Candidates,
    /// For each choice in force, the number of strikes before it.
    marks: Vec<usize>,
    is_dead_end: bool,
}

impl<P: Places> Lookahead<P> {
    /// Searches on from what `puzzle` has filled in.
    pub fn new(puzzle: P, strategy: Strategy) -> Self {
        let (places, values) = puzzle.places_and_values();
        let mut candidates = Candidates::full(places, values);
        let is_possible = puzzle.strike_at_start(&mut candidates, strategy);
        let mut state =
            Self { puzzle, strategy, candidates, marks: Vec::new(), is_dead_end: false };
        state.is_dead_end = !is_possible || !state.looks_viable();
        state
    }

    /// The puzzle, with the choices in force.
    #[doc(hidden)]
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// What each filled place holds, in reading order.
    pub fn placed(&self) -> impl Iterator<Item = P::Choice> {
        self.places().filter_map(|place| Some(self.puzzle.choice(place, self.puzzle.value(place)?)))
    }

    /// The candidates that the open places have left, in reading order.
    pub fn candidates(&self) -> impl Iterator<Item = P::Choice> {
        self.open_places().flat_map(move |place| {
            self.candidates.of(place).map(move |value| self.puzzle.choice(place, value))
        })
    }

    /// The candidates that the choices in force have struck from the open places, oldest first.
    pub fn struck(&self) -> impl Iterator<Item = P::Choice> {
        let trail = self.candidates.trail();
        let since_start = &trail[self.marks.first().copied().unwrap_or(trail.len())..];
        let in_open_places = since_start.iter().filter(|&&(place, _)| self.is_open(place));
        in_open_places.map(|&(place, value)| self.puzzle.choice(place, value))
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.puzzle.places_and_values().0
    }

    fn values(&self) -> std::ops::Range<usize> {
        0..self.puzzle.places_and_values().1
    }

    fn is_open(&self, place: usize) -> bool {
        self.puzzle.value(place).is_none()
    }

    fn open_places(&self) -> impl Iterator<Item = usize> {
        self.places().filter(|&place| self.is_open(place))
    }

    /// Ordering.
    fn next_place(&self) -> Option<usize> {
        match self.strategy.order {
            Order::Reading => self.open_places().next(),
            Order::Fewest => self.open_places().min_by_key(|&place| self.candidates.count(place)),
        }
    }

    /// Pruning.
    fn looks_viable(&mut self) -> bool {
        match self.strategy.prune {
            Prune::None => true,
            Prune::Forward => self.every_place_has_a_candidate(),
            Prune::Propagate => self.propagate() && self.every_place_has_a_candidate(),
        }
    }

    fn every_place_has_a_candidate(&self) -> bool {
        self.places().all(|place| self.candidates.count(place) > 0)
    }

    /// Lets each open place with one candidate strike out others. `false` at a contradiction.
    fn propagate(&mut self) -> bool {
        while let Some(place) = self.candidates.next_single() {
            let Some(value) = self.candidates.of(place).next() else { return false };
            if self.is_open(place) && !self.strike_around(self.puzzle.choice(place, value)) {
                return false;
            }
        }
        true
    }

    fn strike_around(&mut self, choice: P::Choice) -> bool {
        self.puzzle.strike_around(choice, &mut self.candidates, self.strategy)
    }
}

impl<P: Places> Problem for Lookahead<P> {
    type Choice = P::Choice;

    fn is_solved(&self) -> bool {
        !self.is_dead_end && self.open_places().next().is_none()
    }

    fn choices(&self) -> impl Iterator<Item = P::Choice> {
        let place = if self.is_dead_end { None } else { self.next_place() };
        let tries_all = self.strategy.prune == Prune::None;
        place.into_iter().flat_map(move |place| {
            self.values()
                .filter(move |&value| tries_all || self.candidates.has(place, value))
                .map(move |value| self.puzzle.choice(place, value))
        })
    }

    fn allows(&self, choice: P::Choice) -> bool {
        let (place, value) = self.puzzle.locate(choice);
        self.candidates.has(place, value) && self.puzzle.allows(choice)
    }

    fn place(&mut self, choice: P::Choice) {
        self.marks.push(self.candidates.trail().len());
        self.puzzle.fill(choice);
        let (place, value) = self.puzzle.locate(choice);
        for other in self.values().filter(|&other| other != value) {
            self.candidates.strike(place, other);
        }
        self.is_dead_end = !self.strike_around(choice) || !self.looks_viable();
    }

    fn undo(&mut self, choice: P::Choice) {
        self.puzzle.clear(choice);
        if let Some(mark) = self.marks.pop() {
            self.candidates.restore(mark);
        }
        // A dead end has no choice to take back.
        self.is_dead_end = false;
    }
}

/// A Sudoku gives its grid. Queens give each row's column, with `u32::MAX` in an open row.
impl<P: AsRef<B>, B> AsRef<B> for Lookahead<P> {
    fn as_ref(&self) -> &B {
        self.puzzle.as_ref()
    }
}
