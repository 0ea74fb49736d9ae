//! Writing puzzles in the formats that other programs read.

use crate::bits::{bit, digits};
use crate::{Grid, Puzzle};

/// A file format. A file is its [`header`](Self::header), its puzzles and its
/// [`footer`](Self::footer). Only `Candidates` and `Json` keep pencil marks.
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

    /// [`write`](Self::write), with a line of candidates where the format would drop pencil marks.
    pub fn write_whole(self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        match self {
            _ if self == Self::Json || !puzzle.has_marks() => self.write(puzzle, out),
            Self::OpenSudoku => {
                out.extend(b"  <game data=\"");
                write_candidates(puzzle, out);
                out.extend(b"\" />\n");
            }
            _ => Self::Candidates.write(puzzle, out),
        }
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
    /// One line that loses nothing: the givens, or JSON if there are pencil marks. Libraries store it.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let mut line = Vec::new();
        if self.has_marks() { Format::Json } else { Format::Line }.write(self, &mut line);
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    }
}
