//! Counting solutions: by joining half boards where that fits, and else by backtracking.

mod borders;
mod join;
mod partial;
mod symmetric;

use std::path::Path;
use std::str::FromStr;

use backtrail_search::stored::{Fingerprint, Subject, scheme_of_checkpoint};
use backtrail_search::walk::{self, Search, Tree};
use backtrail_search::{Control, Outcome};

use crate::Size;

/// A tree in which a count can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Backtracking from the queens on the edges.
    Borders,
    /// Joining half boards.
    Halves,
}

impl Scheme {
    /// Each, with the name that stored files have for it.
    pub const NAMED: [(&str, Self); 2] =
        [("queens-borders-1", Self::Borders), ("queens-halves-1", Self::Halves)];

    fn serves(self, size: Size) -> bool {
        self == Self::Borders || join::SIZES.contains(&size.get())
    }
}

impl FromStr for Scheme {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
        named.ok_or_else(|| format!("a scheme is one of {}", Self::NAMED.map(|it| it.0).join(", ")))
    }
}

/// The search that counts the solutions of one size.
pub struct Census {
    size: Size,
    scheme: Scheme,
    search: Box<dyn Search + Send>,
}

impl Census {
    /// The scheme depends on the size alone, so that all machines divide a count alike.
    pub fn new(size: Size) -> Self {
        Self::of(size, if Scheme::Halves.serves(size) { Scheme::Halves } else { Scheme::Borders })
    }

    /// In the scheme that is asked for, or else that of the checkpoint, or else as [`new`](Self::new).
    pub fn resuming(
        size: Size,
        scheme: Option<Scheme>,
        checkpoint: Option<&Path>,
    ) -> Result<Self, String> {
        let begun = || scheme_of_checkpoint(checkpoint?)?.parse::<Scheme>().ok();
        match scheme.or_else(|| begun().filter(|begun| begun.serves(size))) {
            None => Ok(Self::new(size)),
            Some(scheme) if scheme.serves(size) => Ok(Self::of(size, scheme)),
            Some(_) => {
                let (least, most) = join::SIZES.into_inner();
                Err(format!("that scheme is for {least} to {most} queens"))
            }
        }
    }

    fn of(size: Size, scheme: Scheme) -> Self {
        let search: Box<dyn Search + Send> = match scheme {
            Scheme::Borders => Box::new(borders::Borders::new(size)),
            Scheme::Halves => Box::new(join::Join::new(size.get())),
        };
        Self { size, scheme, search }
    }

    /// What stored files call it.
    pub fn subject(&self) -> Subject {
        let n = self.size.get();
        let mut fingerprint = Fingerprint::default();
        fingerprint.add([n as u32]);
        Subject {
            problem: format!("queens {n}"),
            fingerprint: fingerprint.finish(),
            scheme: Scheme::NAMED[self.scheme as usize].0.into(),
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
