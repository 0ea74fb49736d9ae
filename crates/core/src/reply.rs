//! The answer to a request.

use serde_json::{Value, json};

/// What the page is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// Something to show.
    Json(Value),
    /// Something to save.
    File {
        /// The name to offer.
        name: String,
        /// Its content.
        bytes: Vec<u8>,
        /// What the file could not carry.
        warning: Option<&'static str>,
    },
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::Json(value)
    }
}

impl Reply {
    pub(crate) fn file(name: &str, bytes: Vec<u8>) -> Self {
        Self::File { name: name.into(), bytes, warning: None }
    }

    pub(crate) fn done() -> Self {
        json!({}).into()
    }
}
