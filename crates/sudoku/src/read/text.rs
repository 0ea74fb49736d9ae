//! Text, line by line: each line goes to the first layout that takes it.

use super::drawn::Rows;
use super::found::Found;
use super::line::{Line, Row, classify};
use super::report::{Latest, Report};
use super::source::Source;
use super::table::Table;
use super::{Extent, Layout, ReadError, Record, common, further_lines, json, prose};

const NO_PUZZLE: &str = "there is no puzzle on this line; if it is a remark, start it with #";

const PASSED_OVER: &str = "this text is no puzzle, and is passed over";

#[derive(Default)]
pub(super) struct TextReader {
    /// The number of the line being read.
    line: u64,
    rows: Rows,
    table: Option<Table>,
    /// Everything is passed over, up to the next `[section]`.
    in_other_section: bool,
    /// The latest text before the first record, and its line.
    title: Option<(u64, String)>,
    /// The latest line that was blank, a comment or a heading.
    latest_break: u64,
}

impl TextReader {
    /// Reads the lines at hand, or else waits for more. Returns whether the input goes on.
    pub fn read(&mut self, source: &mut Source, out: &mut Report) -> Result<bool, ReadError> {
        let result = self.read_lines(source, out);
        if result != Ok(true) {
            self.end_rows(out);
            out.release();
        } else if out.options.interactive && source.unread().is_empty() {
            self.rows.pause(out);
        }
        if let (Ok(false), Latest::Nothing, Some((line, _))) = (&result, out.latest, &self.title) {
            out.add(Record::new(*line, Err("there is no puzzle here".into())));
        }
        result
    }

    fn read_lines(&mut self, source: &mut Source, out: &mut Report) -> Result<bool, ReadError> {
        let Some(mut length) = source.wait_for_line()? else { return Ok(false) };
        let position = source.position();
        loop {
            if !(self.expects_lines(out) && common::take_lines(source, out)) {
                self.take_line(source, length, out)?;
            }
            // A record of several lines may have fetched more input, which is the next batch's.
            match source.line_at_hand() {
                Some(next) if source.position() == position => length = next,
                _ => return Ok(true),
            }
        }
    }

    /// Whether 81 cells at the start of the next line would be a puzzle.
    fn expects_lines(&self, out: &Report) -> bool {
        self.rows.is_empty()
            && !self.in_other_section
            && !out.in_solutions
            && out.held.is_none()
            && self.table.as_ref().is_none_or(|table| table.starts_with_puzzle(out))
    }

    fn take_line(
        &mut self,
        source: &mut Source,
        length: usize,
        out: &mut Report,
    ) -> Result<(), ReadError> {
        self.line = source.line;
        let is_free = self.table.is_none() && !self.in_other_section;
        if is_free && let Some(line) = common::drawn(&source.unread()[..length], &self.rows) {
            source.skip_line(length);
            self.take(line, "", out);
        } else if !self.in_other_section
            && let Some((puzzles, extent)) = json::read(source, length, out)?
        {
            self.end_rows(out);
            for puzzle in puzzles {
                out.add(Record { extent, ..Record::new(self.line, puzzle) });
            }
        } else if let Some(table) = self.table.as_mut().filter(|_| !self.in_other_section)
            && let Some(found) = table.row(source, length, out)?
        {
            self.end_rows(out);
            out.add_found(self.line, Extent::Row(further_lines(self.line, source.line - 1)), found);
        } else {
            let text = source.text(length);
            source.skip_lines(1)?;
            if let Some(holds_puzzle) = prose::section(text.trim()) {
                self.end_rows(out);
                self.in_other_section = !holds_puzzle;
                self.latest_break = self.line;
                out.in_solutions = false;
            } else if !self.in_other_section {
                self.take_alone(&text, out);
            }
        }
        Ok(())
    }

    /// Takes a line that is no part of a table or of JSON.
    fn take_alone(&mut self, line: &str, out: &mut Report) {
        let text = line.trim();
        if prose::is_comment(text) {
            if out.latest == Latest::Nothing {
                self.table = Table::under(text).filter(Table::is_certain).or(self.table.take());
            }
            self.take(Line::Gap, text, out);
            if prose::heads_solution(text) {
                out.expect_solutions();
            }
            return;
        }
        for key in prose::rule_keys(text) {
            out.warn(
                self.line,
                format!("passed over `{key}`; the puzzle is read as a classic one"),
            );
        }
        let line = classify(line, out.options);
        if matches!(line, Line::Puzzle(_) | Line::Row(_)) {
            self.table.take_if(|table| table.is_doubtful());
        }
        // A word after the grid is a remark, not a label.
        let is_labelled = || {
            !prose::without_list_number(text).starts_with(char::is_numeric)
                && prose::labels_solution(text, out.has_blanks)
        };
        if !(line.is_full() && is_labelled()) {
            self.take(line, text, out);
        }
    }

    #[inline(always)]
    fn take(&mut self, line: Line, text: &str, out: &mut Report) {
        match line {
            Line::Puzzle(found) => self.take_puzzle(found, out),
            Line::Row(row) if out.options.layout != Layout::Lines => {
                self.rows.push(Row { line: self.line, ..row }, out);
            }
            Line::Row(row) if row.is_doubtful() => {}
            Line::Row(row) => self.take_puzzle(Found::from_cells(row.cells, out.options), out),
            Line::Border => self.latest_break = self.line,
            Line::Gap => {
                self.rows.gap(out);
                self.latest_break = self.line;
            }
            Line::Text => self.take_prose(text, out),
        }
    }

    fn take_puzzle(&mut self, found: Found, out: &mut Report) {
        self.end_rows(out);
        out.add_found(self.line, Extent::Row(0), found);
    }

    /// Takes a title, a header or a remark; or reports a record that has lost its puzzle.
    fn take_prose(&mut self, text: &str, out: &mut Report) {
        self.end_rows(out);
        let is_first = out.latest == Latest::Nothing;
        let table = Table::under(text).filter(|table| is_first || table.names_puzzles());
        let is_label = table.is_none() && prose::labels_solution(text, out.has_blanks);
        let ends_solutions = (out.in_solutions || out.held.is_some()) && prose::names_puzzle(text);
        let title = self.title.as_ref().map(|(_, title)| title.as_str());
        let is_heading = !matches!(out.latest, Latest::OneLine { .. })
            || is_label
            || ends_solutions
            || table.is_some()
            || prose::is_remark(text, title, self.latest_break + 1 == self.line);
        if !is_heading || prose::is_placeholder(text) {
            return out.add_found(self.line, Extent::Row(0), Found::lost(text, NO_PUZZLE));
        }
        if is_first {
            self.title = Some((self.line, text.to_owned()));
        }
        if out.is_for_keeps && !table.as_ref().is_some_and(Table::names_puzzles) {
            out.warn(self.line, PASSED_OVER);
        }
        self.table = table.or(self.table.take());
        self.latest_break = self.line;
        out.in_solutions = is_label && text.ends_with(':');
        if is_label {
            out.expect_solutions();
        }
    }

    fn end_rows(&mut self, out: &mut Report) {
        // A lone number is a count above the puzzles or a checksum below one, but amid one-line
        // puzzles it is what is left of one.
        if !matches!(out.latest, Latest::OneLine { .. })
            && let Some(label) = self.rows.take_label()
        {
            self.title.get_or_insert((label.line, String::new()));
            if out.is_for_keeps {
                out.warn(label.line, PASSED_OVER);
            }
        }
        self.rows.end(out);
    }
}
