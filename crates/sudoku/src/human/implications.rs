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

/// The conclusions of the latest assumption. The memory is reused for the next.
pub(super) struct Implications<'a> {
    source: &'a Board<'a>,
    /// The source without the candidates that have been found false.
    board: Board<'a>,
    mode: Mode,
    /// In the order of finding.
    pub facts: Vec<Fact>,
    /// For each fact in `facts`, how many of them it rests on, itself included.
    pub weights: Vec<u16>,
    /// Where each possible fact stands in `facts`.
    index: Vec<u16>,
    /// For each fact in `facts`, those that it rests on, as `stride` words of bits.
    grounds: Vec<u64>,
    stride: usize,
    /// The places in `facts` of the false ones, and of the true ones.
    queues: [Vec<u16>; 2],
    /// For each fact in `facts`, why it holds, if that is wanted.
    links: Option<Vec<Link>>,
}

impl<'a> Implications<'a> {
    pub fn new(source: &'a Board<'a>, mode: Mode) -> Self {
        // Each candidate is found true or false once, and one of them perhaps both.
        let stride = (source.candidates().count() + 1).div_ceil(64);
        Self {
            source,
            board: source.clone(),
            mode,
            facts: Vec::new(),
            weights: Vec::new(),
            index: vec![UNKNOWN; 2 * source.houses.of.len()],
            grounds: vec![0; 64 * stride * stride],
            stride,
            queues: Default::default(),
            links: None,
        }
    }

    /// Also notes the reason of each conclusion, for [`links_to`](Self::links_to).
    pub fn with_links(self) -> Self {
        Self { links: Some(Vec::new()), ..self }
    }

    /// Draws the conclusions of `assumption`. Returns a candidate that is then both true and false.
    pub fn assume(&mut self, assumption: Fact) -> Option<usize> {
        self.facts.drain(..).for_each(|fact| self.index[fact] = UNKNOWN);
        self.weights.clear();
        self.links.iter_mut().for_each(Vec::clear);
        self.queues.iter_mut().for_each(Vec::clear);
        self.board.masks.copy_from_slice(&self.source.masks);
        self.draw_all(assumption).err()
    }

    fn draw_all(&mut self, assumption: Fact) -> Result<(), usize> {
        self.conclude(assumption, std::iter::empty(), |board| {
            links::assumed(board, assumption / 2, assumption % 2 == 1)
        })?;
        let houses = usize::from(self.mode == Mode::Nishio)..4;
        let mut next = [0, 0];
        loop {
            let Some(is_true) =
                [1, 0].into_iter().find(|&side| next[side] < self.queues[side].len())
            else {
                if self.mode == Mode::DynamicPlus && self.draw_from_patterns()? {
                    continue;
                }
                return Ok(());
            };
            let cause = self.facts[usize::from(self.queues[is_true][next[is_true]])];
            next[is_true] += 1;
            for &(house, bit) in &self.source.houses.of[cause / 2][houses.clone()] {
                let (house, source) = (usize::from(house), self.source);
                let others = self.board.masks[house] & !(1 << bit);
                if is_true == 1 {
                    for other in ones(others) {
                        let other = source.member(house, other);
                        self.conclude(fact(other, false), std::iter::once(cause), |_| {
                            links::denied(source, other, house, cause / 2)
                        })?;
                    }
                } else if others.is_power_of_two() {
                    let denied = ones(source.masks[house] & !others)
                        .map(|bit| fact(source.member(house, bit), false));
                    let last = source.member(house, others.trailing_zeros() as usize);
                    self.conclude(fact(last, true), denied, |_| links::left(source, last, house))?;
                }
            }
            if is_true == 0 && self.mode != Mode::Static {
                self.board.remove(cause / 2);
            }
        }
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

    /// Notes a fact, unless it is known. Its opposite being known is an `Err`.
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
        let (place, stride) = (self.facts.len(), self.stride);
        let (earlier, own) = self.grounds.split_at_mut(place * stride);
        let own = &mut own[..stride];
        let (mut weight, mut count) = (0, 0);
        for cause in causes.map(|cause| usize::from(self.index[cause])) {
            let theirs = &earlier[cause * stride..][..stride];
            let keep = if count == 0 { 0 } else { u64::MAX };
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own = *own & keep | theirs);
            (weight, count) = (self.weights[cause], count + 1);
        }
        match count {
            0 => own.fill(0),
            1 => {}
            _ => weight = own.iter().map(|word| word.count_ones() as u16).sum(),
        }
        own[place / 64] |= 1 << (place % 64);
        self.index[fact] = place as u16;
        self.facts.push(fact);
        if let Some(links) = &mut self.links {
            links.push(link(&self.board));
        }
        self.weights.push(weight + 1);
        self.queues[fact % 2].push(place as u16);
        if self.index[fact ^ 1] == UNKNOWN { Ok(()) } else { Err(fact / 2) }
    }

    /// How many facts `fact` rests on, itself included, if it follows at all.
    #[inline]
    pub fn weight(&self, fact: Fact) -> Option<usize> {
        self.weights.get(usize::from(self.index[fact])).map(|&weight| weight.into())
    }

    /// The links that `ends` rest on, from the assumption to the last of them.
    pub fn links_to(&self, ends: &[Fact]) -> Vec<Link> {
        let is_ground = |place: usize| {
            let word =
                |&end: &Fact| self.grounds[usize::from(self.index[end]) * self.stride + place / 64];
            ends.iter().any(|end| word(end) >> (place % 64) & 1 == 1)
        };
        let links = self.links.iter().flatten().enumerate();
        links.filter(|&(place, _)| is_ground(place)).map(|(_, link)| link.clone()).collect()
    }
}
