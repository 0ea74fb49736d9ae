//! Running programs in turn and comparing their times.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::Options;

const BACKTRAIL: &str = env!("CARGO_BIN_EXE_backtrail");

/// The one command that the benchmark runs by itself, as it stands for a user of the library.
pub const CHECK_EACH: &str = "check-each";

/// A program, with `{}` where its argument goes.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    words: Vec<String>,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("give NAME=COMMAND")?;
        Ok(Self { name: name.into(), words: ["sh", "-c", command].map(String::from).into() })
    }
}

impl Peer {
    pub fn backtrail(command: &str, threads: usize, options: &Options) -> Self {
        let flags = format!("{command} {{}} --threads {threads} --simd {}", options.simd);
        let itself = std::env::current_exe().ok().filter(|_| command == CHECK_EACH);
        let program = itself.map_or(BACKTRAIL.into(), |path| path.display().to_string());
        let words = [program].into_iter().chain(flags.split(' ').map(String::from)).collect();
        Self {
            name: format!("backtrail, {threads} thread{}", if threads > 1 { "s" } else { "" }),
            words,
        }
    }

    /// It is credited with the time in the browser, without that of starting one.
    pub fn in_browser(flags: &[&str]) -> Self {
        let words = [&["node", "benches/browser.js"], flags, &["{}"]].concat();
        let words = words.into_iter().map(String::from).collect();
        Self { name: "backtrail in Chromium".into(), words }
    }

    /// The seconds that the whole process takes, and what it prints.
    pub fn run(&self, argument: &str) -> Result<(f64, String)> {
        let folder = tempfile::tempdir()?;
        let output = folder.path().join("output");
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace("{}", argument)));
        command.stdin(Stdio::null()).stdout(File::create(&output)?);
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {}", self.name))?;
        let seconds = start.elapsed().as_secs_f64();
        // 1 only says that some answer was no, and 3 that a limit came first.
        ensure!(matches!(status.code(), Some(0 | 1 | 3)), "{} failed: {status}", self.name);
        let output = fs::read_to_string(output)?;
        Ok(match output.trim_end().rsplit_once("\nseconds ") {
            Some((answers, own_time)) => (own_time.parse()?, answers.into()),
            None => (seconds, output),
        })
    }
}

/// One piece of work for every program.
pub struct Race<'a> {
    pub title: String,
    pub command: &'a str,
    pub argument: String,
    pub items: Option<usize>,
}

/// Seconds, on one thread.
pub struct Medians {
    pub ours: f64,
    /// In the order in which they were given.
    pub peers: Vec<f64>,
}

impl Medians {
    pub fn best_peer(&self) -> Option<f64> {
        self.peers.iter().copied().reduce(f64::min)
    }
}

impl Race<'_> {
    /// Runs the programs in turn, so that a drift in the machine's speed touches all alike.
    pub fn run(&self, options: &Options, verify: impl Fn(&str) -> Result<()>) -> Result<Medians> {
        let cores = std::thread::available_parallelism()?.get();
        let threads = if cores > 1 { vec![1, cores] } else { vec![1] };
        let native = |threads| Peer::backtrail(self.command, threads, options);
        let mut programs = match options.in_browser {
            true => vec![Peer::in_browser(&[])],
            false => threads.into_iter().map(native).collect(),
        };
        programs.extend(options.peer.iter().cloned());
        let mut times = vec![Vec::new(); programs.len()];
        for _ in 0..options.runs.max(1) {
            for (program, times) in programs.iter().zip(&mut times) {
                let (seconds, output) = program.run(&self.argument)?;
                verify(&output).with_context(|| format!("{} is wrong", program.name))?;
                times.push(seconds);
            }
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        let median = |times: &[f64]| times[times.len() / 2];
        println!("{}", self.title);
        for (program, own) in programs.iter().zip(&times) {
            let seconds = median(own);
            let spread = (own[own.len() - 1] - own[0]) / median(own);
            let rate =
                self.items.map_or(String::new(), |n| format!("{:>10.0}/s", n as f64 / seconds));
            let ratio = seconds / median(&times[0]);
            let verdict = match ratio < 1.0 {
                true => format!("{:.2} times as fast as backtrail on 1 thread", 1.0 / ratio),
                false => format!("takes {ratio:.2} times as long"),
            };
            println!(
                "  {:<22}{seconds:>8.3} s  spread {:>3.0}%{rate}  {verdict}",
                program.name,
                spread * 100.0
            );
        }
        let peers = times[programs.len() - options.peer.len()..].iter().map(|own| median(own));
        Ok(Medians { ours: median(&times[0]), peers: peers.collect() })
    }
}
