//! The ways in which a line may set its cells apart.

use super::cells::{CLASSIC, CLASSIC_CELLS, Cells, Typed};
use super::words::{DELIMITERS, LONGEST_WORD, is_separator, words};

/// The cells in a row of the smallest grid.
pub(super) const MIN_ROW: usize = 4;

/// The most boxes side by side that are taken for such in `12|34|56|78`, rather than for cells.
const MOST_STACKS: usize = 6;

/// The cells of a line in the first arrangement that fits it. `lead` is the line without its remark.
pub(super) fn arranged(line: &str, lead: &str) -> Option<Cells> {
    let words: Vec<_> = words(lead).collect();
    if line.len() == CLASSIC_CELLS && is_spaced_digits(line) && line.trim().contains("  ") {
        return Some(Typed::run(line));
    }
    // In `12|34|56|78` the bars part narrow boxes, not cells.
    let are_boxes = words.len() <= MOST_STACKS && lead.contains('|') && !lead.trim().contains(' ');
    let boxes = are_boxes.then(|| grouped(&words)).flatten();
    boxes
        .or_else(|| delimited(lead))
        .or_else(|| boxed(lead))
        .or_else(|| apart(&words))
        .or_else(|| floats(&words).filter(|cells| cells.len() >= MIN_ROW && lead.contains('[')))
        .or_else(|| amid_fields(line))
        .or_else(|| grouped(&words))
}

pub(super) fn is_spaced_digits(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
}

/// A cell to each field, where a field may be empty.
fn delimited(line: &str) -> Option<Cells> {
    apart(&fields(line)?)
}

fn fields(line: &str) -> Option<Vec<&str>> {
    let parts_a_row = |&delimiter: &char| line.matches(delimiter).count() + 1 >= MIN_ROW;
    let delimiter = DELIMITERS.into_iter().find(parts_a_row)?;
    let line = if line.contains([']', '}']) { line.trim_end_matches([',', ' ']) } else { line };
    let fields = line.split(delimiter).filter(|field| field.trim() != "|");
    Some(fields.map(|field| field.trim_matches(is_separator)).collect())
}

/// A cell to each field or word, but for one that is text.
pub(super) fn with_text(line: &str) -> Option<Cells> {
    let fields = fields(line).unwrap_or_else(|| words(line).collect());
    let cells: Cells =
        fields.iter().map(|field| Typed::single(field).unwrap_or(Typed::Text)).collect();
    (cells.iter().filter(|&&cell| cell == Typed::Text).count() == 1).then_some(cells)
}

/// Bars between all cells, so that a space is a blank.
fn boxed(line: &str) -> Option<Cells> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let fields = inside.split('|').filter(|field| !field.is_empty());
    let cells: Cells = fields.map(|field| Typed::single(field.trim())).collect::<Option<_>>()?;
    (cells.len() >= MIN_ROW).then_some(cells)
}

/// A cell to each word. Up to 9x9, a word of several digits is pencil marks.
fn apart(words: &[&str]) -> Option<Cells> {
    let count = words.len();
    let singles = || words.iter().map(|word| Typed::single(word)).collect();
    let marked = || words.iter().map(|word| Typed::marks(word).or(Typed::single(word))).collect();
    // As many digits in each word as there are words make a solution; marks would be sorted.
    let are_rows = words.iter().all(|word| word.len() == count)
        && !words.iter().all(|word| word.as_bytes().is_sorted());
    match count {
        ..MIN_ROW => None,
        _ if are_rows => singles(),
        ..=CLASSIC | CLASSIC_CELLS => marked(),
        // One of ten may be a spare column.
        _ if count == CLASSIC + 1 => Option::or_else(singles(), marked),
        _ => singles(),
    }
}

/// As NumPy prints them: `[5. 3. 0.]`.
fn floats(words: &[&str]) -> Option<Cells> {
    let cell = |word: &&str| {
        Typed::single(word.strip_suffix('.').filter(|n| n.parse::<i8>().is_ok()).unwrap_or(word))
    };
    words.iter().map(cell).collect()
}

/// Groups of one length, such as boxes or rows.
fn grouped(words: &[&str]) -> Option<Cells> {
    let groups: Vec<_> = words.iter().map(|word| Typed::run(word)).collect();
    let are_equal = groups.windows(2).all(|pair| pair[0].len() == pair[1].len());
    are_equal.then(|| groups.into_iter().flatten().collect())
}

/// A puzzle of more than 8x8 in words of one length, with other fields on either side.
fn amid_fields(line: &str) -> Option<Cells> {
    let length = |word: &str| Typed::single(word).map_or(word.len(), |_| 1);
    let words: Vec<_> = words(line).collect();
    let mut stretches = words.chunk_by(|one, next| length(one) == length(next));
    let stretch =
        stretches.find(|words| words.len() > 2 && words.len() * length(words[0]) > LONGEST_WORD)?;
    if length(stretch[0]) == 1 { apart(stretch) } else { grouped(stretch) }
}
