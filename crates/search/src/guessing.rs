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

/// Guesses whole fillings until one is a solution.
pub(crate) fn monte_carlo<G: Guess>(
    state: G,
    chance: Chance,
    control: &Control,
    observer: impl FnMut(Event<()>, &G) -> ControlFlow<()>,
) -> Outcome<()> {
    keep_trying(state, chance, control, observer, |state, random, _| {
        state.fill(random);
        state.is_solution()
    })
}

/// Repairs one filling until it is a solution.
pub(crate) fn local_search<R: Repair>(
    state: R,
    chance: Chance,
    control: &Control,
    observer: impl FnMut(Event<()>, &R) -> ControlFlow<()>,
) -> Outcome<()> {
    keep_trying(state, chance, control, observer, |state, random, tried| {
        if tried == 0 {
            state.scatter(random)
        } else {
            state.nudge(random)
        }
        state.conflicts() == 0
    })
}

/// An observer sees each try as a `Place`, and a success as a `Solution`.
fn keep_trying<S>(
    mut state: S,
    chance: Chance,
    control: &Control,
    mut observer: impl FnMut(Event<()>, &S) -> ControlFlow<()>,
    mut attempt: impl FnMut(&mut S, &mut Random, u64) -> bool,
) -> Outcome<()> {
    let (mut meter, mut random) = (Meter::start(control)?, Random::new(chance.seed));
    for tried in 0..chance.tries {
        meter.counting(Meaning::Filling).event(&Event::Place(()), 0)?;
        let solved = attempt(&mut state, &mut random, tried);
        if observer(Event::Place(()), &state).is_break() {
            return Ok(());
        }
        if solved {
            let _ = observer(Event::Solution, &state);
            return Ok(());
        }
    }
    Err(Stop::NodeLimit)
}
