//! Writing puzzles in the formats that other programs read.

use crate::bits::{bit, digits};
use crate::{Grid, Puzzle, Shape};

/// A file format. A file is its [`header`](Self::header), its puzzles and its
/// [`footer`](Self::footer). Only `Candidates` and `Json` keep pencil marks, and only `Grid`, `Ss`
/// and `Json` keep unusual boxes: see [`caveat`](Self::caveat).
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
    Json,
}

impl Format {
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

    /// Appends one puzzle, in whole lines. A grid of several lines ends with an empty one.
    pub fn write(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let givens = puzzle.givens();
        match self {
            Self::Line | Self::Csv => givens.write_line(out),
            Self::Candidates => write_candidates(puzzle, out),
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
            Self::Json => {
                out.extend(format!("{{\"puzzle\":\"{givens}\"").bytes());
                if !puzzle.shape().is_usual() {
                    out.extend(format!(",\"boxes\":\"{}\"", puzzle.shape().boxes()).bytes());
                }
                if puzzle.has_marks() {
                    out.extend(b",\"candidates\":\"");
                    write_candidates(puzzle, out);
                    out.push(b'"');
                }
                out.push(b'}');
            }
        }
        out.push(b'\n');
    }

    /// [`write`](Self::write), with a line of candidates where the format would drop pencil marks,
    /// and a remark such as `boxes=3x2` where it would drop those.
    pub fn write_whole(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if !self.drops_marks(puzzle) && !self.drops_boxes(puzzle) {
            return self.write(puzzle, out);
        }
        let is_xml = self == Self::OpenSudoku;
        out.extend(if is_xml { "  <game data=\"" } else { "" }.bytes());
        match puzzle.has_marks() || self == Self::Candidates {
            true => write_candidates(puzzle, out),
            false => puzzle.givens().write_line(out),
        }
        out.extend(puzzle.shape().remark().bytes());
        out.extend(if is_xml { "\" />\n" } else { "\n" }.bytes());
    }

    /// What a user should know of this puzzle as [`write`](Self::write) writes it, or with `whole`
    /// as [`write_whole`](Self::write_whole) does: what is dropped, or that OpenSudoku cannot open it.
    #[inline]
    pub fn caveat(self, puzzle: &Puzzle, whole: bool) -> Option<&'static str> {
        let is_xml = self == Self::OpenSudoku;
        if puzzle.shape() == Shape::CLASSIC && !puzzle.has_marks() {
            None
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

    fn drops_marks(self, puzzle: &Puzzle) -> bool {
        puzzle.has_marks() && !matches!(self, Self::Candidates | Self::Json)
    }

    fn drops_boxes(self, puzzle: &Puzzle) -> bool {
        !puzzle.shape().is_usual() && !matches!(self, Self::Grid | Self::Ss | Self::Json)
    }
}

impl Shape {
    /// What follows a puzzle on its line to keep unusual boxes, such as ` boxes=3x2`; else nothing.
    #[doc(hidden)]
    pub fn remark(self) -> String {
        if self.is_usual() { String::new() } else { format!(" boxes={}", self.boxes()) }
    }
}

fn write_candidates(puzzle: &Puzzle, out: &mut Vec<u8>) {
    let shape = puzzle.shape();
    for allowed in puzzle.allowed() {
        let shown = digits(shape.all_digits()).map(|d| if allowed & bit(d) == 0 { 0 } else { d });
        out.extend(shown.map(|digit| shape.symbol(digit) as u8));
    }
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
    /// One line that loses nothing: the givens, or JSON if there are pencil marks or unusual boxes.
    /// Libraries store it.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let mut line = Vec::new();
        let is_plain = !self.has_marks() && self.shape().is_usual();
        if is_plain { Format::Line } else { Format::Json }.write(self, &mut line);
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    }
}
