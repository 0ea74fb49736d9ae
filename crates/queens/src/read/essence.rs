//! CSPLib's parameter files, in the Essence Prime language.

use super::{BoardError, damaged};
use crate::{Board, Square};

/// `letting n = 8`, with `letting init` (queens, from 0) or `letting blocks` (from 1) or both.
pub(super) fn board(text: &str) -> Result<Board, BoardError> {
    let mut parser = Parser { tokens: tokens(text).peekable(), line: 1 };
    let (mut board, mut lists) = (None, Vec::new());
    let mut names = Vec::new();
    while parser.tokens.peek().is_some() {
        parser.expect(&["letting"])?;
        let name = parser.expect(&["n", "init", "blocks"])?;
        if names.contains(&name) {
            return Err(parser.fault(format!("`{name}` is set twice")));
        }
        names.push(name);
        parser.expect(&["=", "be"])?;
        match name {
            "n" => {
                board = Some(Board::new(parser.number()? as usize).map_err(|e| parser.fault(e))?)
            }
            _ => lists.push((name, parser.squares(u32::from(name == "blocks"))?)),
        }
    }
    let mut board = board.ok_or_else(|| parser.fault("there is no `letting n`"))?;
    for (name, squares) in lists {
        for (line, square) in squares {
            let (added, first) =
                if name == "init" { (board.place(square), 0) } else { (board.block(square), 1) };
            let (row, column, last) =
                (square.row + first, square.column + first, board.size() as u32 - 1 + first);
            added.map_err(|_| {
                damaged(
                    line,
                    format!(
                        "[{row}, {column}] is off the board: `{name}` counts from {first} to {last}"
                    ),
                )
            })?;
        }
    }
    Ok(board)
}

/// Words, numbers and single marks, with their lines.
fn tokens(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("language"));
    lines.flat_map(|(number, line)| {
        let mut rest = line.split(['$', '#']).next().unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            let token;
            (token, rest) = rest.split_at(word.max(rest.chars().next()?.len_utf8()));
            Some((number, token))
        })
    })
}

struct Parser<'a, T: Iterator<Item = (u64, &'a str)>> {
    tokens: std::iter::Peekable<T>,
    line: u64,
}

const OPENING: [&str; 3] = ["[", "(", "{"];
const CLOSING: [&str; 3] = ["]", ")", "}"];

impl<'a, T: Iterator<Item = (u64, &'a str)>> Parser<'a, T> {
    fn fault(&self, cause: impl ToString) -> BoardError {
        damaged(self.line, cause.to_string())
    }

    /// The next token, if `read` makes something of it.
    fn next<V>(
        &mut self,
        wanted: impl Fn() -> String,
        read: impl Fn(&'a str) -> Option<V>,
    ) -> Result<V, BoardError> {
        let Some((line, token)) = self.tokens.next() else {
            return Err(self.fault(format!("the file ends where {} should be", wanted())));
        };
        self.line = line;
        let short = || token.chars().take(20).collect::<String>();
        read(token)
            .ok_or_else(|| self.fault(format!("`{}` stands where {} should be", short(), wanted())))
    }

    fn expect(&mut self, words: &[&str]) -> Result<&'a str, BoardError> {
        self.next(
            || format!("`{}`", words.join("` or `")),
            |token| words.contains(&token).then_some(token),
        )
    }

    fn skip(&mut self, words: &[&str]) -> bool {
        self.tokens.next_if(|(_, token)| words.contains(token)).is_some()
    }

    fn number(&mut self) -> Result<u32, BoardError> {
        self.next(|| "a number from 0".into(), |token| token.parse().ok())
    }

    /// The end of a matrix, which may name its indices, as in `; int(1..2)]`.
    fn skip_end(&mut self) -> bool {
        if self.skip(&[";"]) {
            while self.tokens.next_if(|(_, token)| !["]", "["].contains(token)).is_some() {}
        }
        self.skip(&CLOSING)
    }

    fn squares(&mut self, first: u32) -> Result<Vec<(u64, Square)>, BoardError> {
        let mut squares = Vec::new();
        self.expect(&OPENING)?;
        while !self.skip_end() {
            self.next(|| "`[` or `]`".into(), |token| OPENING.contains(&token).then_some(()))?;
            let (row, _, column) = (self.number()?, self.expect(&[","])?, self.number()?);
            if !self.skip_end() {
                self.expect(&["]"])?;
            } else if row.min(column) < first {
                return Err(self
                    .fault(format!("[{row}, {column}] is off the board: `blocks` counts from 1")));
            }
            squares.push((self.line, Square { row: row - first, column: column - first }));
            self.skip(&[","]);
        }
        Ok(squares)
    }
}
