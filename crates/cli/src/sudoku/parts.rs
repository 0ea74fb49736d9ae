//! How the commands write some of the cells and rules of a puzzle.

use backtrail_sudoku::{Cell, Puzzle};

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// Cells and rules on one line, as in `r1c2 [cage 3 at r1c1]`.
pub fn listed(cells: &[Cell], rules: &[String]) -> String {
    let rules = rules.iter().map(|rule| format!("[{rule}]"));
    names(cells).into_iter().chain(rules).collect::<Vec<_>>().join(" ")
}

/// What stands for a part of a puzzle. A part of a variant keeps its pencil marks even if it has no
/// rules left.
pub fn part_word(part: &Puzzle, whole: &Puzzle) -> String {
    let marked = (whole.is_variant() && part.has_marks()).then(|| part.to_variant().ok()).flatten();
    marked.map_or_else(|| part.to_word(), |variant| variant.to_text())
}
