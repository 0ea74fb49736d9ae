//! Counting the solutions that a turn of the board leaves as they are. They are few, about the
//! square root of all, so a plain search will do.

use backtrail_search::{Control, Meter, Outcome};

use super::partial::Partial;
use crate::Size;

/// The solutions that look the same after a turn by a whole circle divided by `order`, 2 or 4.
pub(super) fn count(size: Size, order: usize, control: &Control) -> Outcome<u128> {
    extend(&Partial::empty(size.get()), size.get(), order, &mut Meter::start(control)?)
}

fn extend(board: &Partial, n: usize, order: usize, meter: &mut Meter) -> Outcome<u128> {
    let Some(row) = board.open_rows().next() else { return Ok(1) };
    meter.work(1)?;
    let turn = |(row, column): (usize, usize)| match order {
        2 => (n - 1 - row, n - 1 - column),
        _ => (column, n - 1 - row),
    };
    let with_images = |column| {
        let mut board = *board;
        let mut square = (row, column);
        loop {
            board = board.with(square.0, square.1)?;
            square = turn(square);
            if square == (row, column) {
                return Some(board);
            }
        }
    };
    (0..n).filter_map(with_images).map(|next| extend(&next, n, order, meter)).sum()
}
