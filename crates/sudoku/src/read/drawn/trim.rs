//! Taking from some rows what is no part of a grid: headings, labels, rules, margins and spacing.

use std::collections::BTreeSet;

use crate::Shape;
use crate::read::cells::{CLASSIC, Cells, EMPTY, Typed};
use crate::read::row::{MAX_ROW, Row};

/// One grid without the numbers or letters that head its columns and rows, if it has such.
/// Only a 9x9 may have either alone.
pub(super) fn without_headings(rows: &[Row]) -> Option<Vec<Row>> {
    let counts_up = |cells: &[Typed], size: usize| {
        let from =
            |first| cells.iter().map(|cell| cell.ordinal()).eq((first..).take(size).map(Some));
        from(0) || from(1)
    };
    let has_side = |rows: &[Row], size: usize| {
        let headed = rows.iter().filter(|row| row.cells.len() == size + 1);
        rows.len() == size && counts_up(&headed.map(|row| row.cells[0]).collect::<Cells>(), size)
    };
    let (top, below) = rows.split_first()?;
    let size = below.len();
    let heads = top.cells.strip_prefix(&[EMPTY]).unwrap_or(&top.cells);
    // Above a last blank row they may be the first row, unless a column or a box has one again.
    let clashes = |(index, row): (usize, &Row)| {
        let width = if index < 2 { 3 } else { 1 };
        let mut units = row.cells.chunks(width).zip(heads.chunks(width));
        units.any(|(cells, heads)| cells.iter().any(|cell| heads.contains(cell)))
    };
    let is_sure = || !rows[size].is_doubtful() || below.iter().enumerate().any(clashes);
    let has_top = counts_up(heads, size) && (has_side(below, size) || size == CLASSIC && is_sure());
    let (rows, size) = if has_top { (below, size) } else { (rows, CLASSIC) };
    let side = usize::from(has_side(rows, size));
    let cropped = |row: &Row| row.with_cells(row.cells.iter().copied().skip(side).collect());
    (has_top || side > 0).then(|| rows.iter().map(cropped).collect())
}

/// Drops the blank rows that can only be rules, and labels above and below.
pub(super) fn without_strays(mut rows: Vec<Row>) -> Vec<Row> {
    let Some(width) = usual_width(&rows) else { return rows };
    let sure = rows.iter().filter(|row| !row.is_doubtful());
    let mut blanks: Vec<_> =
        sure.flat_map(|r| &r.cells).filter(|c| c.may_be_blank()).copied().collect();
    blanks.dedup();
    let could_be_row = |row: &Row| {
        row.cells.len() == width
            && width > 0
            && (blanks.is_empty() || blanks.contains(&row.cells[0]))
    };
    rows.retain(|row| !row.is_doubtful() || could_be_row(row));
    let is_stray = |row: &Row| row.cells.len() != width && row.is_label();
    if !rows.len().is_multiple_of(width) {
        rows.pop_if(|row| is_stray(row));
    }
    if !rows.len().is_multiple_of(width) && rows.first().is_some_and(is_stray) {
        rows.remove(0);
    }
    rows
}

/// Decides which blank rows belong to grids of `size` rows, if there is just one way to.
pub(super) fn choose_rows(mut rows: Vec<Row>, size: usize) -> Option<Vec<Row>> {
    let ends_blank =
        |grid: &[Row]| grid.len() >= size && grid.get(size).is_none_or(Row::is_doubtful);
    let lines = |rows: &[Row]| rows.iter().map(|row| row.line).collect::<BTreeSet<_>>();
    let is_only_way = |top: &Vec<Row>| {
        pack(rows.iter().rev(), size).is_some_and(|bottom| lines(top) == lines(&bottom))
    };
    if rows.iter().all(|row| row.is_doubtful() == rows[0].is_doubtful()) {
        // There is nothing to choose.
    } else if rows.len() > size + 1 && rows.chunks(size + 1).all(ends_blank) {
        // Grids with one blank row after each, as a spreadsheet has them.
        rows = rows.chunks(size + 1).flat_map(|grid| grid[..size].to_vec()).collect();
    } else if let Some(packed) = pack(rows.iter(), size).filter(is_only_way) {
        rows = packed;
    } else {
        // Rules between the bands, rather than blank rows in them.
        rows.retain(|row| !row.is_doubtful());
    }
    (!rows.is_empty() && rows.len().is_multiple_of(size)).then_some(rows)
}

/// Covers the sure rows with runs of `size` rows, each starting as early as it can.
fn pack<'a>(rows: impl Iterator<Item = &'a Row>, size: usize) -> Option<Vec<Row>> {
    let rows: Vec<_> = rows.collect();
    let mut packed = Vec::new();
    let mut next = 0;
    let sure_from = |from: usize| (from..rows.len()).find(|&index| !rows[index].is_doubtful());
    while let Some(first) = sure_from(next) {
        // The run must reach the last sure row that is within `size` of its first.
        let reach = (first..rows.len().min(first + size)).rfind(|&i| !rows[i].is_doubtful())?;
        let start = next.max((reach + 1).saturating_sub(size));
        packed.extend(rows.get(start..start + size)?.iter().copied().cloned());
        next = start + size;
    }
    Some(packed)
}

/// The ways to read the rows without a spreadsheet's spare cells. Empty columns go from one side,
/// or from both if all go; and where blanks are typed, every empty field may go.
pub(super) fn without_spare_cells(rows: &[Row]) -> Vec<Vec<Row>> {
    let width = usual_width(rows).unwrap_or(0);
    let is_empty = |column: &usize| {
        rows.iter().all(|row| row.cells.get(*column).is_none_or(|&cell| cell == EMPTY))
    };
    let left = (0..width).take_while(is_empty).count();
    let right = (left..width).rev().take_while(is_empty).count();
    let margins: Vec<_> = match (left, right) {
        (_, 0) => (1..=left).map(|left| (left, 0)).collect(),
        (0, _) => (1..=right).map(|right| (0, right)).collect(),
        both => vec![both],
    };
    let cropped = |(left, right): (usize, usize)| {
        let inside = |row: &Row| left..row.cells.len().saturating_sub(right);
        let crop =
            |row: &Row| row.with_cells(row.cells.get(inside(row)).unwrap_or_default().into());
        rows.iter().map(crop).collect()
    };
    let mut ways: Vec<_> = margins.into_iter().map(cropped).collect();
    if rows.iter().flat_map(|row| &row.cells).any(|&cell| cell != EMPTY && cell.may_be_blank()) {
        ways.push(rows.iter().map(|row| row.with_cells(row.filled().collect())).collect());
    }
    ways
}

/// One grid whose blanks are spaces, with each symbol in the cell that its column gives it. Bars
/// must stand evenly, and every box have its symbols in the same places.
pub(super) fn without_spacing(rows: &[Row]) -> Option<Vec<Row>> {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.spaced.is_some() || !row.is_doubtful()));
    let size = rows.len();
    let bars_of = |text: &str| Vec::from_iter(text.match_indices('|').map(|(at, _)| at));
    let symbols_of =
        |text: &str| Vec::from_iter(text.match_indices(char::is_alphanumeric).map(|(at, _)| at));
    let bars = bars_of(rows.iter().find(|row| row.cells.len() != size)?.spaced.as_deref()?);
    let (first_bar, period) =
        if let [one, two, ..] = bars[..] { (one, two - one) } else { (0, size) };
    let place = |column: usize| (column + period - first_bar % period) % period;
    let places: BTreeSet<_> = match bars.is_empty() {
        true => (0..size).collect(),
        false => rows
            .iter()
            .flat_map(|row| row.spaced.as_deref())
            .flat_map(symbols_of)
            .map(place)
            .collect(),
    };
    let parts = size.checked_div(places.len()).filter(|parts| parts * places.len() == size)?;
    let is_framed = bars.len() == parts + 1;
    let left = if is_framed { first_bar } else { first_bar.saturating_sub(period) };
    let columns = Vec::from_iter((left..).filter(|&at| places.contains(&place(at))).take(size));
    let placed = |row: &Row| {
        let Some(text) = row.spaced.as_deref() else { return Some(row.clone()) };
        let cell = |&at: &usize| text.get(at..=at).filter(|&cell| cell != " ").unwrap_or(".");
        let cells = Typed::run(&columns.iter().map(cell).collect::<String>());
        let fits = bars_of(text) == bars && symbols_of(text).iter().all(|at| columns.contains(at));
        fits.then(|| Row { parts, ..row.with_cells(cells) })
    };
    let is_even = bars.iter().all(|&bar| place(bar) == 0) && bars.len().abs_diff(parts) == 1;
    is_even.then(|| rows.into_iter().map(placed).collect())?
}

/// The width of most rows; of two equally common, one that a grid can have.
pub(super) fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut votes = [0; MAX_ROW + 1];
    let any_sure = rows.iter().any(|row| !row.is_doubtful());
    for row in rows.iter().filter(|row| !any_sure || !row.is_doubtful()) {
        votes[row.cells.len().min(MAX_ROW)] += 1;
    }
    let widths = (1..=MAX_ROW).filter(|&width| votes[width] > 0);
    widths.max_by_key(|&width| (votes[width], Shape::new(width).is_ok()))
}
