//! The `board` section.

use std::collections::HashSet;

use super::Section;
use super::drawing::{self, Mark};
use super::pieces::LONGEST_NAME;
use crate::geometry::{Point, extent, points_within};
use crate::puzzle::{Board, BoardCell, Need, PuzzleError, fault, label_key, quoted};

pub(super) fn read(section: &Section) -> Result<Board, PuzzleError> {
    let (optional, size): (Vec<&str>, Vec<&str>) =
        section.words.iter().partition(|word| word.eq_ignore_ascii_case("optional"));
    let need = if optional.is_empty() { Need::Required } else { Need::Optional };
    let cells = match size.is_empty() {
        true => drawn(section, need)?,
        false => whole_box(section, &size.join(" "), need)?,
    };
    let points: Vec<_> = cells.iter().map(|cell| cell.at).collect();
    Ok(Board { line: section.line, extent: extent(&points), cells })
}

fn whole_box(section: &Section, size: &str, need: Need) -> Result<Vec<BoardCell>, PuzzleError> {
    let Some(extent) = parse_size(size) else {
        let cause = format!("{} is not `optional`, nor a size such as 6x10 or 3x4x5", quoted(size));
        return fault(section.line, cause);
    };
    if let Some(row) = section.rows.first() {
        return fault(row.number, "the board has a size, so it takes no drawing");
    }
    drawing::check_size(extent, section.line)?;
    Ok(points_within(extent).map(|at| BoardCell { at, label: None, need }).collect())
}

fn parse_size(size: &str) -> Option<Point> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &i32| side > 0);
    match size.split(['x', 'X', '×']).map(side).collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] => Some([1, rows, columns]),
        [rows, columns, layers] => Some([layers, rows, columns]),
        _ => None,
    }
}

fn drawn(section: &Section, need: Need) -> Result<Vec<BoardCell>, PuzzleError> {
    let has_labels = section.rows.iter().any(|row| row.text.contains(char::is_alphanumeric));
    let marks = if has_labels { drawing::words(section)? } else { drawing::characters(section)? };
    let mut labels = HashSet::new();
    let cell = |Mark { at, text, line }| match text {
        "#" => Ok(BoardCell { at, label: None, need }),
        "?" => Ok(BoardCell { at, label: None, need: Need::Optional }),
        _ if !is_label(text) => fault(
            line,
            format!(
                "{} is not `#` for a cell, `?` for an optional one or `.` for a hole, nor a label: \
                 a word of up to {LONGEST_NAME} characters with a letter or digit and no comma",
                quoted(text)
            ),
        ),
        _ if !labels.insert(label_key(text)) => {
            fault(line, format!("two cells have the label {}; a plain cell is `#`", quoted(text)))
        }
        _ => Ok(BoardCell { at, label: Some(text.into()), need }),
    };
    marks.into_iter().map(cell).collect()
}

fn is_label(word: &str) -> bool {
    // XML cannot hold the last two.
    let is_barred = |c: char| c == ',' || c.is_control() || c == '\u{fffe}' || c == '\u{ffff}';
    word.contains(char::is_alphanumeric)
        && !word.contains(is_barred)
        && word.chars().count() <= LONGEST_NAME
}
