//! Search states side by side, sliced into bits: for each candidate, the lanes that still have it.

use backtrail_lanes::prelude::*;
use backtrail_lanes::u64x8;

use super::cells::CellSet;
use super::lanes::{LANES, Lanes, Tally, WORDS, transpose};
use crate::{Digits, MAX_SIZE};

/// The candidates of this many cells fill a word. A state is padded to a multiple of it.
pub(super) const CELLS_IN_WORD: usize = 4;

/// The digits that a cell has room for.
pub(super) fn width(size: usize) -> usize {
    if size <= 9 { 9 } else { MAX_SIZE }
}

/// `N` is the [`width`], known when compiling so that loops over digits unroll.
pub(super) struct Batch<S: Simd, const N: usize> {
    pub simd: S,
    pub size: usize,
    /// By cell, then digit.
    pub candidates: Vec<[Lanes<S>; N]>,
    /// The lanes in which no contradiction has shown.
    pub alive: Lanes<S>,
    /// The lanes that lost a candidate since this was last cleared.
    pub changed: Lanes<S>,
    /// The cells that lost one in a living lane, likewise.
    pub touched: CellSet,
    /// Room for the states of an automaton.
    pub scratch: Vec<Lanes<S>>,
}

impl<S: Simd, const N: usize> Batch<S, N> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let none = Lanes::none(simd);
        let cells = (size * size).next_multiple_of(CELLS_IN_WORD);
        Self {
            simd,
            size,
            candidates: vec![[none; N]; cells],
            alive: none,
            changed: none,
            touched: CellSet::default(),
            scratch: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn none(&self) -> Lanes<S> {
        Lanes::none(self.simd)
    }

    /// The lanes of each digit of a cell.
    #[inline(always)]
    pub fn cell(&self, cell: usize) -> &[Lanes<S>; N] {
        &self.candidates[cell]
    }

    /// The lanes in which a cell has a candidate, and those in which it has several.
    #[inline(always)]
    pub fn tally(&self, cell: usize) -> Tally<S> {
        let mut digits = Tally::new(self.simd);
        for &lanes in self.cell(cell) {
            digits.add(lanes);
        }
        digits
    }

    /// All lanes for each digit of a set, and none for the others.
    #[inline(always)]
    pub fn spread(&self, set: Digits) -> [Lanes<S>; N] {
        let mut members = [self.none(); N];
        for (digit, member) in members.iter_mut().enumerate() {
            *member = Lanes::splat(self.simd, set >> digit & 1 == 1);
        }
        members
    }

    /// Adds to each digit the lanes in which any of the cells has it.
    #[inline(always)]
    pub fn any_of(&self, cells: &[usize], mut digits: [Lanes<S>; N]) -> [Lanes<S>; N] {
        for &cell in cells {
            for (any, &lanes) in digits.iter_mut().zip(self.cell(cell)) {
                *any |= lanes;
            }
        }
        digits
    }

    /// Keeps each digit of a cell only in the lanes that are given for it.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: &[Lanes<S>; N]) {
        let mut lost = self.none();
        for (lanes, &keep) in self.candidates[cell].iter_mut().zip(digits) {
            lost |= *lanes & !keep;
            *lanes &= keep;
        }
        self.changed |= lost;
        self.touched.insert_if(cell, !(lost & self.alive).is_empty());
    }

    /// Puts a state in each of the first lanes.
    #[inline(always)]
    pub fn load(&mut self, states: &[Digits]) {
        let stride = self.candidates.len();
        self.alive = Lanes::first(self.simd, states.len() / stride);
        let mut words = [0; LANES];
        let mut square = [self.none(); 64];
        for (at, cells) in self.candidates.chunks_mut(CELLS_IN_WORD).enumerate() {
            for (word, state) in words.iter_mut().zip(states.chunks_exact(stride)) {
                let [a, b, c, d] = state.as_chunks::<CELLS_IN_WORD>().0[at].map(u64::from);
                *word = a | b << 16 | c << 32 | d << 48;
            }
            for (row, words) in square.iter_mut().zip(words.as_chunks::<WORDS>().0) {
                *row = Lanes(u64x8::simd_from(self.simd, *words));
            }
            transpose(&mut square);
            for (cell, rows) in cells.iter_mut().zip(square.chunks(MAX_SIZE)) {
                cell.copy_from_slice(&rows[..N]);
            }
        }
    }

    /// Writes the states of some lanes one after another.
    #[inline(always)]
    pub fn store(&self, lanes: &[u16], states: &mut [Digits]) {
        let stride = self.candidates.len();
        let mut words = [0; LANES];
        for (at, cells) in self.candidates.chunks(CELLS_IN_WORD).enumerate() {
            let mut square = [self.none(); 64];
            for (cell, rows) in cells.iter().zip(square.chunks_mut(MAX_SIZE)) {
                rows[..N].copy_from_slice(cell);
            }
            transpose(&mut square);
            for (row, words) in square.iter().zip(words.as_chunks_mut::<WORDS>().0) {
                *words = row.words();
            }
            for (&lane, state) in lanes.iter().zip(states.chunks_exact_mut(stride)) {
                let word = words[usize::from(lane) % LANES];
                state.as_chunks_mut::<CELLS_IN_WORD>().0[at] =
                    [0, 16, 32, 48].map(|shift| (word >> shift) as Digits);
            }
        }
    }
}
