//! Reading text line by line, where what a line means depends on those before it.

use super::cells::whole;
use super::drawn::Rows;
use super::field::{self, Found, Notation};
use super::json::Document;
use super::line::{Line, Row, classify, normalise};
use super::source::{MAX_LINE, NOT_TEXT, Source, is_binary};
use super::table::Table;
use super::{Batch, Layout, ReadError, ReadOptions, Record, common, prose};
use crate::Puzzle;
use crate::shape::MAX_SIZE;

/// Sections of a SadMan file that hold a grid which is not the puzzle.
const OTHER_GRIDS: [&str; 5] = ["state", "pencilmarks", "solution", "colours", "colors"];

const ON_LINE: &str = "there is no puzzle on this line; if it is a remark, start it with #";
const IN_ROW: &str = "there is no puzzle in this row (a solution does not count as one)";

/// The latest record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Latest {
    Nothing,
    /// A one-line puzzle of this size, and its column if it had blanks.
    OneLine {
        size: usize,
        column: Option<usize>,
    },
    Drawn,
}

/// What the latest heading says of the lines below it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Puzzles,
    /// Full grids are passed over, up to the next heading or puzzle.
    Solutions,
    /// Everything is passed over, up to the next `[section]`.
    Other,
}

pub(super) struct TextReader {
    options: ReadOptions,
    /// The number of the line being read.
    line: u64,
    /// A line feed may yet complete the last line's ending.
    after_return: bool,
    rows: Rows,
    table: Option<Table>,
    json: Option<Document>,
    section: Section,
    latest: Latest,
    /// Whether any puzzle so far had blanks. If none had, full grids are what the file is for.
    has_blanks: bool,
    /// The latest text before the first record, and its line.
    title: Option<(u64, String)>,
    /// The latest line that was blank, a comment or a heading.
    latest_break: u64,
}

impl TextReader {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            line: 1,
            after_return: false,
            rows: Rows::new(options),
            table: None,
            json: None,
            section: Section::Puzzles,
            latest: Latest::Nothing,
            has_blanks: false,
            title: None,
            latest_break: 0,
        }
    }

    /// Reads the lines at hand, or else waits for more. Returns whether the input goes on.
    pub fn read(&mut self, source: &mut Source, out: &mut Batch) -> Result<bool, ReadError> {
        let result = self.read_lines(source, out);
        if result != Ok(true) {
            self.end_json(out);
            self.end_rows(out);
        }
        match (&result, self.latest, &self.title) {
            (Ok(false), ..) if self.open_lines() > 0 => return Err(self.unclosed_quote(1)),
            (Ok(false), Latest::Nothing, Some((line, _))) => {
                out.records.push(Record::new(*line, Err("there is no puzzle here".into())));
            }
            _ => {}
        }
        result
    }

    fn read_lines(&mut self, source: &mut Source, out: &mut Batch) -> Result<bool, ReadError> {
        if memchr::memchr2(b'\n', b'\r', source.unread()).is_none() {
            self.admit(source.unread())?;
            if source.fill().map_err(|error| ReadError::new(self.line, error.to_string()))? == 0 {
                return self.take_line(source.unread(), out).map(|()| false);
            }
        }
        let bytes = source.unread();
        let mut start = 0;
        let mut expects_line = self.expects_line();
        out.records.reserve(bytes.len() / 82);
        while start < bytes.len() {
            let rest = &bytes[start..];
            if std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
                start += 1;
                continue;
            }
            let end = if expects_line && let Some((cells, end)) = common::line(rest) {
                common::push(self.line, cells, &mut out.records);
                self.latest = Latest::OneLine { size: 9, column: Some(0) };
                self.has_blanks = true;
                end
            } else {
                let Some(end) = memchr::memchr2(b'\n', b'\r', rest) else { break };
                self.take_line(&rest[..end], out)?;
                expects_line = self.expects_line();
                end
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

    /// Whether 81 cells at the start of the next line would be a puzzle.
    fn expects_line(&self) -> bool {
        self.rows.is_empty()
            && self.json.is_none()
            && self.section == Section::Puzzles
            && self.table.as_ref().is_none_or(Table::starts_with_puzzle)
    }

    /// Refuses what cannot be a line, or the start of one.
    fn admit(&self, line: &[u8]) -> Result<(), ReadError> {
        if is_binary(line) {
            Err(ReadError::new(self.line, NOT_TEXT))
        } else if line.len() > MAX_LINE {
            Err(ReadError::new(self.line, "the line is longer than 4 MB; reading stops here"))
        } else if self.table.as_ref().is_some_and(|table| table.open_bytes() > MAX_LINE) {
            Err(self.unclosed_quote(0))
        } else {
            Ok(())
        }
    }

    fn open_lines(&self) -> u64 {
        self.table.as_ref().map_or(0, Table::open_lines)
    }

    /// `fed` is 1 if the table has had the line being read.
    fn unclosed_quote(&self, fed: u64) -> ReadError {
        let cause = "a quote opens in this row and never closes; reading stops here";
        ReadError::new(self.line + fed - self.open_lines(), cause)
    }

    fn take_line(&mut self, line: &[u8], out: &mut Batch) -> Result<(), ReadError> {
        if self.json.is_none() && self.table.is_none() && self.section != Section::Other {
            match common::drawn(line, self.rows.has_dots()) {
                Some(Line::Row(row)) => self.take_row(row, out),
                Some(_) => self.latest_break = self.line,
                None if line.is_empty() => self.take_gap(out),
                None => return self.take_uncommon(line, out),
            }
            return Ok(());
        }
        self.take_uncommon(line, out)
    }

    fn take_uncommon(&mut self, line: &[u8], out: &mut Batch) -> Result<(), ReadError> {
        self.admit(line)?;
        let line = normalise(line);
        let is_free = self.section != Section::Other && self.open_lines() == 0;
        let text = line.trim();
        if self.json.is_some() || is_free && Document::starts_with(text) {
            if self.json.get_or_insert_default().add(self.line, text) {
                self.end_json(out);
            }
        } else if self.section == Section::Other || !self.take_table_row(&line, out) {
            self.take_text(&line, out);
        }
        Ok(())
    }

    fn end_json(&mut self, out: &mut Batch) {
        let Some(document) = self.json.take() else { return };
        let mut found = Batch::default();
        let is_json = document.read(self.options, &mut found);
        out.warnings.append(&mut found.warnings);
        if is_json {
            self.end_rows(out);
            self.take_records(found.records, out);
            self.latest = Latest::Drawn;
            return;
        }
        let last = self.line;
        for (line, number) in document.text.lines().zip(document.first_line..) {
            self.line = number;
            self.take_text(line, out);
        }
        self.line = last;
    }

    /// Takes a line under a header, and returns whether it belongs to the table.
    fn take_table_row(&mut self, line: &str, out: &mut Batch) -> bool {
        let Some(table) = &mut self.table else { return false };
        let first_line = self.line - table.open_lines();
        if first_line == self.line && line.trim().is_empty() {
            return false;
        }
        let Some(fields) = table.feed(line) else { return true };
        let is_row = table.is_row(&fields);
        if !is_row && first_line == self.line {
            return false;
        }
        let found = table.puzzle(&fields, self.options);
        let heads_another = |other: Table| {
            let is_first = self.latest == Latest::Nothing;
            other.names_puzzles() || is_first && other.is_words() && !table.names_puzzles()
        };
        let is_cells = |line: Line| match line {
            Line::Puzzle(found) => !found.is_full() || fields.len() > MAX_SIZE,
            Line::Row(_) | Line::Border => true,
            Line::Text => false,
        };
        let found = match found {
            // Under a mere title, a short run may be a row of a large grid.
            Some(found) if found.length > MAX_SIZE || !table.is_doubtful() => found,
            _ if first_line < self.line => Found::whole(Err(why_no_puzzle(line, IN_ROW))),
            _ if line.starts_with("# ") || !table.is_words() => return false,
            _ if Table::under(line).is_some_and(heads_another) => return false,
            // The fields may be a cell each.
            _ if !table.is_certain() && is_cells(classify(line, self.options)) => return false,
            _ => Found::whole(Err(why_no_puzzle(line, IN_ROW))),
        };
        self.take_puzzle(first_line, found, out);
        true
    }

    /// Takes a line that stands by itself.
    fn take_text(&mut self, line: &str, out: &mut Batch) {
        let text = line.trim();
        if let Some(name) = prose::section(text) {
            self.end_rows(out);
            let is_other = OTHER_GRIDS.contains(&name.to_lowercase().as_str());
            self.section = if is_other { Section::Other } else { Section::Puzzles };
            self.latest_break = self.line;
        } else if self.section == Section::Other {
        } else if line.trim_matches(' ').is_empty() || prose::is_comment(text) {
            if self.latest == Latest::Nothing {
                self.table = Table::under(text).filter(Table::is_certain).or(self.table.take());
            }
            self.take_gap(out);
        } else {
            let kind = classify(line, self.options);
            if matches!(kind, Line::Puzzle(_) | Line::Row(_)) {
                self.table.take_if(|table| table.is_doubtful());
            }
            // A word after the grid is a remark, not a label.
            let is_labelled =
                || !text.starts_with(char::is_numeric) && prose::labels_solution(text);
            match kind {
                Line::Puzzle(found) if found.is_full() && is_labelled() => {}
                Line::Puzzle(found) => self.take_puzzle(self.line, found, out),
                Line::Row(row) if row.is_solution() && is_labelled() => {}
                Line::Row(row) => self.take_row(row, out),
                Line::Border => self.latest_break = self.line,
                Line::Text if field::words(text).next().is_none() => self.take_gap(out),
                Line::Text => self.take_prose(text, out),
            }
        }
    }

    fn take_gap(&mut self, out: &mut Batch) {
        self.with_rows(out, Rows::gap);
        self.latest_break = self.line;
    }

    #[inline]
    fn take_row(&mut self, row: Row, out: &mut Batch) {
        if self.options.layout != Layout::Lines {
            let row = Row { line: self.line, ..row };
            self.with_rows(out, |rows, out| rows.push(row, out));
        } else if !row.is_doubtful() {
            self.take_puzzle(self.line, Found::whole(whole(&row.cells, self.options)), out);
        }
    }

    fn take_puzzle(&mut self, line: u64, found: Found, out: &mut Batch) {
        self.end_rows(out);
        let is_full = found.is_full();
        if is_full && self.section == Section::Solutions {
            return;
        }
        self.section = Section::Puzzles;
        self.has_blanks |= !is_full;
        if found.has_rival {
            out.warn(line, "a second puzzle on this line is passed over");
        }
        out.warn_of_rules(line, found.warnings);
        let is_cells = found.notation == Notation::Cells;
        let puzzle = match self.latest {
            _ if !is_cells => found.puzzle,
            Latest::OneLine { column: Some(usual), .. } if is_full && usual != found.column => {
                Err(format!("column {} holds no puzzle", usual + 1))
            }
            _ => found.puzzle.and_then(|puzzle| self.unless_cut(puzzle)),
        };
        if puzzle.is_ok() || self.latest == Latest::Nothing {
            let size =
                puzzle.as_ref().ok().filter(|_| is_cells).map_or(0, |puzzle| puzzle.shape().size());
            let column = (puzzle.is_ok() && !is_full).then_some(found.column);
            self.latest = Latest::OneLine { size, column };
        }
        out.records.push(Record::new(line, puzzle));
    }

    /// Catches a line that was cut to the length of a smaller grid.
    fn unless_cut(&self, puzzle: Puzzle) -> Result<Puzzle, String> {
        let shape = puzzle.shape();
        match self.latest {
            Latest::OneLine { size, .. } if shape.size() < size && !is_plausible(&puzzle) => {
                Err(format!("the puzzle has {} cells, not {}", shape.cells(), size * size))
            }
            _ => Ok(puzzle),
        }
    }

    /// Takes a title, a header or a remark; or reports a record that has lost its puzzle.
    fn take_prose(&mut self, text: &str, out: &mut Batch) {
        self.end_rows(out);
        let table = Table::under(text);
        let is_label = table.is_none()
            && prose::labels_solution(text)
            && (self.has_blanks || text.ends_with(':'));
        let is_heading = match self.latest {
            _ if prose::is_placeholder(text) => false,
            Latest::Drawn | Latest::Nothing => true,
            _ if is_label || table.as_ref().is_some_and(Table::names_puzzles) => true,
            Latest::OneLine { .. } => {
                let title = self.title.as_ref().map(|(_, title)| title.as_str());
                prose::is_remark(text, title, self.latest_break + 1 == self.line)
            }
        };
        if !is_heading {
            return self.take_puzzle(
                self.line,
                Found::whole(Err(why_no_puzzle(text, ON_LINE))),
                out,
            );
        }
        let is_first = self.latest == Latest::Nothing;
        if is_first {
            self.title = Some((self.line, text.to_owned()));
        }
        if let Some(table) = table.filter(|table| is_first || table.names_puzzles()) {
            self.table = Some(table);
        }
        self.section = if is_label { Section::Solutions } else { Section::Puzzles };
        self.latest_break = self.line;
    }

    fn end_rows(&mut self, out: &mut Batch) {
        // A lone number is a count above the puzzles or a checksum below one, but amid one-line
        // puzzles it is what is left of one.
        if self.rows.only_label() && !matches!(self.latest, Latest::OneLine { .. }) {
            self.rows.clear();
            self.title.get_or_insert((self.line.saturating_sub(1).max(1), String::new()));
        }
        self.with_rows(out, Rows::end);
    }

    #[inline]
    fn with_rows(&mut self, out: &mut Batch, act: impl FnOnce(&mut Rows, &mut Vec<Record>)) {
        let mut records = Vec::new();
        act(&mut self.rows, &mut records);
        if !records.is_empty() {
            self.take_records(records, out);
        }
    }

    /// Takes what several lines have made.
    fn take_records(&mut self, records: Vec<Record>, out: &mut Batch) {
        for mut record in records {
            match &record.puzzle {
                Ok(puzzle) if self.section == Section::Solutions && puzzle.is_full() => continue,
                Ok(puzzle) if puzzle.shape().size() == 4 && !puzzle.is_variant() => {
                    record = Record::new(record.line, self.unless_cut(puzzle.clone()));
                }
                _ => {}
            }
            if record.puzzle.is_ok() || self.latest == Latest::Nothing {
                self.latest = Latest::Drawn;
            }
            self.section = Section::Puzzles;
            self.has_blanks |= !record.puzzle.as_ref().is_ok_and(Puzzle::is_full);
            out.records.push(record);
        }
    }
}

fn why_no_puzzle(text: &str, otherwise: &str) -> String {
    let rounded = "a spreadsheet has rounded this puzzle to a number; store it as text";
    if field::is_rounded(text) { rounded } else { otherwise }.into()
}

/// Whether a puzzle could be meant as it is: it uses nearly all its digits, and they do not clash.
fn is_plausible(puzzle: &Puzzle) -> bool {
    let mut used: Vec<_> = puzzle.givens().digits().iter().filter(|&&digit| digit != 0).collect();
    used.sort_unstable();
    used.dedup();
    used.len() + 1 >= puzzle.shape().size() && puzzle.flaw().is_none()
}
