//! `backtrail design …`

mod calls;
mod run;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{Read, Write};

use anyhow::{Result, anyhow, ensure};
use backtrail_design::{
    Design, Error, Imported, LARGEST_DIAGRAM, LARGEST_OUTLINE, Language, Outline, Todo, decode,
    import, is_xml,
};
use backtrail_diagram::Format;
use clap::builder::TypedValueParser;
use clap::{Args, Subcommand};
use serde_json::json;

pub use self::calls::Calls;
use crate::args::{Destination, Limits, Report, one_of};
use crate::input::Input;
use crate::picture::{self, Picture};
use crate::session::{Session, Status};

const MOST_WARNINGS: usize = 10;

const FORMATS: [(&str, Format); 3] =
    [("svg", Format::Svg), ("graphml", Format::Graphml), ("dot", Format::Dot)];

const PICTURES: [(Picture, Format); 3] =
    [(Picture::Svg, Format::Svg), (Picture::Graphml, Format::Graphml), (Picture::Dot, Format::Dot)];

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw an outline as a tree
    #[command(
        after_help = "Example:\n  backtrail design draw queens.outline --depth 2 -o queens.svg"
    )]
    Draw {
        #[command(flatten)]
        source: Source,
        /// The format [default: by the name after -o, else svg]
        #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS), ignore_case = true)]
        to: Option<Format>,
        /// Draw only K levels below the root
        #[arg(long, value_name = "K")]
        depth: Option<usize>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Run an outline, and ask about each to-do that it reaches
    #[command(after_help = "Example:\n  backtrail design run examples/design/queens-all.outline")]
    Run(run::Run),
    /// Write an outline as a program
    #[command(after_help = "Example:\n  backtrail design code queens.outline --lang python")]
    Code {
        #[command(flatten)]
        source: Source,
        /// The language [default: by the name after -o]
        #[arg(long, value_name = "LANGUAGE", value_parser = language_parser(), ignore_case = true)]
        lang: Option<Language>,
        #[command(flatten)]
        destination: Destination,
    },
    /// List the steps that are not yet refined; status 1 if there are any
    #[command(after_help = "Example:\n  backtrail design check queens.outline --lang rust")]
    Check {
        #[command(flatten)]
        source: Source,
        /// Only for this language [default: all]
        #[arg(long, value_name = "LANGUAGE", value_parser = language_parser(), ignore_case = true)]
        lang: Option<Language>,
        #[command(flatten)]
        report: Report,
    },
    /// Read a tree from yEd's GraphML, and write its outline
    #[command(after_help = "Example:\n  backtrail design import tree.graphml -o tree.outline")]
    Import {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        destination: Destination,
    },
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(|language| (language.name(), language)))
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Draw { source, to, depth, destination } => {
                source.run(&destination, |file, session| {
                    let format =
                        to.unwrap_or_else(|| picture::by_name(&PICTURES, &destination, session));
                    let drawing = file.outline()?.draw(depth.unwrap_or(usize::MAX), |_| false);
                    session.document(|out| drawing.tree.write(format, out));
                    Ok(())
                })
            }
            Self::Run(run) => run.run(),
            Self::Code { source, lang, destination } => {
                source.run(&destination, |file, session| {
                    let language = lang.or_else(|| Language::named(&destination.ending()?));
                    let language = language.ok_or(anyhow!("give --lang rust, cpp or python"))?;
                    code(file, language, session)
                })
            }
            Self::Check { source, lang, report } => {
                source.run(&report.destination, |file, session| {
                    let languages = lang.map_or(Language::ALL.into(), |language| vec![language]);
                    check(file, &languages, report.json, session)
                })
            }
            Self::Import { source, destination } => source.run(&destination, |file, session| {
                let Imported { outline, warnings } =
                    file.named(import(&file.text(LARGEST_DIAGRAM)?))?;
                warnings.iter().for_each(|warning| file.warn(warning, session));
                session.document(|out| out.write_all(outline.as_bytes()));
                Ok(())
            }),
        }
    }
}

fn code(file: &File, language: Language, session: &Session) -> Result<()> {
    let outline = file.outline()?;
    let program = file.named(file.design(&outline, session)?.program(language))?;
    file.warn_of_some(&program.warnings, session);
    session.document(|out| out.write_all(program.source.as_bytes()));
    match program.todos.len() {
        0 => {}
        1 => session.tell("note: 1 to-do is left; `design check` lists it"),
        count => {
            session.tell(format_args!("note: {count} to-dos are left; `design check` lists them"))
        }
    }
    Ok(())
}

fn check(file: &File, languages: &[Language], as_json: bool, session: &Session) -> Result<()> {
    let name = file.0.name();
    let outline = file.outline()?;
    let design = file.design(&outline, session)?;
    let mut todos = BTreeMap::<Todo, Vec<_>>::new();
    let mut warnings = Vec::new();
    for &language in languages {
        let program = file.named(design.program(language))?;
        warnings.extend(program.warnings);
        for todo in program.todos {
            todos.entry(todo).or_default().push(language.name());
        }
    }
    warnings.sort_by(|one, other| (one.at, &one.cause).cmp(&(other.at, &other.cause)));
    warnings.dedup();
    file.warn_of_some(&warnings, session);
    if !todos.is_empty() {
        session.note(Status::No);
    }
    session.document(|out| {
        todos.iter_mut().try_for_each(|(Todo { at, prose }, lacking)| {
            let line = at.line;
            let column = at.column;
            lacking.dedup();
            if as_json {
                let record = json!({ "result": "todo", "file": name, "line": line, "column": column, "step": prose, "languages": lacking });
                return writeln!(out, "{record}");
            }
            let some = (lacking.len() < languages.len()).then(|| format!(" in {}", lacking.join(", ")));
            let prose = prose.replace(char::is_control, " ");
            writeln!(out, "{name}:{line}:{column}: to do{}: {prose}", some.unwrap_or_default())
        })
    });
    Ok(())
}

#[derive(Args)]
pub struct Source {
    /// The file to read [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<OsString>,
}

impl Source {
    fn run(
        &self,
        destination: &Destination,
        command: impl FnOnce(&File, &Session) -> Result<()>,
    ) -> Status {
        self.run_within(&Limits::default(), destination, command)
    }

    fn run_within(
        &self,
        limits: &Limits,
        destination: &Destination,
        command: impl FnOnce(&File, &Session) -> Result<()>,
    ) -> Status {
        let inputs = Input::all(self.file.as_slice(), |_| false);
        Session::run(limits, destination, &inputs, |session| command(&File(&inputs[0]), session))
    }
}

struct File<'a>(&'a Input);

impl File<'_> {
    /// A forgotten colon may be the cause of a fault, so that comes with the warnings.
    fn design<'a>(&self, outline: &'a Outline, session: &Session) -> Result<Design<'a>> {
        self.named(outline.check()).inspect_err(|_| self.warn_of_some(&outline.warnings(), session))
    }

    fn warn(&self, Error { at, cause }: &Error, session: &Session) {
        session.tell(format_args!("{}:{}:{}: warning: {cause}", self.0.name(), at.line, at.column));
    }

    fn warn_of_some(&self, warnings: &[Error], session: &Session) {
        warnings.iter().take(MOST_WARNINGS).for_each(|warning| self.warn(warning, session));
        if let more @ 1.. = warnings.len().saturating_sub(MOST_WARNINGS) {
            session.tell(format_args!("note: and {more} more"));
        }
    }

    fn named<T>(&self, result: Result<T, Error>) -> Result<T> {
        result.map_err(|error| anyhow!("{}:{error}", self.0.name()))
    }

    fn text(&self, most: usize) -> Result<String> {
        let name = self.0.name();
        let mut bytes = Vec::new();
        let fits = |length: u64| {
            ensure!(length <= most as u64, "{name}: this is over the limit of {} MB", most >> 20);
            Ok(())
        };
        fits(self.0.bytes().unwrap_or(0))?;
        let read = self.0.open()?.take(most as u64 + 1).read_to_end(&mut bytes);
        fits(read.map_err(|error| anyhow!("{name}: {error}"))? as u64)?;
        self.named(decode(&bytes))
    }

    fn outline(&self) -> Result<Outline> {
        let text = self.text(LARGEST_OUTLINE)?;
        let name = self.0.name();
        ensure!(!is_xml(&text), "{name}:1:1: this is GraphML; `design import` makes it an outline");
        self.named(Outline::parse(&text))
    }
}
