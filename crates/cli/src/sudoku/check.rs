//! `sudoku check`

use backtrail_search::{Control, Method, Outcome};
use backtrail_sudoku::{
    Blame, Cell, Effort, Flaw, Grid, Puzzle, Verdict, blame, check_batch, count_briefly,
};
use clap::Args;
use serde_json::json;

use super::draw;
use super::files::Files;
use super::parts::{listed, names, part_word};
use super::pipeline::{self, Answers, Entry, Job};
use crate::args::{BoardReport, Limits, Style};
use crate::method::Exhaustive;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    files: Files,
    /// After `none`, name givens and rules that have no solution together, but would without any one of them
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    method: Exhaustive,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

impl Check {
    pub fn run(self) -> Status {
        let files = &self.files;
        let style = self.output.style();
        Session::run(&self.limits, &self.output.report.destination, &files.inputs(), |session| {
            match (style, self.method.method()?) {
                (Style::Plain, None) if !self.why => pipeline::stream(&OneWord, files, session),
                (_, method) => {
                    pipeline::stream(&InFull { style, method, why: self.why }, files, session)
                }
            }
            Ok(())
        })
    }
}

/// The verdict alone, which needs no solution to be kept.
struct OneWord;

impl Job for OneWord {
    type Answer = u128;

    fn style(&self) -> Style {
        Style::Plain
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<u128> {
        count_briefly(puzzles, 2, control)
    }

    #[inline]
    fn show(&self, _: Entry, &count: &u128, out: &mut Vec<u8>) -> Status {
        match count {
            0 => out.extend_from_slice(b"none\n"),
            1 => out.extend_from_slice(b"unique\n"),
            _ => out.extend_from_slice(b"multiple\n"),
        }
        if count == 1 { Status::Done } else { Status::No }
    }
}

/// The verdict with its evidence, by any method.
struct InFull {
    style: Style,
    method: Option<Method>,
    why: bool,
}

impl Job for InFull {
    /// The verdict, and what is to blame for `none` if that was asked for.
    type Answer = (Verdict, Option<Blame>);

    fn style(&self) -> Style {
        self.style
    }

    fn effort(&self) -> Effort {
        if self.method.is_some() { Effort::Slow } else { Effort::Solve }
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        let verdict = |mut solutions: Vec<Grid>| match (solutions.pop(), solutions.pop()) {
            (Some(second), Some(first)) => Verdict::Multiple(first, second),
            (only, _) => only.map_or(Verdict::None, Verdict::Unique),
        };
        let verdicts = match self.method {
            Some(method) => {
                puzzles.iter().map(|&p| method.first(p, 2, control).map(verdict)).collect()
            }
            None => check_batch(puzzles, control),
        };
        let with_blame = |(verdict, puzzle): (Outcome<Verdict>, &&Puzzle)| match verdict? {
            Verdict::None if self.why => Ok((Verdict::None, blame(puzzle, control)?)),
            verdict => Ok((verdict, None)),
        };
        verdicts.into_iter().zip(puzzles).map(with_blame).map(Some).collect()
    }

    fn show(&self, entry: Entry, (verdict, blame): &Self::Answer, out: &mut Vec<u8>) -> Status {
        if let Some(blame) = blame {
            return show_blame(entry, blame, self.style, out);
        }
        let status = if matches!(verdict, Verdict::Unique(_)) { Status::Done } else { Status::No };
        match (verdict, self.style) {
            (Verdict::None, style) => return show_none(entry, style, out),
            (_, Style::Plain) => {
                OneWord.show(entry, &(1 + u128::from(status == Status::No)), out);
            }
            (Verdict::Unique(_), Style::Drawn { .. }) => entry.place.write_heading("unique", out),
            (Verdict::Unique(solution), _) => {
                entry.write_json("unique", json!({ "solution": solution.to_string() }), out);
            }
            (Verdict::Multiple(one, other), Style::Drawn { colour }) => {
                draw_multiple(entry, [one, other], colour, out);
            }
            (Verdict::Multiple(one, other), _) => {
                let solutions = [one.to_string(), other.to_string()];
                entry.write_json("multiple", json!({ "solutions": solutions }), out);
            }
        }
        status
    }
}

fn draw_multiple(entry: Entry, solutions: [&Grid; 2], colour: bool, out: &mut Vec<u8>) {
    let size = entry.puzzle.shape().size();
    let differs = |&index: &usize| solutions[0].digits()[index] != solutions[1].digits()[index];
    let cell = |index| Cell { row: index / size, column: index % size };
    let cells: Vec<_> = (0..size * size).filter(differs).map(cell).collect();
    let heading = format!("multiple: these two solutions differ in {} cells", cells.len());
    entry.place.write_heading(heading, out);
    let [one, other] = solutions.map(|grid| draw::digits(grid, entry.puzzle, &cells, colour));
    if size <= 9 {
        draw::write_lines(
            one.iter().zip(&other).map(|(left, right)| format!("{left}  {right}")),
            out,
        );
    } else {
        draw::write_lines(one.into_iter().chain(other), out);
    }
    draw::write_lines(draw::caption(entry.puzzle), out);
}

fn show_blame(entry: Entry, blame: &Blame, style: Style, out: &mut Vec<u8>) -> Status {
    let Blame { puzzle: least, cells, rules } = blame;
    let puzzle = entry.puzzle;
    match style {
        Style::Plain => {
            draw::write_lines([format!("none {}", listed(cells, rules)).trim_end().into()], out);
        }
        Style::Json => {
            let mut details = json!({ "why": part_word(least, puzzle), "cells": names(cells) });
            if puzzle.is_variant() {
                details["rules"] = json!(rules);
            }
            entry.write_json("none", details, out);
        }
        Style::Drawn { colour } => {
            let and_rules = if rules.is_empty() { "" } else { " and the rules below" };
            let heading = format!("none: {} givens{and_rules} are enough for that", cells.len());
            entry.place.write_heading(heading, out);
            draw::write_lines(draw::board(puzzle.givens(), puzzle, cells, colour), out);
            draw::write_lines(rules.iter().map(|rule| format!("In the clash: {rule}")), out);
        }
    }
    Status::No
}

/// Appends the answer for a puzzle without a solution, with the reason where one can be seen.
pub fn show_none(entry: Entry, style: Style, out: &mut Vec<u8>) -> Status {
    if style == Style::Plain {
        out.extend_from_slice(b"none\n");
        return Status::No;
    }
    let flaw = entry.puzzle.flaw();
    let cells = match flaw {
        Some(Flaw::Clash { cells, .. }) => cells.to_vec(),
        Some(Flaw::NoCandidate(cell) | Flaw::Rule { cell: Some(cell), .. }) => vec![cell],
        _ => Vec::new(),
    };
    match (style, flaw) {
        (Style::Drawn { .. }, None) => entry.place.write_heading("none", out),
        (Style::Drawn { colour }, Some(flaw)) => {
            entry.place.write_heading(format_args!("none: {flaw}"), out);
            let givens = entry.puzzle.givens();
            draw::write_lines(draw::board(givens, entry.puzzle, &cells, colour), out);
        }
        (_, None) => entry.write_json("none", json!({}), out),
        (_, Some(flaw)) => {
            entry.write_json(
                "none",
                json!({ "reason": flaw.to_string(), "cells": names(&cells) }),
                out,
            );
        }
    }
    Status::No
}
