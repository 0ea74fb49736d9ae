//! Sets of lanes, or of anything else, held as bits.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
