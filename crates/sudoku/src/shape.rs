//! The geometry of a grid: its size, its boxes, and the units and peers that follow.

use std::fmt;
use std::sync::OnceLock;

pub(crate) const MAX_SIZE: usize = 25;

/// Why numbers do not make a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// No grid has this many cells a side.
    #[error("no grid is {0}x{0}: sizes run from 4 to 25 and cannot be prime")]
    Size(usize),
    /// No grid has this many cells.
    #[error("no grid has {0} cells")]
    Cells(usize),
    /// No grid has such boxes.
    #[error(
        "no grid has boxes of {rows}x{columns}: each side is 2 or more, and a box at most 25 cells"
    )]
    Boxes {
        /// The height of a box.
        rows: usize,
        /// The width of a box.
        columns: usize,
    },
    /// A digit is larger than the grid's size.
    #[error("{digit} is too large for a {shape} grid")]
    Digit {
        /// The digit at fault.
        digit: u8,
        /// The shape of the grid.
        shape: Shape,
    },
}

/// The size of a grid and of its boxes.
///
/// The usual boxes of a size are as near to square as they can be, and no taller than wide. A
/// variant may have no boxes: its shape then gives a whole row as a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// 9x9.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    /// The usual shape with `size` cells a side: any size from 4 to 25 that is not prime.
    pub fn new(size: usize) -> Result<Self, GridError> {
        let divides = |rows: &usize| size <= MAX_SIZE && size.is_multiple_of(*rows);
        let rows = (2..=size.min(MAX_SIZE).isqrt()).rfind(divides).ok_or(GridError::Size(size))?;
        Ok(Self { box_rows: rows as u8, box_columns: (size / rows) as u8 })
    }

    /// The shape whose boxes have these rows and columns: two or more of each, and up to 25 cells.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, GridError> {
        if rows < 2 || columns < 2 || rows.saturating_mul(columns) > MAX_SIZE {
            return Err(GridError::Boxes { rows, columns });
        }
        Ok(Self { box_rows: rows as u8, box_columns: columns as u8 })
    }

    /// The shape of a variant without boxes. Each row stands in for one, which rules nothing out.
    pub(crate) fn without_boxes(size: usize) -> Self {
        Self { box_rows: 1, box_columns: size as u8 }
    }

    /// Whether the grid has boxes. A jigsaw has none, nor has a grid of prime size.
    #[inline]
    pub fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The shape whose boxes are written as by [`boxes`](Self::boxes).
    #[doc(hidden)]
    pub fn parse_boxes(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X', '×']);
        let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
        let (rows, columns) = sides.ok_or("give boxes as rows by columns, such as 3x2")?;
        Self::with_boxes(rows, columns).map_err(|error| error.to_string())
    }

    /// The rows and columns of a box, as in `3x2`.
    #[doc(hidden)]
    pub fn boxes(self) -> String {
        format!("{}x{}", self.box_rows, self.box_columns)
    }

    /// Whether it has the boxes that its size alone gives, or none.
    #[doc(hidden)]
    #[inline]
    pub fn is_usual(self) -> bool {
        self == Self::CLASSIC || !self.has_boxes() || Self::new(self.size()) == Ok(self)
    }

    /// The shape with its boxes on their sides.
    #[doc(hidden)]
    pub fn turned(self) -> Self {
        let turned = Self { box_rows: self.box_columns, box_columns: self.box_rows };
        if self.has_boxes() { turned } else { self }
    }

    /// The usual shape that has this many cells, if one does.
    pub(crate) fn with_cells(cells: usize) -> Option<Self> {
        Self::new(cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
    }

    /// The length of a side.
    #[inline]
    pub fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The height of a box.
    #[inline]
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The width of a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// Every digit, as candidates.
    #[inline]
    pub(crate) fn all_digits(self) -> u32 {
        (1 << self.size()) - 1
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.size(), column: index % self.size() }
    }

    /// The cells that share a side with one.
    pub(crate) fn beside(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let size = self.size();
        let left = (!cell.is_multiple_of(size)).then(|| cell - 1);
        let right = Some(cell + 1).filter(|right| !right.is_multiple_of(size));
        let below = Some(cell + size).filter(|&below| below < self.cells());
        [cell.checked_sub(size), left, right, below].into_iter().flatten()
    }

    /// Every two cells that share a side, the earlier first.
    pub(crate) fn edges(self) -> Vec<[usize; 2]> {
        let from = |cell| self.beside(cell).map(move |other| [cell, other]);
        (0..self.cells()).flat_map(from).filter(|[cell, other]| cell < other).collect()
    }

    /// The unit with this index in [`Tables::units`].
    pub(crate) fn unit(self, index: usize) -> Unit {
        let first = if self.has_boxes() { Unit::Box } else { Unit::Row };
        [first, Unit::Column, Unit::Row][index / self.size()](index % self.size())
    }

    /// What a digit in a cell does towards a solution, as numbers below four times the cells: it
    /// fills the cell, and gives each of three units that digit.
    #[inline]
    pub(crate) fn demands_met(self, cell: usize, digit: u8) -> [usize; 4] {
        let in_unit = |unit| self.cells() + unit * self.size() + usize::from(digit - 1);
        let [one, two, three] = self.tables().units_of[cell].map(in_unit);
        [cell, one, two, three]
    }

    #[inline]
    pub(crate) fn tables(self) -> &'static Tables {
        static TABLES: PerShape<Tables> = PerShape::new();
        TABLES.get(self, Tables::new)
    }
}

/// A value for each shape, made when it is first asked for.
pub(crate) struct PerShape<T>([[OnceLock<Box<T>>; MAX_SIZE]; MAX_SIZE]);

impl<T> PerShape<T> {
    pub const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; MAX_SIZE] }; MAX_SIZE])
    }

    #[inline]
    pub fn get(&self, shape: Shape, make: fn(Shape) -> T) -> &T {
        self.0[shape.box_rows() - 1][shape.box_columns() - 1].get_or_init(|| make(shape).into())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())
    }
}

/// A square of the grid. It is counted from 0 and displayed from 1, as in `r1c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A row, column or box. It is counted from 0 and displayed from 1, as in `box 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// From the top.
    Row(usize),
    /// From the left.
    Column(usize),
    /// In reading order.
    Box(usize),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
        }
    }
}

/// Which cells belong together.
#[derive(Debug)]
pub(crate) struct Tables {
    /// The cells of every box, then of every column, then of every row.
    pub units: Vec<Vec<usize>>,
    /// For each cell, the indices of its box, column and row in `units`.
    pub units_of: Vec<[usize; 3]>,
    pub peers: Vec<Vec<usize>>,
}

impl Tables {
    fn new(shape: Shape) -> Self {
        Self::with_blocks(shape.size(), |cell| {
            let Cell { row, column } = shape.cell(cell);
            let band = row / shape.box_rows();
            band * shape.box_rows() + column / shape.box_columns()
        })
    }

    /// With any regions in the place of the boxes.
    pub fn with_blocks(size: usize, block_of: impl Fn(usize) -> usize) -> Self {
        let units_of_cell = |cell| [block_of(cell), size + cell % size, 2 * size + cell / size];
        let units_of: Vec<_> = (0..size * size).map(units_of_cell).collect();
        let mut units = vec![Vec::with_capacity(size); 3 * size];
        for (cell, own) in units_of.iter().enumerate() {
            own.iter().for_each(|&unit| units[unit].push(cell));
        }
        let peers_of_cell = |(cell, own): (usize, &[usize; 3])| {
            let mut peers: Vec<_> = own.iter().flat_map(|&unit| &units[unit]).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|&peer| peer != cell);
            peers
        };
        let peers = units_of.iter().enumerate().map(peers_of_cell).collect();
        Self { units, units_of, peers }
    }
}
