//! The two methods that use chance instead of a tree. Neither can show that there is no solution.

use std::ops::ControlFlow;

use crate::{Control, Event, Meaning, Meter, Outcome, Random, Stop};

/// A puzzle for Monte Carlo: fill every open place at random, test, repeat.
pub trait Guess {
    /// How many places are open, and how many values each can take.
    fn places_and_values(&self) -> (usize, usize);

    /// Gives every open place a random value.
    fn fill(&mut self, random: &mut Random);

    /// Whether the filling is a solution.
    fn is_solution(&self) -> bool;
}

/// A puzzle for local search: fill every open place, then make small changes that tend to leave
/// fewer conflicts.
pub trait Repair {
    /// Gives every open place a value, right or wrong.
    fn scatter(&mut self, random: &mut Random);

    /// How far the filling is from a solution; 0 if it is one.
    fn conflicts(&self) -> usize;

    /// Considers one small change, and perhaps makes it.
    fn nudge(&mut self, random: &mut Random);
}

/// The seed of a random method, and the tries after which it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    /// The same seed gives the same tries.
    pub seed: u64,
    /// Running out of these is [`Stop::NodeLimit`].
    pub tries: u64,
}

/// A random method in progress. An observer sees each try as a `Place`, and a success as a
/// `Solution`. After its `Break`, the same call goes on from there.
#[derive(Debug)]
pub struct Tries<S> {
    state: S,
    random: Random,
    tried: u64,
    most: u64,
    is_solved: bool,
}

impl<S> Tries<S> {
    /// None made yet.
    pub fn new(state: S, chance: Chance) -> Self {
        let random = Random::new(chance.seed);
        Self { state, random, tried: 0, most: chance.tries, is_solved: false }
    }

    /// Guesses whole fillings until one is a solution.
    pub fn monte_carlo(
        &mut self,
        control: &Control,
        observer: impl FnMut(Event<()>, &S) -> ControlFlow<()>,
    ) -> Outcome<()>
    where
        S: Guess,
    {
        self.keep_trying(control, observer, |state, random, _| {
            state.fill(random);
            state.is_solution()
        })
    }

    /// Repairs one filling until it is a solution.
    pub fn local_search(
        &mut self,
        control: &Control,
        observer: impl FnMut(Event<()>, &S) -> ControlFlow<()>,
    ) -> Outcome<()>
    where
        S: Repair,
    {
        self.keep_trying(control, observer, |state, random, tried| {
            if tried == 0 {
                state.scatter(random)
            } else {
                state.nudge(random)
            }
            state.conflicts() == 0
        })
    }

    fn keep_trying(
        &mut self,
        control: &Control,
        mut observer: impl FnMut(Event<()>, &S) -> ControlFlow<()>,
        mut attempt: impl FnMut(&mut S, &mut Random, u64) -> bool,
    ) -> Outcome<()> {
        let mut meter = Meter::start(control)?;
        while !self.is_solved {
            if self.tried == self.most {
                return Err(Stop::NodeLimit);
            }
            meter.counting(Meaning::Filling).event(&Event::Place(()), 0)?;
            self.is_solved = attempt(&mut self.state, &mut self.random, self.tried);
            self.tried += 1;
            if observer(Event::Place(()), &self.state).is_break() {
                return Ok(());
            }
        }
        let _ = observer(Event::Solution, &self.state);
        Ok(())
    }
}
