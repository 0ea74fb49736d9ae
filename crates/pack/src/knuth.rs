//! Writing a puzzle in Knuth's format.

use std::io::{self, Write};

use crate::model::Model;
use crate::puzzle::Copies;

/// An optional cell is a secondary item there, so there are no gaps to place.
pub(crate) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let pieces = &model.puzzle.pieces;
    let names: Vec<_> = model.cells.iter().map(|&at| model.puzzle.board.coordinates(at)).collect();
    let name = |&cell: &u32| names[cell as usize].clone();

    let mut items = Vec::new();
    for (piece, kind) in pieces.iter().zip(&model.kinds) {
        items.push(match kind.copies {
            Copies::ONE => piece.name.clone(),
            // The format has no item that must stay uncovered. This one is in no option.
            Copies { most: 0, .. } => format!("0:1|{}", piece.name),
            Copies { least, most } if least == most => format!("{most}|{}", piece.name),
            Copies { least, most } => format!("{least}:{most}|{}", piece.name),
        });
    }
    let (optional, required): (Vec<u32>, Vec<u32>) =
        model.sweep.iter().partition(|&&cell| model.is_optional[cell as usize]);
    items.extend(required.iter().map(name));
    if !optional.is_empty() {
        items.push("|".into());
        items.extend(optional.iter().map(name));
    }
    writeln!(out, "| A packing puzzle. An option is a piece and the cells that it would lie on.")?;
    writeln!(out, "{}", items.join(" "))?;

    for (piece, kind) in pieces.iter().zip(&model.kinds) {
        for placement in &model.placements[kind.placements.clone()] {
            let cells: Vec<_> = placement.cells.iter().map(name).collect();
            writeln!(out, "{} {}", piece.name, cells.join(" "))?;
        }
    }
    Ok(())
}
