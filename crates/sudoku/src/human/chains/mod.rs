//! Chains and cycles: "if this is true, that is false, so the next is true…", in one line.
//!
//! A true candidate makes the others of its houses false; a false one makes the other true in a
//! house of two. A chain that leads from a candidate to its own denial removes it. One that leads
//! back to it is a cycle, which holds in one direction or the other. X links are those within a
//! unit, Y links those within a cell.
//!
//! `graph.rs` says cheaply how short a chain from each candidate can be, and only those that could
//! be the best are searched for their paths.

mod graph;

use backtrail_search::{Meter, Outcome};

use self::graph::{Graph, Hop, LEAST_CYCLE, Shortest};
use super::Technique::{self, MixedChain, MixedCycle, XChain, XCycle, YCycle};
use super::board::{Board, list};
use super::{Link, Rating, Step, links};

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
    let mut candidates = Vec::with_capacity(board.houses.of.len() / 2);
    board.candidates().for_each(|candidate| candidates.push(candidate));
    let mut search = Search { board, best: None, origin: (0, 0), came_by: Vec::new() };
    for (index, kind) in KINDS.iter().enumerate() {
        search.origin = (index, 0);
        if !search.could_win(kind.cycle.1, 4) {
            continue;
        }
        let mut graph = Graph::new(board, kind.weak.clone(), kind.strong.clone());
        let shortest = graph.shortest(&candidates);
        meter.work(candidates.len() as u64 / 8)?;
        let Some(chain) = shortest.iter().filter_map(|found| found.chain).min() else { continue };
        // Whatever a cycle removes denies itself along it, by a chain of at most two more nodes.
        let least_cycle = chain - 2;
        let mut hopes: Vec<_> =
            shortest.iter().filter_map(|found| kind.best_rank(index, found, least_cycle)).collect();
        hopes.sort_unstable();
        for hope in hopes {
            if search.best.as_ref().is_some_and(|(best, _)| *best < hope) {
                break;
            }
            search.origin = hope.origin;
            search.from(kind, &mut graph, least_cycle.max(LEAST_CYCLE));
            meter.work(1)?;
        }
    }
    Ok(search.best.map(|(_, step)| step))
}

/// The least is the best step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Rating,
    nodes: usize,
    /// Its place in [`KINDS`], and its first candidate.
    origin: (usize, usize),
}

impl Rank {
    fn new(base: u8, nodes: usize, origin: (usize, usize)) -> Self {
        Self { rating: Rating::of_chain(base, nodes), nodes, origin }
    }
}

struct Search<'a> {
    board: &'a Board<'a>,
    best: Option<(Rank, Step)>,
    /// That of the present search.
    origin: (usize, usize),
    /// For each candidate that it has affirmed: from which, and by what hop.
    came_by: Vec<Option<(u16, Hop)>>,
}

impl Search<'_> {
    fn could_win(&self, base: u8, nodes: usize) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| Rank::new(base, nodes, self.origin) < *best)
    }

    /// Searches breadth first from the assumption that the origin's candidate is true.
    fn from(&mut self, kind: &Kind, graph: &mut Graph, least_cycle: usize) {
        let start = self.origin.1;
        let own_houses = &self.board.houses.of[start][kind.weak.clone()];
        self.came_by.resize(self.board.houses.of.len(), None);
        let mut queue = Vec::with_capacity(64);
        queue.push(start);
        let mut next = 0;
        let mut nodes = 2;
        while next < queue.len() && self.could_win(kind.cycle.1, nodes) {
            for index in std::mem::replace(&mut next, queue.len())..next {
                let from = queue[index];
                for hop in graph.hops_from(from).map(|place| graph.hop(place)) {
                    let to = usize::from(hop.affirmed);
                    if to == start {
                        if nodes >= least_cycle && self.could_win(kind.cycle.1, nodes) {
                            self.offer_cycle(self.path(from, hop), kind);
                        }
                    } else if self.came_by[to].is_none() {
                        self.came_by[to] = Some((from as u16, hop));
                        queue.push(to);
                        let theirs = &self.board.houses.of[to][kind.weak.clone()];
                        let denies_start = own_houses.iter().zip(theirs).any(|(a, b)| a.0 == b.0);
                        if let Some(chain) =
                            kind.chain.filter(|c| denies_start && self.could_win(c.1, nodes + 2))
                        {
                            self.offer_chain(self.path(from, hop), kind, chain);
                        }
                    }
                }
            }
            nodes += 2;
        }
        queue.iter().for_each(|&affirmed| self.came_by[affirmed] = None);
    }

    /// The candidates from the start to the end of `last`, true and false by turns.
    fn path(&self, mut from: usize, last: Hop) -> Vec<usize> {
        let mut path = Vec::with_capacity(32);
        path.extend([last.affirmed.into(), last.denied.into(), from]);
        while let Some((earlier, hop)) = self.came_by[from] {
            from = earlier.into();
            path.extend([hop.denied.into(), from]);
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
        let rank = Rank::new(base, nodes, self.origin);
        let mut links = Vec::new();
        let step = board.step((technique, rank.rating), eliminations, || {
            links = kind.tell(board, path);
            let claims: Vec<_> = links.iter().map(ToString::to_string).collect();
            let reason =
                format!("{} If {}, then {}.", summary(), claims[0], claims[1..].join(", "));
            (path.iter().map(|&candidate| board.cell_of(candidate)).collect(), reason)
        });
        self.best = Some((rank, Step { links, ..step }));
    }
}

impl Kind {
    /// No step from that start, in this kind at `index`, is better.
    fn best_rank(&self, index: usize, found: &Shortest, least_cycle: usize) -> Option<Rank> {
        let rank = |base, nodes| Rank::new(base, nodes, (index, found.start));
        let chain = self.chain.zip(found.chain).map(|((_, base), nodes)| rank(base, nodes));
        chain
            .into_iter()
            .chain(found.cycle(least_cycle).map(|nodes| rank(self.cycle.1, nodes)))
            .min()
    }

    /// The links of a path whose candidates are true and false by turns.
    fn tell(&self, board: &Board, path: &[usize]) -> Vec<Link> {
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
