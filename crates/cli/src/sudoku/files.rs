//! The puzzles that a command is given.

use std::ffi::OsString;
use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use backtrail_catalogue::classic;
use backtrail_sudoku::{
    Batch, Layout, Puzzle, ReadError, ReadOptions, Reader, Record, Shape, Symbols, better_boxes,
};
use clap::Args;

use crate::args::one_of;
use crate::input::Input;
use crate::session::Session;

const LAYOUTS: [(&str, Layout); 11] = [
    ("auto", Layout::Detect),
    ("line", Layout::Lines),
    ("grid", Layout::Grids),
    ("candidates", Layout::Candidates),
    ("sdk", Layout::Grids),
    ("sdm", Layout::Lines),
    ("ss", Layout::Grids),
    ("sdx", Layout::Grids),
    ("opensudoku", Layout::OpenSudoku),
    ("csv", Layout::Detect),
    ("json", Layout::Lines),
];

const SYMBOLS: [(&str, Symbols); 3] =
    [("letters", Symbols::Letters), ("from-0", Symbols::FromZero), ("from-1", Symbols::FromOne)];

#[derive(Args)]
pub struct Files {
    /// Files of puzzles in any format, or puzzles typed in their place [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    /// The format, if it should not be told from the content
    #[arg(long, value_name = "FORMAT", default_value = "auto", value_parser = one_of(LAYOUTS))]
    #[arg(help_heading = "Input")]
    from: Layout,
    /// How grids above 9x9 write their digits: A-P, 0-9A-F or 1-9A-G at 16x16
    #[arg(long, value_name = "KIND", value_parser = one_of(SYMBOLS), help_heading = "Input")]
    symbols: Option<Symbols>,
    /// The rows and columns of a box, such as 3x2, for grids of that size that do not draw theirs
    #[arg(long, value_name = "RxC", value_parser = Shape::parse_boxes, help_heading = "Input")]
    boxes: Option<Shape>,
}

impl Files {
    /// Files whose formats are told from their content.
    pub fn named(files: Vec<OsString>) -> Self {
        Self { files, from: Layout::Detect, symbols: None, boxes: None }
    }

    pub fn inputs(&self) -> Vec<Input> {
        Input::all(&self.files, is_typed_puzzle)
    }

    /// The first puzzle, for a command that takes one.
    pub fn first(&self, session: &Session) -> Result<Puzzle> {
        let mut batches = self.batches().inspect(|batch| {
            if let Ok((file, batch)) = batch {
                warnings(file, batch).for_each(|warning| session.tell(warning));
            }
        });
        let first =
            batches.find(|batch| !matches!(batch, Ok((_, batch)) if batch.records.is_empty()));
        let (file, batch) = first.context("there is no puzzle in the input")??;
        session.progress.end_reading();
        if batch.records.len() > 1 {
            session.tell(format_args!("{file}: note: only the first puzzle is used"));
        }
        let record = batch.records.into_iter().next().context("there is no puzzle in the input")?;
        record.puzzle.map_err(|error| anyhow!(located(&file, &error)))
    }

    /// The batches of each input in turn, with its name. An `Err` ends one input.
    pub fn batches(&self) -> impl Iterator<Item = Result<(Arc<str>, Batch)>> + Send {
        self.read(Reader::new)
    }

    /// [`batches`](Self::batches), from another kind of reader.
    pub fn read<T: Send, R: Iterator<Item = Result<T, ReadError>> + Send>(
        &self,
        reader: fn(Box<dyn Read + Send>, ReadOptions) -> R,
    ) -> impl Iterator<Item = Result<(Arc<str>, T)>> + Send {
        self.inputs().into_iter().flat_map(move |input| {
            let name: Arc<str> = input.name().into();
            let interactive = input.bytes().is_none();
            let options = ReadOptions {
                layout: self.from,
                symbols: self.symbols,
                boxes: self.boxes,
                interactive,
            };
            let (reader, failure) = match input.open() {
                Ok(bytes) => (Some(reader(bytes, options)), None),
                Err(error) => (None, Some(Err(error))),
            };
            let named = move |batch: Result<T, ReadError>| match batch {
                Ok(batch) => Ok((name.clone(), batch)),
                Err(error) => Err(anyhow!(located(&name, &error))),
            };
            reader.into_iter().flatten().map(named).chain(failure)
        })
    }
}

/// Each batch's classic 9x9 puzzles, and its bytes. Anything else gets a complaint.
pub fn classics(
    batches: impl Iterator<Item = Result<(Arc<str>, Batch)>>,
    session: &Session,
) -> impl Iterator<Item = (Vec<Puzzle>, u64)> {
    batches.filter_map(|batch| {
        let (file, batch) = batch.map_err(|error| session.complain(error)).ok()?;
        warnings(&file, &batch).for_each(|warning| session.tell(warning));
        let accept = |record: Record| {
            let puzzle = record.puzzle.map_err(|error| located(&file, &error))?;
            classic(&puzzle).map_err(|refusal| format!("{file}:{}: {refusal}", record.line))?;
            Ok::<_, String>(puzzle)
        };
        let puzzles = batch.records.into_iter().map(accept);
        let puzzles = puzzles.filter_map(|one| one.map_err(|cause| session.complain(cause)).ok());
        Some((puzzles.collect(), batch.bytes))
    })
}

/// An error as `file:line: cause`.
pub fn located(file: &str, error: &ReadError) -> String {
    format!("{file}:{}: {}", error.line(), error.cause())
}

/// A batch's warnings, as `file:line: warning: message`.
pub fn warnings<'a>(file: &'a str, batch: &'a Batch) -> impl Iterator<Item = String> + 'a {
    let warnings = batch.warnings.iter();
    warnings
        .map(move |warning| format!("{file}:{}: warning: {}", warning.line(), warning.message()))
}

/// What to say of a puzzle that has no solution, but would with its boxes on their sides.
pub fn hint_at_boxes(file: &str, line: u64, puzzle: &Puzzle) -> Option<String> {
    better_boxes(puzzle).map(|shape| suggest_boxes(file, line, shape))
}

/// The same, once the shape is known.
pub fn suggest_boxes(file: &str, line: u64, shape: Shape) -> String {
    let boxes = shape.boxes();
    format!("{file}:{line}: note: with boxes of {boxes} it has a solution; try --boxes {boxes}")
}

/// An ISS string or f-puzzles text; or long enough for a grid, and with no word in it, unlike the
/// name of a missing file.
fn is_typed_puzzle(text: &str) -> bool {
    let has_rules = text.starts_with('.') || text.contains("N4") || text.contains("q=");
    if has_rules && backtrail_variant::looks_like(text) {
        return true;
    }
    let text = text.split_once(" boxes=").map_or(text, |(cells, _)| cells);
    let lower = text.chars().filter(|c| c.is_lowercase() && !matches!(c, 'x' | 'u')).count();
    text.len() >= 16
        && (lower == 0 || text.len() >= 81 && !text.contains('/') || text.contains("://"))
}
