//! Sets of digits.

/// A set of digits: digit `d` is bit `d - 1`.
pub type Digits = u16;

/// The set of one digit.
#[inline]
pub fn only(digit: u8) -> Digits {
    1 << (digit - 1)
}

/// Every digit of a grid.
#[inline]
pub fn all(size: usize) -> Digits {
    ((1u32 << size) - 1) as Digits
}

/// The digits of a grid that pass a test.
pub fn such_that(size: usize, test: impl Fn(u8) -> bool) -> Digits {
    (1..=size as u8).filter(|&digit| test(digit)).fold(0, |set, digit| set | only(digit))
}

/// The digits of a set, ascending.
#[inline]
pub fn each(mut set: Digits) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set.trailing_zeros() as u8 + 1)?;
        set &= set - 1;
        Some(digit)
    })
}

/// The sum of the digits of a set.
pub fn total(set: Digits) -> i32 {
    each(set).map(i32::from).sum()
}

/// Every set of `count` digits of a grid.
pub fn sets(size: usize, count: usize) -> impl Iterator<Item = Digits> {
    // Gosper's step to the next number with as many bits.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    let first = (count <= size).then(|| u32::from(all(count)));
    std::iter::successors(first, next)
        .take_while(move |set| set >> size == 0)
        .map(|set| set as Digits)
}
