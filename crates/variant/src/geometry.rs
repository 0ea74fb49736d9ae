//! Where cells lie in a square grid.

/// A move of some rows down and some columns to the right.
pub(crate) type Step = [i32; 2];

/// Up, right, down and left: clockwise.
pub(crate) const SIDES: [Step; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// The row and column of a cell.
pub(crate) fn position(size: usize, cell: usize) -> Step {
    [(cell / size) as i32, (cell % size) as i32]
}

/// The cell at a row and column, if that is in the grid.
pub(crate) fn cell_at(size: usize, [row, column]: Step) -> Option<usize> {
    let range = 0..size as i32;
    (range.contains(&row) && range.contains(&column)).then(|| row as usize * size + column as usize)
}

pub(crate) fn moved(size: usize, cell: usize, [down, right]: Step) -> Option<usize> {
    let [row, column] = position(size, cell);
    cell_at(size, [row + down, column + right])
}

pub(crate) fn step_between(size: usize, from: usize, to: usize) -> Step {
    let [from, to] = [from, to].map(|cell| position(size, cell));
    [to[0] - from[0], to[1] - from[1]]
}

/// The rows plus the columns between two cells.
pub(crate) fn distance(size: usize, from: usize, to: usize) -> i32 {
    step_between(size, from, to).into_iter().map(i32::abs).sum()
}

/// As solvers write it: `r1c2`.
pub(crate) fn name(size: usize, cell: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}

/// The cells from `start` to the edge of the grid.
pub(crate) fn ray(size: usize, start: usize, step: Step) -> Vec<usize> {
    std::iter::successors(Some(start), |&cell| moved(size, cell, step)).collect()
}

pub(crate) fn row(size: usize, index: usize) -> Vec<usize> {
    ray(size, index * size, [0, 1])
}

pub(crate) fn column(size: usize, index: usize) -> Vec<usize> {
    ray(size, index, [1, 0])
}

/// Every two cells that one of the steps leads between.
pub(crate) fn pairs(size: usize, steps: &[Step]) -> Vec<[usize; 2]> {
    let from = |cell| steps.iter().filter_map(move |&step| Some([cell, moved(size, cell, step)?]));
    (0..size * size).flat_map(from).collect()
}

/// Every two cells that share an edge, the earlier first.
pub(crate) fn adjacent_pairs(size: usize) -> Vec<[usize; 2]> {
    pairs(size, &[[0, 1], [1, 0]])
}

/// The cells of a rectangle in reading order, if it fits.
pub(crate) fn block(size: usize, corner: usize, [rows, columns]: [usize; 2]) -> Option<Vec<usize>> {
    let step = |place| [(place / columns) as i32, (place % columns) as i32];
    (0..rows * columns).map(|place| moved(size, corner, step(place))).collect()
}

/// The rows and columns of a default box. A prime size has none.
pub(crate) fn box_shape(size: usize) -> Option<[usize; 2]> {
    let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    Some([rows, size / rows])
}

/// The default box of a cell, or its row where the size has no boxes.
pub(crate) fn box_of(size: usize, cell: usize) -> usize {
    let [rows, columns] = box_shape(size).unwrap_or([1, size]);
    cell / size / rows * rows + cell % size / columns
}

/// The default boxes, if the size has any.
pub(crate) fn boxes(size: usize) -> Vec<Vec<usize>> {
    let Some([rows, columns]) = box_shape(size) else { return Vec::new() };
    let corner = |index| index / rows * rows * size + index % rows * columns;
    (0..size).filter_map(|index| block(size, corner(index), [rows, columns])).collect()
}

/// The cells that have each label, in the order in which the labels first occur.
pub(crate) fn groups<T: PartialEq>(labels: &[T]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (cell, label) in labels.iter().enumerate() {
        match groups.iter_mut().find(|group| labels[group[0]] == *label) {
            Some(group) => group.push(cell),
            None => groups.push(vec![cell]),
        }
    }
    groups
}

/// The cells in their order, without the repeats.
pub(crate) fn each_once(cells: &[usize]) -> Vec<usize> {
    let mut seen = [false; crate::MAX_SIZE * crate::MAX_SIZE];
    cells.iter().copied().filter(|&cell| !std::mem::replace(&mut seen[cell], true)).collect()
}

/// The one of `cells`, which are not none, that is nearest to `to`.
pub(crate) fn nearest(size: usize, cells: &[usize], to: usize) -> usize {
    cells.iter().copied().min_by_key(|&cell| distance(size, cell, to)).expect("there is a cell")
}
