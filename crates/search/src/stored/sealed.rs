//! The envelope of a stored file: one line of JSON that names its format and version, and whose last
//! field is a digest of the others.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

/// Both formats have had one version.
const VERSION: u64 = 1;

/// Why stored text cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// It is not of the format that is named.
    #[error("this is not a {0}, which is one line of JSON, or it is damaged")]
    Foreign(&'static str),
    /// It is of the other format.
    #[error("this is a {0}, not a {1}")]
    Mistaken(String, &'static str),
    /// Its digest or its content is wrong.
    #[error("it is damaged: its content does not pass its check")]
    Damaged,
    /// A later release wrote it.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Newer(u64),
}

/// A digest of a problem, by which stored files know it.
#[derive(Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    /// Takes these numbers into account.
    pub fn add(&mut self, numbers: impl IntoIterator<Item = u32>) {
        numbers.into_iter().for_each(|number| self.0.update(number.to_le_bytes()));
    }

    /// The first 128 bits, in hexadecimal.
    pub fn finish(self) -> String {
        hexadecimal(&self.0.finalize()[..16])
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Of the fields in compact JSON with sorted keys, so that a tool may lay the line out anew.
fn digest(fields: &Map<String, Value>) -> String {
    let sorted: std::collections::BTreeMap<_, _> = fields.iter().collect();
    hexadecimal(&Sha256::digest(serde_json::json!(sorted).to_string())[..8])
}

/// `format` is a name such as `shard record`, and `body` a struct.
pub(super) fn seal(format: &str, body: &impl Serialize) -> String {
    let mut fields =
        Map::from_iter([("backtrail".into(), format.into()), ("version".into(), VERSION.into())]);
    if let Value::Object(body) = serde_json::json!(body) {
        fields.extend(body);
    }
    fields.insert("check".into(), digest(&fields).into());
    Value::Object(fields).to_string()
}

pub(super) fn unseal<T: DeserializeOwned>(
    format: &'static str,
    text: &str,
) -> Result<T, FormatError> {
    let fields = serde_json::from_str::<Map<String, Value>>(text).ok();
    let mut fields = fields.ok_or(FormatError::Foreign(format))?;
    match fields.get("backtrail").and_then(Value::as_str) {
        Some(name) if name == format => {}
        Some(name) => return Err(FormatError::Mistaken(format!("{name:.20}"), format)),
        None => return Err(FormatError::Foreign(format)),
    }
    match fields.get("version").and_then(Value::as_u64) {
        Some(later) if later > VERSION => Err(FormatError::Newer(later)),
        Some(VERSION) if fields.remove("check").is_some_and(|check| check == digest(&fields)) => {
            serde_json::from_value(fields.into()).map_err(|_| FormatError::Damaged)
        }
        _ => Err(FormatError::Damaged),
    }
}
