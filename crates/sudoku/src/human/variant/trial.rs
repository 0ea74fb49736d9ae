//! What follows from assuming a candidate, by singles and clues, and which of it a failure rests on.

use backtrail_variant::{Digits, digits};

use super::cells::Cells;
use super::clue::{Losses, Source};
use super::position::{Position, lowest};

/// The most blanks of an innie or outie that a trial uses.
const MAX_BALANCE_BLANKS: usize = 3;

/// One thing that follows. The last three are failures.
#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    Assumed {
        cell: usize,
        digit: u8,
    },
    LastDigit {
        cell: usize,
        digit: u8,
    },
    /// The same, straight after a clue has left the cell that digit. It is told with the clue.
    Settled {
        cell: usize,
        digit: u8,
    },
    LastPlace {
        cell: usize,
        digit: u8,
        house: usize,
    },
    Narrowed {
        clue: usize,
    },
    NoDigit {
        cell: usize,
    },
    NoPlace {
        digit: u8,
        house: usize,
    },
    Broken {
        clue: usize,
    },
}

impl Link {
    pub fn placement(self) -> Option<(usize, u8)> {
        match self {
            Self::Assumed { cell, digit }
            | Self::LastDigit { cell, digit }
            | Self::Settled { cell, digit }
            | Self::LastPlace { cell, digit, .. } => Some((cell, digit)),
            _ => None,
        }
    }
}

/// The links from an assumption to a failure, each with the removals of its own that later ones use.
/// The failure has those that it rests on.
pub(super) struct Proof(pub Vec<(Link, Losses)>);

impl Proof {
    /// How many links are told after the assumption.
    pub fn length(&self) -> usize {
        self.0.iter().filter(|(link, _)| !matches!(link, Link::Settled { .. })).count() - 1
    }
}

fn add(losses: &mut Losses, cell: usize, lost: Digits) {
    match losses.iter_mut().find(|loss| loss.0 == cell) {
        Some(loss) => loss.1 |= lost,
        None => losses.push((cell, lost)),
    }
}

/// The memory is reused from one assumption to the next.
pub(super) struct Trial<'a> {
    position: &'a Position<'a>,
    /// The clues that may be used.
    clues: Vec<usize>,
    candidates: Vec<Digits>,
    blanks: Cells,
    changed: Cells,
    links: Vec<Link>,
    /// For each candidate that has gone, the place in `links` of what removed it.
    removed_by: Vec<usize>,
    /// The weights of the clues that have been looked at, and the like.
    pub work: usize,
}

impl<'a> Trial<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let layout = position.layout;
        let is_usable = |&index: &usize| {
            let clue = &layout.clues[index];
            let blanks = (clue.set & position.blanks).len();
            blanks > 0 && (matches!(clue.source, Source::Rule(_)) || blanks <= MAX_BALANCE_BLANKS)
        };
        Self {
            position,
            clues: (0..layout.clues.len()).filter(is_usable).collect(),
            candidates: position.candidates.clone(),
            blanks: position.blanks,
            changed: Cells::default(),
            links: Vec::new(),
            removed_by: vec![0; position.candidates.len() * layout.size],
            work: 0,
        }
    }

    /// How a candidate fails, if it does within so many rounds of looking at what has changed.
    pub fn refute(&mut self, cell: usize, digit: u8, rounds: usize) -> Option<Proof> {
        self.candidates.copy_from_slice(&self.position.candidates);
        self.blanks = self.position.blanks;
        self.changed = Cells::default();
        self.links.clear();
        let failure = self.follow(Link::Assumed { cell, digit }, rounds).err()?;
        self.links.push(failure);
        Some(self.proof())
    }

    fn follow(&mut self, assumption: Link, rounds: usize) -> Result<(), Link> {
        self.place(assumption)?;
        for _ in 0..rounds {
            let changed = std::mem::take(&mut self.changed);
            if changed.is_empty() {
                break;
            }
            self.singles(changed)?;
            self.narrow(changed)?;
        }
        Ok(())
    }

    fn singles(&mut self, changed: Cells) -> Result<(), Link> {
        let layout = self.position.layout;
        self.work += layout.houses.len() * layout.size;
        for cell in (changed & self.blanks).iter() {
            if self.candidates[cell].is_power_of_two() {
                self.place(Link::LastDigit { cell, digit: lowest(self.candidates[cell]) })?;
            }
        }
        for house in (0..layout.houses.len()).filter(|&at| layout.houses[at].set.meets(changed)) {
            let (once, alone) = layout.houses[house].tally(&self.candidates);
            if let Some(digit) = digits::each(digits::all(layout.size) & !once).next() {
                return Err(Link::NoPlace { digit, house });
            }
            for &cell in &layout.houses[house].cells {
                let alone = self.candidates[cell] & alone;
                if alone != 0 && self.blanks.has(cell) {
                    self.place(Link::LastPlace { cell, digit: lowest(alone), house })?;
                }
            }
        }
        Ok(())
    }

    fn narrow(&mut self, changed: Cells) -> Result<(), Link> {
        for at in 0..self.clues.len() {
            let index = self.clues[at];
            let clue = &self.position.layout.clues[index];
            if !clue.set.meets(changed) {
                continue;
            }
            self.work += clue.weight;
            let losses = clue.losses(&self.candidates).ok_or(Link::Broken { clue: index })?;
            if !losses.is_empty() {
                self.links.push(Link::Narrowed { clue: index });
            }
            losses.iter().try_for_each(|&(cell, lost)| self.remove(cell, lost))?;
            for (cell, _) in losses {
                if self.candidates[cell].is_power_of_two() {
                    self.place(Link::Settled { cell, digit: lowest(self.candidates[cell]) })?;
                }
            }
        }
        Ok(())
    }

    fn place(&mut self, link: Link) -> Result<(), Link> {
        let (cell, digit) = link.placement().expect("it places a digit");
        self.links.push(link);
        self.blanks.remove(cell);
        self.remove(cell, !digits::only(digit))?;
        let peers = self.position.layout.peers[cell] & self.position.places(digit);
        peers.iter().try_for_each(|peer| self.remove(peer, digits::only(digit)))
    }

    /// Removes digits on account of the latest link.
    fn remove(&mut self, cell: usize, set: Digits) -> Result<(), Link> {
        for digit in digits::each(self.candidates[cell] & set) {
            let candidate = self.candidate(cell, digit);
            self.removed_by[candidate] = self.links.len() - 1;
            self.changed.insert(cell);
        }
        self.candidates[cell] &= !set;
        if self.candidates[cell] == 0 { Err(Link::NoDigit { cell }) } else { Ok(()) }
    }

    fn candidate(&self, cell: usize, digit: u8) -> usize {
        cell * self.position.layout.size + usize::from(digit - 1)
    }

    /// Goes back from the failure, and keeps the links that it rests on.
    fn proof(&mut self) -> Proof {
        let layout = self.position.layout;
        let mut used = vec![Losses::new(); self.links.len()];
        let mut kept = Vec::new();
        for at in (0..self.links.len()).rev() {
            let link = self.links[at];
            let mut own = std::mem::take(&mut used[at]);
            if own.is_empty() && !kept.is_empty() && at > 0 {
                continue;
            }
            let causes = match link {
                Link::Assumed { .. } => Vec::new(),
                Link::LastDigit { cell, .. }
                | Link::Settled { cell, .. }
                | Link::NoDigit { cell } => self.removals(&[cell], Digits::MAX, at),
                Link::LastPlace { digit, house, .. } | Link::NoPlace { digit, house } => {
                    self.removals(&layout.houses[house].cells, digits::only(digit), at)
                }
                Link::Narrowed { clue } | Link::Broken { clue } => self.causes(clue, at, &own),
            };
            for (by, cell, lost) in causes {
                add(&mut used[by], cell, lost);
                if kept.is_empty() {
                    add(&mut own, cell, lost);
                }
            }
            kept.push((link, own));
        }
        kept.reverse();
        Proof(kept)
    }

    /// What the links before one have removed of some digits in some cells: link, cell and digits.
    fn removals(&self, cells: &[usize], set: Digits, before: usize) -> Vec<(usize, usize, Digits)> {
        let mut removals: Vec<(usize, usize, Digits)> = Vec::new();
        for &cell in cells {
            let gone = self.position.candidates[cell] & !self.candidates[cell];
            for digit in digits::each(gone & set) {
                let by = self.removed_by[self.candidate(cell, digit)];
                match removals.iter_mut().find(|known| known.0 == by && known.1 == cell) {
                    Some(known) => known.2 |= digits::only(digit),
                    None if by < before => removals.push((by, cell, digits::only(digit))),
                    None => {}
                }
            }
        }
        removals
    }

    /// The removals without which a clue would not have shown what is used of it.
    fn causes(&mut self, clue: usize, at: usize, used: &Losses) -> Vec<(usize, usize, Digits)> {
        let clue = &self.position.layout.clues[clue];
        let mut causes = self.removals(&clue.cells, Digits::MAX, at);
        self.work += clue.weight * causes.len();
        let mut known = self.position.candidates.clone();
        causes.iter().for_each(|&(_, cell, lost)| known[cell] ^= lost);
        // The latest rest on most, so they are the first to be done without.
        causes.sort_unstable_by(|one, other| other.cmp(one));
        causes.retain(|&(_, cell, lost)| {
            known[cell] ^= lost;
            let is_needed = !clue.shows(&known, used);
            known[cell] ^= if is_needed { lost } else { 0 };
            is_needed
        });
        causes
    }
}
