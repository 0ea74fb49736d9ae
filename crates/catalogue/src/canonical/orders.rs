//! How to reorder the columns that are still blank, so that a new row's digits come last.
//!
//! Lane 0 is a row's last column, so that rows compare as little-endian numbers. The columns that
//! have had a digit are *used*, and never move again. They are the low lanes of their stack, and
//! the stacks that have any are the low stacks.

use std::sync::LazyLock;

use super::line_orders;

/// A byte for each column, or for each digit and the blank, and padding.
pub(super) type Lanes = [u8; 16];

/// A lane that is 0 in every row.
pub(super) const PADDING: u8 = 15;

/// The sets of lanes, as bits.
const PATTERNS: usize = 512;

/// The orders that may make a row least. They differ only in columns that it is the first to use.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Choice {
    start: u16,
    pub count: u16,
    /// The lanes to which they all bring the digits of those columns.
    pub lanes: u16,
}

pub(super) struct Orders {
    /// By the used lanes, and then by the other lanes in which the row has digits.
    choices: Vec<[Choice; PATTERNS]>,
    /// Each lane names the one that it takes its column from.
    orders: Vec<Lanes>,
}

pub(super) static ORDERS: LazyLock<Orders> = LazyLock::new(Orders::new);

impl Orders {
    #[inline(always)]
    pub fn choices(&self, used: u16) -> &[Choice; PATTERNS] {
        let count = |stack: u16| (used >> (3 * stack) & 7).count_ones() as usize;
        &self.choices[count(0) + 4 * count(1) + 16 * count(2)]
    }

    #[inline(always)]
    pub fn of(&self, choice: Choice) -> &[Lanes] {
        &self.orders[choice.start.into()..][..choice.count.into()]
    }

    fn new() -> Self {
        let all: Vec<_> = line_orders().collect();
        let mut table = Self { choices: vec![[Choice::default(); PATTERNS]; 64], orders: vec![] };
        for before in (0..64).filter(|&before| may_grow(0, before, |&[a, b]| a > 0 || b == 0)) {
            let used = lanes(before);
            let keeps_used = |order: &&[u8; 9]| ones(used).all(|lane| order[lane] == lane as u8);
            let free: Vec<_> = all.iter().filter(keeps_used).collect();
            let mut found = Vec::new();
            for after in (0..64).filter(|&after| may_grow(before, after, |&[a, b]| a >= b)) {
                let fresh = lanes(after) & !used;
                for order in free.iter().filter(|order| keeps_blanks_in_order(order, after)) {
                    let source = ones(fresh).fold(0, |set, lane| set | 1 << order[lane]);
                    found.push((source, fresh, *order));
                }
            }
            found.sort_by_key(|&(source, ..): &(usize, _, _)| source);
            for (source, lanes, order) in found {
                let choice = &mut table.choices[before][source];
                if choice.count == 0 {
                    let start = table.orders.len().try_into().expect("there are some 14,000");
                    *choice = Choice { start, count: 0, lanes };
                }
                choice.count += 1;
                table.orders.push(std::array::from_fn(|at| *order.get(at).unwrap_or(&PADDING)));
            }
        }
        table
    }
}

/// How many lanes of each stack are used, from the digits of a number in base 4.
fn counts(state: usize) -> [usize; 3] {
    [state % 4, state / 4 % 4, state / 16]
}

fn lanes(state: usize) -> u16 {
    counts(state).iter().rev().fold(0, |set, count| set << 3 | ((1 << count) - 1))
}

fn ones(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |lane| set >> lane & 1 == 1)
}

/// Whether no stack loses a lane, and each two neighbours that were blank have counts that `fit`.
fn may_grow(before: usize, after: usize, fit: impl Fn(&[usize; 2]) -> bool) -> bool {
    let [before, after] = [before, after].map(counts);
    (0..3).all(|stack| before[stack] <= after[stack])
        && (0..2).all(|stack| before[stack] > 0 || fit(&[after[stack], after[stack + 1]]))
}

/// Whether it is the one that stands for all orders that differ only in columns that stay blank.
fn keeps_blanks_in_order(order: &[u8; 9], state: usize) -> bool {
    let counts = counts(state);
    (0..3).all(|stack| order[3 * stack..][counts[stack]..3].is_sorted())
        && (0..2).all(|stack| counts[stack] > 0 || order[3 * stack] < order[3 * stack + 3])
}
