//! What one line is, judged by itself.

use std::borrow::Cow;

use super::cells::{EMPTY, Typed, decode, decode_candidates};
use super::{Layout, ReadOptions};
use crate::shape::MAX_SIZE;
use crate::{Puzzle, Shape};

/// What parts the fields of a table.
pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// A row may have a few spare columns; a longer line is meant as a whole puzzle.
const MAX_ROW: usize = MAX_SIZE + 3;

pub(super) enum Line {
    /// A whole puzzle, and how many delimiters stand before it.
    Puzzle(Result<Puzzle, String>, usize),
    /// One row of a drawn grid, it seems.
    Row(Vec<Typed>),
    /// A border or an underline.
    Rule,
    Text,
}

/// Undoes what word processors and web pages do to typed characters.
pub(super) fn normalise(line: &[u8]) -> Cow<'_, str> {
    let mut text = String::from_utf8_lossy(line);
    if text.contains("code]") {
        text = text.replace("[code]", "").replace("[/code]", "").into();
    }
    if line.iter().all(|&byte| byte == b'\t' || (b' '..=b'~').contains(&byte)) {
        return text;
    }
    let plain = |char: char| match char {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '·' | '•' | '⋅' => Some('.'),
        '\u{2010}'..='\u{2014}' | '−' => Some('-'),
        '‘' | '’' | '“' | '”' => Some('"'),
        '\u{2500}'..='\u{257f}' | '¦' => Some('|'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(char) - 0xfee0),
        _ if char != '\t' && char.is_whitespace() => Some(' '),
        _ => Some(char),
    };
    // A terminal's colours run from an escape to an `m`.
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let coloured = parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest));
    let text: String = std::iter::once(first).chain(coloured).collect();
    text.replace('…', "...").chars().filter_map(plain).collect()
}

pub(super) fn classify(line: &str, options: ReadOptions) -> Line {
    let tokens: Vec<&str> = line.split(is_separator).filter(|token| !token.is_empty()).collect();
    let mut orphaned = false;
    let grid = first_grid(&tokens).map(|(token, cells)| {
        let before = &line[..token.as_ptr().addr() - line.as_ptr().addr()];
        orphaned = !cells.iter().any(|cell| cell.may_be_blank()) && is_lost_puzzle(before);
        (cells, before.matches(DELIMITERS).count())
    });
    if orphaned {
        return Line::Puzzle(
            Err("the puzzle is damaged, and only its solution is whole".into()),
            0,
        );
    }
    if let Some((cells, column)) = &grid
        && cells.len() >= 81
        && let Ok(puzzle) = whole(cells, options)
        && (cells.len() == 81 || !is_rule(cells))
    {
        return Line::Puzzle(Ok(puzzle), *column);
    }
    let marks = "-+=|*_.:'\"!~ \t";
    if line.chars().all(|c| marks.contains(c)) && is_border(line) {
        return Line::Rule;
    }
    let apart = fields(line).or_else(|| boxed_cells(line)).or_else(|| separate_cells(&tokens));
    let joined = apart.or_else(|| equal_groups(&tokens));
    match (joined, grid) {
        (Some(cells), _) if cells.len() <= MAX_ROW && is_row(&cells) => Line::Row(cells),
        (Some(cells), None) if cells.len() > MAX_ROW && is_gridlike(&cells) => {
            long(cells, 0, options)
        }
        (Some(cells), Some((part, _)))
            if cells.len() > 2 * part.len() && Shape::with_cells(cells.len()).is_some() =>
        {
            long(cells, 0, options)
        }
        (_, Some((cells, _))) if cells.len() <= MAX_ROW => Line::Row(cells),
        (_, Some((cells, column))) => long(cells, column, options),
        (_, None) => uneven(&tokens, options),
    }
}

/// The puzzle in a text that cannot be part of a drawn grid, such as an attribute.
pub(super) fn one_line(text: &str, options: ReadOptions) -> Option<Result<Puzzle, String>> {
    match classify(&normalise(text.replace(['\n', '\r'], " ").as_bytes()), options) {
        Line::Puzzle(puzzle, _) => Some(puzzle),
        Line::Row(cells) => Some(whole(&cells, options)),
        Line::Rule | Line::Text => None,
    }
}

/// The puzzle that these cells are, all of it.
pub(super) fn whole(cells: &[Typed], options: ReadOptions) -> Result<Puzzle, String> {
    let shape = Shape::with_cells(cells.len());
    // An 8x8 grid is as long as a 4x4's candidates, but could pass for them with 8 givens at most.
    let symbols = cells.iter().filter(|cell| !cell.may_be_blank()).count();
    match decode_candidates(cells) {
        Some(marked) if shape.is_none() || options.layout == Layout::Candidates => marked,
        Some(Ok(marked)) if symbols > 8 => Ok(marked),
        _ => match shape {
            Some(shape) => decode(cells, shape, options.symbols).map_err(|fault| fault.cause),
            None => {
                let known = [16, 36, 81, 144, 256, 625, 729].into_iter();
                let near = known.min_by_key(|known: &usize| known.abs_diff(cells.len()));
                let near =
                    near.filter(|near| near.abs_diff(cells.len()) * 16 <= *near).unwrap_or(81);
                Err(format!("the puzzle has {} cells, not {near}", cells.len()))
            }
        },
    }
}

fn long(cells: Vec<Typed>, column: usize, options: ReadOptions) -> Line {
    if is_rule(&cells) && cells.len() != 81 {
        return Line::Rule;
    }
    // A table's row may end in a delimiter.
    let spare = cells.last() == Some(&EMPTY) && Shape::with_cells(cells.len() - 1).is_some();
    Line::Puzzle(whole(&cells[..cells.len() - usize::from(spare)], options), column)
}

fn is_separator(char: char) -> bool {
    char.is_whitespace() || ",;:\"'`|!=()[]{}<>/\\&#".contains(char)
}

/// One character over and over, of those that are blanks but also draw lines.
pub(super) fn is_rule(cells: &[Typed]) -> bool {
    let draws = |first: &Typed| first.is_gap() && *first != Typed::Char('.');
    cells.first().is_some_and(|first| draws(first) && cells.iter().all(|cell| cell == first))
}

/// Of a line of punctuation: whether it cannot be a row of blanks.
fn is_border(line: &str) -> bool {
    match "-*_.".chars().filter(|&c| line.contains(c)).count() {
        _ if line.contains(['+', '=', '~']) => true,
        0 => !line.contains('\t') || line.contains('|'),
        kinds => kinds > 1,
    }
}

/// Mostly digits and blanks, or so many blanks that the rest must be letters for digits.
fn is_gridlike(cells: &[Typed]) -> bool {
    let blanks = cells.iter().filter(|cell| cell.may_be_blank()).count();
    let symbols = cells.iter().filter(|cell| cell.is_classic() || cell.letter().is_some()).count();
    classic_cells(cells) * 100 >= cells.len() * 85
        || cells.len() > MAX_ROW
            && symbols == cells.len()
            && cells.iter().filter(|cell| matches!(cell, Typed::Char('.' | '*'))).count() * 4
                >= cells.len()
        || cells.len() >= 70 && (blanks * 4 >= cells.len() || symbols == cells.len())
}

/// Whether the text before a full grid is what is left of a puzzle, rather than an id.
fn is_lost_puzzle(before: &str) -> bool {
    let field = before.trim_matches(is_separator);
    let is_remnant = field.len() > 16 && !is_checksum(field) && is_gridlike(&Typed::run(field));
    before.contains([',', ';']) && field.is_empty()
        || is_remnant
        || field.to_uppercase().contains("E+")
}

/// How many cells could be in a 9x9 grid, counting blanks of a kind that is not known, such as `?`.
fn classic_cells(cells: &[Typed]) -> usize {
    let mut strange = cells.iter().filter(|cell| !cell.is_classic());
    let (first, count) = (strange.next(), strange.clone().count() + 1);
    let has_digit = cells.iter().any(|cell| matches!(cell, Typed::Char('1'..='9')));
    match first {
        Some(first) if !has_digit || strange.any(|other| other != first) => cells.len() - count,
        _ => cells.len(),
    }
}

/// A hash or a UUID.
fn is_checksum(token: &str) -> bool {
    [32, 36, 40, 56, 64, 96, 128].contains(&token.len())
        && token.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && token.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// The first token that is meant as a grid, whole or not. A short one counts only where no long
/// one follows, for it may be an id.
fn first_grid<'a>(tokens: &[&'a str]) -> Option<(&'a str, Vec<Typed>)> {
    let grids = |longer_than: usize| {
        let long = tokens.iter().filter(move |token| token.len() > longer_than);
        long.filter(|token| !is_checksum(token))
            .map(|token| (*token, Typed::run(token.strip_prefix('?').unwrap_or(token))))
    };
    let has_blank = |cells: &[Typed]| cells.iter().any(|cell| cell.may_be_blank());
    grids(40).find(|(_, cells)| is_gridlike(cells)).or_else(|| {
        grids(14).find(|(_, cells)| is_gridlike(cells) && (cells.len() >= 16 || has_blank(cells)))
    })
}

/// The cells of a table's row, one to a field, where a field may be empty.
fn fields(line: &str) -> Option<Vec<Typed>> {
    let delimiter =
        DELIMITERS.into_iter().find(|&delimiter| line.matches(delimiter).count() >= 3)?;
    let line = if line.contains(']') { line.trim_end_matches([',', ' ']) } else { line };
    let fields = line.split(delimiter).filter(|field| field.trim() != "|");
    let bare: Vec<_> = fields.map(|field| field.trim_matches(is_separator)).collect();
    cells_apart(&bare)
}

/// The cells of a row that has bars between all of them, so that a space can be a blank.
fn boxed_cells(line: &str) -> Option<Vec<Typed>> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let fields = inside.split('|').filter(|field| !field.is_empty());
    let cells: Vec<_> = fields.map(|field| Typed::single(field.trim())).collect::<Option<_>>()?;
    (cells.len() >= 4).then_some(cells)
}

/// The cells of a line on which each stands by itself, with any remark after them left out.
fn separate_cells(tokens: &[&str]) -> Option<Vec<Typed>> {
    cells_apart(without_remark(tokens)).or_else(|| {
        // A whole puzzle may have other fields on either side.
        let runs = tokens.split(|token| Typed::single(token).is_none());
        cells_apart(runs.max_by_key(|run| run.len()).filter(|run| run.len() >= 81)?)
    })
}

fn cells_apart(fields: &[&str]) -> Option<Vec<Typed>> {
    let count = fields.len();
    // Nine full groups in any order are a solution in rows; marks would be sorted.
    let in_rows = fields.iter().all(|f| f.len() == count) && !fields[..].iter().all(is_sorted);
    let pencilled = (count <= 10 || count == 81) && !in_rows;
    let cell = |field: &&str| match pencilled {
        true => Typed::marks(field).or_else(|| Typed::single(field)),
        false => Typed::single(field),
    };
    let cells: Vec<_> = fields.iter().map(cell).collect::<Option<_>>()?;
    // Rows of ten are numbers unless one of the ten is spare.
    let numbers = fields.iter().map(|field| Typed::single(field)).collect::<Option<Vec<_>>>();
    let cells = if count == 10 { numbers.unwrap_or(cells) } else { cells };
    (count >= 4).then_some(cells)
}

fn is_sorted(field: &&str) -> bool {
    field.as_bytes().is_sorted()
}

/// The cells of a line that has them in groups of one length, such as boxes or rows.
fn equal_groups(tokens: &[&str]) -> Option<Vec<Typed>> {
    let groups: Vec<_> = without_remark(tokens).iter().map(|token| Typed::run(token)).collect();
    let runs = groups.chunk_by(|a, b| a.len() == b.len());
    let cells = runs.max_by_key(|run| run.len() * run[0].len())?.concat();
    let all = groups.iter().map(Vec::len).sum::<usize>();
    (cells.len() == all || cells.len() >= 81).then_some(cells)
}

/// A line whose groups differ in length: a damaged row or puzzle, or text.
fn uneven(tokens: &[&str], options: ReadOptions) -> Line {
    let cells = Typed::run(&without_remark(tokens).concat());
    match cells.len() {
        ..=MAX_ROW if is_row(&cells) => Line::Row(cells),
        ..=MAX_ROW => Line::Text,
        _ if !is_gridlike(&cells) || !cells.iter().any(|cell| cell.may_be_blank()) => Line::Text,
        count => match whole(&cells, options) {
            Ok(_) => {
                Line::Puzzle(Err(format!("the {count} cells are in groups of uneven length")), 0)
            }
            damaged => Line::Puzzle(damaged, 0),
        },
    }
}

/// The tokens up to the first word, which starts a remark.
fn without_remark<'a, 'b>(tokens: &'a [&'b str]) -> &'a [&'b str] {
    let is_word = |token: &str| {
        let letters =
            token.chars().filter(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count();
        let capitalised =
            token.starts_with(char::is_uppercase) && token.contains(char::is_lowercase);
        // In a grid of letters a full box looks like a word, but is as long as its neighbours.
        let lengths = |other: &&str| other.len() == token.len();
        let is_group =
            tokens.len() == 1 || tokens.iter().filter(|other| lengths(other)).count() > 1;
        letters >= 2 && (capitalised || !is_group && letters * 2 > token.len() && token.len() < 10)
    };
    let is_rating = |index: usize| {
        let (whole, tenths) = tokens[index].split_once('.').unwrap_or_default();
        index == 1
            && tokens[0].len() > 5
            && whole.parse::<u8>().is_ok()
            && tenths.len() == 1
            && tenths.parse::<u8>().is_ok()
    };
    let end = (0..tokens.len()).find(|&index| is_word(tokens[index]) || is_rating(index));
    &tokens[..end.unwrap_or(tokens.len())]
}

/// Whether the cells could be a row, perhaps with a slip or two.
fn is_row(cells: &[Typed]) -> bool {
    let width = cells.len();
    let classic = cells.iter().filter(|cell| cell.is_classic()).count();
    let mut letters: Vec<_> = cells.iter().filter_map(|cell| cell.letter()).collect();
    letters.retain(|&letter| usize::from(letter) <= width && letter != b'X' - b'A');
    let fitting = classic + letters.len();
    let gaps = cells.iter().filter(|cell| cell.may_be_blank()).count();
    letters.sort_unstable();
    letters.dedup();
    // Words repeat their letters; a row does so only by a clash.
    let wordlike = classic + letters.len() < fitting && gaps < 3;
    width >= 4 && classic_cells(cells) * 10 >= width * 7
        || width >= 10 && fitting + 1 >= width && !wordlike
}
