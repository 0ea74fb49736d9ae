//! Reading the text format, which `docs/pack.md` describes.
//!
//! ```text
//! file    = "pack 1" section*
//! section = heading row*              a blank line or the next heading ends the rows
//! heading = "piece" NAME trait*  |  "pieces" trait*  |  "board" [SIZE] ["optional"]
//! ```

mod board;
mod drawing;
mod pieces;

use std::io::Read;

use backtrail_text::read_whole;

use crate::puzzle::{Board, Puzzle, PuzzleError, fault, quoted};

const MOST_BYTES: usize = 1 << 20;

const VERSION: &str = "1";

/// A line without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
}

struct Section<'a> {
    line: u64,
    keyword: Keyword,
    /// Those after the keyword.
    words: Vec<&'a str>,
    rows: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
enum Keyword {
    Piece,
    Pieces,
    Board,
}

/// Reads a puzzle of at most 1 MiB, in the format that starts with `pack 1`.
pub fn read(input: impl Read) -> Result<Puzzle, PuzzleError> {
    let text = read_whole(input, MOST_BYTES).or_else(|error| fault(error.line, error.cause))?;
    // Text that was pasted has byte order marks inside, and old files end with Ctrl-Z.
    let text = text.replace(['\u{feff}', '\u{200b}', '\x1a'], "");
    let last = text.lines().count().max(1) as u64;
    let mut lines = (1..).zip(text.lines()).filter_map(without_comment);
    check_version(lines.find(|line| !line.text.is_empty()))?;

    let mut pieces = Vec::new();
    let mut board: Option<Board> = None;
    for section in sections(lines)? {
        match (section.keyword, &board) {
            (Keyword::Piece, _) => pieces::read_one(&section, &mut pieces)?,
            (Keyword::Pieces, _) => pieces::read_several(&section, &mut pieces)?,
            (Keyword::Board, None) => board = Some(board::read(&section)?),
            (Keyword::Board, Some(Board { line, .. })) => {
                return fault(section.line, format!("there is a board already, on line {line}"));
            }
        }
    }
    match board {
        None => fault(last, "there is no `board`"),
        Some(_) if pieces.is_empty() => fault(last, "there is no `piece`"),
        Some(board) => Ok(Puzzle { pieces, board }),
    }
}

/// A line that is all comment is none, so that it does not end a drawing.
fn without_comment((number, text): (u64, &str)) -> Option<Line<'_>> {
    match text.split_once("//") {
        Some((before, _)) if before.trim().is_empty() => None,
        Some((before, _)) => Some(Line { number, text: before.trim_end() }),
        None => Some(Line { number, text: text.trim_end() }),
    }
}

fn check_version(first: Option<Line>) -> Result<(), PuzzleError> {
    let Line { number, text } = first.unwrap_or(Line { number: 1, text: "" });
    match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["pack", VERSION] => Ok(()),
        ["pack", other] => fault(
            number,
            format!("the format's version is {}, and this program reads {VERSION}", quoted(other)),
        ),
        _ => fault(
            number,
            format!("a packing puzzle starts with the line `pack {VERSION}`, a comment with `//`"),
        ),
    }
}

fn sections<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Section<'a>>, PuzzleError> {
    let mut sections: Vec<Section> = Vec::new();
    let mut follows_blank = false;
    for line in lines {
        let mut words = line.text.split_whitespace();
        let Some(first) = words.next() else {
            follows_blank = true;
            continue;
        };
        match (keyword(first), sections.last_mut()) {
            (Some(keyword), _) => {
                let words = words.collect();
                sections.push(Section { line: line.number, keyword, words, rows: Vec::new() });
            }
            (None, Some(section)) if section.rows.is_empty() || !follows_blank => {
                section.rows.push(line);
            }
            (None, _) => return fault(line.number, not_a_heading(first)),
        }
        follows_blank = false;
    }
    Ok(sections)
}

fn keyword(word: &str) -> Option<Keyword> {
    match word.to_lowercase().trim_end_matches(':') {
        "piece" => Some(Keyword::Piece),
        "pieces" => Some(Keyword::Pieces),
        "board" => Some(Keyword::Board),
        _ => None,
    }
}

fn not_a_heading(word: &str) -> String {
    format!(
        "{} is not `piece`, `pieces` or `board`. A blank line ends a drawing, layers stand side by \
         side with `|` between them, and a comment starts with `//`",
        quoted(word)
    )
}
