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
    visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Outcome<()> {
    Solutions::new(size).go_on(control, visit).map(drop)
}

/// A listing that can go on from where it was broken off or stopped.
pub struct Solutions {
    n: usize,
    /// The rows down to the one in hand, which is at `depth`.
    rows: [Row; 32],
    depth: usize,
    queens: [u32; 32],
}

impl Solutions {
    /// Before the first solution.
    pub fn new(size: Size) -> Self {
        let n = size.get();
        let top = Row { untried: u32::MAX >> (32 - n), ..Row::default() };
        Self { n, rows: [top; _], depth: 0, queens: [0; _] }
    }

    /// Shows `visit` the next solutions until it breaks, and says whether it did.
    pub fn go_on(
        &mut self,
        control: &Control,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Outcome<ControlFlow<()>> {
        let mut meter = Meter::start(control)?;
        meter.node(0)?;
        let n = self.n;
        let whole = u32::MAX >> (32 - n);
        // These two stay in registers until the loop ends.
        let mut depth = self.depth;
        let mut row = self.rows[depth];
        let end = loop {
            if row.untried == 0 {
                let Some(up) = depth.checked_sub(1) else { break Ok(ControlFlow::Continue(())) };
                depth = up;
                row = self.rows[depth];
                match meter.add(Steps::BACKTRACK) {
                    Ok(()) => continue,
                    Err(stop) => break Err(stop),
                }
            }
            let node = Steps { depth: depth + 1, ..Steps::NODE };
            if let Err(stop) = meter.counting(Meaning::FreeSquare).add(node) {
                break Err(stop);
            }
            let queen = row.untried & row.untried.wrapping_neg();
            row.untried ^= queen;
            self.queens[depth] = queen.trailing_zeros();
            if depth == 1 {
                meter.advance(1.0 / (n * n.saturating_sub(3).max(1)) as f64);
            }
            if depth + 1 < n {
                self.rows[depth] = row;
                let columns = row.columns | queen;
                let left = (row.left | queen) << 1;
                let right = (row.right | queen) >> 1;
                row = Row { columns, left, right, untried: whole & !(columns | left | right) };
                depth += 1;
            } else if visit(&self.queens[..n]).is_break() {
                break Ok(ControlFlow::Break(()));
            }
        };
        self.rows[depth] = row;
        self.depth = depth;
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_goes_on_after_any_stop() {
        let size = Size::new(8).unwrap();
        let mut whole = Vec::new();
        let keep = |all: &mut Vec<Vec<u32>>, columns: &[u32]| all.push(columns.to_vec());
        for_each_solution(size, &Control::new(), |columns| {
            keep(&mut whole, columns);
            ControlFlow::Continue(())
        })
        .unwrap();
        let mut solutions = Solutions::new(size);
        let mut pieces = Vec::new();
        while Ok(ControlFlow::Continue(()))
            != solutions.go_on(&Control::new().with_node_limit(7), |columns| {
                keep(&mut pieces, columns);
                ControlFlow::Break(())
            })
        {}
        assert_eq!(whole.len(), 92);
        assert_eq!(pieces, whole);
    }
}
