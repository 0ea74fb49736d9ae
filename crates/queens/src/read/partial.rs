//! Reading one board to complete.

use std::io::Read;

use backtrail_text::read_whole;

use super::line::{Line, Mark, classify, count_queens, side_of, without_points};
use super::{BoardError, damaged, essence};
use crate::{Board, Square};

/// Enough to draw the largest board.
const MOST_BYTES: usize = 512 << 20;

const STRAY: &str = "this is no part of a board; a comment starts with #";
const FROM_ONE: &str = "a square is (row,column), both counted from 1";
const OPEN_ROW: &str = "there is an empty field among the columns; an open row is 0 or a dot";

/// Reads a board to complete: a drawing, a line of columns, a list of squares, or a CSPLib file.
/// `size` is for a list that does not give its own.
pub fn read_board(input: impl Read, size: Option<usize>) -> Result<Board, BoardError> {
    let text = read_whole(input, MOST_BYTES).map_err(|error| damaged(error.line, error.cause))?;
    let board = if essence::is_parameters(&text) {
        essence::board(&text)?
    } else {
        Sheet::read(&text, size)?.board()?
    };
    match size.filter(|&size| size != board.size()) {
        Some(size) => {
            Err(damaged(1, format!("the board is {0}x{0}, not {size}x{size}", board.size())))
        }
        None => Ok(board),
    }
}

/// What the lines of a file hold, each with its number.
#[derive(Default)]
struct Sheet {
    size: Option<usize>,
    /// Whether the file itself gives the size.
    is_sized: bool,
    heading: Option<Mark>,
    /// Text before the board. Only a drawing is sure not to have lost anything to it.
    title: Option<u64>,
    squares: Vec<(u64, Square, Mark)>,
    /// With whether each may be a border, a comment or a gap instead.
    rows: Vec<(u64, Vec<Mark>, bool)>,
    /// Lines that may be each row's column.
    columns: Vec<(u64, Vec<u32>)>,
    last: u64,
}

impl Sheet {
    fn read(text: &str, size: Option<usize>) -> Result<Self, BoardError> {
        let mut sheet = Self { size, last: 1, ..Self::default() };
        for (number, line) in (1..).zip(text.lines()) {
            sheet.last = number;
            let line = without_points(line);
            let heading = line.split('#').next().and_then(|line| line.find(" blocked"));
            let (before, after) = line.split_at(heading.unwrap_or(0));
            [before, after]
                .into_iter()
                .try_for_each(|part| sheet.add(part))
                .map_err(|cause| damaged(number, cause))?;
        }
        Ok(sheet)
    }

    fn add(&mut self, whole: &str) -> Result<(), String> {
        let number = self.last;
        let mut line = whole;
        let has_content = !(self.squares.is_empty()
            && self.rows.iter().all(|row| row.2)
            && self.columns.is_empty());
        if let Some((heading, rest)) = heading(whole) {
            (self.heading, line) = (Some(heading), rest);
        } else if let Some(n) = stated_size(line).filter(|_| !has_content) {
            return match self.size.replace(n) {
                Some(other) if other != n => {
                    Err(format!("the size is {other}, so it cannot be {n}"))
                }
                _ => {
                    self.is_sized = true;
                    Ok(())
                }
            };
        }
        let mark = self.heading.unwrap_or(Mark::Queen);
        match (classify(line, true), columns(line)) {
            (_, Some(pair)) if pair.len() == 2 && self.size.is_some_and(|n| n > 2) => {
                let (row, column) =
                    pair[0].checked_sub(1).zip(pair[1].checked_sub(1)).ok_or(FROM_ONE)?;
                self.squares.push((number, Square { row, column }, mark));
            }
            (Line::Squares(squares), _) => {
                self.squares.extend(squares.into_iter().map(|square| (number, square, mark)))
            }
            (Line::Drawn(_) | Line::Numbers(_), _) if line.contains('(') => {
                return Err(FROM_ONE.into());
            }
            (Line::Drawn(_), _) | (_, Some(_)) if mark == Mark::Blocked => {
                return Err("blocked squares are listed as r1c2 or (1,2), or drawn as x".into());
            }
            (Line::Drawn(marks), columns) => {
                // Ones alone are drawn only among empty fields, which are squares.
                let columns = columns.filter(|all| !has_content && all.iter().any(|&it| it != 1));
                self.columns.extend(columns.map(|all| (number, all)));
                self.rows.push((number, marks, false));
            }
            (Line::Dashes(width), _) => self.rows.push((number, vec![Mark::Empty; width], true)),
            (Line::Gap, _) => {
                self.rows.extend(uniform_row(line).map(|marks| (number, marks, true)))
            }
            (_, Some(_)) if has_content => {
                return Err("these numbers are no part of the board above".into());
            }
            (_, Some(_)) if has_empty_field(line) => return Err(OPEN_ROW.into()),
            (_, Some(columns)) => self.columns.push((number, columns)),
            (Line::Damaged(cause), _) => return Err(cause),
            _ if is_header(line) => {}
            (Line::Text, _) if !has_content => drop(self.title.get_or_insert(number)),
            _ => return Err(STRAY.into()),
        }
        Ok(())
    }

    /// Cuts a lone line of squares into its rows. Zeros and dots with at most one 1 are each row's
    /// column instead, unless the size says otherwise.
    fn unfold_one_line(&mut self) {
        let mut drawn = self.rows.iter().filter(|row| !row.2);
        let (Some((line, marks, _)), None) = (drawn.next(), drawn.next()) else { return };
        let Some(n) = side_of(marks) else { return };
        let may_be_columns = self.columns.first().is_some_and(|columns| columns.0 == *line);
        let is_board = !may_be_columns || count_queens(marks) > 1;
        if self.size.map_or(is_board, |size| size == n)
            && (may_be_columns || self.columns.is_empty())
        {
            self.rows = marks.chunks(n).map(|row| (*line, row.to_vec(), false)).collect();
            self.columns.clear();
        }
    }

    fn board(mut self) -> Result<Board, BoardError> {
        self.unfold_one_line();
        let drawn = self.rows.iter().filter(|row| !row.2).count();
        if let Some(line) = self.title.filter(|_| drawn < 2) {
            return Err(damaged(line, STRAY.into()));
        }
        let first_drawn = self.rows.iter().find(|row| !row.2).map_or(0, |row| row.0);
        let (line, n) = match self.columns.pop() {
            Some((line, columns)) if self.rows.iter().all(|row| row.2 || row.0 == line) => {
                let placed = (0..).zip(&columns).filter(|(_, column)| **column > 0);
                self.squares.extend(placed.map(|(row, c)| (line, Square { row, column: c - 1 }, Mark::Queen)));
                (line, columns.len())
            }
            Some((line, _)) if first_drawn != line => {
                return Err(damaged(first_drawn, "this row is no part of the board above".into()));
            }
            _ if drawn > 0 => self.drawing(drawn)?,
            _ => self.size.filter(|_| self.is_sized || !self.squares.is_empty()).map(|n| (1, n)).ok_or_else(|| match self.squares.first() {
                Some(&(line, ..)) => damaged(line, "a list of squares needs the board's size: a line such as `n = 8` before it, or --size".into()),
                None => damaged(self.last, "there is no board here".into()),
            })?,
        };
        if let Some(size) = self.size.filter(|&size| size != n) {
            return Err(damaged(line, format!("the board is {n}x{n}, not {size}x{size}")));
        }
        let mut board = Board::new(n).map_err(|error| damaged(line, error.to_string()))?;
        for (line, square, mark) in self.squares {
            let added = if mark == Mark::Queen { board.place(square) } else { board.block(square) };
            added.map_err(|error| damaged(line, error.to_string()))?;
        }
        Ok(board)
    }

    /// Turns the rows into squares, and returns their first line and their number.
    fn drawing(&mut self, drawn: usize) -> Result<(u64, usize), BoardError> {
        let (start, n) =
            self.rows.iter().find(|row| !row.2).map_or((1, 0), |row| (row.0, row.1.len()));
        self.rows.retain(|(_, marks, is_doubtful)| !is_doubtful || (drawn < n && marks.len() == n));
        if let Some((line, marks, _)) = self.rows.iter().find(|row| row.1.len() != n) {
            return Err(damaged(*line, format!("the row has {} squares, not {n}", marks.len())));
        } else if self.rows.len() != n {
            return Err(damaged(
                start,
                format!("the board has {} rows of {n} squares", self.rows.len()),
            ));
        }
        for (row, (line, marks, _)) in (0..).zip(&self.rows) {
            let marked = (0..).zip(marks).filter(|(_, mark)| **mark != Mark::Empty);
            self.squares
                .extend(marked.map(|(column, &mark)| (*line, Square { row, column }, mark)));
        }
        Ok((start, n))
    }
}

/// `queens:` or `blocked:`, which says what the squares from there on are.
fn heading(line: &str) -> Option<(Mark, &str)> {
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let mark = match word.to_ascii_lowercase().as_str() {
        "queen" | "queens" | "placed" => Mark::Queen,
        "block" | "blocks" | "blocked" => Mark::Blocked,
        _ => return None,
    };
    Some((mark, rest.trim_start_matches([' ', '\t', ':', '='])))
}

/// `n = 8`, `size: 8`, `8x8`, or `8` alone.
fn stated_size(line: &str) -> Option<usize> {
    let line = line.split('#').next().filter(|line| line.len() < 100)?.trim().to_ascii_lowercase();
    let rest = line.strip_prefix("size").or(line.strip_prefix('n')).unwrap_or(&line);
    let rest = rest.trim_start_matches([' ', '\t', ':', '=']);
    let (n, again) = rest.split_once(['x', '×']).unwrap_or((rest, rest));
    n.trim().parse().ok().filter(|_| n.trim() == again.trim() && !n.starts_with('0') && line != "1")
}

/// Each row's column from 1, with 0 or a dot for a row that is open.
fn columns(line: &str) -> Option<Vec<u32>> {
    let words = line.split('#').next()?.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
    let column = |word: &str| match word {
        "." | "_" | "?" => Some(0),
        _ => word.parse().ok().filter(|_| word == "0" || !word.starts_with('0')),
    };
    let columns: Vec<_> =
        words.filter(|word| !word.is_empty()).map(column).collect::<Option<_>>()?;
    (!columns.is_empty() && line.matches('[').count() < 2).then_some(columns)
}

/// Whether one stands between two others that are not empty.
fn has_empty_field(line: &str) -> bool {
    let delimiters = [',', ';', '\t'];
    let fields = line.split('#').next().unwrap_or_default().replace([' ', '"', '[', ']'], "");
    let inner = fields.trim_matches(delimiters);
    delimiters.into_iter().any(|delimiter| inner.split(delimiter).any(str::is_empty))
}

/// A spreadsheet's row of empty fields, or a row of `#`.
fn uniform_row(line: &str) -> Option<Vec<Mark>> {
    match line.replace(' ', "") {
        marks if marks.is_empty() => None,
        marks if marks.bytes().all(|byte| byte == b'\t') => {
            Some(vec![Mark::Empty; marks.len() + 1])
        }
        marks => marks.bytes().all(|byte| byte == b'#').then(|| vec![Mark::Blocked; marks.len()]),
    }
}

/// `row,column` above a table of squares.
fn is_header(line: &str) -> bool {
    let letters = line.to_ascii_lowercase().replace([' ', '\t', ',', ';', '"'], "");
    ["rowcol", "rowcolumn"].contains(&letters.as_str())
}
