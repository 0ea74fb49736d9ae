//! States that wait to be searched.

use super::batch::CELLS_IN_WORD;
use crate::Digits;

/// The length of a state: the candidates of each cell, and padding.
pub(super) fn stride(size: usize) -> usize {
    (size * size).next_multiple_of(CELLS_IN_WORD)
}

/// Where in the tree a state stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Its part of the tree, if all branches of a node were equally large.
    pub share: f64,
    pub depth: usize,
}

impl Place {
    pub const ROOT: Self = Self { share: 1.0, depth: 0 };
}

/// What became of a state that is still alive.
pub(super) struct Survivor<'a> {
    /// Its place among the states that were given.
    pub lane: usize,
    pub state: &'a [Digits],
    pub place: Place,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Solved,
    /// Every cell is filled, but not every constraint has seen that yet.
    Unchecked,
    Branch(usize),
}

/// States to be expanded together.
#[derive(Clone, Debug, Default)]
pub(super) struct States {
    pub candidates: Vec<Digits>,
    pub places: Vec<Place>,
}

impl States {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Returns the copy.
    pub fn push(&mut self, state: &[Digits], place: Place) -> &mut [Digits] {
        let start = self.candidates.len();
        self.candidates.extend_from_slice(state);
        self.candidates.resize(start + state.len().next_multiple_of(CELLS_IN_WORD), 0);
        self.places.push(place);
        &mut self.candidates[start..]
    }

    pub fn clear(&mut self) {
        self.candidates.clear();
        self.places.clear();
    }
}

/// The children of a state that are still to come: one for each of some digits of a cell.
#[derive(Clone, Copy, Debug)]
struct Fork {
    cell: usize,
    digits: Digits,
    /// The digits to try first.
    preferred: Digits,
    /// Of each child.
    place: Place,
}

#[derive(Clone, Debug)]
pub(super) struct Stack {
    stride: usize,
    parents: Vec<Digits>,
    /// The last has a child left.
    forks: Vec<Fork>,
    /// How many were pushed since children were last taken.
    fresh: usize,
}

impl Stack {
    pub fn new(size: usize) -> Self {
        Self { stride: stride(size), parents: Vec::new(), forks: Vec::new(), fresh: 0 }
    }

    /// The stack of a whole tree.
    pub fn of(root: &[Digits]) -> Self {
        let mut stack = Self::new(root.len().isqrt());
        stack.push(root, Place::ROOT);
        stack
    }

    pub fn is_empty(&self) -> bool {
        self.forks.is_empty()
    }

    /// The part of the tree that it holds.
    pub fn share(&self) -> f64 {
        self.forks.iter().map(|fork| fork.place.share * f64::from(fork.digits.count_ones())).sum()
    }

    /// Pushes a state as it is.
    pub fn push(&mut self, state: &[Digits], place: Place) {
        self.push_fork(state, Fork { cell: usize::MAX, digits: 1, preferred: 0, place });
    }

    /// Pushes what is left to search of a survivor. Its `stale` candidates are tried last.
    pub fn push_children(&mut self, survivor: &Survivor, stale: Option<&[Digits]>) {
        let Survivor { state, place, .. } = *survivor;
        match survivor.status {
            Status::Solved => {}
            Status::Unchecked => self.push(state, place),
            Status::Branch(cell) => {
                let digits = state[cell];
                let share = place.share / f64::from(digits.count_ones());
                let place = Place { share, depth: place.depth + 1 };
                let preferred = stale.map_or(0, |stale| !stale[cell]);
                self.push_fork(state, Fork { cell, digits, preferred, place });
            }
        }
    }

    fn push_fork(&mut self, parent: &[Digits], fork: Fork) {
        self.parents.extend_from_slice(parent);
        self.forks.push(fork);
        self.parents.resize(self.forks.len() * self.stride, 0);
        self.fresh += 1;
    }

    /// Takes at most `most` children from the top. Fresh forks give equally many, so where most
    /// states survive the lanes follow many unlike paths, and a dead end holds up few of them.
    pub fn take(&mut self, most: usize, into: &mut States) {
        let mut room = most;
        for at in (0..self.forks.len()).rev() {
            let quota = room.div_ceil(self.fresh.max(1));
            self.fresh = self.fresh.saturating_sub(1);
            let fork = &mut self.forks[at];
            for _ in 0..quota.min(fork.digits.count_ones() as usize) {
                let choice = Some(fork.digits & fork.preferred).filter(|&digits| digits != 0);
                let choice = choice.unwrap_or(fork.digits);
                // Starting from another digit in each lane keeps the paths unlike.
                let turn = (at + room) as u32 % Digits::BITS;
                let digit =
                    (1 as Digits).rotate_left(choice.rotate_right(turn).trailing_zeros() + turn);
                fork.digits ^= digit;
                let child = into.push(&self.parents[at * self.stride..][..self.stride], fork.place);
                if let Some(digits) = child.get_mut(fork.cell) {
                    *digits = digit;
                }
                room -= 1;
            }
            if room == 0 {
                break;
            }
        }
        self.fresh = 0;
        while self.forks.pop_if(|fork| fork.digits == 0).is_some() {}
        self.parents.truncate(self.forks.len() * self.stride);
    }
}
