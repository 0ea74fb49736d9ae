//! `sudoku candidates`

use backtrail_search::Control;
use backtrail_sudoku::{Cell, Effort, Format, Puzzle, true_candidates};
use clap::Args;
use serde_json::json;

use super::check::show_none;
use super::draw;
use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, each};
use crate::args::{BoardReport, Limits, Style};
use crate::session::Status;

#[derive(Args)]
pub struct Candidates {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

impl Candidates {
    pub fn run(self) -> Status {
        let job = Listing(self.output.style());
        pipeline::run(&self.files, &self.limits, &self.output.report.destination, || Ok(job))
    }
}

struct Listing(Style);

impl Job for Listing {
    type Answer = Option<Puzzle>;

    fn style(&self) -> Style {
        self.0
    }

    fn effort(&self) -> Effort {
        Effort::Study
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Option<Puzzle>> {
        each(puzzles, |puzzle| true_candidates(puzzle, control))
    }

    fn show(&self, entry: Entry, marked: &Option<Puzzle>, out: &mut Vec<u8>) -> Status {
        let Some(marked) = marked else { return show_none(entry, self.0, out) };
        let shape = marked.shape();
        let mut line = Vec::new();
        marked.write_candidates(&mut line);
        let symbols = |places: &[u8]| String::from_utf8_lossy(places).replace('.', "");
        let cells: Vec<_> = line.chunks_exact(shape.size()).map(symbols).collect();
        let open = cells.iter().filter(|digits| digits.len() > 1).count();
        match self.0 {
            // The puzzle follows, so that the line is not read back as a classic one.
            Style::Plain if marked.is_variant() => {
                out.extend(line.iter().chain(b" "));
                Format::Line.write_whole(marked, out);
            }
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
                draw::write_lines(draw::framed(marked, width + 2, text), out);
                draw::write_lines(draw::caption(marked), out);
            }
        }
        Status::Done
    }
}
