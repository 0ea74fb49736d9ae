//! CSPLib's parameter files, in the Essence Prime language.
//!
//! | Name | Value |
//! |---|---|
//! | `n` | The size. |
//! | `init`, `blocks` | Queens from 0, and blocked squares from 1, as `[row, column]`. |
//! | `diags` | Excluded diagonals: `[row + column, 1]` or `[row - column + n - 1, 0]`. |
//! | `sumdiags`, `diffdiags` | The same as plain numbers: `row + column`, and `column - row`. |
//! | `numdiags`, `numsum`, `numdiff` | How many of each list count, from its start. |

use std::collections::HashMap;

use super::{BoardError, damaged};
use crate::complete::Diagonal;
use crate::{Board, Square};

const NAMES: [&str; 9] =
    ["n", "init", "blocks", "diags", "numdiags", "sumdiags", "numsum", "diffdiags", "numdiff"];

/// Each list of diagonals, and the name of its length.
const DIAGONALS: [(&str, &str); 3] =
    [("diags", "numdiags"), ("sumdiags", "numsum"), ("diffdiags", "numdiff")];

/// A value, with its line.
type Located<T> = (u64, T);

/// Whether a file is in this language. Those with diagonals come without `letting`.
pub(super) fn is_parameters(text: &str) -> bool {
    let openings = ["letting", "diags", "numdiags"];
    text.lines().any(|line| openings.iter().any(|word| line.trim_start().starts_with(word)))
}

pub(super) fn board(text: &str) -> Result<Board, BoardError> {
    let mut parser = Parser { tokens: tokens(text).peekable(), line: 1 };
    let mut numbers = HashMap::new();
    let mut lists = HashMap::new();
    while parser.tokens.peek().is_some() {
        parser.skip(&["letting"]);
        let name = parser.expect(&NAMES)?;
        if numbers.contains_key(name) || lists.contains_key(name) {
            return Err(parser.fault(format!("`{name}` is set twice")));
        }
        parser.expect(&["=", "be"])?;
        match name {
            "init" | "blocks" | "diags" => _ = lists.insert(name, parser.list(Parser::pair)?),
            "sumdiags" | "diffdiags" => {
                _ = lists.insert(name, parser.list(|parser| Ok([parser.integer()?, 0]))?)
            }
            _ => _ = numbers.insert(name, (parser.line, parser.number()? as usize)),
        }
    }
    let &(line, n) = numbers.get("n").ok_or_else(|| parser.fault("there is no `letting n`"))?;
    let mut board = Board::new(n).map_err(|error| damaged(line, error.to_string()))?;
    for name in ["init", "blocks"] {
        for (line, pair) in lists.remove(name).unwrap_or_default() {
            add_square(&mut board, name, pair).map_err(|cause| damaged(line, cause))?;
        }
    }
    for (name, length) in DIAGONALS {
        let list = lists.remove(name).unwrap_or_default();
        let (line, count) = numbers.remove(length).unwrap_or((1, list.len()));
        let too_few =
            || damaged(line, format!("`{length}` is {count}, but `{name}` has {}", list.len()));
        for &(line, pair) in list.get(..count).ok_or_else(too_few)? {
            add_diagonal(&mut board, name, pair).map_err(|cause| damaged(line, cause))?;
        }
    }
    Ok(board)
}

fn add_square(board: &mut Board, name: &str, [row, column]: [i64; 2]) -> Result<(), String> {
    let first = i64::from(name == "blocks");
    let last = board.size() as i64 - 1 + first;
    if row.min(column) < first || row.max(column) > last {
        return Err(format!(
            "[{row}, {column}] is off the board: `{name}` counts from {first} to {last}"
        ));
    }
    let square = Square { row: (row - first) as u32, column: (column - first) as u32 };
    let added = if name == "init" { board.place(square) } else { board.block(square) };
    added.map_err(|error| error.to_string())
}

fn add_diagonal(board: &mut Board, name: &str, [number, kind]: [i64; 2]) -> Result<(), String> {
    let n = board.size() as i64;
    let diagonal = match (name, kind) {
        ("sumdiags", _) | ("diags", 1) => Diagonal::Sum(number),
        ("diffdiags", _) => Diagonal::Difference(-number),
        (_, 0) => Diagonal::Difference(number - (n - 1)),
        _ => {
            return Err(format!(
                "[{number}, {kind}] is no diagonal: it ends with 1 for a sum or 0 for a difference"
            ));
        }
    };
    match board.exclude(diagonal) {
        true => Ok(()),
        false => Err(format!("diagonal {number} of `{name}` is not on a board of {n}x{n}")),
    }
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

    fn integer(&mut self) -> Result<i64, BoardError> {
        let sign = if self.skip(&["-"]) { -1 } else { 1 };
        Ok(sign * i64::from(self.number()?))
    }

    fn pair(&mut self) -> Result<[i64; 2], BoardError> {
        self.next(|| "`[` or `]`".into(), |token| OPENING.contains(&token).then_some(()))?;
        let first = self.integer()?;
        self.expect(&[","])?;
        let second = self.integer()?;
        if !self.skip_end() {
            self.expect(&["]"])?;
        }
        Ok([first, second])
    }

    fn list<V>(
        &mut self,
        element: fn(&mut Self) -> Result<V, BoardError>,
    ) -> Result<Vec<Located<V>>, BoardError> {
        let mut list = Vec::new();
        self.expect(&OPENING)?;
        while !self.skip_end() {
            let value = element(self)?;
            list.push((self.line, value));
            self.skip(&[","]);
        }
        Ok(list)
    }
}
