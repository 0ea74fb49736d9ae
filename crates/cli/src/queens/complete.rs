//! `queens complete`

use std::ffi::OsString;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use backtrail_queens::{Board, Completions, complete, count_completions, read_board};
use backtrail_search::Outcome;
use clap::Args;

use super::draw;
use crate::args::{BoardReport, Limits, Style};
use crate::input::Input;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Complete {
    /// Files with a board each: a drawing with Q for a queen and x for a blocked square, a list of
    /// squares, or a CSPLib file; or a list typed in their place [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    /// The squares of a side, for a list of squares that does not say
    #[arg(long, short = 'n', value_name = "N", value_parser = parse_size)]
    size: Option<usize>,
    /// Print the number of completions
    #[arg(long, conflicts_with = "all")]
    count: bool,
    /// Print every completion
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

fn parse_size(text: &str) -> Result<usize, backtrail_queens::SizeError> {
    Board::new(text.parse().unwrap_or(0)).map(|board| board.size())
}

impl Complete {
    pub fn run(self) -> Status {
        let inputs = super::boards(&self.files);
        Session::run(&self.limits, &self.output.report.destination, &inputs, |session| {
            for (place, input) in inputs.iter().enumerate() {
                let board = self.read(input, session);
                if place + 1 == inputs.len() {
                    session.progress.end_reading();
                }
                match board.map(|board| self.answer(board, session)) {
                    Ok(Ok(())) => {}
                    Ok(Err(stop)) => session.say_stopped(stop, self.output.style()),
                    Err(error) => {
                        session.complain(&error);
                        match self.output.style() {
                            Style::Json => session.say(serde_json::json!({ "result": "invalid", "error": error.to_string() })),
                            _ => session.say("invalid"),
                        }
                    }
                }
            }
            Ok(())
        })
    }

    fn read(&self, input: &Input, session: &Session) -> Result<Board> {
        let name = input.name();
        let board =
            read_board(input.open()?, self.size).map_err(|error| anyhow!("{name}:{error}"))?;
        if let Some(flaw) = board.flaw() {
            session.tell(format_args!("{name}: {flaw}"));
        }
        Ok(board)
    }

    fn answer(&self, board: Board, session: &Session) -> Outcome<()> {
        let n = board.size();
        let style = self.output.style();
        let control = session.control.clone();
        if self.count {
            let count = session.within_limit(move || count_completions(&board, &control))??;
            match style {
                Style::Json => session
                    .say_count(format_args!(r#"{{"n":{n},"result":"counted","count":{count}}}"#)),
                _ => session.say_count(count),
            }
            return Ok(());
        }
        let mut found = false;
        session.stream(|stream| {
            let mut visit = |columns: &[u32]| {
                let is_later = std::mem::replace(&mut found, true);
                stream.add(|out| {
                    out.extend((is_later && matches!(style, Style::Drawn { .. })).then_some(b'\n'));
                    draw::solution(columns, style, out);
                    Status::Done
                })
            };
            match self.all {
                true => session
                    .within_limit(move || Completions::of(&board, &control))??
                    .map_or(Ok(()), |all| all.for_each(&session.control, visit)),
                false => session.within_limit(move || complete(&board, &control))?.map(|columns| {
                    let _: Option<ControlFlow<()>> = columns.map(|columns| visit(&columns));
                }),
            }
        })?;
        if !found {
            match style {
                Style::Json => session.say(format_args!(r#"{{"n":{n},"result":"none"}}"#)),
                Style::Plain => session.say("none"),
                Style::Drawn { .. } => session.say("none: this board cannot be completed"),
            }
            session.note(Status::No);
        }
        Ok(())
    }
}
