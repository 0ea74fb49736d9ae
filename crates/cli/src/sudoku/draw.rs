//! Grids for a person to look at.

use backtrail_sudoku::{Cell, Grid, Shape};

/// A grid in a frame, a string for each line. Givens are bold, and `marked` cells are in brackets
/// so that they stand out without colour too.
pub fn board(grid: &Grid, givens: &Grid, marked: &[Cell], colour: bool) -> Vec<String> {
    let shape = grid.shape();
    framed(shape, 3, |cell| {
        let index = cell.row * shape.size() + cell.column;
        let symbol = match grid.digits()[index] {
            0 => '·',
            digit => shape.symbol(digit),
        };
        let (text, style) = match marked.contains(&cell) {
            true => (format!("[{symbol}]"), "1;31"),
            false if givens.digits()[index] != 0 => (format!(" {symbol} "), "1"),
            false => (format!(" {symbol} "), "36"),
        };
        if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text }
    })
}

/// A frame around the `text` of each cell, which is `width` columns wide.
pub fn framed(shape: Shape, width: usize, text: impl Fn(Cell) -> String) -> Vec<String> {
    let (size, wide) = (shape.size(), shape.box_columns());
    let rule = |left: &str, cross: &str, right: &str| {
        format!("{left}{}{right}", vec!["─".repeat(width * wide); size / wide].join(cross))
    };
    let mut lines = vec![rule("┌", "┬", "┐")];
    for row in 0..size {
        if row > 0 && row % shape.box_rows() == 0 {
            lines.push(rule("├", "┼", "┤"));
        }
        let cells: Vec<_> = (0..size).map(|column| text(Cell { row, column })).collect();
        let boxes: Vec<_> = cells.chunks(wide).map(<[String]>::concat).collect();
        lines.push(format!("│{}│", boxes.join("│")));
    }
    lines.push(rule("└", "┴", "┘"));
    lines
}

pub fn write_lines(lines: impl IntoIterator<Item = String>, out: &mut Vec<u8>) {
    for line in lines {
        out.extend(line.bytes().chain([b'\n']));
    }
}
