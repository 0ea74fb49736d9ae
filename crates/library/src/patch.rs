//! The difference between two states of a document, as its history stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Result};

/// Named values, none of them `null`.
pub type Fields = BTreeMap<String, Value>;

/// What to do to some fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch(BTreeMap<String, Edit>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edit {
    /// `null` takes the field out.
    Set(Value),
    /// Replaces a text's bytes from one offset to another, so a keystroke does not store it whole.
    Splice(usize, usize, String),
}

impl Patch {
    /// The patch that turns `from` into `to`.
    pub fn between(from: &Fields, to: &Fields) -> Self {
        let edit = |name: &String| match (from.get(name), to.get(name)) {
            (old, new) if old == new => None,
            (Some(Value::String(old)), Some(Value::String(new))) => Some(splice(old, new)),
            (_, new) => Some(Edit::Set(new.cloned().unwrap_or_default())),
        };
        let names = from.keys().chain(to.keys());
        Self(names.filter_map(|name| Some((name.clone(), edit(name)?))).collect())
    }

    /// Changes the fields that it was made from.
    pub fn apply(self, fields: &mut Fields) -> Result<()> {
        for (name, edit) in self.0 {
            match (edit, fields.get_mut(&name)) {
                (Edit::Set(Value::Null), _) => drop(fields.remove(&name)),
                (Edit::Set(value), _) => drop(fields.insert(name, value)),
                (Edit::Splice(start, end, new), Some(Value::String(text)))
                    if text.get(start..end).is_some() =>
                {
                    text.replace_range(start..end, &new);
                }
                _ => return Err(Error::Damaged("a saved step does not fit its document".into())),
            }
        }
        Ok(())
    }
}

fn splice(old: &str, new: &str) -> Edit {
    let start = shared_bytes(old.chars(), new.chars());
    let kept = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
    Edit::Splice(start, old.len() - kept, new[start..new.len() - kept].into())
}

fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
}
