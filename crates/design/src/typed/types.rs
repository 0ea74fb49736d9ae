//! The types of data.

use std::fmt;

use crate::error::{Result, brief};
use crate::span::Span;

const MOST_DIMENSIONS: usize = 8;

/// Numbers that meet become the later of their two types.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    /// A whole number that is never negative.
    Index,
    Int,
    Real,
    Bool,
    Text,
    /// Without a length it is a list, which starts empty.
    Array(Box<Self>, Option<u32>),
}

const NAMES: [(&str, Type); 5] = [
    ("int", Type::Int),
    ("index", Type::Index),
    ("real", Type::Real),
    ("bool", Type::Bool),
    ("text", Type::Text),
];

impl Type {
    /// Reads such as `int` or `bool[9][]`.
    pub fn parse(span: Span) -> Result<Self> {
        let mut parts = span.text.split('[');
        let name = parts.next().unwrap_or_default().trim();
        let unknown = || {
            span.error(format!(
                "`{}` is no type; there are int, index, real, bool and text, and arrays such as \
                 int[8] or text[]",
                brief(span.text)
            ))
        };
        let (_, element) =
            NAMES.into_iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
        let length = |part: &str| match part.trim().strip_suffix(']')?.trim() {
            "" => Some(None),
            digits => digits.parse().ok().map(Some),
        };
        let lengths = parts.map(length).collect::<Option<Vec<_>>>().ok_or_else(unknown)?;
        if lengths.len() > MOST_DIMENSIONS {
            return Err(span.error(format!("an array has at most {MOST_DIMENSIONS} dimensions")));
        }
        Ok(lengths
            .into_iter()
            .rfold(element, |element, length| Self::Array(element.into(), length)))
    }

    pub fn is_whole(&self) -> bool {
        *self <= Self::Int
    }

    pub fn is_number(&self) -> bool {
        *self <= Self::Real
    }

    /// Whether a procedure borrows such a value, and gets no copy.
    pub fn is_lent(&self) -> bool {
        *self >= Self::Text
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(..))
    }

    /// The type itself, that of its elements, and so on down to one that is no array.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |kind| match kind {
            Self::Array(element, _) => Some(element),
            _ => None,
        })
    }

    /// The last of its layers.
    pub fn scalar(&self) -> &Self {
        self.layers().last().unwrap_or(self)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut element = self;
        let mut lengths = String::new();
        while let Self::Array(inner, length) = element {
            lengths += &length.map_or("[]".into(), |length| format!("[{length}]"));
            element = inner;
        }
        let name = NAMES.iter().find(|(_, known)| known == element).map_or("", |(name, _)| name);
        write!(f, "{name}{lengths}")
    }
}
