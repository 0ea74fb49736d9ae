//! Local search that keeps its queens at peace: a row that has none takes its cheapest square, and
//! evicts whoever attacks it. A queen costs more each time she is evicted, so the search does not
//! go round in circles.

use backtrail_search::{Meaning, Meter, Outcome, Random, Steps};

use super::open::Open;
use crate::Square;

pub(super) struct Evictions<'a> {
    open: &'a Open,
    /// The queen on each line.
    holders: Vec<Option<Square>>,
    /// What it costs to clear each line.
    costs: Vec<u64>,
    /// By row.
    evicted: Vec<u64>,
    waiting: Vec<u32>,
    random: Random,
}

impl<'a> Evictions<'a> {
    pub fn new(open: &'a Open) -> Self {
        Self {
            open,
            holders: vec![None; open.lines()],
            costs: vec![0; open.lines()],
            evicted: vec![0; open.free.len()],
            waiting: open.open_rows().collect(),
            random: Random::new(0),
        }
    }

    /// Goes on until it has looked at `budget` squares, or has a queen for every open row.
    pub fn run(&mut self, budget: u64, meter: &mut Meter) -> Outcome<Option<Vec<Square>>> {
        let mut spent = 0;
        while !self.waiting.is_empty() {
            if spent >= budget {
                return Ok(None);
            }
            let row = self.waiting.swap_remove(self.random.below(self.waiting.len()));
            let (Some(square), looked_at) =
                (self.cheapest(row), self.open.free[row as usize].len())
            else {
                unreachable!("every open row has a free square");
            };
            for line in self.open.lines_of(square) {
                if let Some(rival) = self.holders[line] {
                    self.mark(rival, None, 0);
                    self.evicted[rival.row as usize] += 1;
                    self.waiting.push(rival.row);
                }
            }
            self.mark(square, Some(square), 1 + self.evicted[row as usize]);
            spent += 16 + looked_at as u64;
            meter.counting(Meaning::Move).add(Steps {
                nodes: 1,
                tried: looked_at as u64,
                ..Steps::NONE
            })?;
        }
        Ok(Some(self.holders[..self.evicted.len()].iter().flatten().copied().collect()))
    }

    /// Of equals, the first from a random start.
    fn cheapest(&mut self, row: u32) -> Option<Square> {
        let free = &self.open.free[row as usize];
        let (before, after) = free.split_at(self.random.below(free.len()));
        let cost = |&square: &Square| {
            self.open.lines_of(square).iter().map(|&line| self.costs[line]).sum::<u64>()
        };
        after.iter().chain(before).map(|&column| Square { row, column }).min_by_key(cost)
    }

    fn mark(&mut self, square: Square, holder: Option<Square>, cost: u64) {
        for line in self.open.lines_of(square) {
            (self.holders[line], self.costs[line]) = (holder, cost);
        }
    }
}
