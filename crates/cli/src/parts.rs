//! `--shard`, `--checkpoint` and `merge`: counts that outlive a process.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use backtrail_queens::{Census, unique_of};
use backtrail_search::stored::{self, Part, Shard, Subject};
use backtrail_search::walk::Search;
use backtrail_search::{Count, Outcome};
use backtrail_text::Decoder;
use clap::Args;

use crate::args::{Destination, Limits, Report};
use crate::input::Input;
use crate::session::{Session, Status};

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct Parts {
    /// Count only part I of K equal parts, and print its record for `merge`
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,
    /// Keep the progress in this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Parts {
    pub fn is_asked_for(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some()
    }

    /// Refuses what cannot go with a shard or a checkpoint.
    pub fn check(&self, is_classic: bool, destination: &Destination) -> Result<()> {
        ensure!(
            !(is_classic && self.is_asked_for()),
            "--shard and --checkpoint need --method auto"
        );
        if let Some((checkpoint, output)) = self.checkpoint.as_ref().zip(destination.file()) {
            let is_same = std::path::absolute(checkpoint)? == std::path::absolute(output)?
                || same_file::is_same_file(checkpoint, output).unwrap_or(false);
            ensure!(!is_same, "{}: the output would overwrite the checkpoint", output.display());
        }
        Ok(())
    }

    /// The count of the whole, or `None` once a shard's record is printed or a checkpoint refused.
    pub fn count(
        &self,
        search: &dyn Search,
        subject: Subject,
        session: &Session,
    ) -> Outcome<Option<Count>> {
        let part = Part { search, subject, shard: self.shard.unwrap_or(Shard::WHOLE) };
        let record = match &self.checkpoint {
            None => part.count(&session.control),
            Some(path) => {
                let name = path.display();
                let warn = |error| session.tell(format_args!("warning: {name}: {error}"));
                let saved = session.while_saving(|| {
                    // Said here, as an interrupted command ends as soon as this returns.
                    part.count_with_checkpoint(path, &session.control, &warn)
                        .map_err(|error| session.complain(format_args!("{name}: {error}")))
                });
                let Ok(record) = saved else { return Ok(None) };
                record
            }
        };
        record.map(|record| match self.shard {
            Some(_) => {
                session.say(record);
                None
            }
            None => Some(record.count),
        })
    }
}

/// A record is some 200 bytes and the digits of its count.
const LONGEST_RECORD: u64 = 2 << 20;

#[derive(Args)]
pub struct Merge {
    /// Files of shard records, one record to a line [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    /// Of queens, count turns and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    report: Report,
}

impl Merge {
    pub fn run(self) -> Status {
        let inputs = Input::all(&self.files, |_| false);
        Session::run(&Limits::default(), &self.report.destination, &inputs, |session| {
            let mut merge = stored::Merge::default();
            inputs.iter().try_for_each(|input| add_records(input, &mut merge))?;
            session.progress.end_reading();
            let stored::Record { subject, mut count, .. } = merge.total()?;
            if self.unique {
                let (size, all) = Census::size_of(&subject)
                    .zip(count.to_u128())
                    .context("--unique is for queens")?;
                count = unique_of(size, all, &session.control)?.into();
            }
            let problem = serde_json::json!(subject.problem);
            match self.report.json {
                true => session.say(format_args!(
                    r#"{{"problem":{problem},"result":"counted","count":{count}}}"#
                )),
                false => session.say(count),
            }
            Ok(())
        })
    }
}

fn add_records(input: &Input, merge: &mut stored::Merge) -> Result<()> {
    let (mut reader, name) = (BufReader::new(Decoder::new(input.open()?)), input.name());
    for number in 1u64.. {
        let mut line = Vec::new();
        match reader
            .by_ref()
            .take(LONGEST_RECORD)
            .read_until(b'\n', &mut line)
            .context(name.clone())?
        {
            0 => break,
            length if length as u64 == LONGEST_RECORD => {
                bail!("{name}:{number}: the line is too long for a shard record")
            }
            _ => {}
        }
        let line = String::from_utf8_lossy(&line);
        let records = line
            .split('\r')
            .map(|text| text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        records
            .filter(|text| !text.is_empty())
            .for_each(|text| merge.add(text, format!("{name}:{number}")));
    }
    Ok(())
}
