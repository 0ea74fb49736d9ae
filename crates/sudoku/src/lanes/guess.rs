//! Judging each lane's state, and choosing where to guess.
//!
//! In a band or stack a digit takes each line and each box once, which it can do in six ways.
//! The guess goes to the band or stack with fewest ways left, and there to a digit with just two:
//! either it is in a certain triad, or it is not. Both answers remove several candidates, which
//! makes the tree about 40% smaller than guessing a cell's digit does. The idea is Tom Dillon's
//! (<https://t-dillon.github.io/tdoku/>).

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, unrolled};

use super::state::{ALL, State};
use super::sweep::{Board, Chute, majority};

/// The triads that a guess can name: in each chute, the first two boxes of the first two lines.
const TRIADS: usize = 6 * 4;

/// For each such triad, its own cells and the other six of its line.
pub(super) static SPLITS: [[State; 2]; TRIADS] = {
    let mut splits = [[State::DEAD; 2]; TRIADS];
    let mut index = 0;
    while index < TRIADS * 9 {
        let (triad, along) = (index / 9, index % 9);
        let (chute, part) = (triad / 4, triad % 2);
        let line = chute % 3 * 3 + triad / 2 % 2;
        let cell = if chute < 3 { 9 * line + along } else { 9 * along + line };
        splits[triad][(along / 3 != part) as usize].0[cell] = ALL;
        index += 1;
    }
    splits
};

pub(super) struct Judgement<S: Simd> {
    pub dead: S::mask16s,
    pub solved: S::mask16s,
    /// The digit to guess, as a candidate; 0 where sweeping alone will finish the state.
    pub digit: S::u16s,
    /// Where to guess it: an index into [`SPLITS`].
    pub triad: S::u16s,
}

#[inline(always)]
pub(super) fn judge<S: Simd>(board: &Board<S>) -> Judgement<S> {
    let zero = board.zero();
    let (mut possible, mut best, mut digit) = (!zero, !zero, zero);
    unrolled!(for index in [0, 1, 2, 3, 4, 5] {
        let chute = &board.chutes[index];
        let ways = Ways::<S>::of(chute, zero);
        possible &= ways.once;
        let pairs = ways.twice & !ways.thrice;
        let no_pair = pairs.simd_eq(0);
        let options = no_pair.select(ways.twice, pairs);
        let lowest = options & (zero - options);
        let cost = no_pair.select(ways.total + 64, ways.total);
        let rank = cost << 5 | triad_of::<S>(chute, lowest, zero) | (4 * index as u16);
        let rank = options.simd_eq(0).select(!zero, rank);
        digit = rank.simd_lt(best).select(lowest, digit);
        best = best.min(rank);
    });
    let (mut least, mut placed) = ([!zero; 3], !zero);
    for (index, &cell) in board.cells.iter().enumerate() {
        least[index % 3] = least[index % 3].min(cell);
    }
    for &digits in &board.placed {
        placed &= digits;
    }
    let dead = possible.simd_ne(ALL) | least[0].min(least[1]).min(least[2]).simd_eq(0);
    // Nine different digits in every box, and a way for each through every band and stack: that
    // is the rule of the game, so a solution is verified whatever the sweeps did.
    Judgement { dead, solved: !dead & placed.simd_eq(ALL), digit, triad: best & 31 }
}

/// The digits with at least one, two and three ways through a chute, and the ways of all nine.
struct Ways<S: Simd> {
    once: S::u16s,
    twice: S::u16s,
    thrice: S::u16s,
    total: S::u16s,
}

impl<S: Simd> Ways<S> {
    #[inline(always)]
    fn of([top, middle, bottom]: &Chute<S>, zero: S::u16s) -> Self {
        // Add the six ways up for all digits at once, as a binary number of three words.
        let (mut even, mut odd) = ([zero; 3], [zero; 3]);
        for part in 0..3 {
            let (next, last) = ((part + 1) % 3, (part + 2) % 3);
            even[part] = top[part] & middle[next] & bottom[last];
            odd[part] = top[part] & middle[last] & bottom[next];
        }
        let (low_even, low_odd) = (even[0] ^ even[1] ^ even[2], odd[0] ^ odd[1] ^ odd[2]);
        let carries = [majority::<S>(even), majority::<S>(odd), low_even & low_odd];
        let (ones, twos) = (low_even ^ low_odd, carries[0] ^ carries[1] ^ carries[2]);
        let fours = majority::<S>(carries);
        Self {
            once: ones | twos | fours,
            twice: twos | fours,
            thrice: (ones & twos) | fours,
            total: count::<S>(ones) + (count::<S>(twos) << 1) + (count::<S>(fours) << 2),
        }
    }
}

/// The number of digits in each set.
#[inline(always)]
fn count<S: Simd>(digits: S::u16s) -> S::u16s {
    if S::u16s::LEN == MAX_LANES {
        return digits.count_ones();
    }
    let twos = digits - (digits >> 1 & 0x55);
    let fours = (twos & 0x133) + (twos >> 2 & 0x33);
    (fours * 0x1110) >> 12
}

/// A triad that `digit` may or may not take, as twice its line plus its box. A digit with two ways
/// has a choice in one of the first two lines, and one of the first two boxes is part of it.
#[inline(always)]
fn triad_of<S: Simd>(chute: &Chute<S>, digit: S::u16s, zero: S::u16s) -> S::u16s {
    let second_line = (majority::<S>(chute[0]) & digit).simd_eq(0);
    let first_box = second_line.select(chute[1][0], chute[0][0]);
    second_line.select(zero + 2, zero) | (first_box & digit).simd_eq(0).select(zero + 1, zero)
}
