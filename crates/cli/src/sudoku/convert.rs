//! `sudoku convert`

use std::collections::BTreeSet;
use std::sync::Mutex;

use backtrail_search::Control;
use backtrail_sudoku::{Format, Puzzle};
use clap::Args;
use serde_json::json;

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job, Place};
use crate::args::{Destination, Limits, Style, one_of};
use crate::session::{Session, Status};

pub const FORMATS: [(&str, Format); 9] = [
    ("line", Format::Line),
    ("grid", Format::Grid),
    ("candidates", Format::Candidates),
    ("sdk", Format::Sdk),
    ("sdm", Format::Line),
    ("ss", Format::Ss),
    ("opensudoku", Format::OpenSudoku),
    ("csv", Format::Csv),
    ("json", Format::Json),
];

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    files: Files,
    /// The format to write; only candidates and json keep pencil marks
    #[arg(long, value_name = "FORMAT", default_value = "line", value_parser = one_of(FORMATS))]
    to: Format,
    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(self) -> Status {
        let inputs = self.files.inputs();
        Session::run(&Limits::default(), &self.destination, &inputs, |session| {
            // A header must not replace an older output when there is nothing to put under it.
            if let [only] = &inputs[..]
                && only.bytes().is_none()
                && only.path().is_some_and(|path| !path.exists())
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

    fn weight(&self, _: &Puzzle) -> usize {
        1
    }

    fn answer(&self, puzzles: &[&Puzzle], _: &Control) -> Answers<()> {
        vec![Some(Ok(())); puzzles.len()]
    }

    fn show(&self, Entry { place, puzzle }: Entry, (): &(), out: &mut Vec<u8>) -> Status {
        if let Some(caveat) = self.format.caveat(puzzle, false)
            && self.told.lock().is_ok_and(|mut told| told.insert(caveat))
        {
            self.session.tell(format_args!("{}:{}: warning: {caveat}", place.file, place.line));
        }
        self.format.write(puzzle, out);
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
