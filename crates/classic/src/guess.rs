//! Judging each lane's state, and choosing where to guess.
//!
//! In a chute, which is a band or a stack, a digit takes each line and each box once, in one of six
//! ways. The guess goes to the chute with fewest ways left, and there to a digit with just two:
//! either it is in a certain triad, or it is not. Both answers remove several candidates, which
//! makes the tree about 40% smaller than guessing a cell's digit does. The idea is Tom Dillon's
//! (<https://t-dillon.github.io/tdoku/>).

use backtrail_lanes::Words;

use crate::state::{ALL, DIGIT, State, TRIAD, TRIED};
use crate::sweep::{Board, Triads};

/// The triads that a guess can name: in each chute, the first two boxes of the first two lines.
const TRIADS: usize = 6 * 4;

/// For each such triad, its own cells and the other six of its line.
static SPLITS: [[State; 2]; TRIADS] = {
    let mut splits = [[State::BLANK; 2]; TRIADS];
    let mut index = 0;
    while index < TRIADS * 9 {
        let triad = index / 9;
        let along = index % 9;
        let chute = triad / 4;
        let line = chute % 3 * 3 + triad / 2 % 2;
        let cell = if chute < 3 { 9 * line + along } else { 9 * along + line };
        splits[triad][(along / 3 != triad % 2) as usize].0[cell] = ALL;
        index += 1;
    }
    splits
};

/// A ripe state with its guess made, or denied if that has been tried. Any other state stays as it is.
#[inline(always)]
pub fn next_half(state: &State) -> State {
    let [inside, beside] = &SPLITS[usize::from(state.0[TRIAD])];
    state.without(state.0[DIGIT], if state.0[TRIED] == 0 { beside } else { inside })
}

/// The triads of a band or stack, by box and then by line.
type Chute<W> = [Triads<W>; 3];

pub struct Judgement<W> {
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
pub fn judge<W: Words>(board: &Board<W>) -> Judgement<W> {
    let all = board.zero.splat(ALL);
    let mut with_a_way = all;
    let mut best = Guess::none(board.zero);
    for index in 0..6 {
        let chute = chute(board, index);
        let ways = Ways::of(chute);
        with_a_way = with_a_way & ways.once;
        best = best.or_better(Guess::within(chute, index, &ways));
    }
    let alive = least_cell(board).if_none(with_a_way ^ all);
    let mut placed = all;
    for summary in &board.boxes[..9] {
        placed = placed & summary.placed;
    }
    // Nine different digits in every box, and a way for each through every band and stack: that
    // is the rule of the game, so a solution is verified whatever the sweeps did.
    let unsolved = placed.if_any(alive) ^ all;
    Judgement { alive, unsolved, digit: best.digit, triad: best.triad() }
}

/// The three bands, and then the three stacks.
#[inline(always)]
fn chute<W: Words>(Board { boxes, .. }: &Board<W>, index: usize) -> Chute<W> {
    match index {
        0..3 => [boxes[3 * index].across, boxes[3 * index + 1].across, boxes[3 * index + 2].across],
        _ => [boxes[index - 3].down, boxes[index].down, boxes[index + 3].down],
    }
}

/// 0 where some cell has no candidate.
#[inline(always)]
fn least_cell<W: Words>(board: &Board<W>) -> W {
    // Three minima at once, so that none waits for the one before.
    let mut least = [board.zero.splat(ALL); 3];
    for cells in board.cells[..81].as_chunks::<3>().0 {
        least = [least[0].min(cells[0]), least[1].min(cells[1]), least[2].min(cells[2])];
    }
    least[0].min(least[1]).min(least[2])
}

/// A place to guess in each lane. The least rank is the best, and says where it is:
///
/// ```text
/// bit   11        10 9 8 7 6 5           4 3 2    1      0
///       no pair   ways through the chute chute    line   box
///                                        '---- the triad ----'
/// ```
#[derive(Clone, Copy)]
struct Guess<W> {
    rank: W,
    digit: W,
}

/// The rank of a chute in which no digit has a choice.
const LAST_RANK: u16 = 0x7fff;
/// The unit of a rank's ways, above its triad.
const A_WAY: u16 = 1 << 5;
/// More ways than any chute has, which are 9 times 6.
const WITHOUT_PAIR: u16 = 1 << 6;

impl<W: Words> Guess<W> {
    #[inline(always)]
    fn none(zero: W) -> Self {
        Self { rank: zero.splat(LAST_RANK), digit: zero }
    }

    /// The lowest digit with exactly two ways, or failing that with more.
    #[inline(always)]
    fn within(chute: Chute<W>, index: usize, ways: &Ways<W>) -> Self {
        let pairs = ways.twice & !ways.thrice;
        // if pairs != 0 { pairs } else { twice }
        let choices = pairs | ways.twice.if_none(pairs);
        // choices & choices.wrapping_neg(), which is the lowest bit
        let digit = choices & (choices.splat(0) - choices);
        let cost = ways.total + digit.splat(WITHOUT_PAIR).if_none(pairs);
        let triad = triad_of(chute, digit) | digit.splat(4 * index as u16);
        let rank = cost.times(A_WAY) | triad | digit.splat(LAST_RANK).if_none(choices);
        Self { rank, digit }
    }

    /// `if other.rank < self.rank { other } else { self }`
    #[inline(always)]
    fn or_better(self, other: Self) -> Self {
        let is_better = self.rank.saturating_sub(other.rank);
        let digit = self.digit ^ (self.digit ^ other.digit).if_any(is_better);
        Self { rank: self.rank.min(other.rank), digit }
    }

    /// An index into [`SPLITS`], which is 0 where there is no guess.
    #[inline(always)]
    fn triad(self) -> W {
        (self.rank & self.rank.splat(A_WAY - 1)).if_any(self.digit)
    }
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
        let even = [a & e & i, b & f & g, c & d & h];
        let odd = [a & f & h, b & d & i, c & e & g];
        let carries = [majority(even), majority(odd), parity(even) & parity(odd)];
        let ones = parity(even) ^ parity(odd);
        let twos = parity(carries);
        let fours = majority(carries);
        Self {
            once: ones | twos | fours,
            twice: twos | fours,
            thrice: (ones & twos) | fours,
            total: count(ones) + count(twos).times(2) + count(fours).times(4),
        }
    }
}

/// The digits that are in one or all of three sets.
#[inline(always)]
fn parity<W: Words>([a, b, c]: [W; 3]) -> W {
    a ^ b ^ c
}

/// The digits that are in at least two of three sets.
#[inline(always)]
fn majority<W: Words>([a, b, c]: [W; 3]) -> W {
    (a & b) | (c & (a ^ b))
}

/// The number of digits in each set.
#[inline(always)]
pub fn count<W: Words>(digits: W) -> W {
    if let Some(count) = digits.count_ones() {
        return count;
    }
    // Sums of two bits, then of four; the product adds those up in its top four bits.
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
