//! Counting solutions: by joining half boards where that fits, and else by backtracking.

mod borders;
mod join;
mod partial;
mod symmetric;

use backtrail_search::stored::{Fingerprint, Subject};
use backtrail_search::walk::{self, Search, Tree};
use backtrail_search::{Control, Outcome};

use crate::Size;

/// The search that counts the solutions of one size.
pub struct Census {
    size: Size,
    scheme: &'static str,
    search: Box<dyn Search + Send>,
}

impl Census {
    /// The scheme depends on the size alone, so that all machines divide a count alike.
    pub fn new(size: Size) -> Self {
        let (scheme, search): (_, Box<dyn Search + Send>) = match size.get() {
            n if join::SIZES.contains(&n) => (join::SCHEME, Box::new(join::Join::new(n))),
            _ => (borders::SCHEME, Box::new(borders::Borders::new(size))),
        };
        Self { size, scheme, search }
    }

    /// What stored files call it.
    pub fn subject(&self) -> Subject {
        let (n, mut fingerprint) = (self.size.get(), Fingerprint::default());
        fingerprint.add([n as u32]);
        Subject {
            problem: format!("queens {n}"),
            fingerprint: fingerprint.finish(),
            scheme: self.scheme.into(),
        }
    }

    /// The size that a stored file is about, if it is about queens.
    pub fn size_of(subject: &Subject) -> Option<Size> {
        Size::new(subject.problem.strip_prefix("queens ")?.parse().ok()?).ok()
    }
}

impl Search for Census {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        self.search.tree(control)
    }
}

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
