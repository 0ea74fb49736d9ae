//! Questions about a puzzle in the making, and writing it out.

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{self as sudoku, Effort, Format, Puzzle};
use pyo3::prelude::*;

use super::batch::Batch;
use crate::limits::Limits;
use crate::value_error;

/// Each puzzle's true candidates, with bit `d - 1` for digit `d`.
#[pyfunction]
pub fn sudoku_candidates(
    py: Python,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Option<Vec<u32>>>> {
    each(py, &batch, Effort::Study, limits, |puzzle, control| {
        Ok(sudoku::true_candidates(puzzle, control)?.map(|marked| marked.allowed()))
    })
}

/// Each minimal puzzle as a text that loses nothing, and whether that is just its givens.
#[pyfunction]
pub fn minimize_sudoku(
    py: Python,
    batch: Batch,
    seed: Option<u64>,
    keep_clues: bool,
    limits: &Limits,
) -> PyResult<Vec<Option<(String, bool)>>> {
    let thin_out = if keep_clues { sudoku::minimize_givens } else { sudoku::minimize };
    each(py, &batch, Effort::Study, limits, |puzzle, control| {
        let minimal = thin_out(puzzle, seed, control)?.ok();
        Ok(minimal.map(|minimal| {
            let text = minimal.to_text();
            let is_grid = text == minimal.givens().to_string();
            (text, is_grid)
        }))
    })
}

/// The names of each puzzle's rules.
#[pyfunction]
pub fn sudoku_rules(py: Python, batch: Batch, limits: &Limits) -> PyResult<Vec<Vec<String>>> {
    each(py, &batch, Effort::Scan, limits, |puzzle, _| Ok(puzzle.rule_names()))
}

/// Whether a puzzle that can be read has boxes.
#[pyfunction]
pub fn has_boxes(text: &str) -> bool {
    text.parse::<Puzzle>().is_ok_and(|puzzle| puzzle.shape().has_boxes())
}

/// The text of a file of the puzzles.
#[pyfunction]
pub fn write_sudoku(py: Python, batch: Batch, format: &str, limits: &Limits) -> PyResult<String> {
    let Some(&(_, format)) = Format::NAMED.iter().find(|(name, _)| *name == format) else {
        let names = Format::NAMED.map(|(name, _)| name).join(", ");
        return Err(value_error(format!("there is no format {format:?}; there are {names}")));
    };
    let written = each(py, &batch, Effort::Scan, limits, |puzzle, _| {
        let mut lines = Vec::new();
        Ok(format.try_write(puzzle, &mut lines).map(|()| (lines, format.caveat(puzzle, false))))
    })?;
    let mut file = format.header().as_bytes().to_vec();
    let mut caveats = std::collections::BTreeSet::new();
    for (index, puzzle) in written.into_iter().enumerate() {
        let (lines, caveat) = puzzle.map_err(|error| value_error(batch.about(index, error)))?;
        file.extend(lines);
        caveats.extend(caveat);
    }
    caveats.into_iter().try_for_each(|caveat| super::warn(py, caveat.into()))?;
    Ok(String::from_utf8(file).map_err(value_error)? + format.footer())
}

fn each<T: Send>(
    py: Python,
    batch: &Batch,
    effort: Effort,
    limits: &Limits,
    answer: impl Fn(&Puzzle, &Control) -> Outcome<T> + Sync,
) -> PyResult<Vec<T>> {
    let answers = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| answer(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    Ok(batch.map(py, effort, limits, answers)?.into_iter().flatten().collect())
}
