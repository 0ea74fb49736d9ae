//! The start of a full grid's least line. Its first row is 123456789 in any order of the columns,
//! but its second starts with 456 or 457, and few orders allow that.

use super::TRIPLES;
use super::orders::{Lanes, PADDING};
use super::ties::{Arrangement, LINES, first_of_band};

/// The column in each place.
type Order = [u8; 9];

/// Lists the arrangements with the least second row, with their first row taken. Returns `false` if
/// a box has a digit twice, as then a second row may start lower.
pub(super) fn arrangements(lines: &[Lanes; LINES], out: &mut Vec<Arrangement>) -> bool {
    let mut least = u64::MAX;
    for (first, top) in lines.iter().enumerate() {
        let column_of = places(&top[..9]);
        let band = first_of_band(first);
        for second in (band..band + 3).filter(|&second| second != first) {
            // The column in which the first row has each digit of the second.
            let mut above = [0; 16];
            (0..9).for_each(|column| above[column] = at(&column_of, lines[second][column]));
            if (0..9).any(|column| stack(at(&above, column)) == stack(column)) {
                return false;
            }
            for_each_order(&above, least, |order| {
                let place_of = places(order);
                let name = |column| u64::from(at(&place_of, at(&above, column)));
                let row = order.iter().fold(0, |row, &column| row << 4 | name(column));
                if row < least {
                    least = row;
                    out.clear();
                }
                if row == least {
                    out.push(arrangement(top, order, first, second));
                }
            });
        }
    }
    true
}

#[cold]
fn arrangement(top: &Lanes, order: &Order, first: usize, second: usize) -> Arrangement {
    let mut columns = [PADDING; 16];
    let mut labels = [0; 16];
    for (place, &column) in order.iter().enumerate() {
        columns[8 - place] = column;
        labels[usize::from(at(top, column))] = place as u8 + 1;
    }
    let left = (0x1ff << (first / 9 * 9)) & !(1 << first);
    Arrangement { columns, labels, left, next: 1 << second, latest: first }
}

/// The orders in which the second row starts with 456 or 457, and its first four digits are not above
/// those of `least`. That row has four bits for each digit, counted from 0.
#[inline(always)]
fn for_each_order(above: &Lanes, least: u64, mut visit: impl FnMut(&Order)) {
    let starting_with = |first: u8| &TRIPLES[2 * usize::from(first)..][..2];
    for left in [0, 3, 6] {
        let [x, y, z] = [0, 1, 2].map(|column| stack(at(above, left + column)));
        // Two of the three digits come from one stack, and the odd one must be last.
        let odd = 2 * u8::from(x == y) + u8::from(x == z);
        let is_pure = odd == 3;
        for [c, a, b] in if is_pure { &TRIPLES } else { starting_with(odd) } {
            let [a, b, c] = [left + a, left + b, left + c];
            let [d, e] = [at(above, a), at(above, b)];
            let fourth = at(above, d);
            let saved = |column, places: u64| places * u64::from(fourth == column);
            // Outside the left stack it is in the right one, so 6 or more.
            let fourth = 6 - saved(a, 6) - saved(b, 5) - saved(c, 4);
            if 0x3460 - 0x10 * u64::from(is_pure) + fourth > least >> 20 {
                continue;
            }
            let middle = stack(d);
            let f = 3 * middle + 3 - d - e;
            let right = 9 - left - middle;
            for [g, h, i] in if is_pure { &TRIPLES } else { starting_with(at(above, c) - right) } {
                visit(&[a, b, c, d, e, f, right + g, right + h, right + i]);
            }
        }
    }
}

/// Where each of some different values stands.
#[inline(always)]
fn places(values: &[u8]) -> Lanes {
    let mut places = [0; 16];
    for (place, &value) in values.iter().enumerate() {
        places[usize::from(value & 15)] = place as u8;
    }
    places
}

/// The first column of a column's stack.
#[inline(always)]
fn stack(column: u8) -> u8 {
    at(&[0, 0, 0, 3, 3, 3, 6, 6, 6, 0, 0, 0, 0, 0, 0, 0], column)
}

#[inline(always)]
fn at(table: &Lanes, index: u8) -> u8 {
    table[usize::from(index & 15)]
}
