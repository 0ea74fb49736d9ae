//! Walking two bands' tables together, a stack at a time, and looking the third band up.

use backtrail_search::{Control, Meter, Outcome, Steps, sum};

use super::boxes::Thirds;
use super::table::{Branch, Leaf, Table};

/// The number of grids that three bands make, up to `limit`.
pub fn join(
    [first, second, third]: &[Table; 3],
    thirds: &[Thirds; 3],
    share: f64,
    limit: u128,
    control: &Control,
) -> Outcome<u128> {
    if third.roots.is_empty() {
        Meter::start(control)?.advance(share);
        return Ok(0);
    }
    // The pairs of roots that each partition of the third band completes.
    let mut pairs = vec![Vec::new(); thirds[0].none + 1];
    for one in &first.roots {
        let completing = thirds[0].after(one.partition);
        for other in &second.roots {
            let partition = usize::from(completing[usize::from(other.partition)]);
            if partition != thirds[0].none {
                pairs[partition].push([first.branches(one), second.branches(other)]);
            }
        }
    }
    sum(control, limit, third.roots.iter(), |root| {
        let mut meter = Meter::start(control)?;
        let lookup = Lookup::new(third, root, thirds);
        let mut count = 0;
        let mut fitting = Vec::new();
        for [ones, others] in &pairs[usize::from(root.partition)] {
            let mut nodes = 0;
            for one in *ones {
                lookup.fitting(one, others, &mut fitting);
                for &(other, row) in &fitting {
                    let leaves = second.leaves(&others[usize::from(other)]);
                    count += u128::from(lookup.grids(first.leaves(one), leaves, row));
                }
                nodes += fitting.len() as u64;
            }
            let tried = (ones.len() * others.len()) as u64;
            meter.add(Steps { nodes, tried, ..Steps::NONE })?;
            meter.work(nodes / 16)?;
        }
        meter.advance(share / third.roots.len() as f64);
        Ok(count)
    })
}

/// The third band's entries under one root, laid out to be found at once.
struct Lookup<'a> {
    thirds: &'a [Thirds; 3],
    /// For each partition in the second stack, its row in `fillings`; 0 if it has none.
    rows: Vec<u16>,
    /// By row and by the partition in the last stack. `none` has a place too, which holds 0.
    fillings: Vec<u16>,
    width: usize,
}

impl<'a> Lookup<'a> {
    fn new(table: &Table, root: &Branch, thirds: &'a [Thirds; 3]) -> Self {
        let branches = table.branches(root);
        let width = thirds[2].none + 1;
        let mut rows = vec![0; thirds[1].none + 1];
        let mut fillings = vec![0; (branches.len() + 1) * width];
        for (row, branch) in (1..).zip(branches) {
            rows[usize::from(branch.partition)] = row;
            for leaf in table.leaves(branch) {
                fillings[usize::from(row) * width + usize::from(leaf.partition)] = leaf.fillings;
            }
        }
        Self { thirds, rows, fillings, width }
    }

    /// Finds those of `others` that fit `one` and leave the third band something, each with its row.
    #[inline]
    fn fitting(&self, one: &Branch, others: &[Branch], found: &mut Vec<(u16, u16)>) {
        let completing = self.thirds[1].after(one.partition);
        found.resize(others.len(), (0, 0));
        let mut count = 0;
        // Few fit, and nothing foretells which, so each is written and only those are kept.
        for (index, other) in (0..).zip(others) {
            let row = self.rows[usize::from(completing[usize::from(other.partition)])];
            found[count] = (index, row);
            count += usize::from(row != 0);
        }
        found.truncate(count);
    }

    /// The grids that agree in the first two stacks. They are fewer than 1,680² times 1,728³.
    #[inline]
    fn grids(&self, ones: &[Leaf], others: &[Leaf], row: u16) -> u64 {
        let fillings = &self.fillings[usize::from(row) * self.width..][..self.width];
        let with = |one: &Leaf| {
            let completing = self.thirds[2].after(one.partition);
            let rest = |other: &Leaf| {
                let third = fillings[usize::from(completing[usize::from(other.partition)])];
                u64::from(other.fillings) * u64::from(third)
            };
            u64::from(one.fillings) * others.iter().map(rest).sum::<u64>()
        };
        ones.iter().map(with).sum()
    }
}
