//! Text, line by line: each line goes to the first layout that takes it.

use super::drawn::Rows;
use super::found::{Found, ONLY_SOLUTION};
use super::line::{Line, classify};
use super::report::{Latest, Report};
use super::row::Row;
use super::source::Source;
use super::table::Table;
use super::{Extent, Layout, ReadError, Record, common, further_lines, json, names, prose};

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
            self.line = source.line;
            if self.in_other_section || !self.take_record(source, length, out)? {
                let line = source.text(length);
                source.skip_lines(1)?;
                self.take_alone(&line, out);
            }
            // A record of several lines may have fetched more input, which is the next batch's.
            match source.line_at_hand() {
                Some(next) if source.position() == position => length = next,
                _ => return Ok(true),
            }
        }
    }

    /// Takes what a short cut, JSON or the table knows. Returns whether one of them did.
    fn take_record(
        &mut self,
        source: &mut Source,
        length: usize,
        out: &mut Report,
    ) -> Result<bool, ReadError> {
        let is_captioned = self.latest_break + 1 == self.line && out.solutions.follow_puzzles();
        let may_be_solution =
            out.solutions.are_expected() || is_captioned && common::starts_full(source);
        let expects_lines = self.rows.is_empty()
            && !may_be_solution
            && self.table.as_ref().is_none_or(|table| table.starts_with_puzzle(out));
        if expects_lines && common::take_lines(source, out) {
            return Ok(true);
        }
        if self.table.is_none()
            && let Some(line) = common::drawn(&source.unread()[..length], &self.rows)
        {
            source.skip_line(length);
            self.take(line, "", out);
        } else if let Some((puzzles, extent)) = json::read(source, length, out)? {
            self.end_rows(out);
            for puzzle in puzzles {
                out.add(Record { extent, ..Record::new(self.line, puzzle) });
            }
        } else if let Some(table) = &mut self.table
            && let Some(found) = table.row(source, length, out)?
        {
            self.end_rows(out);
            out.add_found(self.line, Extent::Row(further_lines(self.line, source.line - 1)), found);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a line that is no part of a table or of JSON.
    fn take_alone(&mut self, line: &str, out: &mut Report) {
        let text = line.trim();
        if let Some(holds_puzzle) = prose::section(text) {
            self.end_rows(out);
            self.in_other_section = !holds_puzzle;
            self.latest_break = self.line;
            out.solutions.interrupt();
        } else if self.in_other_section {
        } else if prose::is_comment(text) {
            self.take_comment(text, out);
        } else {
            for key in names::rule_keys(text) {
                let so = "the puzzle is read as a classic one";
                out.warn(self.line, format!("passed over `{key}`; {so}"));
            }
            self.take_content(line, out);
        }
    }

    fn take_comment(&mut self, text: &str, out: &mut Report) {
        if out.latest == Latest::Nothing {
            self.table = Table::under(text).filter(Table::is_certain).or(self.table.take());
        }
        self.take(Line::Gap, text, out);
        if names::heads_solution(text) {
            self.end_rows(out);
            out.solutions.announce(false);
        }
    }

    fn take_content(&mut self, text: &str, out: &mut Report) {
        let opening = prose::list_opening(text).filter(|(name, _)| names::names_grid(name));
        let line = match opening.map(|(name, row)| (name, classify(row, out.options))) {
            Some((name, row @ Line::Row(_))) => {
                self.take_prose(name, out);
                if names::names_solution(name) {
                    out.solutions.announce(false);
                }
                row
            }
            _ => classify(text, out.options),
        };
        if matches!(line, Line::Puzzle(_) | Line::Row(_)) {
            self.table.take_if(|table| table.is_doubtful());
        }
        // A word after the grid is a remark, not a label.
        let is_solution = line.is_full()
            && !prose::without_list_number(text.trim()).starts_with(char::is_numeric)
            && names::labels_solution(text, out.solutions.follow_puzzles());
        if !is_solution {
            self.take(line, text, out);
        } else if names::lacks_puzzle(text) {
            self.take_puzzle(Found::lost(text, ONLY_SOLUTION), out);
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
            Line::Text => match Row::spoilt(self.line, text) {
                Some(row) if self.rows.claims(&row, out.options) => self.rows.push(row, out),
                above => {
                    self.take_prose(text, out);
                    self.rows.above = above.filter(|_| !prose::is_placeholder(text));
                }
            },
        }
    }

    fn take_puzzle(&mut self, found: Found, out: &mut Report) {
        self.end_rows(out);
        out.add_found(self.line, Extent::Row(0), found);
    }

    /// Takes a title, a header or a remark; or reports a record that has lost its puzzle.
    fn take_prose(&mut self, line: &str, out: &mut Report) {
        self.end_rows(out);
        let text = line.trim();
        let is_first = out.latest == Latest::Nothing;
        let table = Table::under(line).filter(|table| is_first || table.names_puzzles());
        let is_label =
            table.is_none() && names::labels_solution(text, out.solutions.follow_puzzles());
        let title = self.title.as_ref().map(|(_, title)| title.as_str());
        let is_heading = !out.is_amid_lines()
            || is_label
            || out.solutions.are_expected() && names::names_puzzle(text)
            || table.is_some()
            || prose::is_remark(text, title, self.latest_break + 1 == self.line);
        if !is_heading || prose::is_placeholder(text) {
            return self.take_puzzle(Found::lost(text, NO_PUZZLE), out);
        }
        if is_first {
            self.title = Some((self.line, text.to_owned()));
        }
        let may_matter = out.is_for_keeps || names::lacks_puzzle(text) || prose::may_hold_row(text);
        if may_matter && !table.as_ref().is_some_and(Table::names_puzzles) {
            out.warn(self.line, PASSED_OVER);
        }
        self.table = table.or(self.table.take());
        self.latest_break = self.line;
        match is_label {
            true => out.solutions.announce(text.ends_with(':')),
            false => out.solutions.interrupt(),
        }
    }

    fn end_rows(&mut self, out: &mut Report) {
        // A lone number is a count above the puzzles or a checksum below one, but amid one-line
        // puzzles it is what is left of one.
        if !out.is_amid_lines()
            && let Some(line) = self.rows.take_label()
        {
            self.title.get_or_insert((line, String::new()));
            if out.is_for_keeps {
                out.warn(line, PASSED_OVER);
            }
        }
        self.rows.end(out);
    }
}
