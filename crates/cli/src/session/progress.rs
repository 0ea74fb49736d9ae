//! The progress bar of long work on a terminal.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use backtrail_search::Control;
use indicatif::{ProgressBar, ProgressStyle};

use super::screen;
use crate::input::Input;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);

const STEPS: u64 = 1000;

/// Progress through puzzles once any is done, and until then through one search.
pub struct Progress {
    bar: OnceLock<ProgressBar>,
    wanted: AtomicBool,
    reading: AtomicBool,
    puzzles: AtomicU64,
    done: AtomicU64,
    /// In the units of `done`; 0 if unknown.
    total: AtomicU64,
}

impl Progress {
    /// Progress that counts the bytes of `inputs`.
    pub fn new(inputs: &[Input]) -> Self {
        let wanted = std::io::stderr().is_terminal() && !inputs.iter().any(Input::is_keyboard);
        let total = inputs.iter().map(Input::bytes).sum::<Option<u64>>();
        Self {
            bar: OnceLock::new(),
            wanted: wanted.into(),
            reading: (!inputs.is_empty()).into(),
            puzzles: 0.into(),
            done: 0.into(),
            total: total.unwrap_or(0).into(),
        }
    }

    /// Counts puzzles, of which there will be this many, instead of bytes.
    pub fn expect(&self, puzzles: u64) {
        self.total.store(puzzles, Relaxed);
    }

    pub fn advance(&self, puzzles: u64, done: u64) {
        self.puzzles.fetch_add(puzzles, Relaxed);
        self.done.fetch_add(done, Relaxed);
    }

    /// Notes that the input has all been read.
    pub fn end_reading(&self) {
        self.reading.store(false, Relaxed);
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.load(Relaxed)
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Shows lines of text in the place of the bar, from now on.
    pub fn show_picture(&self, picture: &str) {
        self.wanted.store(false, Relaxed);
        let bar = self.bar.get_or_init(new_bar);
        bar.set_style(style("{msg}"));
        bar.set_message(picture.to_owned());
    }

    /// Takes the bar off the screen for good.
    pub fn finish(&self) {
        self.wanted.store(false, Relaxed);
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    pub(super) fn draw(&self, control: &Control, elapsed: Duration) {
        if elapsed < DELAY || !self.wanted.load(Relaxed) {
            return;
        }
        let seconds = elapsed.as_secs_f64();
        let puzzles = self.puzzles.load(Relaxed);
        let total = self.total.load(Relaxed);
        let (fraction, rate) = match puzzles {
            0 => (
                control.progress(),
                format!("{} nodes/s", amount(control.stats().nodes as f64 / seconds)),
            ),
            _ => (
                if total == 0 { 0.0 } else { self.done.load(Relaxed) as f64 / total as f64 },
                format!(
                    "{} puzzles, {}/s",
                    amount(puzzles as f64),
                    amount(puzzles as f64 / seconds)
                ),
            ),
        };
        let left = match fraction > 0.0 {
            true => format!("about {} left", span(seconds * (1.0 - fraction).max(0.0) / fraction)),
            false => format!("{} so far", span(seconds)),
        };
        let template = "{bar:24} {percent:>3}%  {wide_msg}";
        let bar = self.bar.get_or_init(|| new_bar().with_style(style(template)));
        bar.set_position((fraction * STEPS as f64) as u64);
        bar.set_message(format!("{rate}, {left}"));
    }
}

fn new_bar() -> ProgressBar {
    ProgressBar::with_draw_target(Some(STEPS), screen::draw_target())
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// A number in three figures or so: `950`, `12.3 M`.
fn amount(number: f64) -> String {
    let scales = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
    match scales.into_iter().find(|(scale, _)| number >= *scale) {
        Some((scale, prefix)) => format!("{:.1}{prefix}", number / scale),
        None if number < 10.0 && number.fract() != 0.0 => format!("{number:.1}"),
        None => format!("{number:.0}"),
    }
}

/// A rough length of time, which may be far more than a `Duration` holds.
fn span(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) = units.into_iter().find(|(l, _)| seconds >= 2.0 * l).unwrap_or((1.0, "s"));
    match seconds / length {
        count if count >= 1e6 => format!("{count:.0e} {unit}"),
        count => format!("{:.0} {unit}", count.ceil()),
    }
}
