//! The start of a full grid's least line. Its first row is 123456789 in any order of the columns.
//! Its second depends only on how the two rows' digits are shifted against each other, so a table
//! has the least second row for each such shift, and the orders that give it.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use hashbrown::HashMap;

use super::arrangement::{Arrangement, LINES, first_of_band, load, shuffle};
use super::line_orders;
use super::orders::{Lanes, PADDING};

/// The second rows that no order of the columns makes less, from the least.
const SECOND_ROWS: [&[u8; 9]; 15] = [
    b"456789123",
    b"456789132",
    b"456789231",
    b"457189236",
    b"457189263",
    b"457189326",
    b"457189623",
    b"457189632",
    b"457289163",
    b"457289613",
    b"457289631",
    b"457389612",
    b"457389621",
    b"457893612",
    b"457893621",
];

/// The column in each place.
type Order = [u8; 9];

/// For each digit of a second row, the column in which the first has it, in a byte. The ninth
/// follows from the others.
type Shift = u64;

/// The least second row of a shift.
struct SecondRow {
    /// Its index in [`SECOND_ROWS`].
    rank: u8,
    orders: Range<u16>,
}

struct Table {
    second_rows: HashMap<Shift, SecondRow>,
    orders: Vec<Order>,
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

impl Table {
    /// Works backwards, from each least row under each order to the shift that it comes from.
    fn new() -> Self {
        let mut found = Vec::new();
        for order in line_orders() {
            for (rank, row) in (0..).zip(SECOND_ROWS) {
                let mut above = [0; 9];
                for (&column, &digit) in order.iter().zip(row) {
                    above[usize::from(column)] = order[usize::from(digit - b'1')];
                }
                let [shift @ .., _] = above;
                found.push((Shift::from_le_bytes(shift), rank, order));
            }
        }
        found.sort_unstable_by_key(|&(shift, ..)| shift);
        let mut second_rows = HashMap::with_capacity(found.len() / 2);
        for (index, &(shift, rank, _)) in (0..).zip(&found) {
            let first = SecondRow { rank, orders: index..index };
            second_rows.entry(shift).or_insert(first).orders.end += 1;
        }
        Self { second_rows, orders: found.iter().map(|&(.., order)| order).collect() }
    }
}

/// Lists the arrangements with the least second row, with their first row taken. Returns `None` if
/// a box has a digit twice, as then a second row may start lower.
#[inline(always)]
pub(super) fn arrangements<S: Simd>(
    simd: S,
    lines: &[Lanes; LINES],
    out: &mut Vec<Arrangement>,
) -> Option<()> {
    let table: &Table = &TABLE;
    let mut columns_of = [[0; 16]; LINES];
    for (column_of, line) in columns_of.iter_mut().zip(lines) {
        (0..9).zip(line).for_each(|(column, digit)| column_of[usize::from(digit & 15)] = column);
    }
    let mut pairs = [(0, 0, &(0..0)); 2 * LINES];
    let mut count = 0;
    let mut least = u8::MAX;
    for (first, column_of) in columns_of.iter().enumerate() {
        for step in [1, 2] {
            let second = first_of_band(first) + (first + step) % 3;
            let above = shuffle(load(simd, column_of), load(simd, &lines[second]));
            let row = table.second_rows.get(&(u128::from_le_bytes(above.into()) as Shift))?;
            count = std::hint::select_unpredictable(row.rank < least, 0, count);
            least = least.min(row.rank);
            pairs[count] = (first, second, &row.orders);
            count += usize::from(row.rank == least);
        }
    }
    out.clear();
    for &(first, second, orders) in &pairs[..count] {
        let orders = &table.orders[orders.start.into()..orders.end.into()];
        out.extend(orders.iter().map(|order| arrangement(&lines[first], order, first, second)));
    }
    Some(())
}

#[inline(always)]
fn arrangement(top: &Lanes, order: &Order, first: usize, second: usize) -> Arrangement {
    let mut columns = [PADDING; 16];
    let mut labels = [0; 16];
    for (place, &column) in order.iter().enumerate() {
        columns[8 - place] = column;
        labels[usize::from(top[usize::from(column & 15)] & 15)] = place as u8 + 1;
    }
    let left = (0x1ff << (first / 9 * 9)) & !(1 << first);
    Arrangement { columns, labels, left, next: 1 << second, latest: first }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_second_row_is_the_least_of_its_kind_and_none_is_missing() {
        // The boxes can share out their digits in 56 ways, and order them in 6 each.
        assert_eq!(TABLE.second_rows.len(), 56 * 6 * 6 * 6);
        assert!(SECOND_ROWS.is_sorted());
        for row in SECOND_ROWS {
            for order in line_orders() {
                let place = |column: u8| order.iter().position(|&one| one == column).unwrap() as u8;
                assert!(*row <= order.map(|column| b'1' + place(row[usize::from(column)] - b'1')));
            }
        }
    }
}
