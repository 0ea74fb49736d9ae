//! `sudoku print`

use anyhow::{Result, ensure};
use backtrail_print::{Book, Format, Item, Length, MOST_PUZZLES, Paper, PrintError};
use backtrail_sudoku::Puzzle;
use clap::Args;

use super::files::{Files, located, warnings};
use crate::args::{Destination, Limits, one_of};
use crate::picture::{self, Picture};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Print {
    #[command(flatten)]
    files: Files,
    /// The format [default: by the name after -o, else pdf]
    #[arg(long, value_name = "FORMAT", value_parser = one_of([("pdf", Format::Pdf), ("svg", Format::Svg)]))]
    to: Option<Format>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Args)]
#[command(next_help_heading = "Pages")]
struct Settings {
    /// The size of a page: a3, a4, a5, a6, b5, letter, legal, or a trim size such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    /// What stays blank at each edge, such as 0.5in or 12mm [default: by the paper]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// More margin for the binding: on the left of odd pages and the right of even ones
    #[arg(long, value_name = "LENGTH", default_value = "0")]
    gutter: Length,
    /// Puzzles on a page [default: 4, or fewer on small paper and in large print]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = one_of([("1", 1usize), ("2", 2), ("4", 4), ("6", 6)]))]
    per_page: Option<usize>,
    /// The title, at the head of the pages
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// Start with a leaf that has the title and the contents
    #[arg(long)]
    title_page: bool,
    /// Group the puzzles by level, each group under a heading
    #[arg(long)]
    sections: bool,
    /// Add pages with the answers; each puzzle and its answer name the other's page
    #[arg(long)]
    answers: bool,
    /// Answers on a page [default: 6, or fewer if they would be too small]
    #[arg(long, value_name = "N", requires = "answers")]
    #[arg(value_parser = one_of([("1", 1usize), ("2", 2), ("4", 4), ("6", 6), ("9", 9), ("12", 12)]))]
    answers_per_page: Option<usize>,
    /// Leave out each puzzle's level and rating
    #[arg(long)]
    no_levels: bool,
    /// Set bold, black type of 16 points or more
    #[arg(long)]
    large_print: bool,
    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,
    /// The number of the first page, if pages of your own will come before it
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_page: u32,
}

impl Settings {
    fn book(&self) -> Book {
        let mut book = Book::default();
        book.title.clone_from(&self.title);
        book.paper = self.paper;
        book.margin = self.margin;
        book.gutter = self.gutter;
        book.per_page = self.per_page;
        book.answers = self.answers;
        book.answers_per_page = self.answers_per_page;
        book.levels = !self.no_levels;
        book.sections = self.sections;
        book.title_page = self.title_page;
        book.large_print = self.large_print;
        book.first_number = self.first_number;
        book.first_page = self.first_page;
        book
    }
}

impl Print {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.destination, &self.files.inputs(), |session| {
            let offered = [(Picture::Pdf, Format::Pdf), (Picture::Svg, Format::Svg)];
            let format =
                self.to.unwrap_or_else(|| picture::by_name(&offered, &self.destination, session));
            ensure!(
                !self.destination.is_terminal(),
                "name a file to print to, as in -o puzzles.pdf"
            );
            let book = self.settings.book();
            book.check(format)?;
            let (places, puzzles): (Vec<_>, Vec<_>) = self.read(session)?.into_iter().unzip();
            session.progress.expect(puzzles.len() as u64);
            let items = book.items(&puzzles, &session.control, |index, item| {
                report(item, &places[index], session)
            });
            let control = session.control.clone();
            let written = items.and_then(|items| {
                session.within_limit(move || book.write(&items, format, &control))
            });
            match written {
                Ok(Ok(pages)) => _ = session.write(&pages),
                Err(stop) | Ok(Err(PrintError::Stopped(stop))) => _ = session.note_stop(stop),
                Ok(Err(error)) => return Err(error.into()),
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
}

fn report(item: &Item, place: &str, session: &Session) {
    session.progress.advance(1, 1);
    if let Some(why) = item.fault {
        session.tell(format_args!("{place}: the puzzle is not unique ({why}), and is marked so"));
        session.note(Status::No);
    }
}
