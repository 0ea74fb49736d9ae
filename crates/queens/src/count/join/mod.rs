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
use std::sync::Arc;

use backtrail_lanes::{Vectors, dispatch};
use backtrail_search::walk::{Node, Search, Tree};
use backtrail_search::{Control, Meter, Outcome, Random};

use self::halves::Halves;
use self::pairs::Pairs;
use self::squares::Squares;

/// Stored records know this tree by its name: a root whose children are the [`classes`], and on an
/// odd board below each the places of the middle queen, from the centre leftwards.
pub(super) const SCHEME: &str = "queens-halves-1";

/// Below these the lists are too short to pay, and above them too long: a thread takes 130 MB at 24.
pub(super) const SIZES: RangeInclusive<usize> = 18..=25;

pub(super) struct Join {
    n: usize,
    classes: Arc<[(u32, u8)]>,
}

impl Join {
    pub fn new(n: usize) -> Self {
        Self { n, classes: classes(n).into() }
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
        let sieve_bits = pairs::sieve_bits(self.n);
        Box::new(Walk {
            n: self.n,
            classes: self.classes.clone(),
            class: 0,
            offset: 0,
            vectors: control.vectors(),
            squares: Squares::of_halves(self.n, sieve_bits),
            halves: Halves::new(self.n / 2),
            pairs: Pairs::new(self.n, sieve_bits),
        })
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
        let (rows, (upper, images)) = (self.n / 2, self.classes[self.class]);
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
            let (squares, columns) = (&self.squares[side], places.map(column).collect::<Vec<_>>());
            let halves = dispatch!(self.vectors, simd => self.halves.list(simd, squares, &columns, &blocked, meter))?;
            self.pairs.sides[side].sort(halves);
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
        let (control, mut random) = (Control::new(), Random::new(0));
        for n in 20..=*SIZES.end() {
            let (solution, rows) =
                (crate::place_at_random(n as u32, 1, &control).unwrap().unwrap(), n / 2);
            let (middle, meter) = (
                Partial::empty(n).with(rows, solution[rows] as usize).unwrap(),
                &mut Meter::start(&control).unwrap(),
            );
            let start = if n % 2 == 1 { middle } else { Partial::empty(n) };
            let (sieve_bits, mut allowed) = (pairs::sieve_bits(n), vec![0; n]);
            let (mut halves, mut pairs) = (Halves::new(rows), Pairs::new(n, sieve_bits));
            for (side, squares) in Squares::of_halves(n, sieve_bits).iter().enumerate() {
                let its_rows = (0..rows).map(|row| if side == 0 { row } else { n - 1 - row });
                let columns: Vec<_> = its_rows.clone().map(|row| solution[row] as usize).collect();
                for row in its_rows.clone() {
                    let some = (0..9)
                        .fold(1 << solution[row], |set, _| set | 1 << columns[random.below(rows)]);
                    allowed[row] = some & start.safe(row);
                }
                let blocked: Vec<_> = its_rows.map(|row| !allowed[row]).collect();
                let listed = dispatch!(control.vectors(), simd => halves.list(simd, squares, &columns, &blocked, meter));
                pairs.sides[side].sort(listed.unwrap());
            }
            let expected = plainly(&start, n, &allowed);
            assert!(expected > 1, "{n}");
            assert_eq!(
                dispatch!(control.vectors(), simd => pairs.count(simd, meter)),
                Ok(expected),
                "{n}"
            );
        }
    }
}
