//! A clue: what one mark, or one innie or outie, demands of some cells.

use std::cell::RefCell;
use std::collections::HashMap;

use backtrail_variant::{Constraint, Digits, digits};

use super::balance::Balance;
use super::cells::Cells;
use super::sum::Sum;

/// The most answers that one clue remembers.
const MAX_REMEMBERED: usize = 2048;

/// How much slower a sum is that is too wide for [`Sum`].
const WIDE_SUM_COST: usize = 10;

/// Cells, each with the digits that it loses.
pub(super) type Losses = Vec<(usize, Digits)>;

pub(super) enum Source {
    /// The rule with this index.
    Rule(usize),
    Balance(Balance),
}

pub(super) struct Clue {
    pub source: Source,
    pub cells: Vec<usize>,
    pub set: Cells,
    /// What its cells add up to, if that is all it says and they must differ.
    pub cage_total: Option<i32>,
    /// Roughly what it costs to narrow by it.
    pub weight: usize,
    parts: Vec<Part>,
    /// By the candidates of its cells, which most trials leave as some other did.
    remembered: RefCell<HashMap<Vec<Digits>, Option<Losses>>>,
}

enum Part {
    /// For each digit of the first cell, those that the second may have.
    Pair([usize; 2], Vec<Digits>),
    Sum(Sum),
    Choice(Vec<Vec<Part>>),
    Other(Constraint),
}

impl Clue {
    pub fn new(source: Source, constraints: &[&Constraint], size: usize, peers: &[Cells]) -> Self {
        let set: Cells = constraints.iter().flat_map(|constraint| constraint.cells()).collect();
        let cells: Vec<_> = set.iter().collect();
        let mut parts: Vec<_> = constraints.iter().map(|one| Part::new(one, size, peers)).collect();
        let cage_total = match (&parts[..], constraints) {
            ([Part::Sum(sum)], [Constraint::Sum(terms, _)]) if terms.len() == cells.len() => {
                sum.cage_total().filter(|_| terms.iter().all(|&(_, factor)| factor == 1))
            }
            _ => None,
        };
        let weight_of = |(constraint, part): (&&Constraint, &Part)| match part {
            Part::Other(Constraint::Sum(..)) => WIDE_SUM_COST * constraint.weight(size),
            _ => constraint.weight(size),
        };
        let mut weight = constraints.iter().zip(&parts).map(weight_of).sum();
        if let [first, second] = cells[..] {
            let mut grid = vec![0; peers.len()];
            let partners = |digit| {
                grid[first] = digits::only(digit);
                grid[second] = digits::all(size);
                if peers[first].has(second) {
                    grid[second] ^= grid[first];
                }
                if narrow(&parts, &mut grid) { grid[second] } else { 0 }
            };
            parts = vec![Part::Pair([first, second], (1..=size as u8).map(partners).collect())];
            weight = size;
        }
        Self { source, cells, set, cage_total, weight, parts, remembered: RefCell::default() }
    }

    /// What it rules out, or `None` if it cannot hold.
    pub fn losses(&self, candidates: &[Digits]) -> Option<Losses> {
        if self.cells.len() <= 2 {
            return self.work_out(candidates);
        }
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() == MAX_REMEMBERED {
            remembered.clear();
        }
        let own = self.cells.iter().map(|&cell| candidates[cell]).collect();
        remembered.entry(own).or_insert_with(|| self.work_out(candidates)).clone()
    }

    fn work_out(&self, candidates: &[Digits]) -> Option<Losses> {
        let mut buffer = [0; backtrail_variant::MAX_SIZE.pow(2)];
        let left = &mut buffer[..candidates.len()];
        left.copy_from_slice(candidates);
        let count = |left: &[Digits]| self.cells.iter().map(|&c| left[c].count_ones()).sum::<u32>();
        // What one part removes may let another go on.
        let mut before = u32::MAX;
        loop {
            if !narrow(&self.parts, left) {
                return None;
            } else if self.parts.len() == 1 || std::mem::replace(&mut before, count(left)) == before
            {
                break;
            }
        }
        let lost = self.cells.iter().map(|&cell| (cell, candidates[cell] & !left[cell]));
        Some(lost.filter(|&(_, lost)| lost != 0).collect())
    }

    /// Whether it rules out all of `wanted`. If that is empty, whether it cannot hold.
    pub fn shows(&self, candidates: &[Digits], wanted: &[(usize, Digits)]) -> bool {
        let Some(losses) = self.losses(candidates) else { return true };
        let is_lost = |&(cell, digits): &(usize, Digits)| {
            let lost = losses.iter().find(|loss| loss.0 == cell).map_or(0, |loss| loss.1);
            digits & candidates[cell] & !lost == 0
        };
        !wanted.is_empty() && wanted.iter().all(is_lost)
    }
}

fn narrow(parts: &[Part], candidates: &mut [Digits]) -> bool {
    parts.iter().all(|part| part.narrow(candidates))
}

impl Part {
    fn new(constraint: &Constraint, size: usize, peers: &[Cells]) -> Self {
        let parts = |all: &Vec<_>| all.iter().map(|one| Self::new(one, size, peers)).collect();
        let own = match constraint {
            Constraint::Sum(terms, total) => Sum::new(terms, *total, size, peers).map(Self::Sum),
            Constraint::Choice(branches) => {
                Some(Self::Choice(branches.iter().map(parts).collect()))
            }
            _ => None,
        };
        own.unwrap_or_else(|| Self::Other(constraint.clone()))
    }

    fn narrow(&self, candidates: &mut [Digits]) -> bool {
        match self {
            &Self::Pair([first, second], ref partners) => {
                let mut seconds = 0;
                for digit in digits::each(candidates[first]) {
                    match partners[usize::from(digit - 1)] & candidates[second] {
                        0 => candidates[first] ^= digits::only(digit),
                        some => seconds |= some,
                    }
                }
                candidates[second] = seconds;
                seconds != 0
            }
            Self::Sum(sum) => sum.narrow(candidates),
            Self::Choice(branches) => {
                let before = candidates.to_vec();
                let mut branch = before.clone();
                let mut holds = false;
                candidates.fill(0);
                for parts in branches {
                    branch.copy_from_slice(&before);
                    if narrow(parts, &mut branch) {
                        holds = true;
                        candidates.iter_mut().zip(&branch).for_each(|(all, own)| *all |= own);
                    }
                }
                holds
            }
            Self::Other(constraint) => constraint.narrow(candidates),
        }
    }
}
