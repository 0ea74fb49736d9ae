//! `backtrail library …`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use backtrail_library::{Entry, Error, Fate, Filter, Library, Progress, Purpose, rate_all};
use backtrail_search::Random;
use backtrail_sudoku::{Format, Level};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use crate::args::{Destination, Limits, Report, one_of};
use crate::session::{Session, Status};
use crate::sudoku::{FORMATS, Files, located};

// Which library is meant.
#[derive(Args)]
pub struct Place {
    /// The library's file [default: library.sqlite in your data folder]
    #[arg(long, value_name = "PATH", global = true)]
    db: Option<PathBuf>,
}

impl Place {
    fn path(&self) -> Result<PathBuf> {
        self.db
            .clone()
            .or_else(Library::default_path)
            .context("you have no data folder; name a file with --db")
    }

    /// Opens the library for `work`, and names its file in any error of the library's.
    pub fn with<T>(&self, purpose: Purpose, work: impl FnOnce(Library) -> Result<T>) -> Result<T> {
        let path = self.path()?;
        let result = Library::open(&path, purpose).map_err(Into::into).and_then(work);
        result.map_err(|error| {
            if error.is::<Error>() { error.context(path.display().to_string()) } else { error }
        })
    }
}

#[derive(Args)]
pub struct Command {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    place: Place,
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
    },
    /// Write puzzles out, the oldest first
    #[command(after_help = "Example:\n  backtrail library export --level hard --to opensudoku")]
    Export {
        #[command(flatten)]
        which: Which,
        /// The format to write
        #[arg(long, value_name = "FORMAT", default_value = "line", value_parser = one_of(FORMATS))]
        to: Format,
        #[command(flatten)]
        destination: Destination,
    },
    /// List number, puzzle, rating, level, progress and title, the newest first
    #[command(after_help = "Example:\n  backtrail library list --search holiday --progress new")]
    List {
        #[command(flatten)]
        which: Which,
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
        which: Which,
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
struct Which {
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

impl Which {
    fn filter(&self, library: &mut Library, session: &Session) -> Result<Filter> {
        if self.level.is_some() {
            rate_waiting(library, session)?;
        }
        Ok(Filter { search: self.search.clone(), level: self.level, progress: self.progress })
    }
}

impl Command {
    pub fn run(self) -> Status {
        let standard = Destination::default();
        let (destination, purpose) = match &self.action {
            Action::Export { destination, which, .. }
            | Action::List { report: Report { destination, .. }, which, .. }
            | Action::Random { report: Report { destination, .. }, which, .. } => {
                (destination, if which.level.is_some() { Purpose::Write } else { Purpose::Read })
            }
            _ => (&standard, Purpose::Write),
        };
        let inputs = match &self.action {
            Action::Import { files, .. } => files.inputs(),
            // The library is an input too, which no output may overwrite.
            _ => self.place.path().map(crate::input::Input::File).into_iter().collect(),
        };
        Session::run(&Limits::default(), destination, &inputs, |session| {
            self.place.with(purpose, |mut library| self.action.run(&mut library, session))
        })
    }
}

impl Action {
    fn run(&self, library: &mut Library, session: &Session) -> Result<()> {
        match self {
            Self::Import { files, labels } => import(library, files, labels, session)?,
            Self::Export { which, to, .. } => {
                let filter = which.filter(library, session)?;
                let _ = session.write(to.header().as_bytes());
                session.stream(|stream| {
                    library.for_each(&filter, |entry| {
                        stream.add(|out| {
                            to.write_whole(&entry.puzzle, out);
                            Status::Done
                        })
                    })
                })?;
                let _ = session.write(to.footer().as_bytes());
            }
            Self::List { which, page, per_page, report } => {
                let filter = which.filter(library, session)?;
                let entries =
                    library.page(&filter, u64::from(page - 1) * u64::from(*per_page), *per_page)?;
                session.document(|out| {
                    entries
                        .iter()
                        .try_for_each(|entry| writeln!(out, "{}", line(entry, report.json)))
                });
                let total = library.count(&filter)?;
                if total > entries.len() as u64 {
                    session.tell(format_args!(
                        "page {page} of {}; {total} puzzles",
                        total.div_ceil((*per_page).into())
                    ));
                }
            }
            Self::Random { which, seed, report } => {
                let filter = which.filter(library, session)?;
                match library
                    .random(&filter, &mut Random::new(seed.unwrap_or_else(Random::fresh_seed)))?
                {
                    Some(entry) if report.json => session.say(line(&entry, true)),
                    Some(entry) => session.say(one_line(&entry)),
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

fn one_line(entry: &Entry) -> String {
    let mut line = Vec::new();
    Format::Line.write_whole(&entry.puzzle, &mut line);
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}

fn line(entry: &Entry, as_json: bool) -> String {
    let Entry { id, title, notes, rating, .. } = entry;
    let (puzzle, level, progress) =
        (one_line(entry), rating.map(|r| r.level().name()), entry.progress.name());
    if as_json {
        let rating = rating.map(crate::sudoku::figure);
        return json!({
            "id": id, "puzzle": puzzle, "rating": rating, "level": level,
            "progress": progress, "seconds": entry.seconds, "title": title, "notes": notes,
        })
        .to_string();
    }
    let (rating, title) = (
        rating.map_or("-".into(), |rating| rating.to_string()),
        title.replace(char::is_control, " "),
    );
    format!("{id}\t{puzzle}\t{rating}\t{}\t{progress}\t{title}", level.unwrap_or("-"))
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

fn import(library: &mut Library, files: &Files, labels: &Labels, session: &Session) -> Result<()> {
    let (title, notes) =
        (labels.title.as_deref().unwrap_or(""), labels.notes.as_deref().unwrap_or(""));
    let mut import = library.import(title, notes)?;
    let (mut added, mut duplicates, mut not_unique, mut damaged) = (0u64, 0u64, 0u64, 0u64);
    for batch in files.batches() {
        let (file, batch) = batch.context("nothing was added")?;
        let (mut lines, mut puzzles, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for record in &batch.records {
            match &record.puzzle {
                Ok(puzzle) => {
                    lines.push(record.line);
                    puzzles.push(puzzle);
                }
                Err(error) => {
                    damaged += 1;
                    remarks.push(located(&file, error));
                }
            }
        }
        for (fate, line) in import.add(&puzzles, &session.control)?.into_iter().zip(lines) {
            let (tally, remark) = match fate {
                Fate::Added(_) => (&mut added, None),
                Fate::Duplicate(id) => {
                    (&mut duplicates, Some(format!("a duplicate of puzzle {id}")))
                }
                Fate::NotUnique(why) => {
                    (&mut not_unique, Some(format!("left out as not unique ({why})")))
                }
            };
            *tally += 1;
            remarks.extend(remark.map(|remark| format!("{file}:{line}: {remark}")));
        }
        if !remarks.is_empty() {
            session.tell(remarks.join("\n"));
        }
        session.progress.advance(batch.records.len() as u64, batch.bytes);
    }
    if damaged > 0 {
        bail!("nothing was added, as {damaged} of the records cannot be read");
    }
    session.control.proceed()?;
    import.commit()?;
    session.say(format_args!("added {added}, duplicates {duplicates}, not unique {not_unique}"));
    session.note(if not_unique > 0 { Status::No } else { Status::Done });
    Ok(())
}
