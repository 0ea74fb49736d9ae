//! `sudoku print`

use anyhow::{Result, ensure};
use backtrail_search::{Control, Outcome, in_order};
use backtrail_sudoku::print::{Booklet, Item, Paper};
use backtrail_sudoku::{Puzzle, rate, solve};
use clap::{Args, ValueEnum};

use super::files::{Files, located, warnings};
use crate::args::{Destination, Limits, one_of};
use crate::picture::{self, Picture};
use crate::session::{Session, Status};

/// The whole booklet is held in memory.
const MOST_PUZZLES: usize = 10_000;

/// A longer title would be too small to read.
const LONGEST_TITLE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    Pdf,
    Svg,
}

#[derive(Args)]
pub struct Print {
    #[command(flatten)]
    files: Files,
    /// The format [default: by the name after -o, else pdf]
    #[arg(long, value_name = "FORMAT", value_enum)]
    to: Option<Target>,
    /// The size of paper
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    #[arg(value_parser = one_of([("a4", Paper::A4), ("letter", Paper::Letter)]))]
    paper: Paper,
    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value = "4")]
    #[arg(value_parser = one_of([("1", 1usize), ("2", 2), ("4", 4), ("6", 6)]))]
    per_page: usize,
    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// Add pages with the answers
    #[arg(long)]
    answers: bool,
    /// Leave out each puzzle's level and rating
    #[arg(long)]
    no_levels: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

impl Print {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.destination, &self.files.inputs(), |session| {
            let offered = [(Picture::Pdf, Target::Pdf), (Picture::Svg, Target::Svg)];
            let target =
                self.to.unwrap_or_else(|| picture::by_name(&offered, &self.destination, session));
            ensure!(
                !self.destination.is_terminal(),
                "name a file to print to, as in -o puzzles.pdf"
            );
            ensure!(
                self.title.chars().count() <= LONGEST_TITLE,
                "a title has at most {LONGEST_TITLE} characters"
            );
            let items = match self.items(self.read(session)?, session) {
                Ok(items) => items,
                Err(stop) => {
                    session.note_stop(stop);
                    return Ok(());
                }
            };
            let title = self.title.replace(char::is_control, " ");
            let booklet = Booklet { title, paper: self.paper, per_page: self.per_page, items };
            let lay_out = move || match target {
                Target::Pdf => booklet.pdf(),
                Target::Svg => Ok(booklet.svg().into_bytes()),
            };
            match session.within_limit(lay_out) {
                Ok(pages) => _ = session.write(&pages?),
                Err(stop) => _ = session.note_stop(stop),
            }
            Ok(())
        })
    }

    /// Every puzzle that can be read, with where it is from.
    fn read(&self, session: &Session) -> Result<Vec<(String, Puzzle)>> {
        let mut puzzles = Vec::new();
        for batch in self.files.batches() {
            let (file, batch) = batch?;
            warnings(&file, &batch).for_each(|warning| session.tell(warning));
            for record in batch.records {
                match record.puzzle {
                    Ok(puzzle) => puzzles.push((format!("{file}:{}", record.line), puzzle)),
                    Err(error) => session.complain(located(&file, &error)),
                }
            }
            ensure!(
                puzzles.len() <= MOST_PUZZLES,
                "a booklet holds at most {MOST_PUZZLES} puzzles"
            );
        }
        session.progress.end_reading();
        ensure!(!puzzles.is_empty(), "there is no puzzle to print");
        Ok(puzzles)
    }

    fn items(&self, puzzles: Vec<(String, Puzzle)>, session: &Session) -> Outcome<Vec<Item>> {
        let (alone, mut items) = (session.control.clone().with_threads(1), Vec::new());
        session.progress.expect(puzzles.len() as u64);
        let work = |(place, puzzle): (String, Puzzle)| self.item(&place, puzzle, &alone, session);
        in_order(session.control.threads(), puzzles.into_iter(), work, |item| {
            items.push(item);
            session.progress.advance(1, 1);
            std::ops::ControlFlow::Continue(())
        });
        items.into_iter().collect()
    }

    fn item(
        &self,
        place: &str,
        puzzle: Puzzle,
        control: &Control,
        session: &Session,
    ) -> Outcome<Item> {
        let (note, unique) = match rate(&puzzle, control)? {
            Ok(_) if self.no_levels => (String::new(), true),
            Ok(rating) => (format!("{} ({rating})", rating.level()), true),
            Err(why) => {
                session.tell(format_args!(
                    "{place}: the puzzle is not unique ({why}), and is marked so"
                ));
                session.note(Status::No);
                (format!("solutions: {why}"), false)
            }
        };
        let answer = if self.answers && unique { solve(&puzzle, control)? } else { None };
        Ok(Item { puzzle, note, answer })
    }
}
