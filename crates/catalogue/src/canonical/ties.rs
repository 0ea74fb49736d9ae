//! Fixing rows from the top, with all the arrangements that tie so far.
//!
//! A row is a vector of bytes, so one shuffle puts its columns in order and another renames its
//! digits. Which arrangement wins cannot be predicted, so the lists grow and shrink without a branch.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::arrangement::{Arrangement, LINES, first_of_band, load, shuffle};
use super::full;
use super::orders::{Choice, Lanes, ORDERS, Orders, PADDING};
use crate::{CELLS, Digits};

/// The first line of each band.
const FIRSTS: u32 = 0o111111;

/// The label of a digit that has not occurred. A row has no digit twice, so such digits get the
/// next labels in turn, and rows compare the same before and after that.
const NEW: u8 = 10;

const INDICES: Lanes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const BACKWARDS: Lanes = [8, 7, 6, 5, 4, 3, 2, 1, 0, 15, 15, 15, 15, 15, 15, 15];

/// An arrangement with a next row that starts with as many blanks as any.
#[derive(Clone, Copy, Default)]
struct Contender {
    arrangement: u32,
    row: u32,
    choice: Choice,
}

/// Each list has a length of its own, and room beyond it.
#[derive(Default)]
pub(super) struct Ties {
    tied: Vec<Arrangement>,
    count: usize,
    contenders: Vec<Contender>,
    winners: Vec<Arrangement>,
}

impl Ties {
    /// The least line and the number of automorphisms, unless a row or column has a digit twice.
    #[inline(always)]
    pub fn least<S: Simd>(&mut self, simd: S, digits: &Digits) -> Option<(Digits, u32)> {
        let lines = lines(digits);
        let (empty, is_full) = survey(simd, &lines)?;
        let orders: &Orders = &ORDERS;
        let mut least = [0; CELLS + 16];
        let mut first_depth = 0;
        let mut used = 0;
        let mut labelled = 0;
        if is_full && full::arrangements(simd, &lines, &mut self.tied).is_some() {
            self.count = self.tied.len();
            least[..9].copy_from_slice(&INDICES[1..10]);
            first_depth = 1;
            used = 0x1ff;
            labelled = 9;
        } else {
            self.start(empty);
        }
        for depth in first_depth..9 {
            let contenders = self.choose_contenders(simd, &lines, orders, used);
            let row = self.choose_winners(simd, &lines, orders, contenders);
            used |= digit_lanes(row);
            let row = self.label(simd, &lines, row, &mut labelled);
            shuffle(row, load(simd, &BACKWARDS)).store_slice(&mut least[9 * depth..][..16]);
            for tied in &mut self.tied[..self.count] {
                let band = if depth % 3 == 2 { u32::MAX } else { 7 << first_of_band(tied.latest) };
                tied.next = worth_trying(tied.left & band, empty);
            }
        }
        Some((*least.first_chunk()?, self.count as u32 * blank_orders(empty)))
    }

    #[inline(always)]
    fn start(&mut self, empty: u32) {
        let columns = INDICES.map(|lane| if lane < 9 { lane } else { PADDING });
        let labels = INDICES.map(|digit| if digit == 0 { 0 } else { NEW });
        make_room(&mut self.tied, 2);
        for (tied, left) in self.tied.iter_mut().zip([0x1ff, 0x1ff << 9]) {
            let next = worth_trying(left, empty);
            *tied = Arrangement { columns, labels, left, next, latest: 0 };
        }
        self.count = 2;
    }

    /// Lists the contenders by where their blanks are, and returns how many there are.
    #[inline(always)]
    fn choose_contenders<S: Simd>(
        &mut self,
        simd: S,
        lines: &[Lanes; LINES],
        orders: &Orders,
        used: u16,
    ) -> usize {
        make_room(&mut self.contenders, 9 * self.count);
        let contenders = self.contenders.as_mut_slice();
        let choices = orders.choices(used);
        let mut most_blanks = 0;
        let mut count = 0;
        for (arrangement, tied) in (0..).zip(&self.tied[..self.count]) {
            let columns = load(simd, &tied.columns);
            let mut rows = tied.next;
            while rows != 0 {
                let row = rows.trailing_zeros();
                rows &= rows - 1;
                let lanes = digit_lanes(shuffle(load(simd, &lines[row as usize]), columns));
                let choice = choices[usize::from(lanes & !used & 0x1ff)];
                let blanks = (choice.lanes | lanes & used).leading_zeros();
                count = std::hint::select_unpredictable(blanks > most_blanks, 0, count);
                most_blanks = most_blanks.max(blanks);
                contenders[count] = Contender { arrangement, row, choice };
                count += usize::from(blanks == most_blanks);
            }
        }
        count
    }

    /// Tries each contender's orders, keeps those that give the least row, and returns that row.
    #[inline(always)]
    fn choose_winners<S: Simd>(
        &mut self,
        simd: S,
        lines: &[Lanes; LINES],
        orders: &Orders,
        contenders: usize,
    ) -> u8x16<S> {
        let mut least = u128::MAX;
        let mut count = 0;
        for &Contender { arrangement, row, choice } in &self.contenders[..contenders] {
            make_room(&mut self.winners, count + usize::from(choice.count));
            let winners = self.winners.as_mut_slice();
            let tied = &self.tied[arrangement as usize];
            let columns = load(simd, &tied.columns);
            let renamed = shuffle(load(simd, &tied.labels), load(simd, &lines[row as usize]));
            let taken =
                Arrangement { left: tied.left & !(1 << row), latest: row as usize, ..*tied };
            for order in orders.of(choice) {
                let columns = shuffle(columns, load(simd, order));
                let key = u128::from_le_bytes(shuffle(renamed, columns).into());
                count = std::hint::select_unpredictable(key < least, 0, count);
                least = least.min(key);
                winners[count] = Arrangement { columns: columns.into(), ..taken };
                count += usize::from(key == least);
            }
        }
        std::mem::swap(&mut self.tied, &mut self.winners);
        self.count = count;
        let winner = &self.tied[0];
        let digits = shuffle(load(simd, &lines[winner.latest]), load(simd, &winner.columns));
        shuffle(load(simd, &winner.labels), digits)
    }

    /// Gives the row's new digits the next labels, in the row and in every arrangement.
    #[inline(always)]
    fn label<S: Simd>(
        &mut self,
        simd: S,
        lines: &[Lanes; LINES],
        mut row: u8x16<S>,
        labelled: &mut u8,
    ) -> u8x16<S> {
        let indices = load(simd, &INDICES);
        let mut new = row.simd_eq(u8x16::splat(simd, NEW)).to_bitmask() as u16;
        while let Some(lane) = new.checked_ilog2() {
            new ^= 1 << lane;
            *labelled += 1;
            let label = u8x16::splat(simd, *labelled);
            let lane = u8x16::splat(simd, lane as u8);
            row = indices.simd_eq(lane).select(label, row);
            for tied in &mut self.tied[..self.count] {
                let column = shuffle(load(simd, &tied.columns), lane);
                let digit = shuffle(load(simd, &lines[tied.latest]), column);
                tied.labels = indices.simd_eq(digit).select(label, load(simd, &tied.labels)).into();
            }
        }
        row
    }
}

#[inline(always)]
fn lines(digits: &Digits) -> [Lanes; LINES] {
    let mut lines = [[0; 16]; LINES];
    for (row, digits) in digits.as_chunks::<9>().0.iter().enumerate() {
        lines[row][..9].copy_from_slice(digits);
        (0..9).for_each(|column| lines[9 + column][row] = digits[column]);
    }
    lines
}

/// The lines without a digit, and whether there is no blank; `None` if a line has a digit twice.
#[inline(always)]
fn survey<S: Simd>(simd: S, lines: &[Lanes; LINES]) -> Option<(u32, bool)> {
    // Nine digits take two bytes of bits.
    const BITS: [Lanes; 2] = [
        [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
    ];
    let zero = u8x16::splat(simd, 0);
    let mut twice = zero;
    let mut filled = 0;
    let mut is_full = true;
    // A lane of the rows is a column, and a lane of the columns is a row.
    for (lines, shift) in lines.as_chunks::<9>().0.iter().zip([9, 0]) {
        let mut seen = [zero; 2];
        for line in lines {
            for (seen, bits) in seen.iter_mut().zip(&BITS) {
                let bit = shuffle(load(simd, bits), load(simd, line));
                twice |= *seen & bit;
                *seen |= bit;
            }
        }
        filled |= u32::from(digit_lanes(seen[0] | seen[1])) << shift;
        is_full &= seen[0].simd_eq(u8x16::splat(simd, u8::MAX)).to_bitmask() == 0x1ff;
        is_full &= digit_lanes(seen[1]) == 0x1ff;
    }
    (digit_lanes(twice) == 0).then_some((!filled & ((1 << LINES) - 1), is_full))
}

/// Of some rows, those that may be least. An empty row is, and it stands for the others of its band
/// as an empty band does for the other bands.
#[inline(always)]
fn worth_trying(rows: u32, empty: u32) -> u32 {
    let empty = rows & empty;
    let bands = empty_bands(empty);
    let repeats = (empty & !(FIRSTS << 2)) << 1 | (empty & FIRSTS) << 2;
    let rows = if empty == 0 { rows } else { empty & !repeats };
    if bands == 0 { rows } else { bands & bands.wrapping_neg() }
}

/// The first line of each band that has only `empty` ones.
#[inline(always)]
fn empty_bands(empty: u32) -> u32 {
    empty & empty >> 1 & empty >> 2 & FIRSTS
}

/// How many rearrangements each arrangement stands for: all orders of the empty lines and bands.
#[inline(always)]
fn blank_orders(empty: u32) -> u32 {
    let orders = |set: u32| [1, 1, 2, 6][set.count_ones() as usize & 3];
    let of_lines: u32 = (0..6).map(|band| orders(empty >> (3 * band) & 7)).product();
    of_lines * orders(empty_bands(empty) & 0x1ff) * orders(empty_bands(empty) >> 9)
}

#[inline(always)]
fn make_room<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    if list.len() < length {
        list.resize(length, T::default());
    }
}

/// The lanes that are not 0, as bits.
#[inline(always)]
fn digit_lanes<S: Simd>(row: u8x16<S>) -> u16 {
    !(row.simd_eq(u8x16::splat(row.simd, 0)).to_bitmask() as u16)
}
