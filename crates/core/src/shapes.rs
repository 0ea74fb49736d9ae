//! Grids and cells, as the page is told of them.

use backtrail_sudoku::{Cell, Shape};
use serde_json::{Value, json};

/// The fields that tell the page how to draw a grid.
pub fn geometry(shape: Shape) -> Value {
    let size = shape.size();
    let symbols: String = (1..=size as u8).map(|digit| shape.symbol(digit)).collect();
    json!({
        "size": size, "boxRows": shape.box_rows(), "boxColumns": shape.box_columns(),
        "symbols": symbols, "homes": homes(Some(shape), size),
    })
}

/// Each cell's box, or its row if there are none.
pub fn homes(boxes: Option<Shape>, size: usize) -> Vec<usize> {
    let rows = boxes.map_or(1, Shape::box_rows);
    let columns = size / rows;
    (0..size * size).map(|cell| cell / size / rows * rows + cell % size / columns).collect()
}

/// Cells are numbered row by row.
pub fn index(cell: Cell, shape: Shape) -> usize {
    cell.row * shape.size() + cell.column
}

/// Whether a part of a field's name is a small number as the page writes it: `1`, and not `01`.
pub fn is_index(text: &str) -> bool {
    text.parse::<u8>().is_ok_and(|index| index.to_string() == text)
}
