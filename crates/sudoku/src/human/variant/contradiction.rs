//! A candidate that fails after a few links, and the telling of them.

use std::collections::BTreeMap;

use backtrail_search::{Meter, Outcome};
use backtrail_variant::{Digits, digits};

use super::cells::Cells;
use super::links::{denial, failure};
use super::position::Position;
use super::trial::{Link, Proof, Trial};
use crate::human::board::list;
use crate::{Placement, Rating, Step, Technique};

/// The most links of a short contradiction.
const SHORT: usize = 4;

/// The most links of any. Nobody would follow more.
const LONG: usize = 32;

/// How many of the failures that are known are looked at again for one step.
const RETRIED: usize = 8;

/// The most [`Trial::work`] for one puzzle, which takes some seconds.
const MAX_WORK: usize = 2_000_000_000;

/// The work that [`Meter`] counts as one unit.
const WORK_UNIT: usize = 1000;

fn rating(length: usize) -> Rating {
    Rating::from_tenths(match length {
        ..=2 => 45,
        3 => 50,
        4 => 55,
        5..=6 => 70,
        7..=8 => 75,
        9..=12 => 80,
        13..=16 => 85,
        17..=24 => 90,
        _ => 93,
    })
}

/// A candidate that fails. The order is that of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Failure {
    length: usize,
    /// How many candidates its cell has. With few, the step is more likely to lead on.
    rivals: u32,
    cell: usize,
    digit: u8,
}

/// Trying every candidate is slow, and one that fails goes on failing, so those are remembered.
#[derive(Default)]
pub(super) struct Failures {
    known: Vec<Failure>,
    work: usize,
}

impl Failures {
    /// A short contradiction, or a known one that is no harder than the puzzle has been already.
    pub fn short(
        &mut self,
        position: &Position,
        hardest: Rating,
        meter: &mut Meter,
    ) -> Outcome<Option<Step>> {
        self.known.retain(|failure| position.places(failure.digit).has(failure.cell));
        let retried = self.known.drain(..RETRIED.min(self.known.len()));
        let retried: Vec<_> = retried.map(|failure| (failure.cell, failure.digit)).collect();
        let best = self.try_all(position, retried, LONG, meter)?;
        let best = match best.filter(|proof| rating(proof.length()) <= hardest) {
            None => self.scan(position, SHORT, meter)?,
            known => known,
        };
        Ok(best.map(|proof| step(position, &proof)))
    }

    pub fn long(&mut self, position: &Position, meter: &mut Meter) -> Outcome<Option<Step>> {
        Ok(self.scan(position, LONG, meter)?.map(|proof| step(position, &proof)))
    }

    fn scan(
        &mut self,
        position: &Position,
        most: usize,
        meter: &mut Meter,
    ) -> Outcome<Option<Proof>> {
        let of_cell =
            |cell| digits::each(position.candidates[cell]).map(move |digit| (cell, digit));
        self.known.clear();
        let best = self.try_all(position, position.blanks.iter().flat_map(of_cell), most, meter)?;
        Ok(best.filter(|proof| proof.length() <= most))
    }

    /// Notes those that fail, and returns the best proof.
    fn try_all(
        &mut self,
        position: &Position,
        candidates: impl IntoIterator<Item = (usize, u8)>,
        rounds: usize,
        meter: &mut Meter,
    ) -> Outcome<Option<Proof>> {
        let mut trial = Trial::new(position);
        let mut best: Option<(Failure, Proof)> = None;
        for (cell, digit) in candidates {
            if self.work > MAX_WORK {
                break;
            }
            let proof = trial.refute(cell, digit, rounds);
            let work = std::mem::take(&mut trial.work);
            self.work = self.work.saturating_add(work);
            meter.work(1 + (work / WORK_UNIT) as u64)?;
            if let Some(proof) = proof.filter(|proof| proof.length() <= LONG) {
                let rivals = position.candidates[cell].count_ones();
                let failure = Failure { length: proof.length(), rivals, cell, digit };
                self.known.push(failure);
                if best.as_ref().is_none_or(|(best, _)| failure < *best) {
                    best = Some((failure, proof));
                }
            }
        }
        self.known.sort_unstable();
        Ok(best.map(|(_, proof)| proof))
    }
}

fn step(position: &Position, proof: &Proof) -> Step {
    let (cell, digit) = proof.0[0].0.placement().expect("a proof starts with its assumption");
    let kind = (Technique::Contradiction, rating(proof.length()));
    let mut links = Vec::new();
    let step = position.removing(kind, &[(cell, digits::only(digit))], || {
        links = super::links::of_proof(position, proof);
        describe(position, proof)
    });
    Step { links, ..step }
}

fn describe(position: &Position, Proof(links): &Proof) -> (Cells, String) {
    let layout = position.layout;
    let mut cells = Cells::default();
    let mut told = Vec::new();
    for (at, (link, used)) in links.iter().enumerate() {
        cells = cells | link.placement().iter().map(|placed| placed.0).collect();
        told.push(match *link {
            Link::Settled { .. } => continue,
            Link::Assumed { .. } | Link::LastDigit { .. } | Link::LastPlace { .. } => {
                placed(position, *link, used)
            }
            Link::Narrowed { clue } => {
                let is_settled = |(link, _): &&(Link, _)| matches!(link, Link::Settled { .. });
                let settled: Vec<_> = links[at + 1..].iter().take_while(is_settled).collect();
                let is_open = |&&(cell, _): &&(usize, Digits)| {
                    settled.iter().all(|(link, _)| link.placement().is_none_or(|p| p.0 != cell))
                };
                let lost = used.iter().filter(is_open).map(|loss| denial(position, loss));
                let filled = settled.iter().map(|(link, used)| placed(position, *link, used));
                cells = cells | layout.clues[clue].set;
                let effects = list(filled.chain(lost));
                format!("{effects} by {}", layout.name_clue(&layout.clues[clue]))
            }
            Link::NoDigit { cell } => {
                cells.insert(cell);
                failure(position, *link, used)
            }
            Link::NoPlace { .. } => failure(position, *link, used),
            Link::Broken { clue } => {
                cells = cells | layout.clues[clue].set;
                failure(position, *link, used)
            }
        });
    }
    let (cell, digit) = links[0].0.placement().expect("a proof starts with its assumption");
    let opening =
        format!("{} leads to a contradiction.", Placement::new(layout.shape, cell, digit));
    let reason = match &told[..] {
        [start, end] => format!("{opening} If {start}, then {end}."),
        [start, between @ .., end] => {
            format!("{opening} If {start}, then {}. Now {end}.", between.join("; "))
        }
        _ => unreachable!("a proof has a start and an end"),
    };
    (cells, reason)
}

/// `r1c1=5` and why, with what it removes by a rule rather than a house, if that is used.
fn placed(position: &Position, link: Link, used: &[(usize, Digits)]) -> String {
    let layout = position.layout;
    let (cell, digit) = link.placement().expect("it places a digit");
    let why = match link {
        Link::LastDigit { .. } => " as its last candidate".to_owned(),
        Link::LastPlace { house, .. } => {
            format!(" as the last place in {}", layout.houses[house].name)
        }
        _ => String::new(),
    };
    let mut by_rule = BTreeMap::<usize, Cells>::new();
    for &(other, _) in used.iter().filter(|loss| loss.0 != cell) {
        if let Some(rule) = layout.rule_between(cell, other) {
            by_rule.entry(rule).or_default().insert(other);
        }
    }
    let aside = |(rule, cells)| {
        let digit = layout.shape.symbol(digit);
        format!(
            " ({} then keeps {digit} from {})",
            layout.name_rule(rule),
            layout.name_cells(cells)
        )
    };
    let asides: String = by_rule.into_iter().map(aside).collect();
    format!("{}{why}{asides}", Placement::new(layout.shape, cell, digit))
}
