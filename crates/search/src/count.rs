//! A number of solutions, however large.

use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use num_bigint::BigUint;

/// A number of solutions. It has no upper limit, so it cannot overflow.
///
/// It is displayed and parsed in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    /// The multiples of 2⁶⁴, if there are any: most sums never touch the heap.
    high: Option<Box<BigUint>>,
    low: u64,
}

/// Text that is not a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a count is written in decimal digits")]
#[non_exhaustive]
pub struct CountError;

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        let high = self.high.as_deref().map_or(Some(0), |high| u64::try_from(high).ok())?;
        Some(u128::from(high) << 64 | u128::from(self.low))
    }

    /// The number in base 256, least digit first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.to_big().to_bytes_le()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| 64 + high.bits() as usize / 8)
    }

    fn to_big(&self) -> BigUint {
        self.high.as_deref().map_or(BigUint::ZERO, |high| high << 64) + self.low
    }

    fn from_big(number: &BigUint) -> Self {
        let high = (number.bits() > 64).then(|| Box::new(number >> 64));
        Self { high, low: number.iter_u64_digits().next().unwrap_or(0) }
    }

    #[cold]
    fn add_high(&mut self, other: Option<&BigUint>, carry: bool) {
        let high = &mut **self.high.get_or_insert_default();
        *high += u8::from(carry);
        *high += other.unwrap_or(&BigUint::ZERO);
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(other.low);
        if carry || other.high.is_some() {
            self.add_high(other.high.as_deref(), carry);
        }
    }
}

impl From<u128> for Count {
    #[inline]
    fn from(number: u128) -> Self {
        let high = (number >> 64 != 0).then(|| Box::new((number >> 64).into()));
        Self { high, low: number as u64 }
    }
}

impl PartialEq<u128> for Count {
    fn eq(&self, other: &u128) -> bool {
        self.to_u128() == Some(*other)
    }
}

impl FromStr for Count {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        let digits = Some(text).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        Ok(Self::from_big(&digits.and_then(|text| text.parse().ok()).ok_or(CountError)?))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_big().fmt(f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
