//! A table under a header, which fixes its separator and may name its columns.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::cells::CLASSIC_CELLS;
use super::field::{self, Found};
use super::line::{DELIMITERS, one_line};
use super::{ReadOptions, prose};

pub(super) struct Table {
    csv: Csv,
    names: Vec<String>,
    /// The columns of solutions, which must never be taken for puzzles.
    solutions: Vec<usize>,
    /// The column that is named for the puzzles, or in which they have been.
    puzzles: Option<usize>,
    /// Whether a row has borne that column out.
    has_rows: bool,
}

impl Table {
    /// The table that a line heads, if it has two names or more.
    pub fn under(header: &str) -> Option<Self> {
        let read = |separator: char| {
            let mut csv = Csv::new(separator as u8);
            let names = csv
                .feed(header)
                .filter(|names| names.iter().filter(|name| !name.is_empty()).count() > 1)?;
            let puzzles = names.iter().position(|name| prose::names_puzzle(name));
            let is_solution = |&column: &usize| prose::names_solution(&names[column]);
            let solutions = (0..names.len()).filter(is_solution).filter(|_| puzzles.is_some());
            Some(Self { csv, solutions: solutions.collect(), puzzles, names, has_rows: false })
        };
        let tables = DELIMITERS.into_iter().rev().filter(|&char| header.contains(char));
        tables.filter_map(read).max_by_key(|table| (table.puzzles.is_some(), table.names.len()))
    }

    /// Whether the header is beyond doubt one: it numbers its rows, or names puzzles and solutions.
    pub fn is_certain(&self) -> bool {
        ["#", "%"].contains(&self.names[0].as_str()) || !self.solutions.is_empty()
    }

    /// Whether the header is all words, one of which names puzzles.
    pub fn names_puzzles(&self) -> bool {
        self.is_certain()
            || self.is_words() && self.names.iter().any(|name| prose::names_puzzle(name))
    }

    pub fn is_words(&self) -> bool {
        !self.names.iter().any(|name| name.starts_with(|char: char| char.is_ascii_digit()))
    }

    /// Whether a grid in the first column would be the row's puzzle.
    pub fn starts_with_puzzle(&self) -> bool {
        self.has_rows && self.puzzles == Some(0) && self.open_lines() == 0
    }

    /// Whether nothing shows yet that the header is more than a title with a comma in it.
    pub fn is_doubtful(&self) -> bool {
        !self.has_rows && !self.is_certain()
    }

    /// How many lines a row has taken that still has a quote open.
    pub fn open_lines(&self) -> u64 {
        self.csv.lines
    }

    pub fn open_bytes(&self) -> usize {
        self.csv.written
    }

    /// The fields of the row that this line ends, if it ends one.
    pub fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        self.csv.feed(line)
    }

    /// Whether the fields are a row of this table: as many, and neither empty nor the header again.
    pub fn is_row(&self, fields: &[String]) -> bool {
        let has_solution = |&column: &usize| {
            fields
                .get(column)
                .is_some_and(|field| !field::runs(field, ReadOptions::default()).is_empty())
        };
        // Many more fields under a doubtful header are a grid under a title.
        let is_grid = self.is_doubtful() && fields.len() > 2 * self.names.len();
        (fields.len() >= self.names.len() && !is_grid || self.solutions.iter().any(has_solution))
            && fields != self.names
            && fields.iter().any(|field| !field.is_empty())
    }

    /// The puzzle in a row's fields.
    pub fn puzzle(&mut self, fields: &[String], options: ReadOptions) -> Option<Found> {
        let in_field = |(column, text): (usize, &String)| {
            let mut runs = field::runs(text, options);
            if runs.iter().all(|run| run.length < CLASSIC_CELLS) && text.len() > field::SHORTEST {
                // Its cells may be in groups, or in rows.
                let whole = one_line(text, options).filter(Result::is_ok);
                runs = whole.map_or(runs, |puzzle| vec![Found::whole(puzzle)]);
            }
            runs.into_iter().map(move |run| Found { column, ..run })
        };
        let candidates = fields.iter().enumerate().filter(|(at, _)| !self.solutions.contains(at));
        let mut runs: Vec<_> = candidates.flat_map(in_field).collect();
        runs.retain(|run| {
            !(run.is_full()
                && self.names.get(run.column).is_some_and(|name| prose::names_solution(name)))
        });
        runs.sort_by_key(|run| Some(run.column) != self.puzzles);
        let mut found = field::choose(runs)?;
        let usual = self.puzzles.filter(|&usual| usual != found.column);
        match usual {
            // A separator that is not quoted moves the fields after it.
            Some(_) if fields.len() > self.names.len() && !found.is_full() => {}
            Some(usual) if self.has_rows || fields.get(usual).is_some_and(String::is_empty) => {
                found.puzzle = Err(format!("column {} holds no puzzle", usual + 1));
            }
            _ if found.puzzle.is_ok() && !found.is_full() => {
                self.puzzles = Some(found.column);
                self.has_rows = true;
            }
            _ => {}
        }
        Some(found)
    }
}

/// The CSV parser, fed a line at a time.
struct Csv {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    written: usize,
    /// Where each field of the row so far ends in `bytes`.
    ends: Vec<usize>,
    ended: usize,
    lines: u64,
}

impl Csv {
    fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { parser, bytes: Vec::new(), written: 0, ends: Vec::new(), ended: 0, lines: 0 }
    }

    fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        self.bytes.resize(self.written + line.len() + 2, 0);
        self.ends.resize(self.ended + line.len() + 2, 0);
        self.lines += 1;
        let (result, _, written, ended) = self.parser.read_record(
            format!("{line}\n").as_bytes(),
            &mut self.bytes[self.written..],
            &mut self.ends[self.ended..],
        );
        self.written += written;
        self.ended += ended;
        if result != ReadRecordResult::Record {
            return None;
        }
        let mut start = 0;
        let field = |&end: &usize| {
            let bytes = &self.bytes[std::mem::replace(&mut start, end)..end];
            String::from_utf8_lossy(bytes).trim().to_owned()
        };
        let fields = self.ends[..self.ended].iter().map(field).collect();
        (self.written, self.ended, self.lines) = (0, 0, 0);
        Some(fields)
    }
}
