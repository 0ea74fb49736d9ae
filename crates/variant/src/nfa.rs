//! A setter's automaton, before it is unrolled along cells.

use crate::format::sextets;
use crate::translation::Translation;

/// Looking at this many moves takes about as long as a step of unrolling.
const MOVES_IN_A_STEP: usize = 16;

/// A nondeterministic automaton without empty moves. Symbol 0 is the digit 1, and the symbol after
/// the last digit is a break between two lists of cells.
#[derive(Default)]
pub(crate) struct Nfa {
    pub starts: Vec<u32>,
    /// Ascending.
    pub accepting: Vec<u32>,
    /// For each state: a set of symbols as bits, and where they lead.
    pub moves: Vec<Vec<(u32, u32)>>,
}

/// Base64url text as a stream of bits, the highest first.
struct Bits {
    sextets: Vec<u8>,
    read: usize,
}

impl Bits {
    /// Only whole bytes count.
    fn left(&self) -> usize {
        self.sextets.len() * 6 / 8 * 8 - self.read
    }

    fn take(&mut self, count: u32) -> Option<u32> {
        let end = self.read + count as usize;
        (count as usize <= self.left()).then(|| {
            let bit = |at: usize| u32::from(self.sextets[at / 6] >> (5 - at % 6) & 1);
            (std::mem::replace(&mut self.read, end)..end).fold(0, |value, at| value << 1 | bit(at))
        })
    }
}

impl Nfa {
    /// Reads ISS's encoding: a header, then each state's moves, as a list or under a mask.
    pub fn decode(code: &str) -> Option<Self> {
        if code.is_empty() {
            return Some(Self::default());
        }
        let sextets =
            code.trim_end_matches('=').bytes().map(sextets::value).collect::<Option<_>>()?;
        let mut bits = Bits { sextets, read: 0 };
        let is_masked = bits.take(2).filter(|&format| format < 2)? == 1;
        let state_width = bits.take(4)? + 1;
        let symbols = bits.take(4)? + 1;
        let starts = bits.take(state_width)?;
        let others_accepting = bits.take(state_width)?;
        let mut accepting = Vec::new();
        for state in (0..starts).rev() {
            accepting.extend((bits.take(1)? == 1).then_some(state));
        }
        accepting.reverse();
        accepting.extend(starts..starts + others_accepting);
        let head_width = if is_masked { symbols } else { bits.take(4)? };
        let symbol_width = symbols.next_power_of_two().ilog2().max(1);
        let mut moves = Vec::new();
        while let Some(head) = bits.take(head_width).filter(|_| head_width > 0) {
            let state: Option<Vec<_>> = if is_masked {
                let present = (0..symbols).map(|symbol| 1 << symbol).filter(|bit| head & bit != 0);
                present.map(|bit| Some((bit, bits.take(state_width)?))).collect()
            } else {
                let mut listed = || Some((1 << bits.take(symbol_width)?, bits.take(state_width)?));
                (0..head).map(|_| listed()).collect()
            };
            moves.push(state?);
        }
        Some(Self { starts: (0..starts).collect(), accepting, moves })
    }

    fn moves_from(&self, state: u32) -> &[(u32, u32)] {
        self.moves.get(state as usize).map_or(&[], Vec::as_slice)
    }

    /// Replaces `states` with those that the symbol leads to, and says how many moves it tried.
    fn advance(&self, states: &mut Vec<u32>, symbol: usize) -> usize {
        let before = states.len();
        let mut tried = before;
        for index in 0..before {
            let moves = self.moves_from(states[index]);
            tried += moves.len();
            states.extend(moves.iter().filter(|(on, _)| on >> symbol & 1 != 0).map(|&(_, to)| to));
        }
        states.drain(..before);
        states.sort_unstable();
        states.dedup();
        tried
    }

    /// It accepts the cells, with a break before each of the places in `breaks`, which ascend.
    pub fn translate(&self, to: &mut Translation, cells: &[usize], breaks: &[i32]) {
        let size = to.size;
        let breaks_before = |place: usize| {
            breaks.partition_point(|&at| at as usize <= place)
                - breaks.partition_point(|&at| (at as usize) < place)
        };
        let allowance = to.steps_left();
        let mut tried = self.moves.iter().map(Vec::len).sum();
        // `None` stands for all the start states.
        let step = |&state: &Option<u32>, place: usize, digit: u8| {
            let mut states = state.map_or_else(|| self.starts.clone(), |state| vec![state]);
            let before = std::iter::repeat_n(size, if place == 0 { breaks_before(0) } else { 0 });
            let after = std::iter::repeat_n(size, breaks_before(place + 1));
            for symbol in before.chain([usize::from(digit - 1)]).chain(after) {
                if tried > allowance || states.is_empty() {
                    states.clear();
                    break;
                }
                tried += self.advance(&mut states, symbol).div_ceil(MOVES_IN_A_STEP);
            }
            states.into_iter().map(Some)
        };
        let accepts =
            |state: &Option<u32>| state.is_some_and(|s| self.accepting.binary_search(&s).is_ok());
        to.automaton(cells, None, step, accepts);
        to.spend(tried);
    }
}
