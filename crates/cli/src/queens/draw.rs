//! Solutions as lines, JSON or drawn boards.

use crate::args::Style;

/// A larger board fits no screen, and is written as a line.
const MOST_DRAWN: usize = 100;

/// A board with queens in its first rows, a string for each line.
pub fn board(n: usize, columns: &[u32], colour: bool) -> Vec<String> {
    if n > MOST_DRAWN {
        return Vec::new();
    }
    let square = |row: usize, column: usize| {
        let has_queen = columns.get(row) == Some(&(column as u32));
        match (colour, has_queen) {
            (false, true) => " Q".into(),
            (false, false) => " .".into(),
            (true, _) => {
                let shade = [223, 180][(row + column) % 2];
                let mark = if has_queen { "1;30m Q " } else { "38;5;137m · " };
                format!("\x1b[48;5;{shade};{mark}\x1b[0m")
            }
        }
    };
    (0..n).map(|row| (0..n).map(|column| square(row, column)).collect()).collect()
}

/// Appends a solution.
pub fn solution(columns: &[u32], style: Style, out: &mut Vec<u8>) {
    match style {
        Style::Drawn { colour } if columns.len() <= MOST_DRAWN => {
            out.extend(board(columns.len(), columns, colour).join("\n").bytes());
        }
        Style::Json => {
            out.extend(format!(r#"{{"n":{},"result":"solved","columns":["#, columns.len()).bytes());
            numbers(columns, b',', out);
            out.extend(b"]}");
        }
        _ => numbers(columns, b' ', out),
    }
    out.push(b'\n');
}

fn numbers(columns: &[u32], between: u8, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    for &column in columns {
        out.extend_from_slice(digits.format(column + 1).as_bytes());
        out.push(between);
    }
    out.pop();
}

/// Appends the answer for a board without a solution.
pub fn none(n: usize, style: Style, out: &mut Vec<u8>) {
    let line = match style {
        Style::Plain => "none\n".into(),
        Style::Json => format!("{{\"n\":{n},\"result\":\"none\"}}\n"),
        Style::Drawn { .. } => format!("none: {n} queens have no solution\n"),
    };
    out.extend(line.bytes());
}
