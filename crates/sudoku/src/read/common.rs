//! Short cuts for the lines that millions of puzzles come in: 81 digits or dots, and the rows and
//! borders of a plainly drawn 9x9. Each gives what [`classify`](super::line::classify) would.

use super::Record;
use super::cells::Typed;
use super::line::{Line, Row};
use crate::{Grid, Puzzle};

type Cells = [u8; 81];

/// The cells of a puzzle that starts `bytes`, and the index of the line's end.
#[inline]
pub(super) fn line(bytes: &[u8]) -> Option<(&Cells, usize)> {
    let (cells, rest) = bytes.split_first_chunk().filter(|(cells, _)| are_plain(cells))?;
    let end = match rest.first()? {
        b'\n' | b'\r' => 0,
        b' ' | b'\t' | b',' | b';' | b':' => {
            let end = memchr::memchr3(b'\n', b'\r', b'"', rest)?;
            (rest[end] != b'"' && end < 500 && is_only_puzzle(cells, &rest[..end]))
                .then_some(end)?
        }
        _ => return None,
    };
    Some((cells, cells.len() + end))
}

/// Whether `cells` have a blank, and no stretch of the fields after them could be in a puzzle.
#[inline]
fn is_only_puzzle(cells: &Cells, fields: &[u8]) -> bool {
    let could_be_cells = |stretch: &[u8; 32]| {
        let is_text =
            |byte: u8| u8::from(byte < b'*') | u8::from(byte == b',') | u8::from(byte == b';');
        has_blank(stretch) && stretch.iter().fold(0, |any, &byte| any | is_text(byte)) == 0
    };
    // Each item of an ISS string starts with a dot, and then a capital or a tilde.
    let pairs = fields.iter().zip(&fields[1..]);
    let items = pairs.fold(0, |any, (&a, &b)| any | u8::from(a == b'.') & u8::from(b >= b'A'));
    has_blank(cells)
        && items == 0
        && (fields.len() < 81 || !fields[1..].as_chunks().0.iter().any(could_be_cells))
}

#[inline]
fn has_blank<const N: usize>(cells: &[u8; N]) -> bool {
    cells.iter().fold(0, |any, &byte| any | u8::from(byte.wrapping_sub(b'1') > 8)) != 0
}

/// Nine digits or dots, together, in threes or apart; or a border. Dashes alone are a border
/// `after_dots`, when the row before has shown what a blank is.
#[inline]
pub(super) fn drawn(line: &[u8], after_dots: bool) -> Option<Line> {
    if line.len() > 64 {
        return None;
    }
    // A bit for each byte that is a cell, with the last byte lowest.
    let mut places = 0u64;
    let mut kinds = 0;
    for &byte in line {
        let kind = KINDS[usize::from(byte)];
        places = places << 1 | u64::from(kind & CELL);
        kinds |= kind;
    }
    let words = || (places & !(places << 1)).count_ones();
    let is_row = match kinds & !SPACE {
        CELL => matches!(words(), 1 | 3 | 9),
        kinds if kinds == CELL | COMMA => {
            words() == 9 && memchr::memchr_iter(b',', line).count() == 8
        }
        _ => false,
    };
    if is_row && places.count_ones() == 9 {
        let mut cells = [Typed::Char('.'); 9];
        for cell in cells.iter_mut().rev() {
            *cell = Typed::Char(line[line.len() - 1 - places.trailing_zeros() as usize].into());
            places &= places - 1;
        }
        return Some(Line::Row(Row { cells: cells.into(), ..Row::default() }));
    }
    let is_border = match kinds & !SPACE {
        DASH => after_dots,
        kinds => kinds == DASH | CROSS,
    };
    is_border.then_some(Line::Border)
}

const CELL: u8 = 1;
const SPACE: u8 = 2;
const COMMA: u8 = 4;
const DASH: u8 = 8;
const CROSS: u8 = 16;
const OTHER: u8 = 32;

const KINDS: [u8; 256] = {
    let mut kinds = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        kinds[byte as usize] = match byte {
            b'0'..=b'9' | b'.' => CELL,
            b' ' | b'|' => SPACE,
            b',' => COMMA,
            b'-' => DASH,
            b'+' => CROSS,
            _ => OTHER,
        };
        byte += 1u8;
    }
    kinds
};

/// Appends the record of cells that [`line()`] gave.
#[inline]
pub(super) fn push(line: u64, cells: &Cells, out: &mut Vec<Record>) {
    out.push(Record { line, puzzle: Ok(Grid::classic([0; 81]).into()) });
    // Filled in place, as moving digits that were only just written stalls the CPU.
    if let Some(Record { puzzle: Ok(puzzle), .. }) = out.last_mut() {
        fill(puzzle, *cells);
    }
}

/// The puzzle, if `cells` are 81 digits or dots.
pub(super) fn decode(cells: &[Typed]) -> Option<Puzzle> {
    let mut bytes = [0; 81];
    for (byte, cell) in bytes.iter_mut().zip(<&[Typed; 81]>::try_from(cells).ok()?) {
        let &Typed::Char(char) = cell else { return None };
        *byte = u8::try_from(char).ok()?;
    }
    puzzle(&bytes)
}

/// The puzzle, if `bytes` are its cells and no more.
pub(super) fn puzzle(bytes: &[u8]) -> Option<Puzzle> {
    let cells = bytes.try_into().ok().filter(are_plain)?;
    let mut puzzle = Grid::classic([0; 81]).into();
    fill(&mut puzzle, cells);
    Some(puzzle)
}

#[inline]
fn are_plain(cells: &Cells) -> bool {
    // No early exit, so that the loop is vectorised.
    let is_strange = |byte: u8| u8::from(byte != b'.') & u8::from(byte.wrapping_sub(b'0') > 9);
    cells.iter().fold(0, |any, &byte| any | is_strange(byte)) == 0
}

#[inline]
fn fill(puzzle: &mut Puzzle, cells: Cells) {
    for (digit, byte) in puzzle.digits_mut()[..81].iter_mut().zip(&cells) {
        *digit = byte.saturating_sub(b'0');
    }
}
