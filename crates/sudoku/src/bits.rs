//! Small sets held as bits.

pub(crate) use backtrail_lanes::ones;

/// The set that holds one digit.
#[inline(always)]
pub(crate) fn bit(digit: u8) -> u32 {
    1 << (digit - 1)
}

/// The lowest digit of a set that is not empty.
#[inline(always)]
pub(crate) fn lowest_digit(candidates: u32) -> u8 {
    candidates.trailing_zeros() as u8 + 1
}

/// The digits of a set, ascending.
#[inline(always)]
pub(crate) fn digits(candidates: u32) -> impl Iterator<Item = u8> + Clone {
    ones(candidates).map(|position| position as u8 + 1)
}

/// [`ones`] of a set of 128.
#[inline(always)]
pub(crate) fn wide_ones(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Whether a set has two members or more. Not every CPU has an instruction to count them.
#[inline(always)]
pub(crate) fn has_several(set: u32) -> bool {
    without_lowest(set) != 0
}

/// Whether a set has exactly two members.
#[inline(always)]
pub(crate) fn is_pair(set: u32) -> bool {
    without_lowest(set).is_power_of_two()
}

/// Whether a set has from two to `most` members.
#[inline(always)]
pub(crate) fn has_two_to(most: usize, set: u32) -> bool {
    has_several(set) & ((0..most).fold(set, |rest, _| without_lowest(rest)) == 0)
}

#[inline(always)]
fn without_lowest(set: u32) -> u32 {
    set & set.wrapping_sub(1)
}
