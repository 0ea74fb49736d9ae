//! A piece of an outline's text that knows where it stands.

use crate::error::{Error, Position, Result};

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
    pub fn cut(self, mark: &str) -> (Self, Option<Self>) {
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
