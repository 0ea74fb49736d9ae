//! Solutions in lexicographic order, with each row's free squares as the bits of a word.

use std::ops::ControlFlow;

use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

use crate::Size;

/// The first solution in lexicographic order, as each row's column from 0.
pub fn first(size: Size, control: &Control) -> Outcome<Option<Vec<u32>>> {
    let mut first = None;
    for_each_solution(size, control, |columns| {
        first = Some(columns.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(first)
}

/// What the queens above leave of one row.
#[derive(Clone, Copy, Default)]
struct Row {
    columns: u32,
    left: u32,
    right: u32,
    untried: u32,
}

/// Shows `visit` every solution in lexicographic order, as each row's column from 0, until it
/// breaks.
pub fn for_each_solution(
    size: Size,
    control: &Control,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Outcome<()> {
    let (n, mut meter) = (size.get(), Meter::start(control)?);
    let whole = u32::MAX >> (32 - n);
    let (mut above, mut queens) = ([Row::default(); 32], [0; 32]);
    let (mut row, mut depth) = (Row { untried: whole, ..Row::default() }, 0usize);
    meter.node(0)?;
    loop {
        while row.untried == 0 {
            let Some(up) = depth.checked_sub(1) else { return Ok(()) };
            (row, depth) = (above[up], up);
            meter.add(Steps::BACKTRACK)?;
        }
        let queen = row.untried & row.untried.wrapping_neg();
        row.untried ^= queen;
        queens[depth] = queen.trailing_zeros();
        meter.counting(Meaning::FreeSquare).add(Steps { depth: depth + 1, ..Steps::NODE })?;
        if depth == 1 {
            meter.advance(1.0 / (n * n.saturating_sub(3).max(1)) as f64);
        }
        if depth + 1 < n {
            above[depth] = row;
            let (columns, left, right) =
                (row.columns | queen, (row.left | queen) << 1, (row.right | queen) >> 1);
            row = Row { columns, left, right, untried: whole & !(columns | left | right) };
            depth += 1;
        } else if visit(&queens[..n]).is_break() {
            return Ok(());
        }
    }
}
