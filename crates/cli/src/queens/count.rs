//! `queens count`

use std::ops::ControlFlow;

use backtrail_queens::{
    Census, Puzzle, Scheme, Size, count, count_unique, is_least_of_class, unique_of,
};
use backtrail_search::{Control, Method, Outcome};
use clap::Args;

use crate::args::{Limits, Report, one_of};
use crate::method::Exhaustive;
use crate::parts::Parts;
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
    #[command(flatten)]
    parts: Parts,
    /// The tree of a shard or checkpoint, to match earlier shards [default: the checkpoint's, or the one that suits]
    #[arg(long, value_name = "NAME", help_heading = "Long counts", value_parser = one_of(Scheme::NAMED))]
    scheme: Option<Scheme>,
}

impl Count {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.report.destination, &[], |session| {
            let n = self.size.get();
            let unique = self.unique;
            let method = self.method.method()?;
            self.parts.check(method.is_some(), &self.report.destination)?;
            anyhow::ensure!(
                !unique || self.parts.shard.is_none(),
                "a shard counts all solutions; give --unique to `merge`"
            );
            anyhow::ensure!(
                self.scheme.is_none() || self.parts.is_asked_for(),
                "--scheme needs --shard or --checkpoint"
            );
            let count = match self.parts.is_asked_for() {
                true => {
                    let census =
                        Census::resuming(self.size, self.scheme, self.parts.checkpoint.as_deref());
                    self.count_in_parts(&census.map_err(anyhow::Error::msg)?, session)
                }
                false => self.count(method, &session.control).map(Some),
            };
            match count {
                Ok(Some(count)) if self.report.json => session.say_count(format_args!(
                    r#"{{"n":{n},"result":"counted","unique":{unique},"count":{count}}}"#
                )),
                Ok(Some(count)) => session.say_count(count),
                Ok(None) => {}
                Err(stop) => session.say_stopped(stop, self.report.style()),
            }
            Ok(())
        })
    }

    fn count_in_parts(&self, census: &Census, session: &Session) -> Outcome<Option<u128>> {
        match self.parts.count(census, census.subject(), session)?.and_then(|all| all.to_u128()) {
            Some(all) if self.unique => unique_of(self.size, all, &session.control).map(Some),
            all => Ok(all),
        }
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
