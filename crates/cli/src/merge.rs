//! `backtrail merge`

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use backtrail_queens::{Census, unique_of};
use backtrail_search::stored;
use backtrail_text::Decoder;
use clap::Args;

use crate::args::{Limits, Report};
use crate::input::Input;
use crate::session::{Session, Status};

/// A record says what it is within so many bytes.
const OPENING: u64 = 512;

/// A record is some 200 bytes and the digits of its count.
const LONGEST_RECORD: u64 = 2 << 20;

#[derive(Args)]
pub struct Merge {
    /// Files of shard records, one record to a line, or folders of such files [default: standard input]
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
        let inputs = self.inputs();
        let known = inputs.as_deref().unwrap_or_default();
        Session::run(&Limits::default(), &self.report.destination, known, |session| {
            let inputs = inputs.as_ref().map_err(|error| anyhow!("{error:#}"))?;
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

    fn inputs(&self) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for input in Input::all(&self.files, |_| false) {
            match &input {
                Input::File(folder) if folder.is_dir() => {
                    let files = record_files(folder).with_context(|| input.name())?;
                    inputs.extend(files.into_iter().map(Input::File));
                }
                // In `merge *.json > total.json` the shell has emptied the last run's total.
                Input::File(_) if input.bytes() == Some(0) => {}
                _ => inputs.push(input),
            }
        }
        Ok(inputs)
    }
}

/// The files that start with a record, unlike the logs, scripts and checkpoints beside them. To
/// pass one over is safe, as no total is given while a shard is missing.
fn record_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        // One that cannot be read is kept, for its error to be told.
        if !is_hidden && path.is_file() && starts_with_record(&path).unwrap_or(true) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn starts_with_record(path: &Path) -> io::Result<bool> {
    let opening = io::read_to_string(Decoder::new(File::open(path)?.take(OPENING)))?;
    Ok(opening.trim_start().starts_with('{') && opening.contains(r#""shard record""#))
}

fn add_records(input: &Input, merge: &mut stored::Merge) -> Result<()> {
    let mut reader = BufReader::new(Decoder::new(input.open()?));
    let name = input.name();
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
