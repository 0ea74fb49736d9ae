//! What a count of queens would take, where even a millionth of it takes too long to time.

use std::time::Instant;

use backtrail_queens::{Census, Size};
use backtrail_search::walk::{Node, Search};
use backtrail_search::{Control, Meter, Outcome, Random};

/// Times the leaves at the end of random paths. Each stands for the product of the degrees above it.
pub fn project(size: Size, paths: usize) -> Outcome<()> {
    let control = Control::new();
    let mut random = Random::new(0);
    let mut tree = Census::new(size).tree(&control);
    let meter = &mut Meter::start(&control)?;
    let mut hours = Vec::new();
    let mut solutions = 0.0;
    for _ in 0..paths {
        let mut node = tree.root(meter)?;
        let mut depth = 0;
        let mut weight = 1.0;
        while let Node::Branch(degree) = node {
            node = tree.enter(depth, random.below(degree as usize) as u32, meter)?;
            (depth, weight) = (depth + 1, weight * f64::from(degree));
        }
        let start = Instant::now();
        if node == Node::Leaf {
            solutions += weight * tree.weigh(meter)? as f64 / paths as f64;
        }
        hours.push(weight * start.elapsed().as_secs_f64() / 3600.0);
    }
    let count = paths as f64;
    let n = size.get();
    let mean = hours.iter().sum::<f64>() / count;
    let error =
        (hours.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
            .sqrt();
    println!(
        "queens count {n}: {mean:.3} ± {error:.3} core-hours, about {solutions:.2e} solutions"
    );
    Ok(())
}
