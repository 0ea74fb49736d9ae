//! `sudoku canonical`

use backtrail_catalogue::{self as catalogue, Refusal, canonical_batch};
use backtrail_search::Control;
use backtrail_sudoku::{Effort, Puzzle};
use clap::Args;
use serde_json::json;

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job};
use crate::args::{Limits, Report, Style};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Canonical {
    #[command(flatten)]
    files: Files,
    /// Add, after a tab, how many rearrangements of rows and columns give that line
    #[arg(long)]
    automorphisms: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Canonical {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.report.destination, &self.files.inputs(), |session| {
            pipeline::stream(&Canonising { command: &self, session }, &self.files, session);
            Ok(())
        })
    }
}

struct Canonising<'a> {
    command: &'a Canonical,
    session: &'a Session,
}

impl Job for Canonising<'_> {
    type Answer = Result<catalogue::Canonical, Refusal>;

    fn style(&self) -> Style {
        self.command.report.style()
    }

    fn effort(&self) -> Effort {
        Effort::Scan
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        canonical_batch(puzzles, control).into_iter().map(Some).collect()
    }

    fn show(&self, entry: Entry, answer: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let place = entry.place;
        match answer {
            Err(refusal) => {
                self.session.complain(format_args!("{}:{}: {refusal}", place.file, place.line));
                self.show_invalid(place, &refusal.to_string(), out);
            }
            Ok(form) if self.style() == Style::Json => {
                let line = form.grid.to_string();
                let details = json!({ "canonical": line, "automorphisms": form.automorphisms });
                entry.write_json("canonical", details, out);
            }
            Ok(form) => {
                form.grid.write_line(out);
                if self.command.automorphisms {
                    out.push(b'\t');
                    out.extend(itoa::Buffer::new().format(form.automorphisms).bytes());
                }
                out.push(b'\n');
            }
        }
        Status::Done
    }
}
