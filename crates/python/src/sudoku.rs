//! Sudoku, always in batches.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Mutex;

use backtrail_search::{Control, Outcome, Random, in_order};
use backtrail_sudoku::{
    self as sudoku, Format, Grid, Level, Puzzle, Rating, ReadError, ReadOptions, Reader, Recipe,
    Shape,
};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::limits::{Limits, stopped};
use crate::value_error;

/// Puzzles as Python has them.
pub enum Batch {
    Texts(Vec<PyBackedStr>),
    /// Digits end to end, and how many make a grid.
    Digits(PyBackedBytes, usize),
}

impl<'py> FromPyObject<'_, 'py> for Batch {
    type Error = PyErr;

    fn extract(batch: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match batch.cast::<PyList>() {
            Ok(texts) => {
                Ok(Self::Texts(texts.iter().map(|text| text.extract()).collect::<PyResult<_>>()?))
            }
            Err(_) => batch
                .extract()
                .map(|(digits, cells): (_, usize)| Self::Digits(digits, cells.max(1))),
        }
    }
}

/// Classic puzzles that a thread takes at a time: enough to fill the lanes, and fewer for slow work.
const QUICK_PIECE: usize = 2048;
const SLOW_PIECE: usize = 16;

impl Batch {
    fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Digits(digits, cells) => digits.len() / cells,
        }
    }

    fn puzzle(&self, index: usize) -> Result<Puzzle, String> {
        let puzzle = match self {
            Self::Texts(texts) => {
                texts[index].parse().map_err(|error: ReadError| error.to_string())
            }
            Self::Digits(digits, cells) => Grid::from_digits(&digits[index * cells..][..*cells])
                .map(Puzzle::from)
                .map_err(|error| error.to_string()),
        };
        puzzle.map_err(
            |cause| if self.len() == 1 { cause } else { format!("puzzle {index}: {cause}") },
        )
    }

    /// What `work` makes of each piece of the batch, in order. Each thread reads its own puzzles.
    fn map<T: Send>(
        &self,
        py: Python,
        piece: usize,
        limits: &Limits,
        work: impl Fn(&[Puzzle], &Control) -> Outcome<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let answer = |range: Range<usize>, control: &Control| {
            let mut puzzles = Vec::with_capacity(range.len());
            match range
                .into_iter()
                .try_for_each(|index| self.puzzle(index).map(|puzzle| puzzles.push(puzzle)))
            {
                Ok(()) => work(&puzzles, control).map(Ok),
                Err(cause) => Ok(Err(value_error(cause))),
            }
        };
        if self.len() <= 1 {
            return Ok(vec![limits.search(py, |control| answer(0..self.len(), control))??]);
        }
        let is_large = self.puzzle(0).is_ok_and(|puzzle| puzzle.shape().size() > 9);
        let piece = if is_large { 1 } else { piece };
        limits.run(py, |control| {
            let (mut answers, mut end, alone) =
                (Vec::new(), Ok(()), control.clone().with_threads(1));
            let pieces =
                (0..self.len()).step_by(piece).map(|start| start..self.len().min(start + piece));
            in_order(
                control.threads(),
                pieces,
                |range| answer(range, &alone),
                |piece| {
                    end = piece.map_err(stopped).flatten().map(|piece| answers.push(piece));
                    if end.is_ok() {
                        return ControlFlow::Continue(());
                    }
                    control.cancel();
                    ControlFlow::Break(())
                },
            );
            end.map(|()| answers)
        })?
    }

    fn counts(
        &self,
        py: Python,
        limit: u128,
        limits: &Limits,
    ) -> PyResult<impl Iterator<Item = u128> + use<>> {
        let piece = if limit <= 2 { QUICK_PIECE } else { SLOW_PIECE };
        let count = |puzzles: &[Puzzle], control: &Control| {
            sudoku::count_batch(puzzles, limit, control).into_iter().collect::<Outcome<Vec<_>>>()
        };
        Ok(self.map(py, piece, limits, count)?.into_iter().flatten())
    }
}

/// For texts a list of lines and `None`s; for digits, digits, which are 0 where there is no solution.
#[pyfunction]
pub fn solve_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Bound<'py, PyAny>> {
    let pieces = batch.map(py, QUICK_PIECE, limits, |puzzles, control| {
        let mut out = Vec::with_capacity(82 * puzzles.len());
        for solution in sudoku::solve_batch(puzzles, control) {
            match (&batch, solution?) {
                (Batch::Digits(..), Some(grid)) => out.extend_from_slice(grid.digits()),
                (Batch::Digits(_, cells), None) => out.resize(out.len() + cells, 0),
                (Batch::Texts(_), grid) => {
                    grid.inspect(|grid| grid.write_line(&mut out));
                    out.push(b'\n');
                }
            }
        }
        Ok(out)
    })?;
    if let Batch::Digits(digits, _) = &batch {
        let fill = |bytes: &mut [u8]| {
            pieces.into_iter().try_for_each({
                let mut rest = bytes;
                move |piece| std::io::Write::write_all(&mut rest, &piece)
            })?;
            Ok(())
        };
        return Ok(PyByteArray::new_with(py, digits.len(), fill)?.into_any());
    }
    let lines = PyList::empty(py);
    for piece in pieces {
        for line in str::from_utf8(&piece).map_err(value_error)?.split_terminator('\n') {
            lines.append((!line.is_empty()).then_some(line))?;
        }
    }
    Ok(lines.into_any())
}

#[pyfunction]
pub fn check_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<&'py Bound<'py, PyString>>> {
    let words = [intern!(py, "none"), intern!(py, "unique"), intern!(py, "multiple")];
    Ok(batch.counts(py, 2, limits)?.map(|count| words[count as usize]).collect())
}

#[pyfunction]
pub fn count_sudoku(
    py: Python,
    batch: Batch,
    limit: Option<u128>,
    limits: &Limits,
) -> PyResult<Vec<u128>> {
    Ok(batch.counts(py, limit.unwrap_or(u128::MAX), limits)?.collect())
}

/// Each puzzle's rating, infinite beyond the scale, or the word for why it has none.
#[pyfunction]
pub fn rate_sudoku<'py>(
    py: Python<'py>,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let rate = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| sudoku::rate(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    let ratings = batch.map(py, SLOW_PIECE, limits, rate)?.into_iter().flatten();
    ratings
        .map(|rating| match rating.map(Rating::tenths) {
            Ok(tenths) => tenths
                .map_or(f64::INFINITY, |tenths| f64::from(tenths) / 10.0)
                .into_bound_py_any(py),
            Err(why) => why.to_string().into_bound_py_any(py),
        })
        .collect()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    size: usize,
    symmetry: String,
    level: Option<String>,
    rating: Option<(f64, f64)>,
}

impl Wish {
    fn recipe(&self) -> Result<Recipe, String> {
        let mut recipe = Recipe::default();
        recipe.shape =
            Recipe::shape_of_size(self.size).map_err(|cause| format!("size: {cause}"))?;
        recipe.symmetry = sudoku::Symmetry::named(&self.symmetry)
            .map_err(|cause| format!("symmetry: {cause}"))?;
        if let Some(name) = &self.level {
            let level = Level::ALL.into_iter().find(|level| level.name() == name);
            recipe.ratings = level
                .ok_or(format!("level: give one of {}", Level::ALL.map(Level::name).join(", ")))?
                .ratings();
        }
        if let Some((low, high)) = self.rating {
            let rating = |value: f64| {
                if value == f64::INFINITY { Ok(Rating::BEYOND) } else { value.to_string().parse() }
            };
            recipe.ratings = rating(low)
                .and_then(|low| Ok(low..=rating(high)?))
                .map_err(|error| error.to_string())?;
        }
        match (&self.level, self.rating) {
            (Some(_), Some(_)) => Err("give a level or a rating, not both".into()),
            _ if recipe.ratings.is_empty() => {
                Err("the range of ratings ends before it starts".into())
            }
            _ => Ok(recipe),
        }
    }
}

#[pyfunction]
pub fn generate_sudoku(
    py: Python,
    count: usize,
    seed: Option<u64>,
    wish: Wish,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let (recipe, seed, mut lines) =
        (wish.recipe().map_err(value_error)?, seed.unwrap_or_else(Random::fresh_seed), Vec::new());
    let keep = |puzzle: Puzzle| {
        lines.push(puzzle.givens().to_string());
        if lines.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    if count > 0 {
        limits
            .run(py, |control| sudoku::generate(&recipe, seed, control, keep))?
            .map_err(stopped)?;
    }
    Ok(lines)
}

/// The rows and columns of a box.
#[pyfunction]
pub fn box_shape(size: usize) -> PyResult<(usize, usize)> {
    Shape::new(size).map(|shape| (shape.box_rows(), shape.box_columns())).map_err(value_error)
}

/// A puzzle's givens and a text that keeps its pencil marks; or `None` and what is damaged.
type Entry = (Option<String>, String);

/// A file's puzzles, some at a time.
#[pyclass]
pub struct SudokuFile {
    reader: Mutex<Reader<'static>>,
    name: String,
}

#[pymethods]
impl SudokuFile {
    #[new]
    fn new(py: Python, path: PathBuf) -> PyResult<Self> {
        let reader = Reader::new(crate::open(py, &path)?, ReadOptions::default()).into();
        Ok(Self { reader, name: path.display().to_string() })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<Entry>>> {
        let reader = self.reader.get_mut().map_err(value_error)?;
        let message =
            |error: ReadError| format!("{}:{}: {}", self.name, error.line(), error.cause());
        let text = |puzzle: &Puzzle, format: Format| {
            let mut line = Vec::new();
            format.write(puzzle, &mut line);
            String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
        };
        let entry = |record: sudoku::Record| match record.puzzle {
            Ok(puzzle) => (
                Some(text(&puzzle, Format::Line)),
                text(&puzzle, if puzzle.has_marks() { Format::Json } else { Format::Line }),
            ),
            Err(error) => (None, message(error)),
        };
        let batch =
            py.detach(|| reader.next()).transpose().map_err(|error| value_error(message(error)))?;
        Ok(batch.map(|batch| batch.records.into_iter().map(entry).collect()))
    }
}
