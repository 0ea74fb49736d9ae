//! `sudoku explain`

use std::io::Write;
use std::ops::RangeInclusive;

use backtrail_search::Control;
use backtrail_sudoku::{
    Cell, Effort, Explanation, Link, NotUnique, Placement, Puzzle, Rating, Shape, Step, Technique,
    candidates_by_step, explain,
};
use clap::Args;
use serde_json::{Value, json};

use super::draw;
use super::files::Files;
use super::generate::parse_range;
use super::pipeline::{self, Answers, Entry, Job, each};
use super::rate::{figure, rating_json};
use crate::args::{Limits, Report, Style};
use crate::session::Status;

/// What is told of a step stands under its rating.
const INDENT: &str = "      ";

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Give each link of a chain a line, even when not on a terminal
    #[arg(long)]
    links: bool,
    /// Draw the candidates as they are before these steps: numbers, ranges such as 3..7, `all`, or
    /// `end` for after the last step
    #[arg(long, value_name = "STEPS", value_delimiter = ',', value_parser = Stages::parse)]
    candidates: Vec<Stages>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Options {
    pub fn run(self) -> Status {
        let job = Explain {
            style: self.report.style(),
            has_link_lines: self.links || self.report.destination.is_terminal(),
            stages: self.candidates,
        };
        pipeline::run(&self.files, &self.limits, &self.report.destination, || Ok(job))
    }
}

/// When to draw the candidates.
#[derive(Clone)]
enum Stages {
    Before(RangeInclusive<usize>),
    End,
}

impl Stages {
    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "all" => Ok(Self::Before(1..=usize::MAX)),
            "end" => Ok(Self::End),
            _ => match parse_range(text, 1, usize::MAX) {
                Ok(range) if !text.is_empty() && *range.start() > 0 => Ok(Self::Before(range)),
                _ => Err("give a step's number from 1, a range such as 3..7, all or end".into()),
            },
        }
    }

    /// Whether the stage before step `number` is meant. Numbers past the `last` step mean the end.
    fn has(&self, number: usize, last: usize) -> bool {
        match self {
            Self::Before(range) if number > last => *range.end() > last,
            Self::Before(range) => range.contains(&number),
            Self::End => number > last,
        }
    }
}

struct Explain {
    style: Style,
    has_link_lines: bool,
    stages: Vec<Stages>,
}

impl Job for Explain {
    type Answer = Result<Explanation, NotUnique>;

    const REPEATS_PUZZLE: bool = true;

    fn style(&self) -> Style {
        self.style
    }

    fn effort(&self) -> Effort {
        Effort::Slow
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        each(puzzles, |puzzle| explain(puzzle, control))
    }

    fn show(&self, entry: Entry, explanation: &Self::Answer, out: &mut Vec<u8>) -> Status {
        match explanation {
            Err(why) => return self.show_word(entry, why, out),
            Ok(explanation) if self.style == Style::Json => {
                self.write_json(entry, explanation, out)
            }
            Ok(explanation) => self.write_text(entry.puzzle, explanation, out),
        }
        Status::Done
    }
}

impl Explain {
    /// Before each step and after the last, each cell's candidates if they are asked for.
    fn candidates(&self, puzzle: &Puzzle, steps: &[Step]) -> Vec<Option<Vec<String>>> {
        if self.stages.is_empty() {
            return vec![None; steps.len() + 1];
        }
        let stage = |(number, cells): (usize, Vec<u32>)| {
            let is_wanted = self.stages.iter().any(|stages| stages.has(number, steps.len()));
            is_wanted.then(|| cells.iter().map(|&set| symbols(puzzle.shape(), set)).collect())
        };
        (1..).zip(candidates_by_step(puzzle, steps)).map(stage).collect()
    }

    fn write_json(&self, entry: Entry, explanation: &Explanation, out: &mut Vec<u8>) {
        let steps = &explanation.steps;
        let mut details = rating_json(explanation.rating);
        details["steps"] = steps.iter().map(step_json).collect();
        for (index, cells) in self.candidates(entry.puzzle, steps).into_iter().enumerate() {
            match cells {
                Some(cells) if index == steps.len() => details["candidates_left"] = cells.into(),
                Some(cells) => details["steps"][index]["candidates"] = cells.into(),
                None => {}
            }
        }
        entry.write_json("rated", details, out);
    }

    fn write_text(&self, puzzle: &Puzzle, explanation: &Explanation, out: &mut Vec<u8>) {
        let Explanation { steps, rating, .. } = explanation;
        let remark = puzzle.shape().remark();
        let _ = writeln!(out, "{} {rating} {}{remark}", puzzle.to_word(), rating.level());
        for (index, cells) in self.candidates(puzzle, steps).into_iter().enumerate() {
            if let Some(cells) = cells {
                draw_candidates(puzzle, &steps[..index], cells, out);
            }
            if let Some(step) = steps.get(index) {
                self.write_step(index + 1, step, out);
            }
        }
        if *rating == Rating::BEYOND && !puzzle.is_variant() {
            out.extend(b"     From here on, no technique that Backtrail knows applies.\n");
        }
        out.push(b'\n');
    }

    fn write_step(&self, number: usize, step: &Step, out: &mut Vec<u8>) {
        let placed = step.placements.iter().map(Placement::to_string);
        let removed = step.eliminations.iter().map(|gone| gone.to_string().replace('=', "≠"));
        let effect = placed.chain(removed).collect::<Vec<_>>().join(" ");
        let _ = write!(out, "{number:3}. {:>4} {}: {effect}. ", step.rating, step.technique);
        // The reason of a contradiction tells each link already, and more briefly.
        if step.technique == Technique::Contradiction && !self.has_link_lines {
            let _ = writeln!(out, "{}", step.reason);
            return;
        }
        out.extend(step.summary().bytes());
        for link in &step.links {
            let reason = &link.reason;
            let _ = match (self.has_link_lines, link.is_assumed) {
                (true, true) => write!(out, "\n{INDENT}{reason}"),
                (true, false) => write!(out, "\n{INDENT}  {link}  {reason}"),
                (false, true) => write!(out, " {reason}"),
                (false, false) => write!(out, " → {link}: {reason}"),
            };
        }
        out.push(b'\n');
    }
}

fn symbols(shape: Shape, set: u32) -> String {
    let digits = (1..=shape.size() as u8).filter(|digit| set >> (digit - 1) & 1 == 1);
    digits.map(|digit| shape.symbol(digit)).collect()
}

/// Draws the candidates `cells`, with the givens and what the steps `taken` have placed in brackets.
fn draw_candidates(puzzle: &Puzzle, taken: &[Step], mut cells: Vec<String>, out: &mut Vec<u8>) {
    let shape = puzzle.shape();
    let index = |cell: Cell| cell.row * shape.size() + cell.column;
    let givens = puzzle.givens().digits().iter().copied().enumerate();
    let placed = taken.iter().flat_map(|step| &step.placements);
    for (cell, digit) in givens.chain(placed.map(|one| (index(one.cell()), one.digit()))) {
        if digit != 0 {
            cells[cell] = format!("[{}]", shape.symbol(digit));
        }
    }
    let width = cells.iter().map(String::len).max().unwrap_or(1);
    let lines = draw::framed(puzzle, width + 2, |cell| format!(" {:width$} ", cells[index(cell)]));
    let lines = lines.into_iter().chain(draw::caption(puzzle));
    draw::write_lines(lines.map(|line| format!("{INDENT}{line}")), out);
}

fn step_json(step: &Step) -> Value {
    let digit = |one: &Placement| json!({ "cell": one.cell().to_string(), "digit": one.digit() });
    let link = |link: &Link| {
        let mut fields = digit(&link.candidate);
        fields["is_true"] = link.is_true.into();
        fields["is_assumed"] = link.is_assumed.into();
        fields["reason"] = link.reason.as_str().into();
        fields
    };
    json!({
        "technique": step.technique.name(),
        "rating": figure(step.rating),
        "cells": step.cells.iter().map(Cell::to_string).collect::<Vec<_>>(),
        "placements": step.placements.iter().map(digit).collect::<Value>(),
        "eliminations": step.eliminations.iter().map(digit).collect::<Value>(),
        "reason": step.reason,
        "links": step.links.iter().map(link).collect::<Value>(),
    })
}
