//! `sudoku rate`

use std::io::Write;

use backtrail_search::Control;
use backtrail_sudoku::{NotUnique, Puzzle, Rating, rate};
use clap::Args;
use serde_json::{Value, json};

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, PIECE, each};
use crate::args::{Limits, Report, Style};
use crate::session::Status;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Options {
    pub fn rate(self) -> Status {
        let job =
            Rate { style: self.report.style(), with_level: self.report.destination.is_terminal() };
        pipeline::run(&self.files, &self.limits, &self.report.destination, || Ok(job))
    }
}

struct Rate {
    style: Style,
    with_level: bool,
}

impl Job for Rate {
    type Answer = Result<Rating, NotUnique>;

    const REPEATS_PUZZLE: bool = true;

    fn style(&self) -> Style {
        self.style
    }

    fn weight(&self, puzzle: &Puzzle) -> usize {
        if puzzle.shape().size() > 9 || puzzle.is_variant() { PIECE } else { PIECE / 32 }
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        each(puzzles, |puzzle| rate(puzzle, control))
    }

    fn show(&self, entry: Entry, rating: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let word = entry.puzzle.to_word();
        let remark = entry.puzzle.shape().remark();
        let _ = match rating {
            Err(why) => return self.show_word(entry, why, out),
            Ok(rating) if self.style == Style::Json => {
                entry.write_json("rated", rating_json(*rating), out);
                Ok(())
            }
            Ok(rating) if self.with_level => {
                writeln!(out, "{word} {rating} {}{remark}", rating.level())
            }
            Ok(rating) => writeln!(out, "{word} {rating}{remark}"),
        };
        Status::Done
    }
}

pub fn rating_json(rating: Rating) -> Value {
    json!({ "rating": figure(rating), "level": rating.level().name() })
}

/// A number, or the string `9.5+`.
pub fn figure(rating: Rating) -> Value {
    rating
        .tenths()
        .map_or_else(|| rating.to_string().into(), |tenths| (f64::from(tenths) / 10.0).into())
}
