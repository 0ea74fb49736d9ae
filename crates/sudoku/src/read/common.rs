//! The line that millions of puzzles come in: 81 digits or dots, then its end or other fields.

use super::Record;
use crate::{Grid, Puzzle};

type Cells = [u8; 81];

/// The cells of such a line at the start of `bytes`, and the index of its end.
#[inline]
pub(super) fn line(bytes: &[u8]) -> Option<(&Cells, usize)> {
    let (cells, rest) = bytes.split_first_chunk().filter(|(cells, _)| are_plain(cells))?;
    let end = match rest.first()? {
        b'\n' | b'\r' => 0,
        b' ' | b'\t' | b',' | b';' | b':' => {
            memchr::memchr2(b'\n', b'\r', rest).filter(|&end| end < 500)?
        }
        _ => return None,
    };
    Some((cells, cells.len() + end))
}

/// Appends the record of cells that [`line()`] gave.
#[inline]
pub(super) fn push(line: u64, cells: &Cells, out: &mut Vec<Record>) {
    out.push(Record { line, puzzle: Ok(Grid::classic([0; 81]).into()) });
    // Filled in place, as moving digits that were only just written stalls the CPU.
    if let Some(Record { puzzle: Ok(puzzle), .. }) = out.last_mut() {
        fill(puzzle, *cells);
    }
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
