//! Counting by joining half boards, which does far less for each solution than backtracking.
//!
//! Cut the board between its middle rows. Once it is fixed which columns the upper half uses, the
//! halves touch only through the diagonals that cross the cut. So:
//!
//! ```text
//! for each set of columns, up to mirroring and turning the board:
//!     list the upper halves on those columns, and the lower ones on the rest     (halves.rs)
//!     count the pairs that share no diagonal, hundreds to an instruction         (pairs.rs)
//! ```
//!
//! An odd board has a middle row, whose queen is placed first. Of a solution and its transpose, only
//! the one is counted in which she is nearer to the centre than the queen of the middle column.
//!
//! Joining parts of the board is an idea of deepgreen and of Evgeny Kluev, who join quadrants.

mod halves;
mod pairs;
mod squares;

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::walk::{Node, Search, Tree};
use backtrail_search::{Control, Meter, Outcome, Random};

use self::halves::Halves;
use self::pairs::{Buckets, Pairs};
use self::squares::Squares;

/// Below these the lists are too short to pay, and above them too long for memory.
pub(super) const SIZES: RangeInclusive<usize> = 18..=27;

/// The unsorted list of a half with more rows would take a gigabyte.
const MOST_ROWS_AT_ONCE: usize = 12;

/// Stored records name places in its tree: a root whose children are the [`classes`], and on an odd
/// board below each the places of the middle queen, from the centre leftwards.
pub(super) struct Join {
    n: usize,
    /// There are millions for 27, which a caller who only names the count need not wait for.
    classes: OnceLock<Arc<[(u32, u8)]>>,
}

impl Join {
    pub fn new(n: usize) -> Self {
        Self { n, classes: OnceLock::new() }
    }
}

/// The least of each class of column sets for the upper half, with the size of the class. A middle
/// queen's column is not numbered. They are shuffled so that the time of those done predicts that of the rest.
fn classes(n: usize) -> Vec<(u32, u8)> {
    let whole = (1u32 << (n - n % 2)) - 1;
    let next_with_as_many = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2)).filter(|&next| next <= whole)
    };
    let class = |set: u32| {
        let mirrored = set.reverse_bits() >> (32 - n);
        // On an odd board the middle queen tells the mirror images apart.
        let images = &[set, whole ^ set, mirrored, whole ^ mirrored][..4 >> (n % 2)];
        let size = images.len() / images.iter().filter(|&&image| image == set).count();
        images.iter().all(|&image| image >= set).then_some((set, size as u8))
    };
    let sets = std::iter::successors(Some((1 << (n / 2)) - 1), next_with_as_many);
    let mut classes: Vec<_> = sets.filter_map(class).collect();
    Random::new(0).shuffle(&mut classes);
    classes
}

impl Search for Join {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        let classes = self.classes.get_or_init(|| classes(self.n).into());
        Box::new(Walk::new(self.n, classes.clone(), control.vectors()))
    }
}

struct Walk {
    n: usize,
    classes: Arc<[(u32, u8)]>,
    class: usize,
    /// How far the middle queen is from the centre.
    offset: usize,
    vectors: Vectors,
    squares: [Squares; 2],
    halves: Halves,
    pairs: Pairs,
}

impl Walk {
    fn new(n: usize, classes: Arc<[(u32, u8)]>, vectors: Vectors) -> Self {
        let sieve_bits = pairs::sieve_bits(n);
        Self {
            n,
            classes,
            class: 0,
            offset: 0,
            vectors,
            squares: Squares::of_halves(n, sieve_bits),
            halves: Halves::new(n / 2),
            pairs: Pairs::new(n, sieve_bits),
        }
    }

    /// Fills a side's buckets with the halves on `columns` that avoid the `blocked` ones of each row.
    fn sort_side(
        &mut self,
        side: usize,
        columns: &[usize],
        blocked: &[u32],
        meter: &mut Meter,
    ) -> Outcome<()> {
        let squares = &self.squares[side];
        let buckets = &mut self.pairs.sides[side];
        let mut list = |buckets: &mut Buckets, blocked: &[u32], take: fn(&mut Buckets, &[u64])| {
            dispatch!(self.vectors, simd => self.halves.list(simd, squares, columns, blocked, meter))
                .map(|halves| take(buckets, halves))
        };
        if columns.len() <= MOST_ROWS_AT_ONCE {
            return list(buckets, blocked, Buckets::sort);
        }
        // In a part for each queen of the first row. Listing twice costs little beside the pairs.
        let mut list_parts = |buckets: &mut Buckets, take| {
            let mut part = blocked.to_vec();
            columns.iter().try_for_each(|column| {
                part[0] = blocked[0] | !(1 << column);
                list(buckets, &part, take)
            })
        };
        buckets.clear();
        list_parts(buckets, Buckets::tally)?;
        buckets.arrange();
        list_parts(buckets, Buckets::place)
    }
}

impl Tree for Walk {
    fn root(&mut self, _: &mut Meter) -> Outcome<Node> {
        Ok(Node::Branch(self.classes.len() as u32))
    }

    fn enter(&mut self, depth: usize, child: u32, _: &mut Meter) -> Outcome<Node> {
        *[&mut self.class, &mut self.offset][depth] = child as usize;
        // At the edge she cannot be the nearer one.
        Ok(if depth < self.n % 2 { Node::Branch(self.n as u32 / 2) } else { Node::Leaf })
    }

    fn weigh(&mut self, meter: &mut Meter) -> Outcome<u128> {
        let rows = self.n / 2;
        let (upper, images) = self.classes[self.class];
        let middle = (self.n % 2 == 1).then(|| rows - self.offset);
        let blocked_at = |distance: usize| {
            let Some(middle) = middle else { return 0 };
            let too_near = u32::from(distance <= self.offset) << rows;
            1 << (middle + distance) | (1 << middle) >> distance | too_near
        };
        let blocked: Vec<u32> = (1..=rows).rev().map(blocked_at).collect();
        for (side, set) in [upper, !upper].into_iter().enumerate() {
            let places = (0..2 * rows).filter(|place| set >> place & 1 != 0);
            let column =
                |place: usize| place + usize::from(middle.is_some_and(|middle| place >= middle));
            self.sort_side(side, &places.map(column).collect::<Vec<_>>(), &blocked, meter)?;
        }
        let pairs = dispatch!(self.vectors, simd => self.pairs.count(simd, meter))?;
        let mirrored_and_transposed = if self.offset > 0 { 4 } else { 1 };
        Ok(u128::from(images) * mirrored_and_transposed * u128::from(pairs))
    }
}

#[cfg(test)]
mod tests {
    use backtrail_search::walk;

    use super::*;
    use crate::count::partial::Partial;

    #[test]
    fn small_boards() {
        for (n, count) in [(12, 14_200), (13, 73_712), (14, 365_596), (15, 2_279_184)] {
            for vectors in Vectors::available() {
                assert_eq!(
                    walk::count(&Join::new(n), None, &Control::new().with_vectors(vectors))
                        .unwrap(),
                    count
                );
            }
        }
    }

    fn plainly(board: &Partial, n: usize, allowed: &[u32]) -> u64 {
        let open = |row: usize| board.safe(row) & allowed[row];
        let Some(row) = board.open_rows().min_by_key(|&row| open(row).count_ones()) else {
            return 1;
        };
        let columns = (0..n).filter(|column| open(row) >> column & 1 != 0);
        columns
            .filter_map(|column| board.with(row, column))
            .map(|next| plainly(&next, n, allowed))
            .sum()
    }

    /// Whole counts of these sizes take too long, so a part of each board stands for its layout: the
    /// halves on the columns of one solution, with some other squares blocked.
    #[test]
    fn the_largest_boards() {
        let control = Control::new();
        let meter = &mut Meter::start(&control).unwrap();
        let mut random = Random::new(0);
        for n in 20..=*SIZES.end() {
            let solution = crate::place_at_random(n as u32, 1, &control).unwrap().unwrap();
            let rows = n / 2;
            let middle = Partial::empty(n).with(rows, solution[rows] as usize).unwrap();
            let start = if n % 2 == 1 { middle } else { Partial::empty(n) };
            let mut allowed = vec![0; n];
            let mut walk = Walk::new(n, Arc::default(), control.vectors());
            for side in 0..2 {
                let its_rows = (0..rows).map(|row| if side == 0 { row } else { n - 1 - row });
                let columns: Vec<_> = its_rows.clone().map(|row| solution[row] as usize).collect();
                for row in its_rows.clone() {
                    let some = (0..9)
                        .fold(1 << solution[row], |set, _| set | 1 << columns[random.below(rows)]);
                    allowed[row] = some & start.safe(row);
                }
                let blocked: Vec<_> = its_rows.map(|row| !allowed[row]).collect();
                walk.sort_side(side, &columns, &blocked, meter).unwrap();
            }
            let expected = plainly(&start, n, &allowed);
            assert!(expected > 1, "{n}");
            let counted = dispatch!(control.vectors(), simd => walk.pairs.count(simd, meter));
            assert_eq!(counted, Ok(expected), "{n}");
        }
    }
}
