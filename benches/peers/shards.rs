//! How evenly a count of queens divides, and what a sample of its shards says of the whole.

use anyhow::{Result, ensure};
use backtrail_search::Random;

use crate::Options;
use crate::race::Peer;

/// Times every shard, or a random `sample`, on one thread.
pub fn time(n: usize, shards: usize, sample: Option<usize>, options: &Options) -> Result<()> {
    ensure!(shards > 1 && sample != Some(0) && sample != Some(1), "it takes two shards or more");
    let mut numbers: Vec<_> = (1..=shards).collect();
    Random::new(n as u64).shuffle(&mut numbers);
    numbers.truncate(sample.unwrap_or(shards));
    let mut times = vec![f64::INFINITY; numbers.len()];
    let mut wholes = Vec::new();
    let run = |flags: String| {
        Ok::<_, anyhow::Error>(Peer::backtrail(&flags, 1, options).run(&n.to_string())?.0)
    };
    // The least of some runs, as one pause of the machine would make any shard the slowest.
    for _ in 0..options.runs.max(1) {
        for (number, time) in numbers.iter().zip(&mut times) {
            *time = time.min(run(format!("queens count --shard {number}/{shards}"))?);
        }
        wholes.extend(sample.is_none().then(|| run("queens count".into())).transpose()?);
    }
    let count = times.len() as f64;
    let total = times.iter().sum::<f64>();
    let mean = total / count;
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "queens count {n}, {count} of {shards} shards: mean {mean:.3} s, slowest {:.2} times that",
        slowest / mean
    );
    match wholes.into_iter().reduce(f64::min) {
        Some(whole) => {
            println!("together {:.2} times the whole count's {whole:.2} s", total / whole)
        }
        None => {
            let variance =
                times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
            let hours = |seconds: f64| seconds * shards as f64 / 3600.0;
            println!(
                "projected: {:.3} ± {:.3} core-hours",
                hours(mean),
                hours((variance / count).sqrt())
            );
        }
    }
    Ok(())
}
