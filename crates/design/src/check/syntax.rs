//! The forms of a declaration, of a procedure's heading, of a call and of a counted loop.

use crate::error::{Error, Position, Result, brief};
use crate::outline::heading::{identifier, is_name_part, is_name_start, procedure_name};
use crate::typed::{Direction, Parameter, Signature, Type};

/// A piece of an outline's text.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    /// The text that it was cut from, and where that starts.
    whole: (&'a str, Position),
}

impl<'a> Span<'a> {
    pub fn new(text: &'a str, at: Position) -> Self {
        Self { text, whole: (text, at) }
    }

    /// `part`, which is a slice of this text, without the space at either end.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part.trim(), ..self }
    }

    pub fn at(self) -> Position {
        let (whole, at) = self.whole;
        let before = &whole[..self.text.as_ptr().addr() - whole.as_ptr().addr()];
        // The lines of a block all start in its column.
        let lines = before.matches('\n').count();
        let start = Position { line: at.line + lines, ..at };
        start.after(before.rsplit('\n').next().unwrap_or_default())
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        self.at().error(cause)
    }

    /// The lines that are not empty, each with a position of its own.
    pub fn lines(self) -> impl Iterator<Item = Self> {
        let mut rest = self.text;
        let mut at = self.at();
        let lines = std::iter::from_fn(move || {
            let (line, after) = rest.split_at(line_length(rest));
            let span = Self::new(line, at).part(line);
            at.line += line.matches('\n').count();
            rest = after;
            (!line.is_empty()).then_some(span)
        });
        lines.filter(|line| !line.text.is_empty())
    }

    /// Splits at the first `mark` that is outside brackets and quotes.
    pub fn split(self, mark: &str) -> Option<(Self, Self)> {
        let mut depth = 0_usize;
        let mut is_quoted = false;
        for (at, char) in self.text.char_indices() {
            if depth == 0 && !is_quoted && self.text[at..].starts_with(mark) {
                return Some((
                    self.part(&self.text[..at]),
                    self.part(&self.text[at + mark.len()..]),
                ));
            }
            match char {
                '"' => is_quoted = !is_quoted,
                '(' | '[' if !is_quoted => depth += 1,
                ')' | ']' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        None
    }

    /// What stands before `mark`, and after it if it is there.
    fn cut(self, mark: &str) -> (Self, Option<Self>) {
        self.split(mark).map_or((self, None), |(before, after)| (before, Some(after)))
    }

    /// What stands between the commas in the brackets of `name(…)`, if it has brackets.
    pub fn arguments(self) -> Result<Option<Vec<Self>>> {
        let Some((_, inside)) = self.text.split_once('(') else { return Ok(None) };
        let unclosed = || self.part(inside).error("this list should end with `)`");
        let mut rest = self.part(inside.strip_suffix(')').ok_or_else(unclosed)?);
        let mut arguments = Vec::new();
        while let Some((first, others)) = rest.split(",") {
            arguments.push(first);
            rest = others;
        }
        arguments.extend(Some(rest).filter(|last| !last.text.is_empty()));
        Ok(Some(arguments))
    }
}

/// The bytes of the first line, which goes on after `[` or `,` within a list of values.
fn line_length(text: &str) -> usize {
    let mut length = 0;
    let mut depth = 0_usize;
    for line in text.split_inclusive('\n') {
        length += line.len();
        let code = line.split('"').step_by(2).flat_map(str::chars).take_while(|&char| char != '#');
        let mut last = ' ';
        for char in code.filter(|char| !char.is_whitespace()) {
            depth = (depth + usize::from(char == '[')).saturating_sub(usize::from(char == ']'));
            last = char;
        }
        let closes_next = text[length..].trim_start_matches(' ').starts_with(']');
        if depth == 0 || !(closes_next || matches!(last, '[' | ',')) {
            break;
        }
    }
    length
}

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
