//! `backtrail library …`

mod export;
mod file;
mod import;
mod lines;

use std::io::Write;

use anyhow::{Result, bail};
use backtrail_library::{Filter, Library, Progress, Purpose, rate_all};
use backtrail_search::Random;
use backtrail_sudoku::{Format, Level};
use clap::{Args, Subcommand, value_parser};

use self::export::export;
pub use self::file::LibraryFile;
use self::import::import;
use self::lines::{entry_line, puzzle_line};
use crate::args::{Destination, Limits, Report, one_of};
use crate::session::{Session, Status};
use crate::sudoku::Files;

#[derive(Args)]
pub struct Command {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    library: LibraryFile,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Action {
    /// Add the unique puzzles of some files; a damaged record adds none
    #[command(
        visible_alias = "add",
        after_help = "Example:\n  backtrail library import puzzles.sdm --title Holiday"
    )]
    Import {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        labels: Labels,
        /// Name the damaged records and add the rest
        #[arg(long)]
        skip_damaged: bool,
    },
    /// Write puzzles out, the oldest first
    #[command(after_help = "Example:\n  backtrail library export --level hard --to opensudoku")]
    Export {
        #[command(flatten)]
        selection: Selection,
        /// The format to write
        #[arg(long, value_name = "FORMAT", default_value = "line", value_parser = one_of(Format::NAMED))]
        #[arg(default_value_if("titles", "true", "csv"))]
        to: Format,
        /// With titles and notes, as CSV or with --to json
        #[arg(long)]
        titles: bool,
        #[command(flatten)]
        destination: Destination,
    },
    /// List number, puzzle, rating, level, progress and title, the newest first
    #[command(after_help = "Example:\n  backtrail library list --search holiday --progress new")]
    List {
        #[command(flatten)]
        selection: Selection,
        /// The page to show
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
        page: u32,
        /// Puzzles on a page
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
        per_page: u32,
        #[command(flatten)]
        report: Report,
    },
    /// Print one puzzle, picked at random
    #[command(after_help = "Example:\n  backtrail library random --level easy")]
    Random {
        #[command(flatten)]
        selection: Selection,
        /// The same seed picks the same puzzle from the same library
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        #[command(flatten)]
        report: Report,
    },
    /// Change a puzzle's title or notes
    #[command(after_help = "Example:\n  backtrail library edit 12 --notes 'Start in box 5'")]
    Edit {
        /// The puzzle's number
        id: i64,
        #[command(flatten)]
        labels: Labels,
    },
    /// Remove puzzles; `restore` brings them back
    #[command(after_help = "Example:\n  backtrail library remove 12 13")]
    Remove {
        /// The puzzles' numbers
        #[arg(required = true)]
        ids: Vec<i64>,
    },
    /// Bring removed puzzles back, with their games
    #[command(after_help = "Example:\n  backtrail library restore 12")]
    Restore {
        /// The puzzles' numbers
        #[arg(required = true)]
        ids: Vec<i64>,
    },
    /// Rate the puzzles that wait for it, as the app does by itself
    #[command(after_help = "Example:\n  backtrail library rate")]
    Rate,
}

#[derive(Args)]
struct Labels {
    /// Up to 200 characters
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Up to 10,000 characters
    #[arg(long, value_name = "TEXT")]
    notes: Option<String>,
}

#[derive(Args)]
struct Selection {
    /// Text in the title or notes; or #12 for a number; or a puzzle
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    search: String,
    /// Only this level; puzzles that wait for a rating get it first
    #[arg(long, value_name = "NAME", value_parser = one_of(Level::ALL.map(|level| (level.name(), level))))]
    level: Option<Level>,
    /// Only puzzles played this far
    #[arg(long, value_name = "NAME", value_parser = one_of(Progress::ALL.map(|state| (state.name(), state))))]
    progress: Option<Progress>,
}

impl Selection {
    fn filter(&self, library: &mut Library, session: &Session) -> Result<Filter> {
        if self.level.is_some() {
            rate_waiting(library, session)?;
        }
        Ok(Filter {
            search: self.search.clone(),
            level: self.level,
            progress: self.progress,
            ..Filter::default()
        })
    }
}

impl Command {
    pub fn run(self) -> Status {
        let standard = Destination::default();
        let (destination, purpose) = match &self.action {
            Action::Export { destination, selection, .. }
            | Action::List { report: Report { destination, .. }, selection, .. }
            | Action::Random { report: Report { destination, .. }, selection, .. } => (
                destination,
                if selection.level.is_some() { Purpose::ReadRated } else { Purpose::Read },
            ),
            _ => (&standard, Purpose::Write),
        };
        let inputs = match &self.action {
            Action::Import { files, .. } => files.inputs(),
            // The library is an input too, which no output may overwrite.
            _ => self.library.path().map(crate::input::Input::File).into_iter().collect(),
        };
        Session::run(&Limits::default(), destination, &inputs, |session| {
            self.library
                .with(purpose, session, |mut library| self.action.run(&mut library, session))
        })
    }
}

impl Action {
    fn run(&self, library: &mut Library, session: &Session) -> Result<()> {
        match self {
            Self::Import { files, labels, skip_damaged } => {
                import(library, files, labels, *skip_damaged, session)?
            }
            Self::Export { selection, to, titles, .. } => {
                let filter = selection.filter(library, session)?;
                export(library, &filter, *to, *titles, session)?;
            }
            Self::List { selection, page, per_page, report } => {
                let filter = selection.filter(library, session)?;
                let entries =
                    library.page(&filter, u64::from(page - 1) * u64::from(*per_page), *per_page)?;
                session.document(|out| {
                    entries
                        .iter()
                        .try_for_each(|entry| writeln!(out, "{}", entry_line(entry, report.json)))
                });
                let total = library.count(&filter)?;
                if total > entries.len() as u64 {
                    session.tell(format_args!(
                        "page {page} of {}; {total} puzzles",
                        total.div_ceil((*per_page).into())
                    ));
                }
            }
            Self::Random { selection, seed, report } => {
                let filter = selection.filter(library, session)?;
                match library
                    .random(&filter, &mut Random::new(seed.unwrap_or_else(Random::fresh_seed)))?
                {
                    Some(entry) if report.json => session.say(entry_line(&entry, true)),
                    Some(entry) => session.say(puzzle_line(&entry)),
                    None => {
                        session.tell("no puzzle matches");
                        session.note(Status::No);
                    }
                }
            }
            Self::Edit { labels: Labels { title: None, notes: None }, .. } => {
                bail!("give --title or --notes")
            }
            Self::Edit { id, labels } => {
                library.edit(*id, labels.title.as_deref(), labels.notes.as_deref())?
            }
            Self::Remove { ids } => library.set_removed(ids, true)?,
            Self::Restore { ids } => library.set_removed(ids, false)?,
            Self::Rate => rate_waiting(library, session)?,
        }
        Ok(())
    }
}

fn rate_waiting(library: &mut Library, session: &Session) -> Result<()> {
    session.progress.expect(library.count_unrated()?);
    loop {
        let entries = library.unrated(1024)?;
        if entries.is_empty() {
            return Ok(());
        }
        library.set_ratings(&rate_all(&entries, &session.control)?)?;
        session.progress.advance(entries.len() as u64, entries.len() as u64);
    }
}
