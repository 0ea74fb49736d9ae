//! What stands on a page, in points from its top left corner.

use backtrail_variant::{Point, Primitive};

use backtrail_sudoku::Shape;

use crate::font::Weight;

pub const BLACK: u8 = 0;

pub const HAIRLINE: f32 = 0.5;

pub enum Mark {
    Line(Line),
    /// The lines of a grid, from its top left corner.
    Grid(Point, Ruling),
    Text {
        at: Point,
        anchor: Anchor,
        style: Style,
        text: String,
    },
    /// Symbols on one baseline, each centred on its own x. A PDF sets them as one run.
    Symbols {
        baseline: f32,
        style: Style,
        symbols: Vec<(f32, String)>,
    },
    /// Part of the picture of a variant's rules.
    Figure(Primitive),
}

/// It is black, and its ends project by half its width.
#[derive(Clone, Copy)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub width: f32,
}

/// Which point of a text's baseline is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub size: f32,
    pub weight: Weight,
    /// 0 is black and 255 white.
    pub grey: u8,
}

impl Style {
    pub fn bold(size: f32) -> Self {
        Self { size, weight: Weight::Bold, grey: BLACK }
    }

    pub fn regular(size: f32, grey: u8) -> Self {
        Self { size, weight: Weight::Regular, grey }
    }

    pub fn width(self, text: &str) -> f32 {
        self.weight.width(text, self.size)
    }

    pub fn set(self, text: impl Into<String>, anchor: Anchor, at: Point) -> Mark {
        Mark::Text { at, anchor, style: self, text: text.into() }
    }
}

/// Where a grid stands on its page.
#[derive(Clone, Copy)]
pub struct Place {
    pub left: f32,
    pub top: f32,
    pub side: f32,
}

/// The lines of a grid, wherever it stands.
#[derive(Clone, Copy, PartialEq)]
pub struct Ruling {
    pub shape: Shape,
    pub side: f32,
    pub thin: f32,
    pub thick: f32,
}

impl Ruling {
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let Self { shape, side, thin, thick } = self;
        let box_rows = if shape.has_boxes() { shape.box_rows() } else { shape.size() };
        (0..=shape.size()).flat_map(move |line| {
            let width = |period: usize| if line.is_multiple_of(period) { thick } else { thin };
            let at = line as f32 * side / shape.size() as f32;
            [
                Line { from: [0.0, at], to: [side, at], width: width(box_rows) },
                Line { from: [at, 0.0], to: [at, side], width: width(shape.box_columns()) },
            ]
        })
    }
}
