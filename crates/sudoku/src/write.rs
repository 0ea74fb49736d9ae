//! Writing puzzles in the formats that other programs read.

use backtrail_variant::MAX_SIZE;

use crate::bits::{bit, digits};
use crate::{Grid, Puzzle, Shape};

/// A file format. A file is its [`header`](Self::header), its puzzles and its
/// [`footer`](Self::footer). `Json`, `Iss` and `Fpuzzles` keep the whole puzzle. No other holds
/// rules; of those only `Candidates` keeps pencil marks, and only `Grid` and `Ss` keep unusual
/// boxes: see [`caveat`](Self::caveat).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line for each puzzle, with `.` for a blank.
    Line,
    /// A drawn grid with borders.
    Grid,
    /// A line with every cell's candidates in fixed positions: 729 characters at 9x9.
    Candidates,
    /// SadMan and SudoCue: a line for each row.
    Sdk,
    /// Simple Sudoku: rows with bars between the boxes.
    Ss,
    /// OpenSudoku's XML.
    OpenSudoku,
    /// A column headed `puzzle`.
    Csv,
    /// JSON Lines: an object with `puzzle`, and `candidates` if there are pencil marks.
    /// A variant's `puzzle` is an ISS string, or else f-puzzles text.
    Json,
    /// A line for each puzzle, as the Interactive Sudoku Solver writes it. Up to 16x16.
    Iss,
    /// A line of compressed f-puzzles JSON for each puzzle, as after `?load=` in a link. Up to 16x16.
    Fpuzzles,
}

/// A format cannot hold a puzzle's rules or its size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl Format {
    /// The formats by the names that users give them.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 11] = [
        ("line", Self::Line),
        ("grid", Self::Grid),
        ("candidates", Self::Candidates),
        ("sdk", Self::Sdk),
        ("sdm", Self::Line),
        ("ss", Self::Ss),
        ("opensudoku", Self::OpenSudoku),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("iss", Self::Iss),
        ("fpuzzles", Self::Fpuzzles),
    ];

    /// What comes before the first puzzle.
    pub fn header(self) -> &'static str {
        match self {
            Self::OpenSudoku => concat!(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                "<opensudoku>\n  <name>Backtrail</name>\n"
            ),
            Self::Csv => "puzzle\n",
            _ => "",
        }
    }

    /// What comes after the last puzzle.
    pub fn footer(self) -> &'static str {
        if self == Self::OpenSudoku { "</opensudoku>\n" } else { "" }
    }

    /// Appends one puzzle, in whole lines. A grid of several lines ends with an empty one. If the
    /// format cannot hold the puzzle's rules or its size, nothing is appended.
    pub fn try_write(self, puzzle: &Puzzle, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let givens = puzzle.givens();
        match self {
            Self::Json => write_json(puzzle, out),
            Self::Iss | Self::Fpuzzles => out.extend(self.setters_text(puzzle)?.bytes()),
            _ if puzzle.is_variant() => {
                let cause =
                    "this format cannot hold the puzzle's rules; iss, fpuzzles and json can";
                return Err(WriteError(cause.into()));
            }
            Self::Line | Self::Csv => givens.write_line(out),
            Self::Candidates => puzzle.write_candidates(out),
            Self::Grid => out.extend(drawn(givens, " ", true).bytes()),
            Self::Ss => out.extend(drawn(givens, "", false).bytes()),
            Self::Sdk => {
                for row in givens.to_string().as_bytes().chunks(givens.shape().size()) {
                    out.extend(row.iter().chain(b"\n"));
                }
            }
            Self::OpenSudoku => {
                let data = givens.to_string().replace('.', "0");
                out.extend(format!("  <game data=\"{data}\" />").bytes());
            }
        }
        out.push(b'\n');
        Ok(())
    }

    fn setters_text(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let too_large =
            |_| WriteError(format!("this format holds grids up to {MAX_SIZE}x{MAX_SIZE}"));
        let variant = puzzle.to_variant().map_err(too_large)?;
        let text = if self == Self::Iss { variant.to_iss() } else { variant.to_fpuzzles() };
        text.map_err(|error| WriteError(error.to_string()))
    }

    /// [`try_write`](Self::try_write), with a line that loses nothing where that fails: for a
    /// variant, an ISS string or f-puzzles text. Backtrail reads it back, and other programs do not.
    pub fn write(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if self.try_write(puzzle, out).is_err() {
            self.write_substitute(puzzle, out);
        }
    }

    /// [`write`](Self::write), with a line of candidates where the format would drop pencil marks,
    /// and a remark such as `boxes=3x2` where it would drop those.
    pub fn write_whole(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        match self.drops_marks(puzzle) || self.drops_boxes(puzzle) {
            true => self.write_substitute(puzzle, out),
            false => self.write(puzzle, out),
        }
    }

    fn write_substitute(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let is_xml = self == Self::OpenSudoku;
        out.extend(if is_xml { "  <game data=\"" } else { "" }.bytes());
        if puzzle.is_variant() {
            let word = puzzle.to_word();
            out.extend(if is_xml { quick_xml::escape::escape(word) } else { word.into() }.bytes());
        } else if puzzle.has_marks() || self == Self::Candidates {
            puzzle.write_candidates(out);
        } else {
            puzzle.givens().write_line(out);
        }
        out.extend(puzzle.shape().remark().bytes());
        out.extend(if is_xml { "\" />\n" } else { "\n" }.bytes());
    }

    /// What a user should know of this puzzle as [`write`](Self::write) writes it, or with `whole`
    /// as [`write_whole`](Self::write_whole) does: what is dropped, or that OpenSudoku cannot open it.
    #[inline]
    pub fn caveat(self, puzzle: &Puzzle, whole: bool) -> Option<&'static str> {
        let is_xml = self == Self::OpenSudoku;
        if puzzle.fits_lanes() && !puzzle.has_marks() || self == Self::Json {
            None
        } else if puzzle.is_variant() || self.keeps_all() {
            let caveat = "this format cannot hold every puzzle, so some are on lines that only \
                          Backtrail reads back; json keeps all";
            self.try_write(puzzle, &mut Vec::new()).is_err().then_some(caveat)
        } else if is_xml && puzzle.shape() != Shape::CLASSIC && (whole || !self.drops_boxes(puzzle))
        {
            Some("OpenSudoku opens only 9x9 puzzles, though Backtrail reads this one back")
        } else if whole {
            let caveat = "OpenSudoku cannot open pencil marks, though Backtrail reads them back";
            (is_xml && puzzle.has_marks()).then_some(caveat)
        } else if self.drops_boxes(puzzle) {
            Some("this format drops the shape of the boxes; grid, ss and json keep it")
        } else {
            let caveat = "this format drops pencil marks; candidates and json keep them";
            self.drops_marks(puzzle).then_some(caveat)
        }
    }

    fn keeps_all(self) -> bool {
        matches!(self, Self::Json | Self::Iss | Self::Fpuzzles)
    }

    fn drops_marks(self, puzzle: &Puzzle) -> bool {
        puzzle.has_marks() && !self.keeps_all() && self != Self::Candidates
    }

    fn drops_boxes(self, puzzle: &Puzzle) -> bool {
        !puzzle.shape().is_usual() && !self.keeps_all() && !matches!(self, Self::Grid | Self::Ss)
    }
}

impl Shape {
    /// What follows a puzzle on its line to keep unusual boxes, such as ` boxes=3x2`; else nothing.
    #[doc(hidden)]
    pub fn remark(self) -> String {
        if self.is_usual() { String::new() } else { format!(" boxes={}", self.boxes()) }
    }
}

fn write_json(puzzle: &Puzzle, out: &mut Vec<u8>) {
    out.extend(format!("{{\"puzzle\":{}", serde_json::Value::from(puzzle.to_word())).bytes());
    if !puzzle.shape().is_usual() {
        out.extend(format!(",\"boxes\":\"{}\"", puzzle.shape().boxes()).bytes());
    }
    if puzzle.has_marks() && !puzzle.is_variant() {
        out.extend(b",\"candidates\":\"");
        puzzle.write_candidates(out);
        out.push(b'"');
    }
    out.push(b'}');
}

/// Rows with `gap` around each cell and bars between the boxes, and around them if `framed`.
fn drawn(grid: &Grid, gap: &str, framed: bool) -> String {
    let shape = grid.shape();
    let boxed = |cells: &[u8]| {
        let cells: String = cells.iter().map(|&d| format!("{}{gap}", shape.symbol(d))).collect();
        format!("{gap}{cells}")
    };
    let join = |parts: Vec<String>, bar: &str| {
        let edge = if framed { bar } else { "" };
        format!("{edge}{}{edge}\n", parts.join(bar))
    };
    let dashes = "-".repeat(boxed(&grid.digits()[..shape.box_columns()]).len());
    let rule = join(vec![dashes; shape.box_rows()], if framed { "+" } else { "-" });
    let row = |cells: &[u8]| join(cells.chunks(shape.box_columns()).map(boxed).collect(), "|");
    let band = |cells: &[u8]| cells.chunks(shape.size()).map(row).collect::<String>();
    let bands: Vec<_> = grid.digits().chunks(shape.size() * shape.box_rows()).map(band).collect();
    let edge = if framed { rule.as_str() } else { "" };
    format!("{edge}{}{edge}", bands.join(&rule))
}

impl Puzzle {
    /// One line that loses nothing: its [word](Self::to_word), or JSON if that would drop pencil
    /// marks or unusual boxes. Libraries store it.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        if self.is_variant() {
            return self.to_word();
        }
        let mut line = Vec::new();
        let is_plain = !self.has_marks() && self.shape().is_usual();
        if is_plain { Format::Line } else { Format::Json }.write(self, &mut line);
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    }

    /// What stands for the puzzle in an answer: its givens, or the whole of a variant as an ISS
    /// string or f-puzzles text.
    #[doc(hidden)]
    pub fn to_word(&self) -> String {
        match self.rules().and_then(|_| self.to_variant().ok()) {
            Some(variant) => variant.to_text(),
            None => self.givens().to_string(),
        }
    }

    /// Appends a place for each digit of each cell, and nothing of boxes or rules.
    #[doc(hidden)]
    pub fn write_candidates(&self, out: &mut Vec<u8>) {
        let shape = self.shape();
        for allowed in self.allowed() {
            let shown = |digit| if allowed & bit(digit) == 0 { 0 } else { digit };
            out.extend(digits(shape.all_digits()).map(|digit| shape.symbol(shown(digit)) as u8));
        }
    }
}
