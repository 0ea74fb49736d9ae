//! `sudoku convert`

use std::collections::BTreeSet;
use std::sync::Mutex;

use backtrail_search::Control;
use backtrail_sudoku::{Effort, Format, Puzzle};
use clap::Args;
use serde_json::json;

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, Place};
use crate::args::{Destination, Limits, Style, one_of};
use crate::input::Input;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    files: Files,
    /// The format to write; only iss, fpuzzles and json hold rules, and they and candidates pencil marks
    #[arg(long, value_name = "FORMAT", default_value = "line", value_parser = one_of(Format::NAMED))]
    to: Format,
    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(self) -> Status {
        let inputs = self.files.inputs();
        Session::run(&Limits::default(), &self.destination, &inputs, |session| {
            // A header must not replace an older output when there is nothing to put under it.
            if let [only @ Input::File(path)] = &inputs[..]
                && !path.exists()
            {
                only.open()?;
            }
            let job = Converting { format: self.to, session, told: Mutex::default() };
            if !self.to.header().is_empty() {
                let _ = session.write(self.to.header().as_bytes());
            }
            pipeline::stream(&job, &self.files, session);
            if !self.to.footer().is_empty() {
                let _ = session.write(self.to.footer().as_bytes());
            }
            Ok(())
        })
    }
}

struct Converting<'a> {
    format: Format,
    session: &'a Session,
    told: Mutex<BTreeSet<&'static str>>,
}

impl Job for Converting<'_> {
    type Answer = ();

    fn style(&self) -> Style {
        Style::Plain
    }

    fn effort(&self) -> Effort {
        Effort::Scan
    }

    fn answer(&self, puzzles: &[&Puzzle], _: &Control) -> Answers<()> {
        vec![Some(Ok(())); puzzles.len()]
    }

    fn show(&self, Entry { place, puzzle }: Entry, (): &(), out: &mut Vec<u8>) -> Status {
        if let Err(error) = self.format.try_write(puzzle, out) {
            self.session.complain(format_args!("{}:{}: {error}", place.file, place.line));
            self.show_invalid(place, &error.to_string(), out);
        } else if let Some(caveat) = self.format.caveat(puzzle, false)
            && self.told.lock().is_ok_and(|mut told| told.insert(caveat))
        {
            self.session.tell(format_args!("{}:{}: warning: {caveat}", place.file, place.line));
        }
        Status::Done
    }

    fn show_invalid(&self, _: Place, cause: &str, out: &mut Vec<u8>) {
        let line = match self.format {
            Format::OpenSudoku => "  <!-- invalid -->".into(),
            Format::Json => json!({ "result": "invalid", "error": cause }).to_string(),
            _ => "invalid".into(),
        };
        out.extend(line.bytes().chain([b'\n']));
    }
}
