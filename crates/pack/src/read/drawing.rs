//! From rows of text to marks at points.

use num_integer::gcd;
use unicode_width::UnicodeWidthChar;

use super::Section;
use crate::geometry::{COLUMN, LAYER, Point, extent};
use crate::puzzle::{PuzzleError, fault};

/// The most points in the box round a drawing.
pub(super) const MOST_POINTS: i64 = 1 << 16;

const TAB_STOP: i32 = 8;

/// What is drawn at a point.
pub(super) struct Mark<'a> {
    pub at: Point,
    pub text: &'a str,
    pub line: u64,
}

/// One row of one layer.
struct Part<'a> {
    layer: i32,
    row: i32,
    text: &'a str,
    line: u64,
}

/// The marks but `.`, in reading order, where each is a character and stands where it is seen.
///
/// Indentation is no part of a drawing, and nor are spaces that stand between all of its columns.
pub(super) fn characters<'a>(section: &Section<'a>) -> Result<Vec<Mark<'a>>, PuzzleError> {
    let mut marks = Vec::new();
    for Part { layer, row, text, line } in parts(section)? {
        let mut column = 0;
        for (start, character) in text.char_indices() {
            if !character.is_whitespace() {
                if character.width() != Some(1) {
                    let shown = character.escape_debug();
                    return fault(line, format!("`{shown}` is not one column wide"));
                }
                let text = &text[start..start + character.len_utf8()];
                marks.push(Mark { at: [layer, row, column], text, line });
            }
            column += if character == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
        }
    }
    marks.sort_by_key(|mark| mark.at);

    let mut widths = Vec::new();
    for layer in marks.chunk_by_mut(|a, b| a.at[LAYER] == b.at[LAYER]) {
        let indentation = layer.iter().map(|mark| mark.at[COLUMN]).min().unwrap_or(0);
        layer.iter_mut().for_each(|mark| mark.at[COLUMN] -= indentation);
        widths.push(layer.iter().map(|mark| mark.at[COLUMN]).max());
    }
    // Only then is it plain how the layers lie on each other.
    if widths.iter().any(|&width| width != widths[0]) {
        let cause = "the layers differ in width; fill them out with `.`";
        return fault(section.rows[0].number, cause);
    }
    let pitch = marks.iter().fold(0, |pitch, mark| gcd(pitch, mark.at[COLUMN])).max(1);
    marks.iter_mut().for_each(|mark| mark.at[COLUMN] /= pitch);
    without_dots(marks, section)
}

/// The marks but `.`, in reading order, where each is a word.
pub(super) fn words<'a>(section: &Section<'a>) -> Result<Vec<Mark<'a>>, PuzzleError> {
    let mut marks = Vec::new();
    let mut first_width = None;
    for Part { layer, row, text, line } in parts(section)? {
        let width = text.split_whitespace().count();
        let expected = *first_width.get_or_insert(width);
        if width != expected {
            let cause = format!(
                "a board with labels has a word for each cell and `.` for each hole, and this row \
                 has {width} where the first has {expected}"
            );
            return fault(line, cause);
        }
        let mark = |(column, text)| Mark { at: [layer, row, column], text, line };
        marks.extend((0..).zip(text.split_whitespace()).map(mark));
    }
    marks.sort_by_key(|mark| mark.at);
    without_dots(marks, section)
}

fn parts<'a>(section: &Section<'a>) -> Result<Vec<Part<'a>>, PuzzleError> {
    let Some(first) = section.rows.first() else {
        return fault(section.line, "no drawing follows this line");
    };
    let bars = first.text.matches('|').count();
    let mut parts = Vec::new();
    for (row, line) in (0..).zip(&section.rows) {
        let found = line.text.matches('|').count();
        if found != bars {
            let cause =
                format!("this row has {found} `|` between layers, and the first has {bars}");
            return fault(line.number, cause);
        }
        let part = |(layer, text)| Part { layer, row, text, line: line.number };
        parts.extend((0..).zip(line.text.split('|')).map(part));
    }
    Ok(parts)
}

fn without_dots<'a>(
    mut marks: Vec<Mark<'a>>,
    section: &Section,
) -> Result<Vec<Mark<'a>>, PuzzleError> {
    marks.retain(|mark| mark.text != ".");
    if marks.is_empty() {
        return fault(section.line, "the drawing has no cell");
    }
    check_size(extent(&marks.iter().map(|mark| mark.at).collect::<Vec<_>>()), section.line)?;
    Ok(marks)
}

pub(super) fn check_size(extent: Point, line: u64) -> Result<(), PuzzleError> {
    match extent.into_iter().map(i64::from).fold(1, i64::saturating_mul) {
        ..=MOST_POINTS => Ok(()),
        _ => fault(line, format!("rows times columns times layers is at most {MOST_POINTS}")),
    }
}
