//! One way to pack the board.

use std::fmt;
use std::sync::Arc;

use crate::draw;
use crate::geometry::Cell;
use crate::model::Model;

/// Where each piece lies. It is displayed on one line, as `L r1c1 r2c1 r2c2 | I r1c2 r1c3`.
#[derive(Clone)]
pub struct Solution {
    pub(crate) model: Arc<Model>,
    /// In rising order, without the gaps.
    pub(crate) placements: Vec<usize>,
}

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// Its name, which its copies share.
    pub name: &'a str,
    /// What it covers, in reading order.
    pub cells: Vec<Cell>,
}

impl Solution {
    pub(crate) fn new(model: &Arc<Model>, mut placements: Vec<usize>) -> Self {
        placements.retain(|&placement| !model.is_gap(placement));
        Self { model: model.clone(), placements }
    }

    /// The pieces that are used, with one entry for each copy.
    pub fn pieces(&self) -> impl Iterator<Item = Placed<'_>> {
        self.placements.iter().map(|&placement| {
            let placement = &self.model.placements[placement];
            let cell = |&cell: &u32| Cell::at(self.model.cells[cell as usize]);
            let name = &self.model.puzzle.pieces[placement.kind].name;
            Placed { name, cells: placement.cells.iter().map(cell).collect() }
        })
    }

    /// The board in lines of text, with walls between the pieces.
    pub fn to_text(&self) -> String {
        draw::text::walled(&self.model, &self.placements)
    }

    /// The board in lines of text, coloured for a terminal.
    pub fn to_ansi(&self) -> String {
        draw::text::coloured(&self.model, &self.placements)
    }

    /// The board as an SVG document.
    pub fn to_svg(&self) -> String {
        draw::svg::sheet(&self.model, std::slice::from_ref(self))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Model { puzzle, cells, placements, .. } = &*self.model;
        for (index, &placement) in self.placements.iter().enumerate() {
            let placement = &placements[placement];
            let separator = if index == 0 { "" } else { " | " };
            write!(f, "{separator}{}", puzzle.pieces[placement.kind].name)?;
            for &cell in &placement.cells {
                write!(f, " {}", puzzle.board.coordinates(cells[cell as usize]))?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
