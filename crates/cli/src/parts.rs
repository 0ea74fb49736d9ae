//! `--shard` and `--checkpoint`: counts that outlive a process.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail_search::stored::{Part, Shard, Subject};
use backtrail_search::walk::Search;
use backtrail_search::{Count, Outcome};
use clap::Args;

use crate::args::Destination;
use crate::input::Input;
use crate::session::{Session, would_overwrite};

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct Parts {
    /// Count only part I of K equal parts, and print its record for `merge`
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,
    /// Keep the progress in this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

impl Parts {
    pub fn is_asked_for(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some()
    }

    /// Refuses what cannot go with a shard or a checkpoint.
    pub fn check(&self, is_classic: bool, destination: &Destination) -> Result<()> {
        ensure!(
            !(is_classic && self.is_asked_for()),
            "--shard and --checkpoint need --method auto, without --order or --prune"
        );
        if let Some((checkpoint, output)) = self.checkpoint.as_ref().zip(destination.file()) {
            let is_same = std::path::absolute(checkpoint)? == std::path::absolute(output)?
                || would_overwrite(output, &[Input::File(checkpoint.clone())])?;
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
                session.say_count(record);
                None
            }
            None => Some(record.count),
        })
    }
}
