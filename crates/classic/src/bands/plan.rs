//! Estimating a join, by taking a band's three stacks to be independent of each other.

use super::LARGEST_TABLE;
use super::boxes::Grid;

// In nanoseconds, roughly.
const A_FILLING: f64 = 20.0;
const A_PAIR: f64 = 1.0;
const A_SEARCHED_SOLUTION: f64 = 200.0;

pub struct Plan {
    /// The bands, with the one that is looked up last.
    pub order: [usize; 3],
    pub cost: f64,
    /// About how many solutions a search would have to find.
    solutions: f64,
}

impl Plan {
    pub fn new(grid: &Grid, limit: u128) -> Self {
        let fillings = grid.fillings();
        let sizes = [0, 1, 2].map(|band| grid.bands[band].size(fillings[band]));
        let mut order = [0, 1, 2];
        if sizes.contains(&0.0) {
            return Self { order, cost: 0.0, solutions: 0.0 };
        }
        order.sort_by(|&one, &other| sizes[one].total_cmp(&sizes[other]));
        let mut solutions: f64 = sizes.iter().product();
        let mut pairs = sizes[order[0]] * sizes[order[1]];
        for (index, stack) in grid.stacks.iter().enumerate() {
            let mut shares = [0, 1, 2].map(|band| shares(grid, band, index, sizes[band]));
            solutions *= stack.weigh(&shares);
            // The first two stacks sift the pairs that the last must try.
            if index < 2 {
                shares[order[2]].iter_mut().for_each(|share| *share = share.ceil());
                pairs *= stack.weigh(&shares);
            }
        }
        let parts = sizes.map(|size| (size / LARGEST_TABLE).ceil()).iter().product::<f64>();
        let tables = A_FILLING * sizes.iter().map(|size| size.min(LARGEST_TABLE)).sum::<f64>();
        let needed = (limit as f64 / solutions).min(1.0);
        let cost = tables * (needed * parts).ceil() + needed * A_PAIR * pairs;
        Self { order, cost, solutions: needed * solutions }
    }

    pub fn beats_searching(&self) -> bool {
        self.cost <= A_SEARCHED_SOLUTION * self.solutions
    }
}

/// The share of a band's fillings that has each partition of the columns in one stack.
fn shares(grid: &Grid, band: usize, stack: usize, size: f64) -> Vec<f64> {
    let fillings = grid.fillings()[band];
    let tallies = grid.bands[band].tallies(fillings);
    let mut completions = vec![0.0; tallies[stack].len()];
    for way in &grid.bands[band].ways {
        let tally = |place: usize| tallies[place % 3][usize::from(way[place % 3])];
        completions[usize::from(way[stack])] += tally(stack + 1) * tally(stack + 2);
    }
    let mut shares = vec![0.0; grid.stacks[stack].partitions[band]];
    for filling in fillings[stack] {
        shares[usize::from(filling.columns)] += completions[usize::from(filling.rows)] / size;
    }
    shares
}
