//! Counts that outlive a process: shards with their records, and checkpoints.

mod checkpoint;
mod lock;
mod merge;
mod record;
mod sealed;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use self::checkpoint::Checkpoint;
pub use self::checkpoint::{CheckpointError, scheme_of_checkpoint};
pub use self::merge::{Merge, MergeError};
pub use self::record::{Record, Subject};
pub use self::sealed::{Fingerprint, FormatError};
pub use crate::shard::{Shard, ShardError};
use crate::walk::{Dealing, Frontier, Search, Team, deal};
use crate::{Control, Count, Meter, Outcome};

/// The first save comes soon, so that even a run that is killed early keeps something. The wait
/// then doubles.
const FIRST_SAVE: Duration = Duration::from_millis(50);
const SAVE_EVERY: Duration = Duration::from_secs(3);

/// The part of a count that one process does.
pub struct Part<'a> {
    /// The search of the whole problem.
    pub search: &'a dyn Search,
    /// What stored files call that search.
    pub subject: Subject,
    /// Which part.
    pub shard: Shard,
}

impl Part<'_> {
    /// Counts the part on all of the control's threads.
    pub fn count(&self, control: &Control) -> Outcome<Record> {
        let team = Team::new(self.search, self.pieces(control)?, control);
        team.count(None).map(|()| self.record(team.frontier().count))
    }

    /// Counts the part from where the checkpoint at `path` stands, and keeps that up to date.
    ///
    /// A save that fails does not end the count: `warn` hears of it, and the next may succeed.
    pub fn count_with_checkpoint(
        &self,
        path: &Path,
        control: &Control,
        warn: &(dyn Fn(CheckpointError) + Sync),
    ) -> Result<Outcome<Record>, CheckpointError> {
        let (mut checkpoint, saved) = Checkpoint::open(path, &self.subject, self.shard)?;
        let is_new = saved.is_none();
        let start = || match saved {
            Some(saved) => {
                let fits =
                    saved.fits(&mut *self.search.tree(control), &mut Meter::start(control)?)?;
                Ok(fits.then_some(saved))
            }
            None => self.pieces(control).map(Some),
        };
        let frontier = match start() {
            Ok(frontier) => frontier.ok_or(FormatError::Damaged)?,
            Err(stop) => return Ok(Err(stop)),
        };
        if is_new {
            checkpoint.save(&frontier)?;
        }
        let team = Team::new(self.search, frontier, control);
        let (counting, ended) = mpsc::channel::<()>();
        let outcome = std::thread::scope(|scope| {
            let team = &team;
            let checkpoint = &mut checkpoint;
            scope.spawn(move || {
                let mut wait = FIRST_SAVE;
                let mut has_failed = false;
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let saved = checkpoint.save(&team.frontier());
                    if !std::mem::replace(&mut has_failed, saved.is_err()) {
                        saved.unwrap_or_else(warn);
                    }
                    wait = SAVE_EVERY.min(2 * wait);
                }
            });
            let _dropped_at_the_end = counting;
            team.count(None)
        });
        let frontier = team.frontier();
        match (checkpoint.save(&frontier), outcome) {
            (Err(error), Err(_)) => return Err(error),
            (saved, _) => saved.unwrap_or_else(warn),
        }
        Ok(outcome.map(|()| self.record(frontier.count)))
    }

    fn pieces(&self, control: &Control) -> Outcome<Frontier> {
        let thorough = || deal(self.search, self.shard, Dealing::Thorough, control);
        Ok(self.search.hand(self.shard, control).unwrap_or_else(thorough)?.pieces)
    }

    fn record(&self, count: Count) -> Record {
        Record { subject: self.subject.clone(), shard: self.shard, count }
    }
}
