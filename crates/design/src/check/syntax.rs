//! The forms of a declaration, of a procedure's heading, of a call and of a counted loop.

use crate::error::{Result, brief};
use crate::outline::heading::{identifier, is_name_part, is_name_start, procedure_name};
use crate::span::Span;
use crate::typed::{Direction, Parameter, Signature, Type};

fn is_name(text: &str) -> bool {
    text.starts_with(is_name_start) && text.chars().all(is_name_part)
}

/// `name: type = value  # remark`
pub struct Declaration<'a> {
    pub name: Span<'a>,
    pub kind: Type,
    pub value: Option<Span<'a>>,
    pub remark: &'a str,
}

impl<'a> Declaration<'a> {
    /// Reads a line of data, which is prose unless it has a name, a colon and a word for a type.
    pub fn parse(line: Span<'a>) -> Result<Option<Self>> {
        let (line, remark) = line.cut("#");
        let Some((name, rest)) = line.split(":").filter(|(name, _)| is_name(name.text)) else {
            return match line.split("=").filter(|(name, _)| is_name(name.text)) {
                Some((name, _)) => {
                    Err(line.error(format!("give its type, as in `{}: int = 0`", name.text)))
                }
                None => Ok(None),
            };
        };
        let (kind, value) = rest.cut("=");
        let is_described =
            kind.text.split('[').next().is_some_and(|name| name.trim().contains(' '));
        if is_described && value.is_none() {
            return Ok(None);
        }
        let remark = remark.map_or("", |remark| remark.text);
        Ok(Some(Self { name, kind: Type::parse(kind)?, value, remark }))
    }
}

impl Signature {
    /// Reads `name(parameter: type, var parameter: type) -> type`.
    pub fn parse(heading: Span) -> Result<Self> {
        let (call, result) = heading.cut("->");
        let parameter = |span: Span| {
            let (name, kind) = span.cut(":");
            let kind = kind.map_or(Ok(Type::Int), Type::parse)?;
            let var = name.text.strip_prefix("var ");
            if var.is_some() && !kind.is_array() {
                return Err(span.error("only an array can be `var`; return any other value"));
            }
            Ok(Parameter {
                name: identifier(var.unwrap_or(name.text)),
                kind,
                is_var: var.is_some(),
            })
        };
        let parameters = call.arguments()?.unwrap_or_default().into_iter().map(parameter);
        Ok(Self {
            name: procedure_name(heading.text),
            parameters: parameters.collect::<Result<_>>()?,
            result: result.map(Type::parse).transpose()?,
        })
    }
}

/// `name: type from first to last by stride`
pub struct Count<'a> {
    pub name: Span<'a>,
    pub kind: Option<Type>,
    pub first: Span<'a>,
    pub direction: Direction,
    pub last: Span<'a>,
    pub stride: u32,
}

impl<'a> Count<'a> {
    pub fn parse(span: Span<'a>) -> Result<Self> {
        let malformed = || span.error("a count reads such as `row from 1 to 8`");
        let (counter, rest) =
            span.split(" from ").or_else(|| span.split("=")).ok_or_else(malformed)?;
        let (name, kind) = counter.cut(":");
        let kind = kind.map(Type::parse).transpose()?;
        let words = [
            (" down to ", Direction::DownTo),
            (" downto ", Direction::DownTo),
            (" to ", Direction::UpTo),
            (" below ", Direction::Below),
        ];
        let bounds = words.iter().find_map(|&(word, way)| Some((rest.split(word)?, way)));
        let is_sound = is_name(name.text) && kind.as_ref().is_none_or(Type::is_whole);
        let ((first, rest), direction) = bounds.filter(|_| is_sound).ok_or_else(malformed)?;
        let (last, stride) = rest.cut(" by ");
        let positive = |stride: Span| {
            let number = stride.text.parse().ok().filter(|&number| number > 0);
            number.ok_or_else(|| {
                stride.error(format!("`{}` is no number above 0", brief(stride.text)))
            })
        };
        Ok(Self { name, kind, first, direction, last, stride: stride.map_or(Ok(1), positive)? })
    }
}
