//! `sudoku rate` and `sudoku explain`

use std::io::Write;

use backtrail_search::Control;
use backtrail_sudoku::{
    Cell, Explanation, NotUnique, Placement, Puzzle, Rating, Step, explain, rate,
};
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

    pub fn explain(self) -> Status {
        pipeline::run(&self.files, &self.limits, &self.report.destination, || {
            Ok(Explain(self.report.style()))
        })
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

struct Explain(Style);

impl Job for Explain {
    type Answer = Result<Explanation, NotUnique>;

    const REPEATS_PUZZLE: bool = true;

    fn style(&self) -> Style {
        self.0
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        each(puzzles, |puzzle| explain(puzzle, control))
    }

    fn show(&self, entry: Entry, explanation: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let Explanation { steps, rating, .. } = match explanation {
            Ok(explanation) => explanation,
            Err(why) => return self.show_word(entry, why, out),
        };
        if self.0 == Style::Json {
            let mut details = rating_json(*rating);
            details["steps"] = steps.iter().map(step_json).collect();
            entry.write_json("rated", details, out);
            return Status::Done;
        }
        let remark = entry.puzzle.shape().remark();
        let _ = writeln!(out, "{} {rating} {}{remark}", entry.puzzle.to_word(), rating.level());
        for (number, step) in (1..).zip(steps) {
            let placed = step.placements.iter().map(Placement::to_string);
            let removed = step.eliminations.iter().map(|gone| gone.to_string().replace('=', "≠"));
            let effect = placed.chain(removed).collect::<Vec<_>>().join(" ");
            let _ = writeln!(
                out,
                "{number:3}. {:>4} {}: {effect}. {}",
                step.rating, step.technique, step.reason
            );
        }
        if *rating == Rating::BEYOND && !entry.puzzle.is_variant() {
            out.extend(b"     From here on, no technique that Backtrail knows applies.\n");
        }
        out.push(b'\n');
        Status::Done
    }
}

fn rating_json(rating: Rating) -> Value {
    json!({ "rating": figure(rating), "level": rating.level().name() })
}

/// A number, or the string `9.5+`.
pub fn figure(rating: Rating) -> Value {
    rating
        .tenths()
        .map_or_else(|| rating.to_string().into(), |tenths| (f64::from(tenths) / 10.0).into())
}

fn step_json(step: &Step) -> Value {
    let digits = |list: &[Placement]| -> Value {
        list.iter()
            .map(|one| json!({ "cell": one.cell().to_string(), "digit": one.digit() }))
            .collect()
    };
    json!({
        "technique": step.technique.name(),
        "rating": figure(step.rating),
        "cells": step.cells.iter().map(Cell::to_string).collect::<Vec<_>>(),
        "placements": digits(&step.placements),
        "eliminations": digits(&step.eliminations),
        "reason": step.reason,
    })
}
