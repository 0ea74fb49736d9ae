//! What one line of a file of boards is, judged by itself.

use std::borrow::Cow;

use crate::Square;

const QUEEN: &str = "Qq1♛♕";
const EMPTY: &str = ".0_-·*□■⬜⬛";
const BLOCKED: &str = "xX#×";

/// What a drawing has on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Queen,
    Blocked,
}

fn mark(c: char, blocks: bool) -> Option<Mark> {
    let kinds = [
        (EMPTY, Mark::Empty),
        (QUEEN, Mark::Queen),
        (if blocks { BLOCKED } else { "" }, Mark::Blocked),
    ];
    kinds.into_iter().find(|(marks, _)| marks.contains(c)).map(|(_, mark)| mark)
}

/// A shorter line of squares is more likely a row than a whole board.
const LEAST_ON_ONE_LINE: usize = 4;

/// The side of the board that has these squares, if they may be all its rows on one line.
pub(super) fn side_of(marks: &[Mark]) -> Option<usize> {
    let n = marks.len().isqrt();
    (n >= LEAST_ON_ONE_LINE && n * n == marks.len()).then_some(n)
}

pub(super) fn count_queens(marks: &[Mark]) -> usize {
    marks.iter().filter(|&&mark| mark == Mark::Queen).count()
}

pub(super) enum Line {
    Gap,
    /// A border, or a row of a board that has dashes for empty squares.
    Dashes(usize),
    Text,
    Numbers(Vec<u32>),
    Squares(Vec<Square>),
    Drawn(Vec<Mark>),
    Damaged(String),
}

/// A line of whole numbers that NumPy or pandas wrote as `1.` or `1.0`, in plain digits.
pub(super) fn without_points(line: &str) -> Cow<'_, str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c);
    let plain = |part: &str| {
        let word = part.trim_end_matches(is_gap);
        if word.is_empty() {
            return Some(part.to_owned());
        }
        let has_point = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
        let number = word.parse::<f64>().ok().filter(|it| has_point && it.fract() == 0.0)?;
        Some(format!("{number}{}", &part[word.len()..]))
    };
    match line.split_inclusive(is_gap).map(plain).collect::<Option<String>>() {
        // By itself, `1.` is a row of a drawing.
        Some(plain) if line.trim().contains(is_gap) || !line.trim().ends_with('.') => plain.into(),
        _ => line.into(),
    }
}

/// `blocks` says whether a drawing may have blocked squares.
pub(super) fn classify(line: &str, blocks: bool) -> Line {
    let is_separator = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'' | '/' | '|' | '\u{2500}'
                    ..='\u{257f}'
            )
    };
    // Amid squares a `#` is a blocked one, and anywhere else it starts a comment.
    let is_row = blocks
        && line.chars().all(|c| is_separator(c) || mark(c, true).is_some())
        && line.chars().any(|c| !is_separator(c) && c != '#' && c != '-');
    let line = if is_row { line } else { line.split('#').next().unwrap_or_default() };
    let tokens = || line.split(is_separator).filter(|token| !token.is_empty());
    let marks = || line.chars().filter(|&c| !is_separator(c));
    let number = |token: &str| token.parse::<u32>().ok();
    let square = |token: &str| {
        let (row, column) = token.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some(Square { row: number(row)?.checked_sub(1)?, column: number(column)?.checked_sub(1)? })
    };
    if line.trim().is_empty() {
        Line::Gap
    } else if let Some(row) = table_row(line, blocks) {
        row
    } else if let Some(squares) = pairs(line) {
        Line::Squares(squares)
    } else if ["none", "invalid", "stopped"].contains(&line.trim()) {
        Line::Damaged("there is no board on this line".into())
    } else if marks().all(|c| "-+=`".contains(c)) {
        Line::Dashes(if line.contains(['+', '=']) { 0 } else { marks().count() })
    } else if marks().all(|c| mark(c, blocks).is_some())
        && marks().any(|c| c != '1')
        && !is_ten(line)
    {
        Line::Drawn(marks().filter_map(|c| mark(c, blocks)).collect())
    } else if let Some(numbers) = tokens().map(number).collect() {
        Line::Numbers(numbers)
    } else if let Some(squares) = tokens().map(square).collect() {
        Line::Squares(squares)
    } else {
        let is_word = |token: &&str| token.chars().filter(|c| c.is_alphabetic()).count() > 2;
        let strange = |token: &&str| {
            number(token).is_none()
                && square(token).is_none()
                && !token.chars().all(|c| mark(c, blocks).is_some())
        };
        let figures = tokens().filter(|token| !strange(token)).count();
        match tokens().find(strange).or_else(|| tokens().find(|token| number(token).is_none())) {
            Some(token)
                if figures > 2 * tokens().filter(is_word).count()
                    || !tokens().any(|t| is_word(&t)) =>
            {
                Line::Damaged(format!(
                    "{:?} is no column and no square",
                    token.chars().take(20).collect::<String>()
                ))
            }
            _ => Line::Text,
        }
    }
}

/// A row whose empty squares are empty fields, as a spreadsheet or a boxed drawing has them.
fn table_row(line: &str, blocks: bool) -> Option<Line> {
    let delimiter =
        ['\t', ';', ',', '|', '│'].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let inside =
        if "|│".contains(delimiter) { line.trim().trim_matches(delimiter) } else { line };
    let fields: Vec<_> =
        inside.split(delimiter).map(|field| field.trim_matches([' ', '"'])).collect();
    let square = |field: &&str| match field.parse::<char>() {
        Ok(c) => mark(c, blocks).filter(|&mark| mark != Mark::Empty),
        Err(_) => field.is_empty().then_some(Mark::Empty),
    };
    let marks: Vec<_> = fields.iter().map(square).collect::<Option<_>>()?;
    match marks.iter().filter(|&&mark| mark == Mark::Empty).count() {
        _ if marks.len() < 3 => None,
        0 => None,
        empty if empty == marks.len() => Some(Line::Dashes(empty)),
        _ => Some(Line::Drawn(marks)),
    }
}

/// Squares as bracketed pairs of row and column from 1, such as `(1,2) (2,4)`.
fn pairs(line: &str) -> Option<Vec<Square>> {
    let from_one = |text: &str| text.trim().parse::<u32>().ok()?.checked_sub(1);
    let square = |group: &str| {
        let (row, column) = group.split_once(',')?;
        Some(Square { row: from_one(row)?, column: from_one(column)? })
    };
    let groups = line.split([')', ']']).filter_map(|part| Some(part.rsplit_once(['(', '['])?.1));
    groups.map(square).collect::<Option<Vec<_>>>().filter(|squares| !squares.is_empty())
}

/// A column such as 10 on a line of its own, rather than a row of two squares.
fn is_ten(line: &str) -> bool {
    line.trim().len() <= 3 && line.trim().starts_with('1') && line.trim().parse::<u32>().is_ok()
}
