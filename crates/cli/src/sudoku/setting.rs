//! `sudoku minimize`, `sudoku candidates` and `sudoku check --why`

use std::io::Write;

use backtrail_search::Control;
use backtrail_sudoku::{
    Cell, Format, NotUnique, Puzzle, minimize, redundant_givens, true_candidates,
};
use clap::Args;
use serde_json::json;

use super::draw;
use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, PIECE, each};
use crate::args::{Limits, Look, Style};
use crate::session::Status;

#[derive(Args)]
pub struct Minimize {
    #[command(flatten)]
    files: Files,
    /// Only list the givens of which any one could go, or say `minimal`
    #[arg(long)]
    list: bool,
    /// Try the givens in a random order, not from the top left
    #[arg(long, value_name = "S", conflicts_with = "list")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    look: Look,
}

impl Minimize {
    pub fn run(self) -> Status {
        let job = Minimizing { style: self.look.style(), list: self.list, seed: self.seed };
        pipeline::run(&self.files, &self.limits, &self.look.report.destination, || Ok(job))
    }
}

struct Minimizing {
    style: Style,
    list: bool,
    seed: Option<u64>,
}

/// The cells that hold a given.
pub fn given_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let size = puzzle.shape().size();
    let given = (0..size * size).filter(|&cell| puzzle.givens().digits()[cell] != 0);
    given.map(|cell| Cell { row: cell / size, column: cell % size }).collect()
}

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

fn weight(puzzle: &Puzzle) -> usize {
    if puzzle.shape().size() > 9 { PIECE } else { PIECE / 64 }
}

impl Job for Minimizing {
    /// The puzzle to show, and the givens that are not needed.
    type Answer = Result<(Puzzle, Vec<Cell>), NotUnique>;

    fn style(&self) -> Style {
        self.style
    }

    fn weight(&self, puzzle: &Puzzle) -> usize {
        weight(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        each(puzzles, |puzzle| {
            if self.list {
                return Ok(redundant_givens(puzzle, control)?.map(|cells| (puzzle.clone(), cells)));
            }
            Ok(minimize(puzzle, self.seed, control)?.map(|minimal| {
                let (mut gone, kept) = (given_cells(puzzle), given_cells(&minimal));
                gone.retain(|cell| !kept.contains(cell));
                (minimal, gone)
            }))
        })
    }

    fn show(&self, entry: Entry, answer: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let (puzzle, cells) = match answer {
            Ok(answer) => answer,
            Err(why) => return self.show_word(entry, why, out),
        };
        let givens = puzzle.givens();
        match (self.style, self.list) {
            (Style::Plain, false) => Format::Line.write_whole(puzzle, out),
            (Style::Plain, true) => {
                let _ = writeln!(
                    out,
                    "{}",
                    if cells.is_empty() { "minimal".into() } else { names(cells).join(" ") }
                );
            }
            (Style::Json, false) => {
                entry.write_json(
                    "unique",
                    json!({ "minimal": givens.to_string(), "removed": names(cells) }),
                    out,
                );
            }
            (Style::Json, true) => {
                entry.write_json("unique", json!({ "redundant": names(cells) }), out)
            }
            (Style::Drawn { colour }, list) => {
                let what = if list { "could each go" } else { "removed" };
                entry.place.write_heading(
                    format_args!("givens: {}; {what}: {}", givens.filled(), cells.len()),
                    out,
                );
                draw::write_lines(draw::board(givens, givens, cells, colour), out);
            }
        }
        Status::Done
    }
}

#[derive(Args)]
pub struct Candidates {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    look: Look,
}

impl Candidates {
    pub fn run(self) -> Status {
        let job = Listing(self.look.style());
        pipeline::run(&self.files, &self.limits, &self.look.report.destination, || Ok(job))
    }
}

struct Listing(Style);

impl Job for Listing {
    type Answer = Option<Puzzle>;

    fn style(&self) -> Style {
        self.0
    }

    fn weight(&self, puzzle: &Puzzle) -> usize {
        weight(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Option<Puzzle>> {
        each(puzzles, |puzzle| true_candidates(puzzle, control))
    }

    fn show(&self, entry: Entry, marked: &Option<Puzzle>, out: &mut Vec<u8>) -> Status {
        let Some(marked) = marked else { return super::check::show_none(entry, self.0, out) };
        let (shape, mut line) = (marked.shape(), Vec::new());
        Format::Candidates.write(marked, &mut line);
        let symbols = |places: &[u8]| String::from_utf8_lossy(places).replace('.', "");
        let cells: Vec<_> = line.chunks_exact(shape.size()).map(symbols).collect();
        let open = cells.iter().filter(|digits| digits.len() > 1).count();
        match self.0 {
            Style::Plain => Format::Candidates.write_whole(marked, out),
            Style::Json => entry.write_json(
                if open == 0 { "unique" } else { "multiple" },
                json!({ "cells": cells }),
                out,
            ),
            Style::Drawn { .. } => {
                entry.place.write_heading(
                    format_args!("cells that differ between solutions: {open}"),
                    out,
                );
                let width = cells.iter().map(String::len).max().unwrap_or(1);
                let text = |Cell { row, column }| {
                    format!(" {:width$} ", cells[row * shape.size() + column])
                };
                draw::write_lines(draw::framed(shape, width + 2, text), out);
            }
        }
        Status::Done
    }
}
