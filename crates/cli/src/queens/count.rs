//! `queens count`

use std::ops::ControlFlow;

use backtrail_queens::{Puzzle, Size, count, count_unique, is_least_of_class};
use backtrail_search::{Control, Method, Outcome};
use clap::Args;
use serde_json::json;

use crate::args::{Limits, Report};
use crate::method::Exhaustive;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Count {
    /// The number of queens, from 1 to 32
    #[arg(value_name = "N", value_parser = super::parse_size, allow_negative_numbers = true)]
    size: Size,
    /// Count turns and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    method: Exhaustive,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Count {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.report.destination, &[], |session| {
            let (n, unique) = (self.size.get(), self.unique);
            match self.count(self.method.method()?, &session.control) {
                Ok(count) if self.report.json => {
                    session.say(
                        json!({ "n": n, "result": "counted", "unique": unique, "count": count }),
                    );
                }
                Ok(count) => session.say(count),
                Err(stop) => session.say_stopped(stop, self.report.style()),
            }
            Ok(())
        })
    }

    fn count(&self, method: Option<Method>, control: &Control) -> Outcome<u128> {
        let puzzle = Puzzle(self.size.get() as u16);
        match (method, self.unique) {
            (None, false) => count(self.size, control),
            (None, true) => count_unique(self.size, control),
            (Some(method), false) => method.count(&puzzle, u128::MAX, control),
            (Some(method), true) => {
                let mut classes = 0;
                method.solutions(&puzzle, control, |columns| {
                    classes += u128::from(is_least_of_class(columns));
                    ControlFlow::Continue(())
                })?;
                Ok(classes)
            }
        }
    }
}
