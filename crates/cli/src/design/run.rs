//! `backtrail design run`

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow, bail};
use backtrail_design::{
    AnswerKind, Error, Frame, Kind, Machine, Outline, Pause, Question, Setup, Until, Value,
};
use backtrail_search::Outcome;
use clap::Args;

use super::{File, Source};
use crate::args::{Destination, Limits, Style};
use crate::input::Input;
use crate::session::{Session, Status};

/// A fault is shown with this many of the latest calls, each with this much of its latest data.
const CALLS_SHOWN: usize = 5;
const VARIABLES_SHOWN: usize = 20;

/// A trace is indented for no more calls than this.
const DEEPEST_INDENT: usize = 40;

// What to run, and what to say at its to-dos.
#[derive(Args)]
pub struct Script {
    #[command(flatten)]
    pub source: Source,
    /// Run only K levels below the root, and take the steps there as to-dos
    #[arg(long, value_name = "K")]
    level: Option<usize>,
    /// The answer to the first to-do that is reached; repeat it for the next
    #[arg(long, value_name = "ANSWER", allow_negative_numbers = true)]
    answer: Vec<String>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    script: Script,
    /// List each step on standard error as it is reached
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

impl Run {
    pub fn run(self) -> Status {
        self.script.source.run_within(&self.limits, &self.destination, |file, session| {
            let outline = file.outline()?;
            let mut runner = Runner::new(&self.script, file, &outline, Setup::default(), session)?;
            loop {
                let machine = &mut runner.machine;
                let pause = match self.trace {
                    true => trace(machine, &outline, session),
                    false => print(machine, session),
                };
                match pause {
                    Ok(pause) if runner.attend(&pause)?.is_continue() => {}
                    Ok(_) => return Ok(()),
                    Err(stop) => {
                        session.say_stopped(stop, Style::Plain);
                        return Ok(());
                    }
                }
            }
        })
    }
}

/// Passes the output on, up to a pause that needs more. A failure to write cancels the run.
fn print(machine: &mut Machine, session: &Session) -> Outcome<Pause> {
    session.stream(|stream| {
        loop {
            match machine.run(&Until { print: true, ..Until::default() }, &session.control)? {
                Pause::Print => drop(stream.add(|lines| {
                    lines.extend(machine.take_output().as_bytes());
                    Status::Done
                })),
                pause => return Ok(pause),
            }
        }
    })
}

/// Runs to the next step or line of output, and shows it.
fn trace(machine: &mut Machine, outline: &Outline, session: &Session) -> Outcome<Pause> {
    let pause =
        machine.run(&Until { step: 0, print: true, ..Until::default() }, &session.control)?;
    if pause == Pause::Print {
        let _ = session.write(machine.take_output().as_bytes());
    } else if pause == Pause::Step {
        let line = machine.line();
        let step = &outline.steps()[outline.steps().partition_point(|step| step.at.line < line)];
        let indent = "  ".repeat((machine.depth() - 1).min(DEEPEST_INDENT));
        let text = match step.kind {
            Kind::Procedure => heading(&machine.frame(machine.depth() - 1)),
            _ => step.label(),
        };
        session.tell(format_args!("{line:>4}  {indent}{}", text.replace('\n', " ")));
    }
    Ok(pause)
}

fn assignments(variables: &[(String, Value)]) -> String {
    let each = variables.iter().map(|(name, value)| format!("{name} = {value}"));
    each.collect::<Vec<_>>().join(", ")
}

fn heading(frame: &Frame) -> String {
    match &*frame.procedure {
        "" => "the main program".into(),
        name => format!("{name}({})", assignments(&frame.variables[..frame.arguments])),
    }
}

/// A machine, and whoever answers it.
pub struct Runner<'a> {
    pub machine: Machine,
    answers: std::slice::Iter<'a, String>,
    file: &'a File<'a>,
    session: &'a Session,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        script: &'a Script,
        file: &'a File,
        outline: &Outline,
        setup: Setup,
        session: &'a Session,
    ) -> Result<Self> {
        let design = file.design(outline, session)?;
        file.warn_of_some(design.warnings(), session);
        if let Some(name) = setup.only.iter().find(|&name| design.procedures().all(|it| it != name))
        {
            bail!("{}: there is no procedure `{name}`", file.0.name());
        }
        let setup = Setup { level: script.level.unwrap_or(usize::MAX), ..setup };
        let machine = file.named(Machine::new(&design, &setup))?;
        Ok(Self { machine, answers: script.answer.iter(), file, session })
    }

    /// Sees to a pause, and says whether the run can go on.
    pub fn attend(&mut self, pause: &Pause) -> Result<ControlFlow<()>> {
        match pause {
            Pause::Step | Pause::Print => Ok(ControlFlow::Continue(())),
            Pause::Question(question) => self.ask(question),
            Pause::End => Ok(ControlFlow::Break(())),
            Pause::Fault(fault) => {
                self.session.complain(self.report(fault));
                Ok(ControlFlow::Break(()))
            }
        }
    }

    fn report(&self, fault: &Error) -> String {
        let mut report = format!("{}:{fault}", self.file.0.name());
        for depth in (0..self.machine.depth()).rev().take(CALLS_SHOWN) {
            let frame = self.machine.frame(depth);
            let _ = write!(report, "\n  in {}, line {}", heading(&frame), frame.line);
            let data = &frame.variables[frame.arguments..];
            if !data.is_empty() {
                let latest = &data[data.len().saturating_sub(VARIABLES_SHOWN)..];
                let _ = write!(report, ", with {}", assignments(latest));
            }
        }
        if let hidden @ 1.. = self.machine.depth().saturating_sub(CALLS_SHOWN) {
            let _ = write!(report, "\n  and {hidden} more");
        }
        report
    }

    fn ask(
        &mut self,
        Question { at, prose, wanted, is_native }: &Question,
    ) -> Result<ControlFlow<()>> {
        let why = if *is_native { "native code is not run" } else { "to do" };
        let prose = prose.replace(char::is_control, " ");
        let step = format!("{}:{}:{}: {why}: {prose}", self.file.0.name(), at.line, at.column);
        if let Some(answer) = self.answers.next() {
            let refused = |hint| anyhow!("{step}\n`{answer}` does not fit; {hint}");
            return self.machine.answer(answer).map(ControlFlow::Continue).map_err(refused);
        }
        if matches!(self.file.0, Input::Standard) || !io::stdin().is_terminal() {
            self.session.tell(format_args!("{step}\nanswer it on a terminal, or with --answer"));
            self.session.note(Status::No);
            return Ok(ControlFlow::Break(()));
        }
        self.session.progress.finish();
        self.session.tell(&step);
        let frame = self.machine.frame(self.machine.depth() - 1);
        if !frame.variables.is_empty() {
            let latest = &frame.variables[frame.variables.len().saturating_sub(VARIABLES_SHOWN)..];
            self.session.tell(format_args!("  with {}", assignments(latest)));
        }
        let prompt = match wanted {
            AnswerKind::Done => "done, or what changes".into(),
            AnswerKind::YesOrNo => "yes or no".into(),
            AnswerKind::Value(kind) => format!("which {kind}"),
        };
        loop {
            eprint!("  {prompt}? ");
            let mut answer = String::new();
            if io::stdin().read_line(&mut answer)? == 0 {
                self.session.tell("\nno answer was given");
                self.session.note(Status::No);
                return Ok(ControlFlow::Break(()));
            }
            match self.machine.answer(&answer) {
                Ok(()) => return Ok(ControlFlow::Continue(())),
                Err(hint) => self.session.tell(format_args!("  {hint}")),
            }
        }
    }
}
