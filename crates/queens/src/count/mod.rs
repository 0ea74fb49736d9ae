//! Counting solutions.
//!
//! Every solution has a queen on each of the board's four edges. Those queens are placed first,
//! once for each class of borders that the eight symmetries map onto each other (`border.rs`), so
//! only an eighth of the solutions is visited. More queens are placed one at a time until what is
//! left is small (`partial.rs`), and that rest is searched in vector lanes (`lanes.rs`).

mod border;
mod lanes;
mod partial;
mod symmetric;

use backtrail_search::{Control, Meter, Outcome, sum};

use self::lanes::Counter;
use self::partial::Partial;
use crate::Size;

/// The number of ways to place the queens, counted on all of the control's threads.
pub fn count(size: Size, control: &Control) -> Outcome<u128> {
    let borders = border::classes(size);
    let share = 1.0 / borders.len() as f64;
    sum(control, u128::MAX, borders.iter(), |(board, images)| {
        let (mut counter, mut meter) = (Counter::new(control.vectors()), Meter::start(control)?);
        Ok(u128::from(*images) * completions(board, share, &mut counter, &mut meter)?)
    })
}

/// The number of solutions when those that are turns or reflections of each other count once.
pub fn count_unique(size: Size, control: &Control) -> Outcome<u128> {
    let all = count(size, control)?;
    if size.get() == 1 {
        return Ok(all);
    }
    // Burnside's lemma: the classes number the mean, over the eight symmetries, of the solutions
    // that each leaves as they are. A reflection leaves none, as a queen would face its image.
    let half_turn = symmetric::count(size, 2, control)?;
    let quarter_turn = symmetric::count(size, 4, control)?;
    Ok((all + half_turn + 2 * quarter_turn) / 8)
}

/// The ways to finish `board`, which stands for `share` of the whole count.
fn completions(
    board: &Partial,
    share: f64,
    counter: &mut Counter,
    meter: &mut Meter,
) -> Outcome<u128> {
    let Some(next_boards) = board.branches() else {
        let count = counter.count(board, meter)?;
        meter.advance(share);
        return Ok(count.into());
    };
    meter.bulk(1, next_boards.len() as u64, 0, board.queens())?;
    if next_boards.is_empty() {
        meter.advance(share);
    }
    let share = share / next_boards.len() as f64;
    next_boards.iter().map(|next| completions(next, share, counter, meter)).sum()
}
