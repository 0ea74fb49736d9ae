//! Reading boards: each row's column on one line, a list of squares, or a drawing.

mod essence;
mod line;
mod partial;

use std::io::{BufRead, BufReader, Read};

use backtrail_text::Decoder;

use self::line::{Line, Mark, classify, count_queens, side_of, without_points};
pub use self::partial::read_board;
use crate::{Square, squares};

/// The most queens that a board may have.
pub const MOST_QUEENS: u32 = 100_000_000;

/// The longest line: that many columns of up to nine digits.
const MAX_LINE: usize = 1 << 30;

/// Queens as a file has them, at peace or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The squares of a side.
    pub n: usize,
    /// All of them on the board.
    pub queens: Vec<Square>,
}

/// Why a board could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct BoardError {
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
    /// The rest of the input cannot be read either.
    pub fatal: bool,
}

/// The boards of a file, each with its first line. A damaged one is an `Err` in its place.
pub fn read(input: impl Read) -> impl Iterator<Item = Result<(u64, Position), BoardError>> {
    let input = BufReader::with_capacity(1 << 16, Decoder::new(input));
    Boards {
        input,
        line: 0,
        held: None,
        one_line_side: None,
        after_return: false,
        seen: false,
        text: None,
        ended: false,
    }
}

struct Boards<R> {
    input: R,
    line: u64,
    /// A line that ended the board before it.
    held: Option<Line>,
    /// The side of the board on the line before, if it was all on that line.
    one_line_side: Option<usize>,
    after_return: bool,
    seen: bool,
    text: Option<u64>,
    ended: bool,
}

impl<R: BufRead> Iterator for Boards<R> {
    type Item = Result<(u64, Position), BoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = self.board().transpose();
        self.seen |= board.is_some();
        self.ended |= matches!(board, Some(Err(BoardError { fatal: true, .. })));
        let line = self.text.filter(|_| !self.seen);
        self.seen |= line.is_some();
        board.or(line.map(|line| Err(damaged(line, "there is no board here".into()))))
    }
}

fn damaged(line: u64, cause: String) -> BoardError {
    BoardError { line, cause, fatal: false }
}

impl<R: BufRead> Boards<R> {
    fn board(&mut self) -> Result<Option<(u64, Position)>, BoardError> {
        while let Some(line) = self.next_line()? {
            let start = self.line;
            let side_before = self.one_line_side.take();
            let position = match line {
                Line::Gap | Line::Dashes(_) => continue,
                Line::Text => {
                    self.text.get_or_insert(start);
                    continue;
                }
                Line::Damaged(cause) => Err(cause),
                Line::Numbers(one) if one.len() == 1 => from_columns(self.column_of_numbers(one)?),
                Line::Numbers(columns) => from_columns(columns),
                Line::Squares(one) if one.len() == 1 => from_squares(self.column_of_squares(one)?),
                Line::Squares(queens) => from_squares(queens),
                Line::Drawn(marks) => match side_of(&marks) {
                    // No row of a board has so many queens.
                    Some(n) if count_queens(&marks) == n || side_before == Some(n) => {
                        self.one_line_side = Some(n);
                        Ok(from_one_line(&marks, n))
                    }
                    _ => Ok(self.drawing(marks)?),
                },
            };
            return Ok(Some((start, position.map_err(|cause| damaged(start, cause))?)));
        }
        Ok(None)
    }

    /// Numbers that stand one to a line.
    fn column_of_numbers(&mut self, mut numbers: Vec<u32>) -> Result<Vec<u32>, BoardError> {
        loop {
            match self.next_line()? {
                Some(Line::Numbers(one)) if one.len() == 1 => numbers.push(one[0]),
                other => {
                    self.held = other;
                    return Ok(numbers);
                }
            }
        }
    }

    /// Squares that stand one to a line.
    fn column_of_squares(&mut self, mut squares: Vec<Square>) -> Result<Vec<Square>, BoardError> {
        self.held = self.next_line()?;
        while let Some(Line::Squares(one)) =
            self.held.take_if(|line| matches!(line, Line::Squares(one) if one.len() == 1))
        {
            squares.extend(one);
            self.held = self.next_line()?;
        }
        Ok(squares)
    }

    fn drawing(&mut self, first: Vec<Mark>) -> Result<Position, BoardError> {
        let n = first.len();
        let start = self.line;
        let mut queens = Vec::new();
        let mut fault = None;
        let mut rows = 0;
        let alone = side_of(&first).map(|side| from_one_line(&first, side));
        let mut line = Some(Line::Drawn(first));
        loop {
            let row = match line {
                Some(Line::Drawn(row)) => Ok(row),
                Some(Line::Dashes(width)) if width == n => Ok(Vec::new()),
                Some(Line::Numbers(ones)) if ones.iter().all(|&one| one == 1) => {
                    Ok(vec![Mark::Queen; ones.len()])
                }
                Some(Line::Damaged(cause)) => Err(cause),
                Some(Line::Dashes(_)) => {
                    line = self.next_line()?;
                    continue;
                }
                other => {
                    self.held = other;
                    let cause = format!("the board has {rows} rows of {n} squares");
                    return alone
                        .filter(|_| rows == 1)
                        .ok_or(fault.unwrap_or(damaged(start, cause)));
                }
            };
            match row {
                Ok(row) if row.is_empty() || row.len() == n => {
                    let held = (0..).zip(row).filter(|(_, mark)| *mark == Mark::Queen);
                    queens.extend(held.map(|(column, _)| Square { row: rows, column }));
                }
                Ok(row) => {
                    let cause = format!("the row has {} squares, not {n}", row.len());
                    fault.get_or_insert(damaged(self.line, cause));
                }
                Err(cause) => drop(fault.get_or_insert(damaged(self.line, cause))),
            }
            rows += 1;
            if rows as usize == n {
                return fault.map_or(Ok(Position { n, queens }), Err);
            }
            line = self.next_line()?;
        }
    }

    fn next_line(&mut self) -> Result<Option<Line>, BoardError> {
        if let Some(line) = self.held.take() {
            return Ok(Some(line));
        }
        let mut bytes = Vec::new();
        let line = self.line + 1;
        let fatal = |cause: &str| BoardError { line, cause: cause.into(), fatal: true };
        while !self.ended {
            let chunk = self.input.fill_buf().map_err(|error| fatal(&error.to_string()))?;
            let skip =
                usize::from(std::mem::take(&mut self.after_return) && chunk.starts_with(b"\n"));
            let end = chunk[skip..].iter().position(|&byte| byte < b' ' && byte != b'\t');
            bytes.extend_from_slice(&chunk[skip..][..end.unwrap_or(chunk.len() - skip)]);
            let ending = end.map(|end| chunk[skip + end]);
            let length = chunk.len();
            self.input.consume(end.map_or(length, |end| skip + end + 1));
            self.ended = length == 0;
            // Only a line of columns is ever long.
            let is_long_text = bytes.len() > 1 << 20 && !bytes[..64].iter().any(u8::is_ascii_digit);
            match ending {
                _ if bytes.len() > MAX_LINE || is_long_text => {
                    return Err(fatal("the line is too long"));
                }
                Some(b'\n' | b'\r' | b'\x0c' | b'\x1a') => {
                    self.after_return = ending == Some(b'\r')
                }
                Some(_) => return Err(fatal("this is a binary file, not text")),
                None if self.ended && !bytes.is_empty() => {}
                None => continue,
            }
            self.line = line;
            return Ok(Some(classify(&without_points(&String::from_utf8_lossy(&bytes)), false)));
        }
        Ok(None)
    }
}

fn from_one_line(marks: &[Mark], n: usize) -> Position {
    let held = marks.iter().enumerate().filter(|(_, mark)| **mark == Mark::Queen);
    let square = |(at, _)| Square { row: (at / n) as u32, column: (at % n) as u32 };
    Position { n, queens: held.map(square).collect() }
}

fn from_columns(mut columns: Vec<u32>) -> Result<Position, String> {
    let n = columns.len();
    if let Some(row) = columns.iter().position(|&column| column == 0 || column as usize > n) {
        return Err(format!(
            "row {} has column {}, but columns run from 1 to {n}",
            row + 1,
            columns[row]
        ));
    }
    columns.iter_mut().for_each(|column| *column -= 1);
    Ok(Position { n, queens: squares(&columns).collect() })
}

/// The board is the smallest that holds the squares.
fn from_squares(queens: Vec<Square>) -> Result<Position, String> {
    match queens.iter().map(|queen| queen.row.max(queen.column)).max().unwrap_or(0) {
        last if last < MOST_QUEENS => Ok(Position { n: last as usize + 1, queens }),
        _ => Err(format!("a board has at most {MOST_QUEENS} squares a side")),
    }
}
