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
mod tree;

use backtrail_search::{Control, Outcome, walk};

pub use self::tree::Census;
use crate::Size;

/// The number of ways to place the queens, counted on all of the control's threads.
pub fn count(size: Size, control: &Control) -> Outcome<u128> {
    let count = walk::count(&Census::new(size), None, control)?;
    Ok(count.to_u128().expect("even 32 factorial fits"))
}

/// The number of solutions when those that are turns or reflections of each other count once.
pub fn count_unique(size: Size, control: &Control) -> Outcome<u128> {
    unique_of(size, count(size, control)?, control)
}

/// [`count_unique`], from the number of `all` solutions.
pub fn unique_of(size: Size, all: u128, control: &Control) -> Outcome<u128> {
    if size.get() == 1 {
        return Ok(all);
    }
    // Burnside's lemma: the classes number the mean, over the eight symmetries, of the solutions
    // that each leaves as they are. A reflection leaves none, as a queen would face its image.
    let half_turn = symmetric::count(size, 2, control)?;
    let quarter_turn = symmetric::count(size, 4, control)?;
    Ok((all + half_turn + 2 * quarter_turn) / 8)
}
