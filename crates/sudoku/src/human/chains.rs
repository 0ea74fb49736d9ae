//! Chains and cycles: "if this is true, that is false, so the next is true…", in one line.
//!
//! A true candidate makes the others of its houses false; a false one makes the other true in a
//! house of two. A chain that leads from a candidate to its own denial removes it. One that leads
//! back to it is a cycle, which holds in one direction or the other. X links are those within a
//! unit, Y links those within a cell.

use backtrail_search::{Meter, Outcome};

use super::Technique::{self, MixedChain, MixedCycle, XChain, XCycle, YCycle};
use super::board::{Board, list};
use super::{Rating, Step, links};

/// From a true candidate, through one that it makes false, to one that is then true.
#[derive(Clone, Copy, Default)]
struct Link {
    denied: u16,
    affirmed: u16,
}

struct Kind {
    /// Which of a candidate's houses may make it false, and which may make it true.
    weak: std::ops::Range<usize>,
    strong: std::ops::Range<usize>,
    cycle: (Technique, u8),
    /// A chain needs an X link and a Y link, or X links alone, to deny its own start.
    chain: Option<(Technique, u8)>,
}

const KINDS: [Kind; 3] = [
    Kind { weak: 1..4, strong: 1..4, cycle: (XCycle, 65), chain: Some((XChain, 66)) },
    Kind { weak: 1..4, strong: 0..1, cycle: (YCycle, 65), chain: None },
    Kind { weak: 0..4, strong: 0..4, cycle: (MixedCycle, 70), chain: Some((MixedChain, 70)) },
];

/// The easiest chain or cycle, and of equally easy ones the shortest.
pub(super) fn find(board: &Board, meter: &mut Meter) -> Outcome<Option<Step>> {
    let mut search =
        Search { board, best: None, came_by: vec![(0, Link::default()); board.houses.of.len()] };
    for kind in &KINDS {
        if search.could_win(kind.cycle.1, 4) {
            let links = Links::new(board, kind);
            let (mut reached, mut queue) = (vec![usize::MAX; board.houses.of.len()], Vec::new());
            for start in board.candidates() {
                search.from(start, kind, &links, &mut reached, &mut queue);
                meter.work(1)?;
            }
        }
    }
    Ok(search.best.map(|(_, step)| step))
}

/// Every candidate's links, end to end.
struct Links {
    links: Vec<Link>,
    ranges: Vec<(u32, u32)>,
}

impl Links {
    fn new(board: &Board, kind: &Kind) -> Self {
        let houses = |candidate: usize, which: &std::ops::Range<usize>| {
            board.houses.of[candidate][which.clone()]
                .iter()
                .map(|&(house, bit)| (usize::from(house), 1u32 << bit))
        };
        // The members of each house that have a partner somewhere, so that a link goes on from them.
        let mut partnered = vec![0; board.masks.len()];
        for candidate in board.candidates() {
            if houses(candidate, &kind.strong)
                .any(|(house, _)| board.masks[house].count_ones() == 2)
            {
                houses(candidate, &kind.weak).for_each(|(house, bit)| partnered[house] |= bit);
            }
        }
        let (mut links, mut ranges) = (Vec::new(), vec![(0, 0); board.houses.of.len()]);
        for candidate in board.candidates() {
            let first = links.len() as u32;
            for (house, own) in houses(candidate, &kind.weak) {
                for denied in
                    crate::bits::ones(partnered[house] & !own).map(|bit| board.member(house, bit))
                {
                    for (pair, bit) in houses(denied, &kind.strong) {
                        let rest = board.masks[pair] & !bit;
                        if rest.is_power_of_two() {
                            let affirmed = board.member(pair, rest.trailing_zeros() as usize);
                            links.extend((affirmed != candidate).then_some(Link {
                                denied: denied as u16,
                                affirmed: affirmed as u16,
                            }));
                        }
                    }
                }
            }
            ranges[candidate] = (first, links.len() as u32);
        }
        Self { links, ranges }
    }

    fn of(&self, candidate: usize) -> &[Link] {
        &self.links[self.ranges[candidate].0 as usize..self.ranges[candidate].1 as usize]
    }
}

struct Search<'a> {
    board: &'a Board<'a>,
    /// With its value and its nodes, by which steps are compared.
    best: Option<((Rating, usize), Step)>,
    /// For each candidate that the present search has affirmed: from which, and by what link.
    came_by: Vec<(usize, Link)>,
}

impl Search<'_> {
    fn could_win(&self, base: u8, nodes: usize) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| (Rating::of_chain(base, nodes), nodes) < *best)
    }

    /// Searches breadth first from the assumption that `start` is true.
    fn from(
        &mut self,
        start: usize,
        kind: &Kind,
        links: &Links,
        reached: &mut [usize],
        queue: &mut Vec<usize>,
    ) {
        let own_houses = &self.board.houses.of[start][kind.weak.clone()];
        queue.clear();
        queue.push(start);
        reached[start] = start;
        let (mut next, mut nodes) = (0, 2);
        while next < queue.len() && self.could_win(kind.cycle.1, nodes) {
            for index in std::mem::replace(&mut next, queue.len())..next {
                let from = queue[index];
                for &link in links.of(from) {
                    let to = usize::from(link.affirmed);
                    if to == start && nodes >= 6 {
                        self.offer_cycle(self.path(start, from, link), kind);
                    } else if std::mem::replace(&mut reached[to], start) != start {
                        self.came_by[to] = (from, link);
                        queue.push(to);
                        let theirs = &self.board.houses.of[to][kind.weak.clone()];
                        let denies_start = own_houses.iter().zip(theirs).any(|(a, b)| a.0 == b.0);
                        if let Some(chain) =
                            kind.chain.filter(|c| denies_start && self.could_win(c.1, nodes + 2))
                        {
                            self.offer_chain(self.path(start, from, link), kind, chain);
                        }
                    }
                }
            }
            nodes += 2;
        }
    }

    /// The candidates from `start` to the end of `last`, true and false by turns.
    fn path(&self, start: usize, mut from: usize, last: Link) -> Vec<usize> {
        let mut path = vec![last.affirmed.into(), last.denied.into(), from];
        while from != start {
            let (earlier, link) = self.came_by[from];
            path.extend([link.denied.into(), earlier]);
            from = earlier;
        }
        path.reverse();
        path
    }

    fn offer_chain(&mut self, mut path: Vec<usize>, kind: &Kind, worth: (Technique, u8)) {
        path.push(path[0]);
        let start = self.board.placement(path[0]);
        let summary = || format!("{start} starts a chain that rules {start} out.");
        self.offer(&path, kind, worth, &path[..1], summary);
    }

    fn offer_cycle(&mut self, path: Vec<usize>, kind: &Kind) {
        let board = self.board;
        if !self.could_win(kind.cycle.1, path.len() - 1) {
            return;
        }
        let is_outside =
            |&gone: &usize| path.iter().all(|&own| board.cell_of(own) != board.cell_of(gone));
        let mut eliminations = Vec::new();
        // One true candidate and one false one of the same digit, for each elimination.
        let mut pairs = Vec::new();
        for &one in path.iter().step_by(2) {
            let digit = board.digit_of(one);
            for &other in path.iter().skip(1).step_by(2).filter(|&&c| board.digit_of(c) == digit) {
                let cells = [board.cell_of(one), board.cell_of(other)];
                let mut seen = board.seen_by_all(&cells, 1 << digit);
                seen.retain(|gone| is_outside(gone) && !eliminations.contains(gone));
                pairs.extend((!seen.is_empty()).then_some((cells, digit)));
                eliminations.extend(seen);
            }
        }
        eliminations.sort_unstable();
        let summary = || {
            let pair = |(cells, digit): &([usize; 2], usize)| {
                format!("{} is {}", board.name_any_cell(cells), board.symbol(*digit))
            };
            format!(
                "In this loop either every link holds or every link is the opposite, so {}, and a cell that sees both {}cannot hold that digit.",
                list(pairs.iter().map(pair)),
                if pairs.len() > 1 { "cells of a pair " } else { "" }
            )
        };
        if !eliminations.is_empty() {
            self.offer(&path, kind, kind.cycle, &eliminations, summary);
        }
    }

    fn offer(
        &mut self,
        path: &[usize],
        kind: &Kind,
        (technique, base): (Technique, u8),
        eliminations: &[usize],
        summary: impl FnOnce() -> String,
    ) {
        let board = self.board;
        // A cycle ends on its start, true again, which counts once.
        let nodes = path.len() - path.len() % 2;
        let rating = Rating::of_chain(base, nodes);
        let mut links = Vec::new();
        let step = board.step((technique, rating), eliminations, || {
            links = kind.tell(board, path);
            let claims: Vec<_> = links.iter().map(ToString::to_string).collect();
            let reason =
                format!("{} If {}, then {}.", summary(), claims[0], claims[1..].join(", "));
            (path.iter().map(|&candidate| board.cell_of(candidate)).collect(), reason)
        });
        self.best = Some(((rating, nodes), Step { links, ..step }));
    }
}

impl Kind {
    /// The links of a path whose candidates are true and false by turns.
    fn tell(&self, board: &Board, path: &[usize]) -> Vec<super::Link> {
        let link = |(index, pair): (usize, &[usize])| {
            let is_weak = index % 2 == 0;
            let house =
                |candidate: usize, which: usize| usize::from(board.houses.of[candidate][which].0);
            let joins = |&which: &usize| {
                house(pair[0], which) == house(pair[1], which)
                    && (is_weak || board.masks[house(pair[0], which)].count_ones() == 2)
            };
            // Lines before boxes, as the rows stand in for the boxes of a grid that has none.
            let which = if is_weak { &self.weak } else { &self.strong }.clone().rfind(joins);
            let house = house(pair[0], which.expect("a house joins each link to the next"));
            match is_weak {
                true => links::denied(board, pair[1], house, pair[0]),
                false => links::left(board, pair[1], house),
            }
        };
        let start = links::assumed(board, path[0], true);
        std::iter::once(start).chain(path.windows(2).enumerate().map(link)).collect()
    }
}
