//! Variant puzzles, one by one: they differ too much for the time of a whole file to mean anything.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use backtrail::sudoku::check;
use backtrail::{Control, Vectors};
use backtrail_search::Random;
use backtrail_variant::{Variant, digits};

use crate::Options;
use crate::race::Peer;

/// A puzzle counts towards the mean if the peer takes this many seconds.
const NOTICEABLE: f64 = 0.010;

/// How many seconds a setter will wait for candidates after an edit, and when to give up on them.
const PROMPT: f64 = 0.100;
const TIME_LIMIT: &str = "2s";

/// A page's clock ticks no finer, so no shorter time is credited.
const BROWSER_TICK: f64 = 0.0001;

struct Row {
    name: String,
    text: String,
    verdict: &'static str,
}

/// The rows of a table with the columns `name`, `count`, and `iss` or `fpuzzles`, less those that
/// say that they are not `needed` or hold rules in `prose_only`.
fn rows(file: &Path) -> Result<Vec<Row>> {
    let table = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let mut lines = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = lines.next().unwrap_or_default();
    let mut rows = Vec::new();
    for fields in lines {
        let field = |name| fields.get(header.iter().position(|&column| column == name)?).copied();
        if field("needed") == Some("no") || field("prose_only") == Some("yes") {
            continue;
        }
        rows.push(Row {
            name: field("name").context("no column is called name")?.into(),
            text: field("iss").or(field("fpuzzles")).context("no column has puzzles")?.into(),
            verdict: match field("count").context("no column is called count")? {
                "0" => "none",
                "1" => "unique",
                _ => "multiple",
            },
        });
    }
    Ok(rows)
}

/// The median seconds of a whole process on one puzzle and one thread, and what it prints.
fn time(command: &str, puzzle: &str, options: &Options) -> Result<(f64, String)> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, puzzle)?;
    let program = Peer::backtrail(command, 1, options);
    let run = |_| program.run(&file.path().display().to_string());
    let mut runs = (0..options.runs.max(1)).map(run).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(runs.swap_remove(runs.len() / 2))
}

/// The seconds that it takes without starting a process, which is how the peer is timed.
fn time_within(puzzle: &str, options: &Options) -> Result<f64> {
    let vectors = Vectors::available().find(|vectors| vectors.to_string() == options.simd);
    let control = Control::new().with_threads(1).with_vectors(vectors.unwrap_or_default());
    let start = Instant::now();
    check(&puzzle.parse()?, &control)?;
    Ok(start.elapsed().as_secs_f64())
}

/// A program's seconds for each row. It has them all in one process, so that it runs warm.
fn time_peer(peer: &Peer, rows: &[Row]) -> Result<Vec<f64>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, rows.iter().flat_map(|row| [&row.text, "\n"]).collect::<String>())?;
    let (_, output) = peer.run(&file.path().display().to_string())?;
    let name = &peer.name;
    ensure!(output.lines().count() == rows.len(), "{name} does not print a line for each puzzle");
    let seconds = |(line, row): (&str, &Row)| {
        let (verdict, seconds) = line.split_once(' ').context("a line has no time")?;
        ensure!([row.verdict, "stopped"].contains(&verdict), "{name} is wrong on {}", row.name);
        Ok(seconds.parse()?)
    };
    output.lines().zip(rows).map(seconds).collect()
}

pub fn race(files: &[PathBuf], options: &Options) -> Result<()> {
    let [peer] = &options.peer[..] else { anyhow::bail!("give one peer") };
    if options.in_browser {
        return race_in_browser(files, peer);
    }
    let mut all = Vec::new();
    let mut within = Vec::new();
    for file in files {
        let rows = rows(file)?;
        let first = all.len();
        for (row, theirs) in rows.iter().zip(time_peer(peer, &rows)?) {
            let (ours, verdict) = time("sudoku check", &row.text, options)?;
            ensure!(verdict.trim() == row.verdict, "backtrail is wrong on {}", row.name);
            if theirs >= NOTICEABLE {
                println!("  {:<40.40}{ours:>9.4} s{theirs:>9.4} s{:>8.1}", row.name, theirs / ours);
            }
            all.push([ours, theirs]);
            within.push([time_within(&row.text, options)?, theirs]);
        }
        summarise(&format!("{}, whole process", file.display()), &all[first..]);
    }
    summarise("all, whole process", &all);
    summarise("all, reading and checking in the library", &within);
    Ok(())
}

fn race_in_browser(files: &[PathBuf], peer: &Peer) -> Result<()> {
    let mut all = Vec::new();
    for file in files {
        let rows = rows(file)?;
        let ours = time_peer(&Peer::in_browser(&["--each"]), &rows)?;
        let ours = ours.into_iter().map(|seconds| seconds.max(BROWSER_TICK));
        let times: Vec<_> = ours.zip(time_peer(peer, &rows)?).map(<[f64; 2]>::from).collect();
        summarise(&format!("{}, in Chromium", file.display()), &times);
        all.extend(times);
    }
    summarise("all, in Chromium", &all);
    Ok(())
}

fn summarise(title: &str, times: &[[f64; 2]]) {
    let noticeable = times.iter().filter(|[_, theirs]| *theirs >= NOTICEABLE);
    let ratios: Vec<_> = noticeable.map(|[ours, theirs]| theirs / ours).collect();
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let slower = ratios.iter().filter(|&&ratio| ratio < 1.0).count();
    let [ours, theirs] = [0, 1].map(|side| times.iter().map(|both| both[side]).sum::<f64>());
    let longest = times.iter().map(|[ours, _]| *ours).fold(0.0, f64::max);
    println!("{title}: {} puzzles, the longest {longest:.2} s", times.len());
    println!("  in total {ours:.2} s against {theirs:.2} s: {:.1} times", theirs / ours);
    println!(
        "  the {} that take the peer {NOTICEABLE} s: geometric mean {mean:.1}, slower on {slower}",
        ratios.len()
    );
}

/// Times `candidates` on the 9x9 rows as they are, and with a third of their clues removed.
pub fn time_candidates(files: &[PathBuf], options: &Options) -> Result<()> {
    let mut whole = Vec::new();
    for file in files {
        for row in rows(file)? {
            whole.push(backtrail_variant::read(&row.text)?.0);
        }
    }
    whole.retain(|variant| variant.rules.size() == 9);
    ensure!(!whole.is_empty(), "there is no 9x9 puzzle");
    let mut random = Random::new(0);
    let thinned = whole.iter().map(|variant| thin_out(variant.clone(), &mut random)).collect();
    let command = format!("sudoku candidates --time-limit {TIME_LIMIT}");
    for (title, variants) in [("as they are", whole), ("less a third of their clues", thinned)] {
        let seconds = |variant: &Variant| Ok(time(&command, &variant.to_text(), options)?.0);
        let mut times = variants.iter().map(seconds).collect::<Result<Vec<_>>>()?;
        times.sort_by(f64::total_cmp);
        let prompt = 100 * times.partition_point(|&seconds| seconds < PROMPT) / times.len();
        let [median, ninth] = [5, 9].map(|tenths| times[times.len() * tenths / 10]);
        println!("sudoku candidates, {} puzzles {title}", times.len());
        println!("  median {median:.4} s, 90% within {ninth:.4} s, {prompt}% under {PROMPT} s");
    }
    Ok(())
}

fn thin_out(mut variant: Variant, random: &mut Random) -> Variant {
    for candidates in variant.candidates.iter_mut().filter(|_| random.below(3) == 0) {
        *candidates = digits::all(9);
    }
    for index in (0..variant.rules.list().len()).rev() {
        if variant.rules.list()[index].is_clue() && random.below(3) == 0 {
            variant.rules = variant.rules.without(index);
        }
    }
    variant
}
