//! `sudoku rate`

use std::io::Write;

use backtrail_deep::{DeepRating, Unrated, rate_deep};
use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{Effort, NotUnique, Puzzle, Rating, rate};
use clap::Args;
use serde_json::{Value, json};

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, each};
use crate::args::{Limits, Report, Style};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Use nested chains too, and print ER/EP/ED: the hardest step, the hardest up to the first
    /// placement, and the first. For classic 9x9 puzzles
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Options {
    pub fn rate(self) -> Status {
        let job =
            Rate { style: self.report.style(), with_level: self.report.destination.is_terminal() };
        if self.deep {
            return pipeline::run(&self.files, &self.limits, &self.report.destination, || {
                Ok(Deep(job))
            });
        }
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

    fn effort(&self) -> Effort {
        Effort::Study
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

struct Deep(Rate);

impl Job for Deep {
    type Answer = Result<DeepRating, Unrated>;

    const REPEATS_PUZZLE: bool = true;

    fn style(&self) -> Style {
        self.0.style
    }

    fn effort(&self) -> Effort {
        Effort::Slow
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        let is_answer = |answer: &Outcome<_>| *answer != Ok(Err(Unrated::NotClassic));
        puzzles.iter().map(|puzzle| Some(rate_deep(puzzle, control)).filter(is_answer)).collect()
    }

    fn show(&self, entry: Entry, rating: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let word = entry.puzzle.to_word();
        let _ = match rating {
            Err(why) => return self.show_word(entry, why, out),
            Ok(deep) if self.style() == Style::Json => {
                let mut details = rating_json(deep.rating);
                details["pearl"] = figure(deep.pearl);
                details["diamond"] = figure(deep.diamond);
                entry.write_json("rated", details, out);
                Ok(())
            }
            Ok(deep) if self.0.with_level => writeln!(out, "{word} {deep} {}", deep.rating.level()),
            Ok(deep) => writeln!(out, "{word} {deep}"),
        };
        Status::Done
    }

    /// Refuses a puzzle that is not classic, as a damaged one is.
    fn finish(&self, Entry { place, .. }: Entry, session: &Session) -> Outcome<()> {
        let cause = Unrated::NotClassic.to_string();
        session.complain(format_args!("{}:{}: {cause}", place.file, place.line));
        let mut out = Vec::new();
        self.show_invalid(place, &cause, &mut out);
        let _ = session.write(&out);
        Ok(())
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
