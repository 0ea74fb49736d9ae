//! Guessing a part of a solution by belief propagation.
//!
//! Each group tells each of its options the odds of being taken, judging by what the other groups
//! tell its rivals. Repeated, that estimates the share of all solutions that has each option. A dive
//! takes the likeliest few options, propagates, and estimates again. Where solutions are many but
//! well hidden, as in a large Latin square, it leaves a small rest that search finishes at once.
//!
//! Only the four basic operations are used, so every machine rounds alike.

use super::groups::Groups;
use super::learner::Learner;
use super::literal::{FALSE, Literal, OPEN};
use crate::{Meter, Outcome, Random};

/// A message stays within this factor of even odds, and a product of them within the other.
const SUREST_MESSAGE: f32 = 1e6;
const SUREST_ODDS: f32 = 1e18;

/// Options start with odds up to this much above even, so that no two dives are alike.
const NOISE: f32 = 0.1;

/// Sweeps before the first guesses, and between two rounds of them.
const FIRST_SWEEPS: usize = 12;
const SWEEPS: usize = 2;

/// A round makes one guess, and one more for so many open groups or so many open options.
const GROUPS_A_GUESS: usize = 100;
const OPTIONS_A_GUESS: usize = 1000;

/// Messages renewed in a unit of the meter's work.
const MESSAGES_A_UNIT: usize = 64;

/// The messages from groups to their open options.
struct Beliefs {
    /// By option: the product of its messages.
    odds: Vec<f32>,
    /// Group after group: an option, and the message to it.
    messages: Vec<(u32, f32)>,
    /// For each group, where its messages end, and the weight of taking no option: 0 or 1.
    groups: Vec<(usize, f32)>,
}

impl Beliefs {
    fn new(groups: &Groups, random: &mut Random) -> Self {
        let noisy = |_| 1.0 + NOISE * random.fraction() as f32;
        let group = |(group, &is_required): (u32, &bool)| {
            (groups.members.span(group).end, if is_required { 0.0 } else { 1.0 })
        };
        Self {
            odds: (0..groups.of_option.count()).map(noisy).collect(),
            messages: groups.members.entries().iter().map(|&option| (option, 1.0)).collect(),
            groups: (0..).zip(&groups.required).map(group).collect(),
        }
    }

    /// Drops the options that have a value, and the groups that have no others.
    fn retain(&mut self, is_open: impl Fn(u32) -> bool) {
        let mut start = 0;
        let mut kept = 0;
        self.groups.retain_mut(|(end, _)| {
            let first = kept;
            for at in std::mem::replace(&mut start, *end)..*end {
                self.messages[kept] = self.messages[at];
                kept += usize::from(is_open(self.messages[at].0));
            }
            *end = kept;
            kept > first
        });
        self.messages.truncate(kept);
    }

    /// Renews every message once: it is 1 over the weight of all that its group could do instead.
    fn sweep(&mut self) {
        let mut start = 0;
        for &(end, weight_of_none) in &self.groups {
            let messages = &mut self.messages[std::mem::replace(&mut start, end)..end];
            let mut total = weight_of_none;
            for &(option, message) in &*messages {
                self.odds[option as usize] /= message;
                total += self.odds[option as usize];
            }
            for (option, message) in messages {
                let odds = &mut self.odds[*option as usize];
                let instead = (total - *odds).max(total / SUREST_MESSAGE);
                *message = (1.0 / instead).clamp(1.0 / SUREST_MESSAGE, SUREST_MESSAGE);
                *odds = (*odds * *message).clamp(1.0 / SUREST_ODDS, SUREST_ODDS);
            }
        }
    }

    /// The likeliest few of `open`, which is not empty, in order.
    fn likeliest<'a>(&self, open: &'a mut [u32]) -> &'a [u32] {
        let odds = |option: &u32| self.odds[*option as usize];
        let likelier = |a: &u32, b: &u32| odds(b).total_cmp(&odds(a)).then(a.cmp(b));
        let more = (self.groups.len() / GROUPS_A_GUESS).max(open.len() / OPTIONS_A_GUESS);
        let last = more.min(open.len() - 1);
        open.select_nth_unstable_by(last, likelier).0.sort_unstable_by(likelier);
        &open[..=last]
    }
}

impl Learner {
    /// What a dive from `assumptions` takes until it meets a conflict, the surest first.
    pub(super) fn dive(
        &mut self,
        assumptions: &[Literal],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Outcome<Vec<Literal>> {
        self.backjump(0);
        self.exhausted |= self.propagate().is_err();
        let is_viable = !self.exhausted && assumptions.iter().all(|&assumed| self.attempt(assumed));
        let guesses = if is_viable { self.guess(random, meter) } else { Ok(Vec::new()) };
        self.backjump(0);
        guesses
    }

    fn guess(&mut self, random: &mut Random, meter: &mut Meter) -> Outcome<Vec<Literal>> {
        let mut beliefs = Beliefs::new(&self.groups, random);
        let mut open: Vec<_> = (0..self.groups.of_option.count()).collect();
        let mut guesses = Vec::new();
        loop {
            let is_open = |option| self.value(Literal::taken(option)) == OPEN;
            open.retain(|&option| is_open(option));
            beliefs.retain(is_open);
            if beliefs.messages.is_empty() {
                return Ok(guesses);
            }
            for _ in 0..if guesses.is_empty() { FIRST_SWEEPS } else { SWEEPS } {
                beliefs.sweep();
                meter.work(1 + ((beliefs.messages.len() + open.len()) / MESSAGES_A_UNIT) as u64)?;
            }
            for guess in beliefs.likeliest(&mut open).iter().copied().map(Literal::taken) {
                if self.value(guess) == OPEN {
                    guesses.push(guess);
                    if !self.attempt(guess) {
                        return Ok(guesses);
                    }
                }
            }
        }
    }

    /// Decides a literal, and says whether propagation finds no fault with it.
    fn attempt(&mut self, literal: Literal) -> bool {
        self.value(literal) != FALSE && {
            self.decide(literal);
            self.propagate().is_ok()
        }
    }
}
