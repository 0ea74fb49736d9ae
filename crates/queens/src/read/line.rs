//! What one line of a file of boards is, judged by itself.

use crate::Square;

const QUEEN: &str = "Qq1♛♕";
const EMPTY: &str = ".0_-·*□■⬜⬛";

pub(super) enum Line {
    Gap,
    /// A border, or a row of a board that has dashes for empty squares.
    Dashes(usize),
    Text,
    Numbers(Vec<u32>),
    Squares(Vec<Square>),
    /// Whether each square of a drawn row has a queen.
    Drawn(Vec<bool>),
    Damaged(String),
}

pub(super) fn classify(line: &str) -> Line {
    let is_separator = |c: char| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"' | '|' | '\u{2500}'..='\u{257f}')
    };
    let line = line.split('#').next().unwrap_or_default();
    let tokens = || line.split(is_separator).filter(|token| !token.is_empty());
    let marks = || line.chars().filter(|&c| !is_separator(c));
    let number = |token: &str| token.parse::<u32>().ok();
    let square = |token: &str| {
        let (row, column) = token.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some(Square { row: number(row)?.checked_sub(1)?, column: number(column)?.checked_sub(1)? })
    };
    if line.trim().is_empty() {
        Line::Gap
    } else if let Some(row) = table_row(line) {
        row
    } else if let Some(squares) = pairs(line) {
        Line::Squares(squares)
    } else if ["none", "invalid", "stopped"].contains(&line.trim()) {
        Line::Damaged("there is no board on this line".into())
    } else if marks().all(|c| "-+=`".contains(c)) {
        Line::Dashes(if line.contains(['+', '=']) { 0 } else { marks().count() })
    } else if marks().all(|c| QUEEN.contains(c) || EMPTY.contains(c))
        && marks().any(|c| c != '1')
        && !is_ten(line)
    {
        Line::Drawn(marks().map(|c| QUEEN.contains(c)).collect())
    } else if let Some(numbers) = tokens().map(number).collect() {
        Line::Numbers(numbers)
    } else if let Some(squares) = tokens().map(square).collect() {
        Line::Squares(squares)
    } else {
        let is_word = |token: &&str| token.chars().filter(|c| c.is_alphabetic()).count() > 2;
        let strange = |token: &&str| {
            number(token).is_none()
                && square(token).is_none()
                && !token.chars().all(|c| QUEEN.contains(c) || EMPTY.contains(c))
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
fn table_row(line: &str) -> Option<Line> {
    let delimiter =
        ['\t', ';', ',', '|', '│'].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let inside =
        if "|│".contains(delimiter) { line.trim().trim_matches(delimiter) } else { line };
    let fields: Vec<_> =
        inside.split(delimiter).map(|field| field.trim_matches([' ', '"'])).collect();
    let is_square =
        |field: &&str| field.is_empty() || field.chars().count() == 1 && QUEEN.contains(field);
    let queens: Vec<_> = fields.iter().map(|field| !field.is_empty()).collect();
    match (queens.contains(&true), queens.contains(&false)) {
        _ if fields.len() < 3 || !fields.iter().all(is_square) => None,
        (false, _) => Some(Line::Dashes(fields.len())),
        (true, has_empty) => has_empty.then_some(Line::Drawn(queens)),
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
