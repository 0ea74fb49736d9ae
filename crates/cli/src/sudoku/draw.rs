//! Grids for a person to look at.

use backtrail_sudoku::{Cell, Grid, Puzzle};

/// The character where walls meet, by the bits 1 for up, 2 for right, 4 for down and 8 for left.
const JOINTS: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// [`digits`], above the puzzle's [`caption`].
pub fn board(grid: &Grid, puzzle: &Puzzle, marked: &[Cell], colour: bool) -> Vec<String> {
    let mut lines = digits(grid, puzzle, marked, colour);
    lines.extend(caption(puzzle));
    lines
}

/// A grid in the puzzle's frame, a string for each line. Givens are bold, and `marked` cells are in
/// brackets so that they stand out without colour too.
pub fn digits(grid: &Grid, puzzle: &Puzzle, marked: &[Cell], colour: bool) -> Vec<String> {
    let shape = grid.shape();
    framed(puzzle, 3, |cell| {
        let index = cell.row * shape.size() + cell.column;
        let symbol = match grid.digits()[index] {
            0 => '·',
            digit => shape.symbol(digit),
        };
        let (text, style) = match marked.contains(&cell) {
            true => (format!("[{symbol}]"), "1;31"),
            false if puzzle.givens().digits()[index] != 0 => (format!(" {symbol} "), "1"),
            false => (format!(" {symbol} "), "36"),
        };
        if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text }
    })
}

/// A line that names the kinds of rule which a frame does not show, if there are any.
pub fn caption(puzzle: &Puzzle) -> Option<String> {
    let rules = puzzle.rules()?;
    let mut kinds: Vec<_> = rules.list().iter().map(|rule| rule.kind()).collect();
    if !rules.has_boxes() && kinds.iter().filter(|&&kind| kind == "jigsaw").count() == 1 {
        kinds.retain(|&kind| kind != "jigsaw");
    }
    kinds.sort_unstable();
    let counted = |run: &[&str]| match run.len() {
        1 => run[0].to_owned(),
        count => format!("{} ({count})", run[0]),
    };
    let kinds: Vec<_> = kinds.chunk_by(|a, b| a == b).map(counted).collect();
    (!kinds.is_empty()).then(|| format!("Rules not drawn: {}", kinds.join(", ")))
}

/// Walls around the puzzle's boxes or regions, and the `text` of each cell, which is `width` columns
/// wide. A gap between two rows or columns takes room only if a wall runs in it.
pub fn framed(puzzle: &Puzzle, width: usize, text: impl Fn(Cell) -> String) -> Vec<String> {
    let shape = puzzle.shape();
    let size = shape.size();
    // Counted from 1, so that there is a ring of cells around the grid.
    let region = |row: usize, column: usize| {
        let row = row.checked_sub(1).filter(|&row| row < size)?;
        let column = column.checked_sub(1).filter(|&column| column < size)?;
        Some(match puzzle.rules() {
            Some(rules) => rules.regions()[row * size + column],
            None => Some(row / shape.box_rows() * size + column / shape.box_columns()),
        })
    };
    let wall_below = |row, column| region(row, column) != region(row + 1, column);
    let wall_after = |row, column| region(row, column) != region(row, column + 1);
    let joint = |row, column| {
        let walls = [
            wall_after(row, column),
            wall_below(row, column + 1),
            wall_after(row + 1, column),
            wall_below(row, column),
        ];
        JOINTS[walls.iter().rev().fold(0, |bits, &wall| bits * 2 + usize::from(wall))]
    };
    let has_gap: Vec<_> =
        (0..=size).map(|column| (1..=size).any(|row| wall_after(row, column))).collect();
    let line = |cell: &dyn Fn(usize) -> String, gap: &dyn Fn(usize) -> char| {
        let mut line = String::from(gap(0));
        for (column, has_gap) in has_gap.iter().enumerate().skip(1) {
            line += &cell(column);
            line.extend(has_gap.then(|| gap(column)));
        }
        line
    };
    let mut lines = Vec::new();
    for row in 0..=size {
        if row > 0 {
            let cell = |column: usize| text(Cell { row: row - 1, column: column - 1 });
            lines.push(line(&cell, &|column| if wall_after(row, column) { '│' } else { ' ' }));
        }
        if (1..=size).any(|column| wall_below(row, column)) {
            let floor = |column| if wall_below(row, column) { "─" } else { " " }.repeat(width);
            lines.push(line(&floor, &|column| joint(row, column)));
        }
    }
    lines
}

pub fn write_lines(lines: impl IntoIterator<Item = String>, out: &mut Vec<u8>) {
    for line in lines {
        out.extend(line.bytes().chain([b'\n']));
    }
}
