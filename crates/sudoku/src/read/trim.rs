//! Taking from some rows what is no part of a grid: headings, labels, rules, margins and spacing.

use super::cells::{Cells, EMPTY, Typed};
use super::drawn::usual_width;
use super::line::Row;

/// One 9x9 without the numbers or letters that head its columns and rows, if it has such.
pub(super) fn without_headings(rows: &[Row]) -> Vec<Row> {
    let counts_up = |cells: &[Typed]| {
        let next = |pair: &[Typed]| matches!(pair, [Typed::Char(a), Typed::Char(b)] if *a as u32 + 1 == *b as u32);
        matches!(cells.first(), Some(Typed::Char('0' | '1' | 'A'))) && cells.windows(2).all(next)
    };
    let mut rows = rows.to_vec();
    let top =
        rows.first().map_or(&[][..], |row| row.cells.strip_prefix(&[EMPTY]).unwrap_or(&row.cells));
    if top.len() == 9 && rows.len() == 10 && counts_up(top) && !rows.iter().any(Row::is_doubtful) {
        rows.remove(0);
    }
    let side: Vec<_> = rows
        .iter()
        .filter(|row| row.cells.len() == rows.len() + 1)
        .map(|row| row.cells[0])
        .collect();
    if side.len() == rows.len() && rows.len() == 9 && counts_up(&side) {
        rows.iter_mut().for_each(|row| row.cells = row.cells[1..].into());
    }
    rows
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
pub(super) fn choose_rows(rows: Vec<Row>, size: usize) -> Option<Vec<Row>> {
    let sure: Vec<_> = rows.iter().filter(|row| !row.is_doubtful()).cloned().collect();
    let is_whole = |rows: &[Row]| !rows.is_empty() && rows.len().is_multiple_of(size);
    if sure.len() == rows.len() || sure.is_empty() {
        return is_whole(&rows).then_some(rows);
    }
    // Grids with one blank row after each, as a spreadsheet has them.
    let spaced = rows.len() > size + 1
        && rows
            .chunks(size + 1)
            .all(|c| c.len() >= size && c.get(size).is_none_or(Row::is_doubtful));
    if spaced {
        return Some(rows.chunks(size + 1).flat_map(|chunk| chunk[..size].to_vec()).collect());
    }
    let from_top = pack(rows.iter(), size);
    let from_bottom = pack(rows.iter().rev(), size);
    match (from_top, from_bottom) {
        (Some(top), Some(bottom)) => {
            let same = top.iter().map(|r| r.line).eq(bottom.iter().rev().map(|r| r.line));
            // Rules between the bands, rather than blank rows in them.
            if same { Some(top) } else { is_whole(&sure).then_some(sure) }
        }
        _ => is_whole(&sure).then_some(sure),
    }
}

/// Covers the sure rows with runs of `size` rows, each starting as early as it can.
fn pack<'a>(rows: impl Iterator<Item = &'a Row>, size: usize) -> Option<Vec<Row>> {
    let rows: Vec<_> = rows.collect();
    let (mut packed, mut next) = (Vec::new(), 0);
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

/// The rows without a table's margins: columns that are empty throughout, on one side, or on both
/// if all go; or, where blanks are typed, without any empty field.
pub(super) fn without_spare_cells(rows: &[Row]) -> impl Iterator<Item = Vec<Row>> {
    let width = usual_width(rows).unwrap_or(0);
    let is_empty = |column: &usize| {
        rows.iter().all(|row| row.cells.get(*column).is_none_or(|&cell| cell == EMPTY))
    };
    let left = (0..width).take_while(is_empty).count();
    let right = (left..width).rev().take_while(is_empty).count();
    let margins = (0..=left).flat_map(move |l| (0..=right).map(move |r| (l, r)));
    let unambiguous = move |&(l, r): &(usize, usize)| {
        l + r > 0 && (left == 0 || right == 0 || l == left && r == right)
    };
    let cropped = margins.filter(unambiguous).map(move |(l, r)| {
        let crop = |row: &Row| {
            let cells = row.cells.iter().take(row.cells.len().saturating_sub(r)).skip(l);
            Row { cells: cells.copied().collect(), ..row.clone() }
        };
        rows.iter().map(crop).collect::<Vec<_>>()
    });
    let packed = |row: &Row| {
        let cells: Cells = row.cells.iter().copied().filter(|&cell| cell != EMPTY).collect();
        (!cells.is_empty()).then(|| Row { cells, ..row.clone() })
    };
    let typed_blanks =
        rows.iter().flat_map(|row| &row.cells).any(|&c| c != EMPTY && c.may_be_blank());
    cropped.chain(typed_blanks.then(|| rows.iter().filter_map(packed).collect()))
}

/// One grid whose blanks are spaces, with each symbol in the cell that its column gives it. Bars
/// must stand evenly, and every box have its symbols in the same columns.
pub(super) fn without_spacing(rows: &[Row]) -> Option<Vec<Row>> {
    let rows: Vec<_> =
        rows.iter().filter(|row| row.spaced.is_some() || !row.is_doubtful()).collect();
    let size = rows.len();
    let is_full = |row: &Row| row.cells.len() == size;
    let first = rows.iter().find(|row| !is_full(row))?.spaced.as_deref()?;
    let columns = |text: &str, wanted: fn(u8) -> bool| -> Vec<usize> {
        (0..text.len()).filter(|&at| wanted(text.as_bytes()[at])).collect()
    };
    let bars = columns(first, |byte| byte == b'|');
    let (start, period) = match bars[..] {
        [one, two, ..] => (one, two - one),
        _ => (0, size),
    };
    let framed = usize::from(
        bars.len() > 2 && first[..start].trim().is_empty() && {
            rows.iter().flat_map(|row| &row.spaced).all(|text| text.trim_start().starts_with('|'))
        },
    );
    let parts = bars.len() + 1 - 2 * framed;
    let in_box = |column: usize| (column + period - start % period) % period;
    let texts = rows.iter().flat_map(|row| row.spaced.as_deref());
    let symbols = |text: &str| columns(text, |byte| byte.is_ascii_alphanumeric());
    let mut places: Vec<_> = texts.flat_map(symbols).map(in_box).collect();
    places.extend(if bars.is_empty() { 0..first.len() } else { 0..0 });
    places.sort_unstable();
    places.dedup();
    let placed = |row: &Row| {
        let Some(text) = row.spaced.as_deref() else { return is_full(row).then(|| row.clone()) };
        let mut cells = Cells::from_elem(Typed::Char('.'), size);
        for column in symbols(text) {
            let part = bars.partition_point(|&bar| bar < column).checked_sub(framed)?;
            let place = places.binary_search(&in_box(column)).ok()?;
            let cell = cells.get_mut(part * places.len() + place).filter(|cell| cell.is_gap())?;
            *cell = Typed::Char(text.as_bytes()[column].into());
        }
        (columns(text, |byte| byte == b'|') == bars).then(|| Row { cells, parts, ..row.clone() })
    };
    let is_even = bars.windows(2).all(|pair| pair[1] - pair[0] == period);
    (is_even && parts * places.len() == size).then(|| rows.into_iter().map(placed).collect())?
}
