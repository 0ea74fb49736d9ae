//! A table under a header, which fixes its separator and may name its columns.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::found::{Found, READS_SOLUTION, choose};
use super::line::{Line, classify, in_field};
use super::report::Report;
use super::row::MAX_ROW;
use super::source::{MAX_LINE, Source};
use super::words::{DELIMITERS, normalise};
use super::{ReadError, ReadOptions, names};
use crate::Labels;
use crate::labels::unguarded;

const NO_PUZZLE: &str = "there is no puzzle in this row (a solution does not count as one)";
const UNFIT_ROW: &str = "the row does not fit the header, so its title and notes are passed over";

pub(super) struct Table {
    parser: Reader,
    names: Vec<String>,
    /// The column that is named for the puzzles, or in which they have been.
    puzzles: Option<usize>,
    /// Whether a row has borne that column out.
    has_rows: bool,
    /// The columns that are named for solutions, and for a variant's rules.
    solutions: Vec<usize>,
    rules: Vec<usize>,
    /// The columns of titles and of notes.
    labels: [Option<usize>; 2],
    /// Rows end in a carriage return, so one in a field is a line ending too.
    has_returns: bool,
}

impl Table {
    /// The table that a line heads, if it has two names or more.
    pub fn under(header: &str) -> Option<Self> {
        let separators = DELIMITERS.into_iter().rev().filter(|&char| header.contains(char));
        let tables = separators.filter_map(|separator| Self::parted_by(separator, header));
        tables.max_by_key(|table| (table.puzzles.is_some(), table.names.len()))
    }

    fn parted_by(separator: char, header: &str) -> Option<Self> {
        let mut parser = ReaderBuilder::new().delimiter(separator as u8).build();
        let names = plain(&split_line(&mut parser, header)?);
        let columns = |is_named: fn(&str) -> bool| -> Vec<usize> {
            (0..names.len()).filter(|&column| is_named(&names[column])).collect()
        };
        let column = |label| names.iter().position(|name| name.eq_ignore_ascii_case(label));
        let has_names = columns(|name| !name.is_empty()).len() > 1;
        let are_words = columns(|name| name.starts_with(char::is_numeric)).is_empty();
        let table = Self {
            parser,
            puzzles: columns(names::names_puzzle).first().copied(),
            has_rows: false,
            solutions: columns(names::names_solution),
            rules: columns(names::names_rule),
            labels: Labels::NAMES.map(column),
            has_returns: false,
            names,
        };
        (has_names && (are_words || table.is_certain())).then_some(table)
    }

    /// Whether the header is beyond doubt one: it numbers its rows, or names puzzles and solutions.
    pub fn is_certain(&self) -> bool {
        ["#", "%"].contains(&self.names[0].as_str())
            || self.puzzles.is_some() && !self.solutions.is_empty()
    }

    pub fn names_puzzles(&self) -> bool {
        self.is_certain() || self.puzzles.is_some()
    }

    /// Whether nothing shows yet that the header is more than a title with a comma in it.
    pub fn is_doubtful(&self) -> bool {
        !(self.has_rows || self.is_certain() || self.has_labels() && self.puzzles.is_some())
    }

    fn has_labels(&self) -> bool {
        self.labels != [None; 2]
    }

    /// Whether a grid in the first column would be all that `out` wants of a row.
    pub fn starts_with_puzzle(&self, out: &Report) -> bool {
        let wants_more = !self.rules.is_empty() || out.is_for_keeps && self.has_labels();
        self.has_rows && self.puzzles == Some(0) && !wants_more
    }

    /// Takes the row that starts with a line of this length, unless that line is no row.
    pub fn row(
        &mut self,
        source: &mut Source,
        length: usize,
        out: &mut Report,
    ) -> Result<Option<Found>, ReadError> {
        let line = source.text(length);
        if line.is_empty() {
            return Ok(None);
        }
        // Titles and notes keep the characters that were typed.
        let is_changed = line.len() != length && !self.has_labels();
        let (typed, end) = match is_changed.then(|| split_line(&mut self.parser, &line)).flatten() {
            Some(fields) => (fields, length + 1),
            None => self.peek(source)?,
        };
        let grid = |(column, field): (usize, &String)| {
            in_field(field.trim(), out.options).map(|found| Found { column, ..found })
        };
        let mut grids: Vec<_> = typed.iter().enumerate().filter_map(grid).collect();
        let fields = plain(&typed);
        // Titles and notes beside a grid are read as they stand, whatever they look like.
        let is_label = |grid: &Found| self.labels.contains(&Some(grid.column));
        let fits = typed.len() > 1 && typed.iter().skip(self.names.len()).all(String::is_empty);
        let is_labelled = self.has_labels() && fits && !grids.iter().all(is_label);
        if is_labelled {
            grids.retain(|grid| !is_label(grid));
        } else if end == length + 1 && !self.owns(&line, &fields, &grids, out.options) {
            return Ok(None);
        }
        self.has_returns |= source.unread()[end - 1] == b'\r';
        let number = source.line;
        source.skip_lines(end)?;
        let found = self.puzzle(&fields, grids);
        let found = found.unwrap_or_else(|| Found::lost(&fields.join(" "), NO_PUZZLE));
        match &found.puzzle {
            Ok(puzzle) if is_labelled => out.label(puzzle, self.labels_in(&typed).into()),
            Ok(_) if self.has_labels() && out.is_for_keeps => out.warn(number, UNFIT_ROW),
            _ => {}
        }
        Ok(Some(found))
    }

    /// The fields of the next row, which goes on while a quote is open, and its length in bytes.
    fn peek(&mut self, source: &mut Source) -> Result<(Vec<String>, usize), ReadError> {
        loop {
            if let Some(row) = split(&mut self.parser, source.unread()) {
                return Ok(row);
            }
            if source.unread().len() > MAX_LINE || !source.wait_for_more()? {
                let cause = "a quote opens in this row and never closes; reading stops here";
                return Err(source.error(cause));
            }
        }
    }

    /// Whether one line is a row of this table, rather than a remark, another header or cells.
    fn owns(&self, line: &str, fields: &[String], grids: &[Found], options: ReadOptions) -> bool {
        let fits = fields.len() == self.names.len();
        if !grids.is_empty() {
            // Under a mere title, short runs may be the rows of a large grid.
            let may_be_rows = grids.iter().all(|grid| grid.is_within(MAX_ROW))
                && !(fits && fields[0].starts_with(['#', '%']));
            return fields.len() > 1 && !(self.is_doubtful() && may_be_rows);
        }
        let is_header = |other: Self| match self.is_doubtful() {
            true => other.names_puzzles() || !self.names_puzzles(),
            false => other.names_puzzles() && !line.contains(char::is_numeric),
        };
        fields.len() >= self.names.len()
            && fields != self.names
            && fields.iter().any(|field| !field.is_empty())
            && !line.starts_with("# ")
            && !Self::under(line).is_some_and(is_header)
            && (self.has_rows && fits || matches!(classify(line, options), Line::Text))
    }

    fn labels_in(&self, fields: &[String]) -> Labels {
        let [title, notes] = self.labels.map(|column| {
            let text = column.and_then(|at| fields.get(at)).map_or("", |text| unguarded(text));
            match self.has_returns {
                true => text.replace("\r\n", "\n").replace('\r', "\n"),
                false => text.to_owned(),
            }
        });
        Labels { title, notes }
    }

    fn puzzle(&mut self, fields: &[String], mut grids: Vec<Found>) -> Option<Found> {
        let has_solution = grids.len() > 1 && grids.iter().any(Found::is_full);
        let is_other = |column| self.puzzles.is_some_and(|usual| usual != column);
        // The names may be out of step with the fields, as R writes them.
        let is_puzzle = |grid: &Found| has_solution && grid.is_open();
        grids.retain(|grid| {
            !(self.solutions.contains(&grid.column) && is_other(grid.column)) || is_puzzle(grid)
        });
        let mut found = Found { has_solution, ..choose(grids, self.puzzles)? };
        match self.puzzles.filter(|&usual| usual != found.column) {
            // A separator that is not quoted moves the fields after it.
            Some(_) if fields.len() > self.names.len() && !found.is_full() => {}
            Some(usual)
                if self.has_rows
                    || fields.len() >= self.names.len() && fields[usual].is_empty() =>
            {
                found.puzzle = Err(format!("column {} holds no puzzle", usual + 1));
            }
            _ if found.is_full() && self.solutions.contains(&found.column) => {
                found.warnings.push(READS_SOLUTION.into());
            }
            _ if found.is_open() => {
                self.puzzles = Some(found.column);
                self.has_rows = true;
            }
            _ => {}
        }
        let is_classic = found.puzzle.as_ref().is_ok_and(|puzzle| !puzzle.is_variant());
        for &column in self.rules.iter().filter(|&&at| is_classic && at != found.column) {
            if fields.get(column).is_some_and(|field| names::may_be_rule(field)) {
                found.warnings.push(format!("passed over the column `{}`", self.names[column]));
            }
        }
        Some(found)
    }
}

fn plain(fields: &[String]) -> Vec<String> {
    fields.iter().map(|field| normalise(field.trim())).collect()
}

fn split_line(parser: &mut Reader, line: &str) -> Option<Vec<String>> {
    split(parser, format!("{line}\n").as_bytes()).map(|(fields, _)| fields)
}

/// The fields of the row that starts `text`, and its length, if it ends there. Only a field without
/// quotes is trimmed.
fn split(parser: &mut Reader, text: &[u8]) -> Option<(Vec<String>, usize)> {
    parser.reset();
    let mut fields = Vec::new();
    let mut field = Vec::new();
    let mut output = [0; 256];
    let mut start = 0;
    let mut end = 0;
    while end < text.len() {
        let (result, read, written) = parser.read_field(&text[end..], &mut output);
        end += read;
        field.extend(&output[..written]);
        if let ReadFieldResult::Field { record_end } = result {
            let bytes = if text[start] == b'"' { &field } else { field.trim_ascii() };
            fields.push(String::from_utf8_lossy(bytes).into_owned());
            if record_end {
                return Some((fields, end));
            }
            field.clear();
            start = end;
        }
    }
    None
}
