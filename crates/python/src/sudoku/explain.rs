//! The steps of a solution.

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{self as sudoku, Cell, Placement, Puzzle, Step};
use pyo3::prelude::*;

use super::batch::Batch;
use super::figure;
use crate::limits::Limits;

/// A row and a column, from 0.
type Place = (usize, usize);

/// The fields of `sudoku.Step`.
type Fields = (&'static str, f64, Vec<Place>, Vec<(Place, u8)>, Vec<(Place, u8)>, String);

fn fields(step: Step) -> Fields {
    let place = |cell: Cell| (cell.row, cell.column);
    let digits =
        |all: Vec<Placement>| all.into_iter().map(|one| (place(one.cell()), one.digit())).collect();
    (
        step.technique.name(),
        figure(step.rating),
        step.cells.into_iter().map(place).collect(),
        digits(step.placements),
        digits(step.eliminations),
        step.reason,
    )
}

/// Each puzzle's steps, if it is unique.
#[pyfunction]
pub fn explain_sudoku(
    py: Python,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Option<Vec<Fields>>>> {
    let explain = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| sudoku::explain(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    let explanations = batch.map(py, 1, limits, explain)?.into_iter().flatten();
    Ok(explanations.map(|one| Some(one.ok()?.steps.into_iter().map(fields).collect())).collect())
}
