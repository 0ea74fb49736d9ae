//! Judging each lane's state, and choosing where to guess.
//!
//! In a chute, which is a band or a stack, a digit takes each line and each box once, in one of six
//! ways. The guess goes to the chute with fewest ways left, and there to a digit with just two:
//! either it is in a certain triad, or it is not. Both answers remove several candidates, which
//! makes the tree about 40% smaller than guessing a cell's digit does. The idea is Tom Dillon's
//! (<https://t-dillon.github.io/tdoku/>).

use backtrail_lanes::Words;

use super::state::{ALL, DIGIT, State, TRIAD, TRIED};
use super::sweep::{Board, Triads};

/// The triads that a guess can name: in each chute, the first two boxes of the first two lines.
const TRIADS: usize = 6 * 4;

/// For each such triad, its own cells and the other six of its line.
static SPLITS: [[State; 2]; TRIADS] = {
    let mut splits = [[State::BLANK; 2]; TRIADS];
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

/// A ripe state with its guess made, or denied if that has been tried. Any other state stays as it is.
#[inline(always)]
pub(super) fn next_half(state: &State) -> State {
    let [inside, beside] = &SPLITS[usize::from(state.0[TRIAD])];
    state.without(state.0[DIGIT], if state.0[TRIED] == 0 { beside } else { inside })
}

/// The triads of a band or stack, by box and then by line.
type Chute<W> = [Triads<W>; 3];

pub(super) struct Judgement<W> {
    /// 0 where the state has no solution.
    pub alive: W,
    /// 0 where it is a solution.
    pub unsolved: W,
    /// The digit to guess, as a candidate; 0 where sweeping alone will finish the state.
    pub digit: W,
    /// Where to guess it: an index into [`SPLITS`].
    pub triad: W,
}

#[inline(always)]
pub(super) fn judge<W: Words>(board: &Board<W>) -> Judgement<W> {
    let (zero, boxes) = (board.zero, &board.boxes);
    let (all, last_rank) = (zero.splat(ALL), zero.splat(0x7fff));
    let (mut possible, mut best, mut digit) = (all, last_rank, zero);
    for index in 0..6 {
        let chute = match index {
            0..3 => {
                [boxes[3 * index].across, boxes[3 * index + 1].across, boxes[3 * index + 2].across]
            }
            _ => [boxes[index - 3].down, boxes[index].down, boxes[index + 3].down],
        };
        let ways = Ways::of(chute);
        possible = possible & ways.once;
        let pairs = ways.twice & !ways.thrice;
        let options = pairs | ways.twice.if_none(pairs);
        let lowest = options & (zero - options);
        let cost = ways.total + zero.splat(64).if_none(pairs);
        let triad = triad_of(chute, lowest) | zero.splat(4 * index as u16);
        let rank = cost.times(32) | triad | last_rank.if_none(options);
        digit = digit ^ (digit ^ lowest).if_any(best.saturating_sub(rank));
        best = best.min(rank);
    }
    let (mut least, mut placed) = ([all; 3], all);
    for cells in board.cells[..81].as_chunks::<3>().0 {
        least = [least[0].min(cells[0]), least[1].min(cells[1]), least[2].min(cells[2])];
    }
    for summary in &boxes[..9] {
        placed = placed & summary.placed;
    }
    let alive = least[0].min(least[1]).min(least[2]).if_none(possible ^ all);
    // Nine different digits in every box, and a way for each through every band and stack: that
    // is the rule of the game, so a solution is verified whatever the sweeps did.
    let unsolved = placed.if_any(alive) ^ all;
    Judgement { alive, unsolved, digit, triad: (best & zero.splat(31)).if_any(digit) }
}

/// The digits with at least one, two and three ways through a chute, and the ways of all nine.
struct Ways<W> {
    once: W,
    twice: W,
    thrice: W,
    total: W,
}

impl<W: Words> Ways<W> {
    #[inline(always)]
    fn of([[a, b, c], [d, e, f], [g, h, i]]: Chute<W>) -> Self {
        // Add the six ways up for all digits at once, as a binary number of three words.
        let (even, odd) = ([a & e & i, b & f & g, c & d & h], [a & f & h, b & d & i, c & e & g]);
        let (low_even, low_odd) = (even[0] ^ even[1] ^ even[2], odd[0] ^ odd[1] ^ odd[2]);
        let carries = [majority(even), majority(odd), low_even & low_odd];
        let (ones, twos) = (low_even ^ low_odd, carries[0] ^ carries[1] ^ carries[2]);
        let fours = majority(carries);
        Self {
            once: ones | twos | fours,
            twice: twos | fours,
            thrice: (ones & twos) | fours,
            total: count(ones) + count(twos).times(2) + count(fours).times(4),
        }
    }
}

/// The digits that are in at least two of three sets.
#[inline(always)]
fn majority<W: Words>([a, b, c]: [W; 3]) -> W {
    (a & b) | (c & (a ^ b))
}

/// The number of digits in each set.
#[inline(always)]
pub(super) fn count<W: Words>(digits: W) -> W {
    if let Some(count) = digits.count_ones() {
        return count;
    }
    let twos = digits - (digits.shift_right(1) & digits.splat(0x55));
    let fours = (twos & digits.splat(0x133)) + (twos.shift_right(2) & digits.splat(0x33));
    fours.times(0x1110).shift_right(12)
}

/// A triad that `digit` may or may not take, as twice its line plus its box. A digit with two ways
/// has a choice in one of the first two lines, and one of the first two boxes is part of it.
#[inline(always)]
fn triad_of<W: Words>([first, second, third]: Chute<W>, digit: W) -> W {
    let in_first_line = majority([first[0], second[0], third[0]]) & digit;
    let first_box = first[0] ^ (first[0] ^ first[1]).if_none(in_first_line);
    digit.splat(2).if_none(in_first_line) | digit.splat(1).if_none(first_box & digit)
}
