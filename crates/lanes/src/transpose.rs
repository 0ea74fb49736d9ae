//! Turns records into lanes and back.

use fearless_simd::prelude::*;

use crate::unrolled;

/// The most 16-bit lanes that any vector has.
pub const MAX_LANES: usize = 32;

/// Transposes a square of 16-bit words, as many vectors as a vector has lanes. `load` gives its
/// rows and `store` takes its columns, each with its index.
///
/// Interleaving the first half of the rows with the second rotates the bits of every word's
/// (row, column) address by one, so doing it once for each bit of an index swaps the two. The
/// steps are taken eight rows at a time, which fit in registers.
#[inline(always)]
pub fn transpose<S: Simd>(
    simd: S,
    mut load: impl FnMut(usize) -> S::u16s,
    mut store: impl FnMut(usize, S::u16s),
) {
    let groups = S::u16s::LEN / 8;
    let zero = S::u16s::splat(simd, 0);
    let mut mixed = [[zero; 8]; MAX_LANES / 8];
    unrolled!(for group in [0, 1, 2, 3] {
        if group < groups {
            let mut rows = [zero; 8];
            unrolled!(for row in [0, 1, 2, 3, 4, 5, 6, 7] {
                rows[row] = load(row * groups + group);
            });
            mixed[group] = shuffle::<S>(shuffle::<S>(shuffle::<S>(rows)));
        }
    });
    unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [a, b, c, d] = [mixed[0][index], mixed[1][index], mixed[2][index], mixed[3][index]];
        let first = index * groups;
        if groups == 1 {
            store(first, a);
        } else if groups == 2 {
            store(first, a.zip_low(b));
            store(first + 1, a.zip_high(b));
        } else {
            let ((a, c), (b, d)) = (a.interleave(c), b.interleave(d));
            store(first, a.zip_low(b));
            store(first + 1, a.zip_high(b));
            store(first + 2, c.zip_low(d));
            store(first + 3, c.zip_high(d));
        }
    });
}

#[inline(always)]
fn shuffle<S: Simd>(rows: [S::u16s; 8]) -> [S::u16s; 8] {
    let mut mixed = rows;
    unrolled!(for row in [0, 1, 2, 3] {
        (mixed[2 * row], mixed[2 * row + 1]) = rows[row].interleave(rows[row + 4]);
    });
    mixed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Vectors, dispatch};

    fn check<S: Simd>(simd: S) {
        let mut columns = 0;
        transpose(
            simd,
            |row| S::u16s::from_fn(simd, |column| (100 * row + column) as u16),
            |column, words| {
                let expected: Vec<_> =
                    (0..S::u16s::LEN).map(|row| (100 * row + column) as u16).collect();
                assert_eq!(words.as_slice(), expected);
                columns += 1;
            },
        );
        assert_eq!(columns, S::u16s::LEN);
    }

    #[test]
    fn rows_become_columns_at_every_width() {
        for vectors in Vectors::available() {
            dispatch!(vectors, simd => check(simd));
        }
    }
}
