//! The steps of a solution.

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{self as sudoku, Cell, Effort, Link, Placement, Puzzle, Step};
use pyo3::prelude::*;

use super::batch::Batch;
use super::figure;
use crate::limits::Limits;

/// A row and a column, from 0.
type Place = (usize, usize);

/// The fields of `sudoku.Step`.
type Fields = (&'static str, f64, Vec<Place>, Vec<(Place, u8)>, Vec<(Place, u8)>, String);

/// The fields of `sudoku.Link`.
type LinkFields = (Place, u8, bool, bool, String);

/// A step's fields, and those of its links.
type Linked = (Fields, Vec<LinkFields>);

fn fields(step: Step) -> Linked {
    let place = |cell: Cell| (cell.row, cell.column);
    let digits =
        |all: Vec<Placement>| all.into_iter().map(|one| (place(one.cell()), one.digit())).collect();
    let link = |Link { candidate, is_true, is_assumed, reason, .. }| {
        (place(candidate.cell()), candidate.digit(), is_true, is_assumed, reason)
    };
    let fields = (
        step.technique.name(),
        figure(step.rating),
        step.cells.into_iter().map(place).collect(),
        digits(step.placements),
        digits(step.eliminations),
        step.reason,
    );
    (fields, step.links.into_iter().map(link).collect())
}

/// Each puzzle's steps, if it is unique.
#[pyfunction]
pub fn explain_sudoku(
    py: Python,
    batch: Batch,
    limits: &Limits,
) -> PyResult<Vec<Option<Vec<Linked>>>> {
    let explain = |puzzles: &[Puzzle], control: &Control| {
        puzzles.iter().map(|puzzle| sudoku::explain(puzzle, control)).collect::<Outcome<Vec<_>>>()
    };
    let explanations = batch.map(py, Effort::Slow, limits, explain)?.into_iter().flatten();
    Ok(explanations.map(|one| Some(one.ok()?.steps.into_iter().map(fields).collect())).collect())
}
