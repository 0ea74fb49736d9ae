//! All that follows from assuming one candidate true or false, and how much each conclusion rests
//! on. Conclusions are drawn breadth first, those of true candidates before those of false ones.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Confinement};
use super::{Link, fish, links, locked, subsets};
use crate::bits::ones;

/// What an assumption may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// One digit only, taking earlier conclusions into account.
    Nishio,
    /// Only the houses that have two candidates already.
    Static,
    /// Also those that earlier conclusions have reduced to two.
    Dynamic,
    /// Also locked candidates, pairs and X-wings that earlier conclusions bring about.
    DynamicPlus,
}

/// A candidate, true or false: twice its number, plus one if true.
pub(super) type Fact = usize;

pub(super) fn fact(candidate: usize, is_true: bool) -> Fact {
    2 * candidate + usize::from(is_true)
}

/// `r1c2=3` or `r1c2≠3`
pub(super) fn claim(board: &Board, candidate: usize, is_true: bool) -> String {
    let text = board.placement(candidate).to_string();
    if is_true { text } else { text.replace('=', "≠") }
}

const UNKNOWN: u16 = u16::MAX;

/// A fact that follows.
#[derive(Clone, Copy)]
pub(super) struct Conclusion {
    pub fact: u16,
    /// How many conclusions it rests on, itself included.
    pub weight: u16,
    /// The row of `grounds` that has those, perhaps without itself. Most conclusions are denials by
    /// a true candidate, and share its row.
    row: u16,
}

/// The conclusions of the latest assumption. The memory is reused for the next.
pub(super) struct Implications<'a> {
    source: &'a Board<'a>,
    /// The source without the candidates that have been found false.
    board: Board<'a>,
    mode: Mode,
    /// In the order of finding.
    pub conclusions: Vec<Conclusion>,
    /// Where each possible fact stands in `conclusions`.
    index: Vec<u16>,
    /// Sets of places in `conclusions`, in rows of `stride` words.
    grounds: Vec<u64>,
    stride: usize,
    rows: u16,
    /// The false conclusions, and the true ones.
    queues: [Vec<Conclusion>; 2],
    /// For each conclusion, why it holds, if that is wanted.
    links: Option<Vec<Link>>,
}

impl<'a> Implications<'a> {
    pub fn new(source: &'a Board<'a>, mode: Mode) -> Self {
        // Each candidate is found true or false once, and one of them perhaps both.
        let stride = (source.candidates().count() + 1).div_ceil(64);
        Self {
            source,
            board: source.clone().all_fresh(),
            mode,
            conclusions: Vec::new(),
            index: vec![UNKNOWN; 2 * source.houses.of.len()],
            grounds: Vec::new(),
            stride,
            rows: 0,
            queues: Default::default(),
            links: None,
        }
    }

    /// Also notes the reason of each conclusion, for [`links_to`](Self::links_to).
    pub fn with_links(self) -> Self {
        Self { links: Some(Vec::new()), ..self }
    }

    /// Draws the conclusions of `assumption`, but perhaps not those that weigh more than `limit`.
    /// Returns a candidate that is then both true and false.
    pub fn assume(&mut self, assumption: Fact, limit: usize) -> Option<usize> {
        self.conclusions.drain(..).for_each(|old| self.index[usize::from(old.fact)] = UNKNOWN);
        self.rows = 0;
        self.links.iter_mut().for_each(Vec::clear);
        self.queues.iter_mut().for_each(Vec::clear);
        if self.mode != Mode::Static {
            self.board.masks.copy_from_slice(&self.source.masks);
        }
        self.draw_all(assumption, limit).err()
    }

    fn draw_all(&mut self, assumption: Fact, limit: usize) -> Result<(), usize> {
        self.conclude(assumption, std::iter::empty(), |board| {
            links::assumed(board, assumption / 2, assumption % 2 == 1)
        })?;
        let mut trues = 0;
        let mut falses = 0;
        // Just past the last false conclusion that is light enough to lead to something of use.
        let mut light = self.queues[0].len();
        loop {
            if let Some(&cause) = self.queues[1].get(trues) {
                trues += 1;
                self.deny_peers(cause)?;
                if usize::from(cause.weight) + 1 < limit {
                    light = self.queues[0].len();
                }
            } else if falses >= light && self.mode != Mode::DynamicPlus {
                return Ok(());
            } else if let Some(&cause) = self.queues[0].get(falses) {
                falses += 1;
                self.affirm_last(cause)?;
            } else if !self.draw_from_patterns()? {
                return Ok(());
            }
        }
    }

    /// The houses in which conclusions are drawn, each with the others that it still has.
    #[inline(always)]
    fn others(&self, candidate: usize) -> [(usize, u32); 4] {
        let mut houses = [(0, 0); 4];
        for (own, (house, bit)) in houses.iter_mut().zip(self.source.houses.of[candidate]) {
            *own = (house.into(), self.board.masks[usize::from(house)] & !(1 << bit));
        }
        if self.mode == Mode::Nishio {
            houses[0].1 = 0;
        }
        houses
    }

    /// A true candidate makes the others of its houses false.
    #[inline(always)]
    fn deny_peers(&mut self, cause: Conclusion) -> Result<(), usize> {
        let source = self.source;
        let holder = usize::from(cause.fact / 2);
        for (house, others) in self.others(holder) {
            for other in ones(others).map(|bit| source.member(house, bit)) {
                let denial = fact(other, false);
                if self.index[denial] == UNKNOWN {
                    let denial =
                        Conclusion { fact: denial as u16, weight: cause.weight + 1, ..cause };
                    self.note(denial, |_| links::denied(source, other, house, holder))?;
                }
            }
        }
        Ok(())
    }

    /// A false candidate makes the last one of a house true.
    #[inline(always)]
    fn affirm_last(&mut self, cause: Conclusion) -> Result<(), usize> {
        let source = self.source;
        let gone = usize::from(cause.fact / 2);
        let houses = self.others(gone);
        let with_one =
            |set: u32, &(_, others): &(_, u32)| set << 1 | u32::from(others.is_power_of_two());
        for (house, others) in ones(houses.iter().rev().fold(0, with_one)).map(|at| houses[at]) {
            let denied = ones(source.masks[house] & !others)
                .map(|bit| fact(source.member(house, bit), false));
            let last = source.member(house, others.trailing_zeros() as usize);
            self.conclude(fact(last, true), denied, |_| links::left(source, last, house))?;
        }
        if self.mode != Mode::Static {
            self.board.remove(gone);
        }
        Ok(())
    }

    /// Applies every instance of the first pattern that has any. Returns whether one had.
    fn draw_from_patterns(&mut self) -> Result<bool, usize> {
        let mut found = Vec::new();
        for pattern in 0..4 {
            let keep = &mut |confinement| {
                found.push(confinement);
                Continue(())
            };
            let _ = match pattern {
                0 => locked::each(&self.board, keep),
                1 => subsets::each_hidden(&self.board, 2, 4, keep),
                2 => subsets::each_naked(&self.board, 2, keep),
                _ => fish::each(&self.board, 2, keep),
            };
            if !found.is_empty() {
                break;
            }
        }
        let source = self.source;
        for Confinement { houses, eliminations } in &found {
            let gone = |&house: &usize| {
                let bits = ones(source.masks[house] & !self.board.masks[house]);
                bits.map(move |bit| fact(source.member(house, bit), false))
            };
            let causes: Vec<_> = houses.iter().flat_map(gone).collect();
            for &candidate in eliminations {
                self.conclude(fact(candidate, false), causes.iter().copied(), |board| {
                    links::crowded_out(board, candidate, houses)
                })?;
            }
        }
        Ok(!found.is_empty())
    }

    /// Notes a fact with a row of its own, unless it is known.
    #[inline(always)]
    fn conclude(
        &mut self,
        fact: Fact,
        causes: impl Iterator<Item = Fact>,
        link: impl FnOnce(&Board) -> Link,
    ) -> Result<(), usize> {
        if self.index[fact] != UNKNOWN {
            return Ok(());
        }
        let mut causes = causes.map(|cause| usize::from(self.index[cause]));
        let row = self.rows;
        // A static chain is a line, so its length tells its weight.
        let weight = if self.mode == Mode::Static && self.links.is_none() {
            causes.next().map_or(0, |cause| self.conclusions[cause].weight) + 1
        } else {
            self.rows += 1;
            let stride = self.stride;
            let end = usize::from(self.rows) * stride;
            self.grounds.resize(self.grounds.len().max(end), 0);
            let (earlier, own) = self.grounds[..end].split_at_mut(end - stride);
            own.fill(0);
            for cause in causes {
                let theirs =
                    &earlier[usize::from(self.conclusions[cause].row) * stride..][..stride];
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
                own[cause / 64] |= 1 << (cause % 64);
            }
            let place = self.conclusions.len();
            own[place / 64] |= 1 << (place % 64);
            own[..=place / 64].iter().map(|word| word.count_ones() as u16).sum()
        };
        self.note(Conclusion { fact: fact as u16, weight, row }, link)
    }

    /// Adds a new conclusion. Its opposite being known is an `Err`.
    #[inline(always)]
    fn note(&mut self, new: Conclusion, link: impl FnOnce(&Board) -> Link) -> Result<(), usize> {
        let fact = usize::from(new.fact);
        self.index[fact] = self.conclusions.len() as u16;
        self.conclusions.push(new);
        self.queues[fact % 2].push(new);
        if let Some(links) = &mut self.links {
            links.push(link(&self.board));
        }
        if self.index[fact ^ 1] == UNKNOWN { Ok(()) } else { Err(fact / 2) }
    }

    /// How many facts `fact` rests on, itself included, if it follows at all.
    #[inline]
    pub fn weight(&self, fact: Fact) -> Option<usize> {
        self.conclusions.get(usize::from(self.index[fact])).map(|found| found.weight.into())
    }

    /// The links that `ends` rest on, from the assumption to the last of them.
    pub fn links_to(&self, ends: &[Fact]) -> Vec<Link> {
        let rests_on = |end: usize, place: usize| {
            let row = usize::from(self.conclusions[end].row);
            place == end || self.grounds[row * self.stride + place / 64] >> (place % 64) & 1 == 1
        };
        let is_ground = |place| ends.iter().any(|&end| rests_on(self.index[end].into(), place));
        let links = self.links.iter().flatten().enumerate();
        links.filter(|&(place, _)| is_ground(place)).map(|(_, link)| link.clone()).collect()
    }
}
