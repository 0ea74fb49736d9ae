//! Sets of small numbers, as the bits of words.

/// The places of the bits that are set.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place)
    })
}

/// The same over many words.
pub(crate) fn set_bits(words: &[u64]) -> impl Iterator<Item = u32> {
    (0u32..).zip(words).flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
}
