//! Adding up the records of shards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::record::Record;
use crate::Count;
use crate::shard::Shard;

/// More faults than this are counted but not spelled out.
const MOST_FAULTS: usize = 100;

/// Records on their way to a total.
#[derive(Default)]
pub struct Merge {
    /// The first record, which the others must match, and where it came from.
    first: Option<(Record, String)>,
    parts: BTreeMap<u32, (Count, String)>,
    faults: Vec<String>,
    untold: usize,
}

/// Everything that stands in the way of a total, a line for each.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct MergeError(Vec<String>);

impl Merge {
    /// Takes in the text of a record. `origin` is what messages call it, such as `a.json:3`.
    pub fn add(&mut self, text: &str, origin: String) {
        match self.admit(text, &origin) {
            Err(_) if self.faults.len() == MOST_FAULTS => self.untold += 1,
            Err(cause) => self.faults.push(format!("{origin}: {cause}")),
            Ok(()) => {}
        }
    }

    fn admit(&mut self, text: &str, origin: &str) -> Result<(), String> {
        let record = text.parse::<Record>().map_err(|error| error.to_string())?;
        let (first, its_origin) = self.first.get_or_insert_with(|| (record.clone(), origin.into()));
        let Record { subject, shard, count } = record;
        let other_split = || format!("of a split into {}, not {}", shard.of(), first.shard.of());
        let difference = subject.difference(&first.subject);
        if let Some(difference) = difference.or((shard.of() != first.shard.of()).then(other_split))
        {
            return Err(format!("shard {shard} does not go with {its_origin}: it is {difference}"));
        }
        match self.parts.entry(shard.number()) {
            Entry::Vacant(place) => drop(place.insert((count, origin.into()))),
            Entry::Occupied(earlier) if earlier.get().0 == count => {}
            Entry::Occupied(earlier) => {
                let (known, there) = earlier.get();
                return Err(format!(
                    "shard {shard} disagrees: it counts {count}, but {known} at {there}"
                ));
            }
        }
        Ok(())
    }

    /// The record of the whole, if every shard is there and nothing is amiss.
    pub fn total(mut self) -> Result<Record, MergeError> {
        self.faults
            .extend((self.untold > 0).then(|| format!("and {} more such faults", self.untold)));
        let Some((first, _)) = self.first.take() else {
            self.faults.push("there is no shard record to merge".into());
            return Err(MergeError(self.faults));
        };
        let missing: Vec<_> =
            (1..=first.shard.of()).filter(|n| !self.parts.contains_key(n)).collect();
        if !missing.is_empty() {
            let run = |run: &[u32]| match run {
                [low, .., high] => format!("{low}-{high}"),
                _ => run[0].to_string(),
            };
            let runs: Vec<_> = missing.chunk_by(|a, b| a + 1 == *b).map(run).collect();
            self.faults.push(format!(
                "missing {} of {} shards: {}",
                missing.len(),
                first.shard.of(),
                runs.join(",")
            ));
        }
        if !self.faults.is_empty() {
            return Err(MergeError(self.faults));
        }
        let mut count = Count::default();
        self.parts.values().for_each(|(part, _)| count += part);
        Ok(Record { subject: first.subject, shard: Shard::WHOLE, count })
    }
}
