//! Counting many solutions without visiting them, by joining tables of whole bands.
//!
//! A filled box tells the rest of the grid only which digits are in each of its rows and columns:
//! two *partitions* of the nine digits (`boxes.rs`). Three boxes make a band if their rows'
//! partitions fit together, and that band tells the others only its three columns' partitions. So
//! each band becomes a table of those, with the number of fillings of each (`table.rs`). Two bands
//! that fit leave one entry for the third, and the three numbers multiply (`join.rs`).
//!
//! The cost follows the tables, not the count, so `plan.rs` first estimates whether it is worth it.

mod boxes;
mod join;
mod plan;
mod table;

use backtrail_search::{Control, Meter, Outcome};

use self::boxes::{Filling, Grid};
use self::join::join;
use self::plan::Plan;
use self::table::Table;

/// The most fillings of a band that go into one table, which then takes some tens of megabytes.
const LARGEST_TABLE: f64 = (1 << 23) as f64;

/// The number of solutions up to `limit`, unless a search would find them sooner.
pub fn count_by_bands(
    candidates: &[u32; 81],
    limit: u128,
    control: &Control,
) -> Outcome<Option<u128>> {
    let Some(grid) = Grid::new(candidates, &mut Meter::start(control)?)? else { return Ok(None) };
    let turned = grid.transposed();
    let [plan, other] = [&grid, &turned].map(|grid| Plan::new(grid, limit));
    let (grid, plan) = if plan.cost <= other.cost { (grid, plan) } else { (turned, other) };
    if !plan.beats_searching() {
        return Ok(None);
    }
    let part = Part { grid: &grid, order: plan.order, fillings: grid.fillings(), share: 1.0 };
    part.count(LARGEST_TABLE, limit, control).map(Some)
}

/// The solutions that keep to some of each box's fillings.
#[derive(Clone, Copy)]
struct Part<'a> {
    grid: &'a Grid,
    /// The bands, as they are joined.
    order: [usize; 3],
    fillings: [[&'a [Filling]; 3]; 3],
    /// Of the whole count's progress.
    share: f64,
}

impl Part<'_> {
    fn count(self, largest_table: f64, limit: u128, control: &Control) -> Outcome<u128> {
        let mut meter = Meter::start(control)?;
        let sizes = [0, 1, 2].map(|band| self.grid.bands[band].size(self.fillings[band]));
        if sizes.contains(&0.0) {
            meter.advance(self.share);
            return Ok(0);
        }
        if let Some(band) = (0..3).find(|&band| sizes[band] > largest_table) {
            let [first, second] = self.halves(band);
            let count = first.count(largest_table, limit, control)?;
            if count == limit {
                return Ok(limit);
            }
            return Ok(count + second.count(largest_table, limit - count, control)?);
        }
        let mut table =
            |band: usize| Table::new(&self.grid.bands[band], self.fillings[band], &mut meter);
        let tables = [table(self.order[0])?, table(self.order[1])?, table(self.order[2])?];
        let thirds = self.grid.stacks.each_ref().map(|stack| stack.thirds(self.order));
        join(&tables, &thirds, self.share, limit, control)
    }

    /// Splits the band's box with most fillings. Those are in the order of their columns, so
    /// fillings that share an entry of the table mostly stay together.
    fn halves(self, band: usize) -> [Self; 2] {
        let stack = (0..3).max_by_key(|&stack| self.fillings[band][stack].len()).unwrap_or(0);
        let all = self.fillings[band][stack];
        <[_; 2]>::from(all.split_at(all.len() / 2)).map(|half| {
            let mut fillings = self.fillings;
            fillings[band][stack] = half;
            Self { fillings, share: self.share / 2.0, ..self }
        })
    }
}

#[cfg(test)]
mod tests {
    use backtrail_search::Random;

    use super::*;
    use crate::{Goal, Puzzles, Start, Tally, search};

    struct One([u32; 81]);

    impl Puzzles for One {
        fn start(&self, _: usize) -> Option<Start<'_>> {
            Some(Start::Candidates(&self.0))
        }

        fn refutes(&self, _: &[u32; 81], _: u64, _: &mut Meter) -> Outcome<bool> {
            Ok(false)
        }
    }

    /// Some digits of a full grid, and in other cells a candidate less, which may be the true one.
    fn marks(random: &mut Random) -> [u32; 81] {
        std::array::from_fn(|cell| match random.below(12) {
            0..4 => 1 << ((cell / 9 % 3 * 3 + cell / 27 + cell) % 9),
            4 => 0x1ff ^ 1 << random.below(9),
            _ => 0x1ff,
        })
    }

    #[test]
    fn joining_agrees_with_searching_in_any_order_and_any_parts() {
        let control = Control::new();
        let mut random = Random::new(1);
        let mut counts = Vec::new();
        for round in 0..30 {
            let candidates = marks(&mut random);
            let mut tally = [Tally::default()];
            const TOO_MANY: u64 = 100_000;
            let goal = Goal { limit: TOO_MANY, patience: u64::MAX, found: None };
            search(&One(candidates), &mut tally, goal, &control).unwrap();
            let [Tally { solutions: solutions @ ..TOO_MANY, .. }] = tally else { continue };
            let expected = u128::from(solutions);
            let mut meter = Meter::start(&control).unwrap();
            let grid = Grid::new(&candidates, &mut meter).unwrap().unwrap();
            let grid = if round % 2 == 0 { grid } else { grid.transposed() };
            let mut order = [0, 1, 2];
            random.shuffle(&mut order);
            let part = Part { grid: &grid, order, fillings: grid.fillings(), share: 1.0 };
            assert_eq!(part.count(LARGEST_TABLE, u128::MAX, &control), Ok(expected));
            let sizes = [0, 1, 2].map(|band| grid.bands[band].size(part.fillings[band]));
            let smaller = sizes.into_iter().fold(2.0, f64::max) / 2.0;
            assert_eq!(part.count(smaller, u128::MAX, &control), Ok(expected));
            assert_eq!(part.count(smaller, 7, &control), Ok(expected.min(7)));
            counts.push(expected);
        }
        assert!(counts.iter().filter(|&&count| count > 100).count() >= 10, "{counts:?}");
    }
}
