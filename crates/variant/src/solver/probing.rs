//! Trying every candidate at once, each in a lane of its own.

use backtrail_search::{Meter, Outcome};

use super::expander::Expand;
use super::lanes::LANES;
use super::stack::{Place, States};
use crate::{Digits, digits};

/// Removes each candidate that is lost whichever digit some cell takes, those that fail among them.
/// Returns how many that were.
pub(super) fn probe(
    root: &mut [Digits],
    expander: &mut dyn Expand,
    meter: &mut Meter,
) -> Outcome<u32> {
    let count = |root: &[Digits]| root.iter().map(|digits| digits.count_ones()).sum::<u32>();
    let before = count(root);
    let open: Vec<_> = (0..root.len()).filter(|&cell| root[cell].count_ones() > 1).collect();
    let mut rest = &open[..];
    let mut batch = States::default();
    while !rest.is_empty() {
        batch.clear();
        let mut owners = Vec::new();
        let mut cells = 0;
        while let [cell, others @ ..] = rest
            && batch.len() + root[*cell].count_ones() as usize <= LANES
        {
            for digit in digits::each(root[*cell]) {
                batch.push(root, Place::ROOT)[*cell] = digits::only(digit);
                owners.push(cells);
            }
            cells += 1;
            rest = others;
        }
        let mut unions = vec![vec![0; root.len()]; cells];
        expander.expand(&batch, meter, &mut |survivor| {
            let union = &mut unions[owners[survivor.lane]];
            union.iter_mut().zip(survivor.state).for_each(|(union, digits)| *union |= digits);
        })?;
        for union in unions {
            root.iter_mut().zip(union).for_each(|(digits, union)| *digits &= union);
        }
    }
    Ok(before - count(root))
}
