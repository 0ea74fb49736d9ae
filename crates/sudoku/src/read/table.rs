//! A table under a header, which fixes its separator and may name its columns.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::found::{Found, choose};
use super::line::{Line, MAX_ROW, classify, in_field};
use super::report::Report;
use super::source::{MAX_LINE, Source};
use super::words::{DELIMITERS, normalise};
use super::{ReadError, ReadOptions, prose};
use crate::Labels;
use crate::labels::unguarded;

const NO_PUZZLE: &str = "there is no puzzle in this row (a solution does not count as one)";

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
        let read = |separator: char| {
            let mut parser = ReaderBuilder::new().delimiter(separator as u8).build();
            let mut names = vec![String::new()];
            let is_whole = split(&mut parser, header, &mut names);
            let columns = |is_named: fn(&str) -> bool| -> Vec<usize> {
                (0..names.len()).filter(|&column| is_named(&names[column])).collect()
            };
            let is_header = is_whole && columns(|name| !name.is_empty()).len() > 1;
            let is_words = columns(|name| name.starts_with(char::is_numeric)).is_empty();
            let puzzles = columns(prose::names_puzzle).first().copied();
            let solutions = columns(prose::names_solution);
            let rules = columns(prose::names_rule);
            let labels = Labels::NAMES
                .map(|label| names.iter().position(|name| name.eq_ignore_ascii_case(label)));
            let table = Self {
                parser,
                names,
                puzzles,
                has_rows: false,
                solutions,
                rules,
                labels,
                has_returns: false,
            };
            (is_header && (is_words || table.is_certain())).then_some(table)
        };
        let tables = DELIMITERS.into_iter().rev().filter(|&char| header.contains(char));
        tables.filter_map(read).max_by_key(|table| (table.puzzles.is_some(), table.names.len()))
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

    pub fn has_labels(&self) -> bool {
        self.labels != [None; 2]
    }

    /// Whether a grid in the first column would be all there is to a row.
    pub fn starts_with_puzzle(&self) -> bool {
        self.has_rows && self.puzzles == Some(0) && self.rules.is_empty()
    }

    /// Takes the next row, if it fits a header with titles or notes and has a grid beside them.
    /// Those are read as they stand, whatever they look like.
    pub fn labelled_row(
        &mut self,
        source: &mut Source,
        out: &mut Report,
    ) -> Result<Option<Found>, ReadError> {
        if !self.has_labels() || source.line_at_hand() == Some(0) {
            return Ok(None);
        }
        let Some((fields, length)) = self.peek_row(source)? else { return Ok(None) };
        let grid = |(column, field): (usize, &String)| {
            let field = Some(field.trim()).filter(|_| !self.labels.contains(&Some(column)))?;
            in_field(field, out.options).map(|found| Found { column, ..found })
        };
        let grids: Vec<_> = fields.iter().enumerate().filter_map(grid).collect();
        let fits = fields.len() > 1 && fields.iter().skip(self.names.len()).all(String::is_empty);
        if grids.is_empty() || !fits {
            return Ok(None);
        }
        self.has_returns |= source.unread()[..length].ends_with(b"\r");
        source.skip_lines(length)?;
        let plain: Vec<_> = fields.iter().map(|field| normalise(field.trim())).collect();
        let found = self.puzzle(&plain, grids).unwrap_or(Found::lost(&plain.join(" "), NO_PUZZLE));
        if let Ok(puzzle) = &found.puzzle {
            let [title, notes] = self.labels.map(|column| {
                let text = column.and_then(|at| fields.get(at)).map_or("", |text| unguarded(text));
                match self.has_returns {
                    true => text.replace("\r\n", "\n").replace('\r', "\n"),
                    false => text.to_owned(),
                }
            });
            out.label(puzzle, Labels { title, notes }.into());
        }
        Ok(Some(found))
    }

    /// The fields of the next row and its length in bytes, unless it never ends. Only a field
    /// without quotes is trimmed.
    fn peek_row(&mut self, source: &mut Source) -> Result<Option<(Vec<String>, usize)>, ReadError> {
        let mut fields = Vec::new();
        let mut field = Vec::new();
        let mut output = [0; 256];
        let mut start = 0;
        let mut length = 0;
        let is_whole = loop {
            let line = source.line;
            let input =
                source.peek(length).map_err(|error| ReadError::new(line, error.to_string()))?;
            // A last row without an ending gets one, unless its quote is open.
            let has_ended = input.is_empty();
            let input = if has_ended { b"\n" } else { input };
            let (result, read, written) = self.parser.read_field(input, &mut output);
            length += if has_ended { 0 } else { read };
            field.extend(&output[..written]);
            if let ReadFieldResult::Field { record_end } = result {
                let is_quoted = source.unread()[start..].starts_with(b"\"");
                let text = if is_quoted { &field } else { field.trim_ascii() };
                fields.push(String::from_utf8_lossy(text).into_owned());
                field.clear();
                start = length;
                if record_end {
                    break true;
                }
            } else if has_ended || length > MAX_LINE {
                break false;
            }
        };
        self.parser.reset();
        Ok(is_whole.then_some((fields, length)))
    }

    /// The puzzle of the row that starts with `line`, or `None` if the line is no row.
    pub fn row(
        &mut self,
        line: &str,
        source: &mut Source,
        options: ReadOptions,
    ) -> Result<Option<Found>, ReadError> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let next_line = source.line;
        let fields = self.fields(line, source)?;
        let grid = |(column, field): (usize, &String)| {
            in_field(field, options).map(|found| Found { column, ..found })
        };
        let grids: Vec<_> = fields.iter().enumerate().filter_map(grid).collect();
        let is_row = source.line > next_line || self.owns(line, &fields, &grids, options);
        Ok(is_row.then(|| self.puzzle(&fields, grids).unwrap_or(Found::lost(line, NO_PUZZLE))))
    }

    /// The fields of a row, which goes on while a quote is open.
    fn fields(&mut self, line: &str, source: &mut Source) -> Result<Vec<String>, ReadError> {
        let first_line = source.line - 1;
        let mut fields = vec![String::new()];
        let mut is_whole = split(&mut self.parser, line, &mut fields);
        let mut bytes = line.len();
        while !is_whole {
            let cause = "a quote opens in this row and never closes; reading stops here";
            let length = source.wait_for_line()?.filter(|_| bytes < MAX_LINE);
            let length = length.ok_or(ReadError::new(first_line, cause))?;
            is_whole = split(&mut self.parser, &source.take_line(length)?, &mut fields);
            bytes += length + 1;
        }
        Ok(fields)
    }

    /// Whether one line is a row of this table, rather than a remark, another header or cells.
    fn owns(&self, line: &str, fields: &[String], grids: &[Found], options: ReadOptions) -> bool {
        let alone = || classify(line, options);
        if !grids.is_empty() {
            // Under a mere title, short runs may be the rows of a large grid.
            let may_be_rows = grids.iter().all(|grid| grid.is_within(MAX_ROW))
                && !(line.starts_with(['#', '%']) && fields.len() == self.names.len());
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
            && (self.has_rows && fields.len() == self.names.len() || matches!(alone(), Line::Text))
    }

    fn puzzle(&mut self, fields: &[String], mut grids: Vec<Found>) -> Option<Found> {
        let has_solution = grids.len() > 1 && grids.iter().any(Found::is_full);
        let is_other = |column| self.puzzles.is_some_and(|usual| usual != column);
        grids.retain(|grid| !(self.solutions.contains(&grid.column) && is_other(grid.column)));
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
                found.warnings.push("the row has no puzzle, so its solution is read".into());
            }
            _ if found.puzzle.is_ok() && !found.is_full() => {
                self.puzzles = Some(found.column);
                self.has_rows = true;
            }
            _ => {}
        }
        let is_classic = found.puzzle.as_ref().is_ok_and(|puzzle| !puzzle.is_variant());
        for &column in self.rules.iter().filter(|&&at| is_classic && at != found.column) {
            if fields.get(column).is_some_and(|field| prose::may_be_rule(field)) {
                found.warnings.push(format!("passed over the column `{}`", self.names[column]));
            }
        }
        Some(found)
    }
}

/// Adds a line to the fields of a row, the last of which is open. Returns whether the row ends.
fn split(parser: &mut Reader, line: &str, fields: &mut Vec<String>) -> bool {
    let line = format!("{line}\n");
    let mut input = line.as_bytes();
    let mut output = vec![0; input.len()];
    while let (Some(field), false) = (fields.last_mut(), input.is_empty()) {
        let (result, read, written) = parser.read_field(input, &mut output);
        input = &input[read..];
        field.push_str(&String::from_utf8_lossy(&output[..written]));
        if let ReadFieldResult::Field { record_end } = result {
            *field = field.trim().into();
            if record_end {
                return true;
            }
            fields.push(String::new());
        }
    }
    false
}
