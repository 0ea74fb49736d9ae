//! `queens verify`

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;

use backtrail_queens::{Position, Verdict, read, verify_squares};
use clap::Args;
use serde_json::json;

use crate::args::{Limits, Report};
use crate::input::Input;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Verify {
    /// Files of boards, as columns from 1, squares such as r1c5, or drawings; or columns typed in
    /// their place [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    #[command(flatten)]
    report: Report,
}

impl Verify {
    pub fn run(self) -> Status {
        let inputs = super::boards(&self.files);
        Session::run(&Limits::default(), &self.report.destination, &inputs, |session| {
            let _ = inputs.iter().try_for_each(|input| self.verify(input, session));
            Ok(())
        })
    }

    fn verify(&self, input: &Input, session: &Session) -> ControlFlow<()> {
        let name = input.name();
        let bytes = input.open().map_err(|error| session.complain(error));
        let Ok(bytes) = bytes else { return ControlFlow::Continue(()) };
        session.stream(|stream| {
            let mut boards = read(bytes).peekable();
            if boards.peek().is_none() {
                session.tell(format_args!("{name}: warning: there is no board in it"));
            }
            for board in boards {
                let (line, (text, status)) = match board {
                    Ok((line, position)) => (line, judge(&position)),
                    Err(error) => {
                        session.complain(format_args!("{name}:{error}"));
                        if error.fatal {
                            break;
                        }
                        (error.line, ("invalid".into(), Status::Bad))
                    }
                };
                stream.add(|out| {
                    let mut words = text.split(' ');
                    let _ = match (self.report.json, words.next()) {
                        (true, Some("attack")) => {
                            let squares: Vec<_> = words.collect();
                            writeln!(out, "{}", json!({ "file": name, "line": line, "result": "attack", "squares": squares }))
                        }
                        (true, result) => writeln!(out, "{}", json!({ "file": name, "line": line, "result": result })),
                        (false, _) => writeln!(out, "{text}"),
                    };
                    status
                })?;
            }
            ControlFlow::Continue(())
        })
    }
}

fn judge(Position { n, queens }: &Position) -> (String, Status) {
    match verify_squares(*n, queens.iter().copied()) {
        Verdict::Valid => ("valid".into(), Status::Done),
        Verdict::Attack(one, other) => (format!("attack {one} {other}"), Status::No),
        _ => (format!("incomplete {} of {n}", queens.len()), Status::No),
    }
}
