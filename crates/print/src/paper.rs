//! Lengths and sizes of paper, as people write them.

use std::ops::RangeInclusive;
use std::str::FromStr;

const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// The points in each unit.
const UNITS: [(&str, f32); 4] =
    [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH), ("pt", 1.0)];

/// From a pocket book to a poster.
const SIDES: RangeInclusive<f32> = 70.0 * MILLIMETRE..=1200.0 * MILLIMETRE;

const NAMED: [(&str, &str); 7] = [
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("b5", "176x250mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
];

/// Text that is no length, or no size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SizeError(&'static str);

const NO_LENGTH: SizeError =
    SizeError("a length is a number from 0 with mm, cm, in or pt, as in 12mm or 0.5in");
const NO_PAPER: SizeError = SizeError(
    "paper is a3, a4, a5, a6, b5, letter or legal, or a width and a height with mm, cm, in or pt, as in 6x9in",
);
const OUT_OF_RANGE: SizeError = SizeError("each side of the paper must be from 70 to 1200 mm");

/// A length on paper. It is parsed from text such as `12mm`, `1.5cm`, `0.5in` or `36pt`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub(crate) points: f32,
}

/// The size of a trimmed page. It is parsed from `a3` to `a6`, `b5`, `letter` or `legal`, or from
/// a width and a height such as `6x9in` or `148x210mm`. The default is A4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    /// In points.
    pub(crate) width: f32,
    pub(crate) height: f32,
}

impl Default for Paper {
    fn default() -> Self {
        Self { width: 595.28, height: 841.89 }
    }
}

fn tidied(text: &str) -> String {
    let text = text.to_lowercase().replace(char::is_whitespace, "");
    text.replace('×', "x").replace(',', ".").replace(['"', '″', '”'], "in")
}

/// What stands before the unit, and the points in that unit.
fn split_unit(text: &str) -> Option<(&str, f32)> {
    UNITS.into_iter().find_map(|(name, points)| Some((text.strip_suffix(name)?, points)))
}

/// To a hundredth of a point, so that `a4` and `21x29.7cm` are the same.
fn points(number: &str, unit: f32) -> Option<f32> {
    let points = (number.parse::<f32>().ok()? * unit * 100.0).round() / 100.0;
    (points.is_finite() && points >= 0.0).then_some(points)
}

impl FromStr for Length {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let text = tidied(text);
        if text == "0" {
            return Ok(Self::default());
        }
        let (number, unit) = split_unit(&text).ok_or(NO_LENGTH)?;
        Ok(Self { points: points(number, unit).ok_or(NO_LENGTH)? })
    }
}

impl FromStr for Paper {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let text = tidied(text);
        let text = NAMED.iter().find(|(name, _)| *name == text).map_or(&*text, |(_, size)| size);
        let (width, height) = text.split_once('x').ok_or(NO_PAPER)?;
        let (height, unit) = split_unit(height).ok_or(NO_PAPER)?;
        let (width, width_unit) = split_unit(width).unwrap_or((width, unit));
        let width = points(width, width_unit).ok_or(NO_PAPER)?;
        let height = points(height, unit).ok_or(NO_PAPER)?;
        let is_in_range = |side: f32| SIDES.contains(&side.ceil()) || SIDES.contains(&side.floor());
        if is_in_range(width) && is_in_range(height) {
            Ok(Self { width, height })
        } else {
            Err(OUT_OF_RANGE)
        }
    }
}
