//! Short cuts for the lines that millions of puzzles come in: 81 digits or dots, and the rows and
//! borders of a plainly drawn 9x9. Each gives what [`classify`](super::line::classify) would.

use super::cells::Typed;
use super::drawn::Rows;
use super::line::Line;
use super::plain::{CLASSIC, CLASSIC_CELLS, Cells, are_plain, is_full, puzzle_of};
use super::report::{Latest, Report};
use super::row::Row;
use super::source::{MAX_LINE, Source};
use super::{Extent, Record, setters};

const CELL: u8 = 1;
const SPACE: u8 = 2;
const COMMA: u8 = 4;
const DASH: u8 = 8;
const CROSS: u8 = 16;
const OTHER: u8 = 32;

/// What each byte is in a drawn grid.
const KINDS: [u8; 256] = {
    let mut kinds = [OTHER; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        kinds[byte as usize] = match byte {
            b'0'..=b'9' | b'.' => CELL,
            b' ' | b'|' => SPACE,
            b',' => COMMA,
            b'-' => DASH,
            b'+' => CROSS,
            _ => OTHER,
        };
        byte += 1;
    }
    kinds
};

/// Takes the lines at hand that start with a plain puzzle. Returns whether there were any.
pub(super) fn take_lines(source: &mut Source, out: &mut Report) -> bool {
    // Where solutions start or stop coming with the puzzles, a line may have lost its puzzle.
    let has_solutions = out.solutions.are_beside;
    if line(source.unread(), has_solutions).is_none() {
        return false;
    }
    let mut rest = source.unread();
    let mut lines = Vec::with_capacity(rest.len() / CLASSIC_CELLS);
    while let Some((cells, next)) = line(rest, has_solutions) {
        lines.push(cells);
        rest = next;
    }
    // With their number known, records are built in place. Moving fresh ones would stall the CPU.
    out.batch.records.extend(lines.iter().enumerate().map(|(index, cells)| Record {
        line: source.line + index as u64,
        extent: Extent::Row(0),
        puzzle: Ok(puzzle_of(cells)),
    }));
    out.solutions.note(&out.batch.records[out.batch.records.len() - lines.len()..]);
    source.skip_to(source.line + lines.len() as u64, rest.len());
    out.latest = Latest::OneLine { size: CLASSIC, column: Some(0) };
    true
}

pub(super) fn starts_full(source: &Source) -> bool {
    source.unread().first_chunk().is_some_and(is_full)
}

/// The cells of a puzzle that starts `bytes`, and what follows its line, if its solution is there
/// just when it is expected.
#[inline(always)]
fn line(bytes: &[u8], has_solution: bool) -> Option<(&Cells, &[u8])> {
    let (cells, rest) = bytes.split_first_chunk().filter(|(cells, _)| are_plain(cells))?;
    let fields = match rest {
        [b' ' | b'\t' | b',' | b';' | b':', fields @ ..] if !is_full(cells) => fields,
        _ if has_solution => return None,
        _ => return Some((cells, after_ending(rest)?)),
    };
    let solution = fields.split_first_chunk().filter(|(cells, _)| is_full(cells));
    if solution.is_some() != has_solution {
        return None;
    }
    let remark = solution.map_or(fields, |(_, remark)| remark);
    Some((cells, after_ending(remark).or_else(|| after_remark(remark))?))
}

#[inline]
fn after_ending(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\n', next @ ..] | [b'\r', b'\n', next @ ..] => Some(next),
        // A line feed may yet come after a last carriage return.
        [b'\r', next @ ..] if !next.is_empty() => Some(next),
        _ => None,
    }
}

/// What follows the rest of a line, if that can hold neither a puzzle nor a line break in quotes.
fn after_remark(bytes: &[u8]) -> Option<&[u8]> {
    let (remark, rest) = bytes.split_at(memchr::memchr3(b'\n', b'\r', b'"', bytes)?);
    let mut words = remark.split(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'));
    let is_short = remark.len() < CLASSIC_CELLS
        || remark.len() < MAX_LINE && words.all(|word| word.len() < CLASSIC_CELLS);
    after_ending(rest).filter(|_| is_short && !setters::may_start_in(remark))
}

/// A blank line; a border; or nine digits or dots, together, in threes or apart.
#[inline]
pub(super) fn drawn(line: &[u8], rows: &Rows) -> Option<Line> {
    // A bit for each byte that is a cell, with the last byte lowest.
    let mut places = 0u64;
    let mut kinds = 0;
    for &byte in Some(line).filter(|line| line.len() <= u64::BITS as usize)? {
        let kind = KINDS[usize::from(byte)];
        places = places << 1 | u64::from(kind & CELL);
        kinds |= kind;
    }
    let words = (places & !(places << 1)).count_ones();
    let is_row = match kinds & !SPACE {
        0 if line.is_empty() => return Some(Line::Gap),
        // Dashes alone are a border once the row before has shown what a blank is.
        DASH if rows.has_dots() => return Some(Line::Border),
        kinds if kinds == DASH | CROSS => return Some(Line::Border),
        kinds if kinds == CELL | COMMA => {
            words == 9 && memchr::memchr_iter(b',', line).count() == 8
        }
        kinds => kinds == CELL && matches!(words, 1 | 3 | 9),
    };
    (is_row && places.count_ones() == 9).then(|| {
        let mut cells = [Typed::Char('.'); CLASSIC];
        for cell in cells.iter_mut().rev() {
            *cell = Typed::Char(line[line.len() - 1 - places.trailing_zeros() as usize].into());
            places &= places - 1;
        }
        Line::Row(Row { cells: cells.into(), ..Row::default() })
    })
}
