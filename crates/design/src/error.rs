//! What is wrong with a file, and where.

/// A place in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Where a text that starts here goes on after `passed`.
    pub(crate) fn after(self, passed: &str) -> Self {
        match passed.rsplit_once('\n') {
            None => Self { column: self.column + passed.chars().count(), ..self },
            Some((_, last)) => Self {
                line: self.line + passed.matches('\n').count(),
                column: 1 + last.chars().count(),
            },
        }
    }

    pub(crate) fn error(self, cause: impl Into<String>) -> Error {
        Error { at: self, cause: cause.into() }
    }
}

/// Why an outline or a diagram is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {cause}", at.line, at.column)]
pub struct Error {
    /// Where the fault is.
    pub at: Position,
    /// What it is.
    pub cause: String,
}

pub type Result<T> = std::result::Result<T, Error>;

/// A user's text, on one line and short enough for a message.
pub fn brief(text: &str) -> String {
    const MOST: usize = 60;
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
