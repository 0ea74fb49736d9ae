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
