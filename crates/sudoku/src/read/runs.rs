//! The puzzles that are one word of a text: runs of cells, and the notations of other programs.

use super::cells::{CLASSIC_CELLS, Typed, is_gridlike};
use super::found::{Found, LONGEST_ID, ONLY_SOLUTION, choose};
use super::words::{DELIMITERS, LONGEST_WORD, SHORTEST, has_rounded, is_checksum, offset, words};
use super::{ReadOptions, setters};
use crate::Shape;
use crate::bits::bit;

/// The runs of one text that are looked at.
const MOST_RUNS: usize = 16;

/// The puzzle among the words of a text.
pub(super) fn find(text: &str, options: ReadOptions) -> Option<Found> {
    let run = |word: &str| {
        let before = &text[..offset(word, text)];
        // A link's query starts with what is elsewhere a blank.
        let query = word.split_once('?').filter(|_| before.ends_with('/'));
        let cells = Typed::run(query.map_or(word, |(_, query)| query));
        let is_run = (cells.len() > LONGEST_WORD || is_gridlike(&cells))
            && (cells.len() == CLASSIC_CELLS || !Typed::is_rule(&cells));
        let mut found = is_run.then(|| Found::from_cells(cells, options))?;
        found.column = before.matches(|char| char == '|' || DELIMITERS.contains(&char)).count();
        Some(found)
    };
    let runs = words(text).filter(|word| word.len() >= SHORTEST && !is_checksum(word));
    let grids = setters::find(text).into_iter().chain(runs.filter_map(run)).take(MOST_RUNS);
    let mut found = library_line(text, options).or_else(|| choose(grids.collect(), None))?;
    if found.is_full()
        && let Some(run) = words(text).find(|word| word.len() == found.cells.len())
        && is_loss(&text[..offset(run, text)])
    {
        found.puzzle = Err(ONLY_SOLUTION.into());
    }
    Some(found)
}

/// Whether the text before a full grid has been its puzzle: empty fields, a rounded number, or
/// more cells than an id has.
fn is_loss(before: &str) -> bool {
    let cells = Typed::run(&words(before).filter(|word| !is_checksum(word)).collect::<String>());
    words(before).next().is_none() && before.contains([',', ';'])
        || has_rounded(before)
        || before.len() > LONGEST_ID && is_gridlike(&cells)
}

/// HoDoKu's `:technique:digits:grid:deleted:…`, where `725` deletes 7 from row 2, column 5.
fn library_line(text: &str, options: ReadOptions) -> Option<Found> {
    let is_grid = |part: &&str| Typed::run(part).len() == CLASSIC_CELLS;
    let mut parts = text.trim_start_matches([' ', '"']).strip_prefix(':')?.split(':').skip(2);
    let mut cells = Typed::run(parts.next().filter(is_grid)?);
    let deleted = parts.next().filter(|list| !list.trim().is_empty())?;
    for cell in cells.iter_mut().filter(|cell| cell.may_be_blank()) {
        *cell = Typed::Marks(Shape::CLASSIC.all_digits());
    }
    for candidate in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = candidate.as_bytes()
        else {
            let cause = format!("the deleted candidate {candidate:?} is no digit, row and column");
            return Some(Found { cells, ..Found::new(Err(cause)) });
        };
        if let Typed::Marks(marks) = &mut cells[usize::from((row - b'1') * 9 + (column - b'1'))] {
            *marks &= !bit(digit - b'0');
        }
    }
    Some(Found::from_cells(cells, options))
}
