//! Steps that rest on one clue: what it rules out in its own cells, and the digits that it needs.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use backtrail_variant::{Digits, digits};

use super::cells::Cells;
use super::clue::{Clue, Losses, Source};
use super::grounds::{combinations, grounds, technique};
use super::position::Position;
use super::reasons;
use crate::Technique::*;
use crate::human::board::worth;
use crate::{Rating, Step};

/// The most blanks of an innie or outie that is looked at.
pub(super) const MAX_BALANCE_BLANKS: usize = 4;

/// How many cells of a long clue are tried, for the one whose loss is the easiest to see.
const FOCUSES: usize = 4;

/// Trying them takes many narrowings, so a clue that is heavier than this is taken whole.
const MAX_FOCUSED_WEIGHT: usize = 50_000;

/// What has been worked out about a clue. It holds until one of its cells changes.
#[derive(Clone, Default)]
struct Note {
    narrowing: Option<(u8, Losses)>,
    tested: Digits,
    needed: Digits,
}

pub(super) struct Notes(Vec<Note>);

impl Notes {
    pub fn new(position: &Position) -> Self {
        Self(vec![Note::default(); position.layout.clues.len()])
    }

    pub fn forget_changed(&mut self, position: &mut Position) {
        let changed = std::mem::take(&mut position.changed);
        for (note, clue) in self.0.iter_mut().zip(&position.layout.clues) {
            if clue.set.meets(changed) {
                *note = Note::default();
            }
        }
    }

    pub fn by_rule(&mut self, position: &Position) -> Option<Step> {
        self.narrowing(position, 0..position.layout.first_innie, 1..=usize::MAX)
    }

    pub fn by_balance(
        &mut self,
        position: &Position,
        blanks: RangeInclusive<usize>,
    ) -> Option<Step> {
        self.narrowing(position, position.layout.first_innie..self.0.len(), blanks)
    }

    /// The easiest narrowing by a clue with so many blanks. Of those, one that fills a cell comes
    /// first, and then the one that removes most.
    fn narrowing(
        &mut self,
        position: &Position,
        among: Range<usize>,
        blanks: RangeInclusive<usize>,
    ) -> Option<Step> {
        let clues = &position.layout.clues;
        let rank = |index: usize| {
            let clue = &clues[index];
            let note = &mut self.0[index].narrowing;
            if note.as_ref().is_some_and(|(_, losses)| losses.is_empty())
                || !blanks.contains(&(clue.set & position.blanks).len())
            {
                return None;
            }
            let (tenths, losses) = note.get_or_insert_with(|| narrow(position, clue));
            let fills = losses.iter().any(|loss| position.fills(loss));
            let removed: u32 = losses.iter().map(|loss| loss.1.count_ones()).sum();
            (removed > 0).then_some((*tenths, !fills, Reverse(removed), index))
        };
        let (.., index) = among.filter_map(rank).min()?;
        let (tenths, losses) = self.0[index].narrowing.as_ref()?;
        let clue = &clues[index];
        let kind = worth(technique(position, clue), *tenths);
        if let Some((centre, losses)) = self.around(position, index) {
            let describe =
                || (Cells::of(&[centre]), reasons::around(position, clue, centre, &losses));
            return Some(position.narrowing(kind, &losses, describe));
        }
        let describe = || (clue.set, reasons::narrowing(position, clue, losses));
        Some(position.narrowing(kind, losses, describe))
    }

    /// A rule for all neighbours is applied to every side of a cell at once.
    fn around(&self, position: &Position, index: usize) -> Option<(usize, Losses)> {
        let layout = position.layout;
        let one_way = |index: usize| {
            let clue = &layout.clues[index];
            let (tenths, losses) = self.0[index].narrowing.as_ref()?;
            let (&Source::Rule(rule), &[a, b], &[loss]) =
                (&clue.source, &clue.cells[..], &losses[..])
            else {
                return None;
            };
            Some(((rule, if loss.0 == a { b } else { a }, *tenths), loss))
        };
        let (key @ (rule, centre, _), _) = one_way(index)?;
        if layout.rule(rule).is_clue() {
            return None;
        }
        let alike = (0..layout.first_innie).filter_map(one_way).filter(|other| other.0 == key);
        let mut losses: Losses = alike.map(|(_, loss)| loss).collect();
        // A rule may tie the same two cells more than once.
        losses.sort_unstable();
        losses.dedup_by_key(|loss| loss.0);
        Some((centre, losses))
    }

    /// A digit that a clue cannot do without, and so takes from the cells that see all its places.
    pub fn needed_digit(&mut self, position: &Position) -> Option<Step> {
        let mut best: Option<(Rating, &Clue, u8)> = None;
        for (note, clue) in self.0.iter_mut().zip(&position.layout.clues) {
            let blanks = clue.set & position.blanks;
            let is_rule = matches!(clue.source, Source::Rule(_));
            let is_short = clue.cage_total.is_some() && blanks.len() <= MAX_BALANCE_BLANKS;
            if blanks.is_empty() || !(is_rule || is_short) {
                continue;
            }
            for digit in digits::each(position.digits_of(blanks) & (note.needed | !note.tested)) {
                let places = blanks & position.places(digit);
                if position.seeing_all(places, digit).is_empty() {
                    continue;
                }
                let bit = digits::only(digit);
                if note.tested & bit == 0 {
                    let mut without = position.candidates.clone();
                    places.iter().for_each(|cell| without[cell] ^= bit);
                    note.tested |= bit;
                    note.needed |= if clue.losses(&without).is_none() { bit } else { 0 };
                }
                if note.needed & bit != 0 {
                    let rating = Rating::from_tenths(effort(position, clue).max(26));
                    if best.is_none_or(|(best, ..)| rating < best) {
                        best = Some((rating, clue, digit));
                    }
                }
            }
        }
        let (rating, clue, digit) = best?;
        let targets = position.seeing_all(clue.set & position.places(digit), digit);
        let describe = || (clue.set, reasons::needed(position, clue, digit, targets));
        let losses = position.among(targets, digits::only(digit));
        Some(position.removing((NeededDigit, rating), &losses, describe))
    }
}

/// What a clue removes, and how hard that is to see. What follows from the filled cells alone is
/// easy, and so is a step of its own.
fn narrow(position: &Position, clue: &Clue) -> (u8, Losses) {
    let losses = clue.losses(&position.candidates).unwrap_or_default();
    if losses.is_empty() {
        return (0, losses);
    }
    if clue.cage_total.is_none() && matches!(clue.source, Source::Rule(_)) {
        let mut unmarked = position.candidates.clone();
        let blanks = clue.set & position.blanks;
        blanks.iter().for_each(|cell| unmarked[cell] = digits::all(position.layout.size));
        let plain = news(position, clue, &unmarked);
        let is_long = clue.cells.len() > 2
            && clue.weight <= MAX_FOCUSED_WEIGHT
            && technique(position, clue) == Rule;
        if !plain.is_empty() {
            return (15, if is_long { focus(position, clue, &unmarked, plain).1 } else { plain });
        }
        if is_long {
            let (blanks, losses) = focus(position, clue, &position.candidates, losses);
            return (rule_effort(blanks), losses);
        }
    }
    (effort(position, clue), losses)
}

/// A long line may remove much for unrelated reasons. This keeps what follows from the grounds of
/// one cell's loss, and says how many blanks that takes.
fn focus(
    position: &Position,
    clue: &Clue,
    known: &[Digits],
    mut losses: Losses,
) -> (usize, Losses) {
    losses.sort_by_key(|loss| !position.fills(loss));
    let argument = |&loss: &(usize, Digits)| {
        let grounds = grounds(position, clue, known.to_vec(), &[loss]);
        let cells: Cells = grounds.iter().map(|ground| ground.0).chain([loss.0]).collect();
        ((cells & position.blanks).len(), grounds)
    };
    let easiest = losses.iter().take(FOCUSES).map(argument).min_by_key(|argument| argument.0);
    let (blanks, grounds) = easiest.expect("something is lost");
    let mut granted = vec![digits::all(position.layout.size); known.len()];
    grounds.into_iter().for_each(|(cell, set)| granted[cell] = set);
    (blanks, news(position, clue, &granted))
}

/// What a clue removes when less is known than the candidates.
fn news(position: &Position, clue: &Clue, known: &[Digits]) -> Losses {
    let mut losses = clue.losses(known).unwrap_or_default();
    losses.iter_mut().for_each(|(cell, lost)| *lost &= position.candidates[*cell]);
    losses.retain(|&(_, lost)| lost != 0);
    losses
}

/// How hard it is to work through a clue with the candidates, in tenths.
fn effort(position: &Position, clue: &Clue) -> u8 {
    let blanks = (clue.set & position.blanks).len();
    match &clue.source {
        Source::Balance(balance) => match (blanks, balance.is_mixed()) {
            (1, false) if balance.houses.len() == 1 => 15,
            (1, _) => 20,
            (2, false) => 28,
            (3, false) | (2, true) => 35,
            (4, false) | (3, true) => 44,
            _ => 50,
        },
        _ if clue.cage_total.is_some() => match combinations(position, clue).len() {
            count if count <= 1 || blanks <= 2 => 15,
            ..=4 => 22,
            5..=8 => 30,
            _ => 38,
        },
        _ if technique(position, clue) == ThermometerBounds => 20,
        _ => rule_effort(blanks),
    }
}

fn rule_effort(blanks: usize) -> u8 {
    match blanks {
        ..=2 => 20,
        3 => 25,
        4..=6 => 30,
        _ => 38,
    }
}
