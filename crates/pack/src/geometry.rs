//! Points, the ways to turn and mirror them, and shapes.

use std::collections::BTreeSet;

/// Layer, row and column.
pub(crate) type Point = [i32; 3];

pub(crate) const LAYER: usize = 0;
pub(crate) const ROW: usize = 1;
pub(crate) const COLUMN: usize = 2;

/// A place on the board as it is drawn, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the first that is drawn. A flat board has only layer 0.
    pub layer: u32,
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

impl Cell {
    pub(crate) fn at(point: Point) -> Self {
        let [layer, row, column] = point.map(i32::unsigned_abs);
        Self { layer, row, column }
    }
}

/// One of the 48 rotations and reflections of a cube.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Isometry {
    /// For each axis, the one that is turned onto it.
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Isometry {
    /// Swaps left and right.
    pub const MIRROR: Self = Self { axes: [0, 1, 2], signs: [1, 1, -1] };

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let signs = |bits: i32| [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
        orders
            .into_iter()
            .flat_map(move |axes| (0..8).map(move |bits| Self { axes, signs: signs(bits) }))
    }

    fn is_rotation(self) -> bool {
        let is_cyclic = (self.axes[0] + 1) % 3 == self.axes[1];
        is_cyclic == (self.signs.iter().product::<i32>() > 0)
    }

    fn keeps_top_up(self) -> bool {
        self.axes[LAYER] == LAYER && self.signs[LAYER] > 0
    }

    /// The images of `points` in their order, moved so that the least of each coordinate is 0.
    pub fn apply(self, points: &[Point]) -> Vec<Point> {
        let turn = |point: &Point| [0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]]);
        let turned: Vec<Point> = points.iter().map(turn).collect();
        let corner = least_corner(&turned);
        turned.into_iter().map(|point| minus(point, corner)).collect()
    }
}

pub(crate) fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub(crate) fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

pub(crate) fn least_corner(points: &[Point]) -> Point {
    [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0))
}

/// The size of the least box that starts at the origin and holds `points`.
pub(crate) fn extent(points: &[Point]) -> Point {
    [0, 1, 2].map(|axis| points.iter().map(|point| point[axis] + 1).max().unwrap_or(0))
}

/// The points of a box that starts at the origin, in reading order.
pub(crate) fn points_within([layers, rows, columns]: Point) -> impl Iterator<Item = Point> {
    (0..layers).flat_map(move |layer| {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [layer, row, column]))
    })
}

/// The six points that share a face with `point`.
pub(crate) fn neighbours(point: Point) -> [Point; 6] {
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]].map(|by| plus(point, by))
}

/// A point that cannot be reached from the first through shared faces.
pub(crate) fn stray_point(points: &[Point]) -> Option<Point> {
    let mut unreached: BTreeSet<Point> = points.iter().copied().collect();
    let mut frontier: Vec<Point> = unreached.pop_first().into_iter().collect();
    while let Some(point) = frontier.pop() {
        frontier.extend(neighbours(point).into_iter().filter(|next| unreached.remove(next)));
    }
    unreached.pop_first()
}

/// Points in reading order, of which the least of each coordinate is 0.
pub(crate) type Shape = Vec<Point>;

pub(crate) fn shape(points: &[Point], isometry: Isometry) -> Shape {
    let mut shape = isometry.apply(points);
    shape.sort_unstable();
    shape
}

/// The shapes that a piece can be turned into. Turning a flat one over is a rotation in space.
pub(crate) fn orientations(points: &[Point], is_one_sided: bool) -> BTreeSet<Shape> {
    Isometry::all()
        .filter(|turn| turn.is_rotation() && (turn.keeps_top_up() || !is_one_sided))
        .map(|turn| shape(points, turn))
        .collect()
}

/// A value for some of the points of a box.
pub(crate) struct Grid<T> {
    extent: Point,
    values: Vec<Option<T>>,
}

impl<T: Copy> Grid<T> {
    pub fn new(extent: Point, entries: impl IntoIterator<Item = (Point, T)>) -> Self {
        let mut grid = Self { extent, values: vec![None; extent.iter().product::<i32>() as usize] };
        for (point, value) in entries {
            let index = grid.index(point).expect("the entries lie in the box");
            grid.values[index] = Some(value);
        }
        grid
    }

    pub fn get(&self, point: Point) -> Option<T> {
        self.values[self.index(point)?]
    }

    fn index(&self, point: Point) -> Option<usize> {
        point.into_iter().zip(self.extent).try_fold(0, |index, (at, size)| {
            (0..size).contains(&at).then(|| index * size as usize + at as usize)
        })
    }
}
