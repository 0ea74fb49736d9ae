//! Solutions up to the board's rotations and reflections.
//!
//! Two solutions are of one **class** if a symmetry of the board carries one onto the other.
//!
//! - To list, `anchor.rs` rules out most solutions that are not the least of their class, and
//!   [`Classes::is_least`] the others.
//! - To count, Burnside's lemma gives the classes as the mean, over the symmetries, of the solutions
//!   that each leaves as they are. `anchor.rs` counts those of the identity from a part of them, and
//!   `fixed.rs` those of the others. No solution is looked at, so a count may be of any size.
//!
//! The lemma needs symmetries that carry every solution onto a solution. One that does so for only
//! some, as a mirror does when a one-sided piece is optional, leaves counting to the list.

mod anchor;
mod fixed;
mod forest;
mod symmetry;

use std::sync::Arc;

use backtrail_cover::Cover;
use backtrail_search::{Control, Count, Outcome};
use num_bigint::BigUint;

use self::anchor::Anchor;
use self::fixed::Fixed;
use self::forest::Case;
use self::symmetry::{Symmetry, symmetries};
use crate::model::Model;

/// With more cases than this for one symmetry, listing is the better bet.
const MOST_CASES: usize = 1 << 12;

pub(crate) struct Classes {
    model: Arc<Model>,
    /// The symmetries that carry every solution onto a solution, with the identity first.
    group: Vec<Symmetry>,
    /// Those that may carry some.
    partial: Vec<Symmetry>,
    anchor: Anchor,
}

impl Classes {
    /// None if each solution is a class by itself.
    pub fn new(model: &Arc<Model>) -> Option<Self> {
        let symmetries = Some(symmetries(model)).filter(|all| all.len() > 1)?;
        let (group, partial): (Vec<_>, Vec<_>) =
            symmetries.into_iter().partition(|symmetry| symmetry.is_total(model));
        let anchor = Anchor::choose(model, &group);
        Some(Self { model: model.clone(), group, partial, anchor })
    }

    /// A problem whose solutions include the least of each class, and the placement of each option.
    pub fn candidates(&self) -> (Cover, Vec<usize>) {
        self.anchor.candidates(&self.model)
    }

    /// Whether a solution stands for its class.
    pub fn is_least(&self, solution: &[usize]) -> bool {
        let own = self.anchor.ranks(solution);
        let total = self.group[1..].iter().filter_map(|symmetry| symmetry.carry(solution));
        let partial = self.partial.iter().filter_map(|symmetry| symmetry.carry(solution));
        let mut images = total.chain(partial.filter(|image| self.has_right_copies(image)));
        images.all(|image| own <= self.anchor.ranks(&image))
    }

    fn has_right_copies(&self, placements: &[usize]) -> bool {
        let mut counts = vec![0; self.model.kinds.len()];
        placements.iter().for_each(|&placement| counts[self.model.placements[placement].kind] += 1);
        self.model.kinds.iter().zip(counts).all(|(kind, count)| kind.copies.allows(count))
    }

    /// The number of classes, unless only listing them can tell.
    pub fn count(self: &Arc<Self>, control: &Control) -> Option<Outcome<Count>> {
        if !self.partial.is_empty() {
            return None;
        }
        let scale = self.anchor.scale();
        let mut cases = Vec::new();
        for (part, weight) in self.anchor.parts() {
            let this = self.clone();
            cases.push(Case::new(weight, move || this.anchor.cover_of(part, &this.model)));
        }
        for symmetry in &self.group[1..] {
            let fixed = Arc::new(Fixed::new(&self.model, symmetry, MOST_CASES)?);
            for case in 0..fixed.cases() {
                let fixed = fixed.clone();
                cases.push(Case::new(scale, move || fixed.cover_of(case)));
            }
        }
        Some(forest::count(cases, control).map(|sum| {
            let mean = BigUint::from_bytes_le(&sum.to_le_bytes()) / scale / self.group.len();
            mean.to_string().parse().expect("a number is written in digits")
        }))
    }
}
