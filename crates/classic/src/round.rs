//! One round: states go into lanes, lose candidates, and come back with a verdict.

use backtrail_lanes::{MAX_LANES, Words, transpose, unrolled};

use crate::guess::{count, judge};
use crate::state::{DEPTH, DIGIT, State, TRIAD, TRIED, UNSOLVED};
use crate::sweep::Board;

/// What the states of a round are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Puzzles before their first guess. Most need none, so they are swept until they settle.
    Opening,
    /// States after a guess. Another guess costs less than waiting for them to settle wholly.
    Guessing,
}

impl Stage {
    /// The sweeps of a round, and the most digits that the last may place in a ripe state. Both
    /// were chosen by measuring.
    fn pace(self) -> (usize, u16) {
        match self {
            Self::Opening => (4, 0),
            Self::Guessing => (3, 2),
        }
    }
}

/// The states of one round, a lane for each.
pub struct Batch {
    pub states: [State; MAX_LANES],
    /// Whom each state belongs to.
    pub owners: [usize; MAX_LANES],
    /// A bit for each state that is a solution which waits its turn.
    pub solved_before: u32,
    len: usize,
}

impl Batch {
    #[inline(always)]
    pub fn new() -> Self {
        Self { states: [State::BLANK; _], owners: [0; _], solved_before: 0, len: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
        self.solved_before = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes the next lane, whose state is yet to be set.
    #[inline(always)]
    pub fn add(&mut self, owner: usize) -> &mut State {
        self.owners[self.len] = owner;
        self.len += 1;
        &mut self.states[self.len - 1]
    }
}

/// What became of the batch: each of its lanes has its bit in exactly one of these.
pub struct Report {
    pub dead: u32,
    pub solved: u32,
    /// It is time to guess, and the state says where.
    pub ripe: u32,
    /// Still placing digits, so that a guess would be premature.
    pub moving: u32,
}

impl<W: Words> Board<W> {
    /// Advances a batch of at least one state.
    // A browser swaps in its optimised code for a function only at the next call.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn round(&mut self, stage: Stage, batch: &mut Batch) -> Report {
        let zero = self.zero;
        let (sweeps, calm) = stage.pace();
        self.take(&batch.states);
        if stage == Stage::Opening {
            self.clear_boxes();
        }
        self.summarise();
        let mut news = zero;
        for _ in 0..sweeps {
            news = self.sweep();
        }
        let judgement = judge(self);
        let digit = judgement.digit.if_none(count(news).saturating_sub(zero.splat(calm)));
        self.cells[DEPTH] = self.cells[DEPTH] + zero.splat(1).if_any(digit);
        self.cells[UNSOLVED] = judgement.unsolved;
        self.cells[DIGIT] = digit;
        self.cells[TRIAD] = judgement.triad;
        self.cells[TRIED] = zero;
        self.give_back(&mut batch.states);

        let busy = u32::MAX >> (32 - batch.len);
        let dead = judgement.alive.zero_lanes();
        let solved = judgement.unsolved.zero_lanes();
        let open = busy & !(dead | solved);
        let waits = digit.zero_lanes();
        Report {
            dead: dead & busy,
            solved: solved & busy,
            ripe: open & !waits,
            moving: open & waits,
        }
    }

    #[inline(always)]
    fn take(&mut self, states: &[State; MAX_LANES]) {
        for (block, cells) in self.cells.as_chunks_mut().0.iter_mut().enumerate() {
            let mut rows = [self.zero; 8];
            unrolled!(for row in [0, 1, 2, 3, 4, 5, 6, 7] {
                rows[row] = self.zero.gather(
                    #[inline(always)]
                    |part| states[8 * part + row].0.as_chunks().0[block],
                );
            });
            *cells = transpose(rows);
        }
    }

    #[inline(always)]
    fn give_back(&self, states: &mut [State; MAX_LANES]) {
        for (block, &cells) in self.cells.as_chunks().0.iter().enumerate() {
            let rows = transpose(cells);
            unrolled!(for row in [0, 1, 2, 3, 4, 5, 6, 7] {
                rows[row].scatter(
                    #[inline(always)]
                    |part, words| states[8 * part + row].0.as_chunks_mut().0[block] = words,
                );
            });
        }
    }
}
