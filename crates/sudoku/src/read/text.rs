//! Reading text line by line, where what a line means depends on those before it.

use super::line::{Line, classify, normalise, whole};
use super::prose::{
    is_comment, is_date, is_placeholder, is_record_under, is_remark, is_row_of, solution_column,
    without_field,
};
use super::rows::{Row, Rows};
use super::source::{MAX_LINE, NOT_TEXT, Source, is_binary};
use super::{Layout, ReadError, ReadOptions, Record, common, json};
use crate::Puzzle;

/// Sections of a SadMan file that hold a grid which is not the puzzle.
const OTHER_GRIDS: [&str; 5] = ["[state]", "[pencilmarks]", "[solution]", "[colours]", "[colors]"];

/// The latest record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Latest {
    Nothing,
    /// A one-line puzzle of this size, after this many delimiters.
    OneLine {
        size: usize,
        column: usize,
    },
    Drawn,
}

pub(super) struct TextReader {
    options: ReadOptions,
    /// The number of the line being read.
    line: u64,
    /// A line feed may yet complete the last line's ending.
    after_return: bool,
    rows: Rows,
    latest: Latest,
    /// The latest text before the first record, and its line.
    title: Option<(u64, String)>,
    /// The latest line that was blank, a comment or a heading.
    latest_break: u64,
    in_other_section: bool,
    dashes_are_blanks: bool,
    /// Where a header says that the solutions are, which must never be taken for puzzles.
    solution_column: Option<usize>,
}

impl TextReader {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            line: 1,
            after_return: false,
            rows: Rows::new(options),
            latest: Latest::Nothing,
            title: None,
            latest_break: 0,
            in_other_section: false,
            dashes_are_blanks: false,
            solution_column: None,
        }
    }

    /// Reads the lines at hand, or else waits for more. Returns whether the input goes on.
    pub fn read(&mut self, source: &mut Source, out: &mut Vec<Record>) -> Result<bool, ReadError> {
        let result = self.read_lines(source, out);
        if result != Ok(true) {
            self.end_rows(out);
        }
        if let (Ok(false), Latest::Nothing, Some((line, _))) = (&result, self.latest, &self.title) {
            out.push(Record::new(*line, Err("there is no puzzle here".into())));
        }
        result
    }

    fn read_lines(
        &mut self,
        source: &mut Source,
        out: &mut Vec<Record>,
    ) -> Result<bool, ReadError> {
        if memchr::memchr2(b'\n', b'\r', source.unread()).is_none() {
            self.admit(source.unread())?;
            if source.fill().map_err(|error| ReadError::new(self.line, error.to_string()))? == 0 {
                return self.take_line(source.unread(), out).map(|()| false);
            }
        }
        let (bytes, mut start) = (source.unread(), 0);
        out.reserve(bytes.len() / 82);
        while start < bytes.len() {
            let rest = &bytes[start..];
            if std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
                start += 1;
                continue;
            }
            let quick =
                (self.rows.is_empty() && !self.in_other_section && self.solution_column != Some(0))
                    .then(|| common::line(rest));
            let end = match quick.flatten() {
                Some((cells, end)) => {
                    common::push(self.line, cells, out);
                    self.latest = Latest::OneLine { size: 9, column: 0 };
                    end
                }
                None => match memchr::memchr2(b'\n', b'\r', rest) {
                    Some(end) => self.take_line(&rest[..end], out).map(|()| end)?,
                    None => break,
                },
            };
            self.after_return = rest[end] == b'\r';
            self.line += 1;
            start += end + 1;
        }
        if self.options.interactive && start == bytes.len() {
            let first = self.latest == Latest::Nothing;
            self.with_rows(out, |rows, out| rows.pause(first, out));
        }
        source.consume(start);
        Ok(true)
    }

    /// Refuses what cannot be a line, or the start of one.
    fn admit(&self, line: &[u8]) -> Result<(), ReadError> {
        if is_binary(line) {
            Err(ReadError::new(self.line, NOT_TEXT))
        } else if line.len() > MAX_LINE {
            Err(ReadError::new(self.line, "the line is longer than 1 MB; reading stops here"))
        } else {
            Ok(())
        }
    }

    fn take_line(&mut self, line: &[u8], out: &mut Vec<Record>) -> Result<(), ReadError> {
        self.admit(line)?;
        let line = normalise(line);
        let text = line.trim();
        let is_section = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if is_section.is_some_and(|name| name.len() > 1 && name.chars().all(char::is_alphabetic)) {
            self.end_rows(out);
            self.in_other_section = OTHER_GRIDS.contains(&text.to_lowercase().as_str());
            self.latest_break = self.line;
        } else if self.in_other_section {
        } else if line.trim_matches(' ').is_empty() || is_comment(text) {
            self.with_rows(out, Rows::gap);
            self.latest_break = self.line;
        } else if let Some(puzzles) = json::puzzles(text, self.options) {
            self.end_rows(out);
            out.extend(puzzles.into_iter().map(|puzzle| Record::new(self.line, puzzle)));
            self.latest = Latest::Drawn;
        } else if let Some(column) = self.solution_column
            && self.title.as_ref().is_some_and(|(_, header)| is_row_of(header, &line))
        {
            let rest = without_field(&line, column);
            match classify(&rest, self.options) {
                Line::Puzzle(..) => self.take_content(&rest, out),
                Line::Row(cells) if cells.len() == 16 => self.take_content(&rest, out),
                _ => self.take_puzzle(Err(why_no_puzzle(&rest)), 0, out),
            }
        } else {
            self.take_content(&line, out);
        }
        Ok(())
    }

    fn take_content(&mut self, line: &str, out: &mut Vec<Record>) {
        let dashes = line.len() >= 70 && line.bytes().all(|byte| byte == b'-');
        match classify(line, self.options) {
            Line::Puzzle(puzzle, column) => {
                self.dashes_are_blanks = line.contains("--");
                self.take_puzzle(puzzle, column, out);
            }
            Line::Rule if dashes && self.dashes_are_blanks => {
                self.take_puzzle(
                    Err(format!("the puzzle has {} cells, not 81", line.len())),
                    0,
                    out,
                );
            }
            Line::Rule => self.latest_break = self.line,
            Line::Text if line.trim_matches([',', ';', '\t', ' ', '"']).is_empty() => {
                self.with_rows(out, Rows::gap);
                self.latest_break = self.line;
            }
            Line::Row(_) if is_date(line) => self.take_text(line.trim(), out),
            Line::Row(cells) if self.options.layout == Layout::Lines => {
                if !super::line::is_rule(&cells) {
                    self.take_puzzle(whole(&cells, self.options), 0, out);
                }
            }
            Line::Row(cells) => {
                let row = Row { line: self.line, cells };
                self.with_rows(out, |rows, out| rows.push(row, out));
            }
            Line::Text => self.take_text(line.trim(), out),
        }
    }

    fn take_puzzle(
        &mut self,
        puzzle: Result<Puzzle, String>,
        column: usize,
        out: &mut Vec<Record>,
    ) {
        self.end_rows(out);
        let puzzle = puzzle.and_then(|puzzle| self.against_latest(puzzle, column));
        match &puzzle {
            Ok(puzzle) => self.latest = Latest::OneLine { size: puzzle.shape().size(), column },
            Err(_) if self.latest == Latest::Nothing => {
                self.latest = Latest::OneLine { size: 0, column };
            }
            Err(_) => {}
        }
        out.push(Record::new(self.line, puzzle));
    }

    /// Catches damage that leaves something readable: a line cut to the length of a smaller grid,
    /// or a lost puzzle whose solution remains.
    fn against_latest(&self, puzzle: Puzzle, column: usize) -> Result<Puzzle, String> {
        let Latest::OneLine { size, column: usual } = self.latest else { return Ok(puzzle) };
        let shape = puzzle.shape();
        if shape.size() < size && !is_plausible(&puzzle) {
            Err(format!("the puzzle has {} cells, not {}", shape.cells(), size * size))
        } else if column > usual && puzzle.givens().filled() == shape.cells() {
            Err(format!("column {} holds no puzzle", usual + 1))
        } else {
            Ok(puzzle)
        }
    }

    fn take_text(&mut self, text: &str, out: &mut Vec<Record>) {
        self.end_rows(out);
        if self.is_heading(text) {
            if self.latest == Latest::Nothing {
                self.title = Some((self.line, text.to_owned()));
                self.solution_column = solution_column(text);
            }
            self.latest_break = self.line;
        } else {
            self.take_puzzle(Err(why_no_puzzle(text)), 0, out);
        }
    }

    /// Whether text is a title or a remark, rather than a record that has lost its puzzle.
    fn is_heading(&self, text: &str) -> bool {
        let title = self.title.as_ref().map(|(_, title)| title.as_str());
        match self.latest {
            _ if is_placeholder(text) => false,
            Latest::Drawn => true,
            Latest::Nothing => !title.is_some_and(|header| is_record_under(header, text)),
            Latest::OneLine { .. } => is_remark(text, title, self.latest_break + 1 == self.line),
        }
    }

    fn end_rows(&mut self, out: &mut Vec<Record>) {
        // A lone number is a count above the puzzles or a checksum below one, but amid one-line
        // puzzles it is what is left of one.
        if self.rows.only_label() && !matches!(self.latest, Latest::OneLine { .. }) {
            self.rows.clear();
            self.title.get_or_insert((self.line.saturating_sub(1).max(1), String::new()));
        }
        self.with_rows(out, Rows::end);
    }

    fn with_rows(&mut self, out: &mut Vec<Record>, act: impl FnOnce(&mut Rows, &mut Vec<Record>)) {
        let before = out.len();
        act(&mut self.rows, out);
        for record in &mut out[before..] {
            let Ok(puzzle) = &record.puzzle else {
                if self.latest == Latest::Nothing {
                    self.latest = Latest::Drawn;
                }
                continue;
            };
            if puzzle.shape().size() > 4 {
                self.latest = Latest::Drawn;
                continue;
            }
            *record = Record::new(record.line, self.against_latest(puzzle.clone(), 0));
            if record.puzzle.is_ok() {
                self.latest = Latest::Drawn;
            }
        }
    }
}

fn why_no_puzzle(text: &str) -> String {
    match text.contains("E+") || text.contains("e+") {
        true => "a spreadsheet has rounded this puzzle to a number; store it as text".into(),
        false => "there is no puzzle on this line; if it is a remark, start it with #".into(),
    }
}

/// Whether a puzzle could be meant as it is: it uses nearly all its digits, and they do not clash.
fn is_plausible(puzzle: &Puzzle) -> bool {
    let mut used: Vec<_> = puzzle.givens().digits().iter().filter(|&&digit| digit != 0).collect();
    used.sort_unstable();
    used.dedup();
    used.len() + 1 >= puzzle.shape().size() && puzzle.flaw().is_none()
}
