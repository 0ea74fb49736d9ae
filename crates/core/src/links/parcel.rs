//! What a link holds, as JSON. It is a stored format, which docs/app.md states.
//!
//! A link comes from someone else, and the page trusts a document's fields. So each is checked here,
//! and one that is unknown is refused.

use std::collections::BTreeMap;

use backtrail_design::Language;
use backtrail_library::{Error, Fields, LONGEST_NAME, LONGEST_NOTES};
use serde::{Deserialize, Serialize};

use crate::{Failure, Result, create, queens};

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Parcel {
    Puzzle {
        /// As the library stores it.
        text: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        title: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        notes: String,
    },
    Draft {
        content: Fields,
    },
    Queens {
        content: Fields,
    },
    Design {
        content: Fields,
        #[serde(default)]
        view: DesignView,
    },
}

/// The part of a design's view that goes with it. Folds and breakpoints are its author's own.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DesignView {
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pictures: BTreeMap<String, Picture>,
}

impl DesignView {
    pub fn of(mut view: Fields) -> Result<Self> {
        view.retain(|field, _| matches!(&**field, "language" | "pictures"));
        serde_json::from_value(view.into_iter().collect()).map_err(Failure::bad)
    }
}

/// How a run shows an array.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Picture {
    r#as: PictureKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PictureKind {
    Grid,
    Queens,
    #[serde(rename = "queens-from-1")]
    QueensFromOne,
}

impl Parcel {
    pub fn read(json: &[u8]) -> Result<Self> {
        let parcel = serde_json::from_slice::<Self>(json).map_err(Failure::bad);
        parcel.and_then(Self::checked).map_err(|Failure { message, .. }| {
            Failure::bad(format!("the link holds something that cannot be opened: {message}"))
        })
    }

    /// Checked as one that is read, so that no link is made that would be refused.
    pub fn write(self) -> Result<Vec<u8>> {
        serde_json::to_vec(&self.checked()?).map_err(Failure::bad)
    }

    fn checked(mut self) -> Result<Self> {
        match &mut self {
            Self::Puzzle { title, notes, .. } => {
                check_length(title, LONGEST_NAME)?;
                check_length(notes, LONGEST_NOTES)?;
            }
            Self::Draft { content } => check_beside_name(content, create::check_fields)?,
            Self::Queens { content } => check_beside_name(content, |it| queens::check_fields(it))?,
            Self::Design { content, view } => {
                check_beside_name(content, |it| check_outline(it))?;
                if let Some(name) = &mut view.language {
                    let language = Language::named(name).ok_or_else(|| Failure::field("language"));
                    *name = language?.name().into();
                }
            }
        }
        Ok(self)
    }
}

/// Every document may have a name. `check` sees its other fields.
fn check_beside_name(content: &mut Fields, check: fn(&mut Fields) -> Result<()>) -> Result<()> {
    let name = content.remove_entry("name");
    if let Some((field, name)) = &name {
        check_length(name.as_str().ok_or_else(|| Failure::field(field))?, LONGEST_NAME)?;
    }
    check(content)?;
    content.extend(name);
    Ok(())
}

fn check_length(text: &str, longest: usize) -> Result<()> {
    if text.chars().count() > longest { Err(Error::TooLong.into()) } else { Ok(()) }
}

/// An outline may have faults, as it may be handed out to be mended.
fn check_outline(content: &Fields) -> Result<()> {
    let stray = content.iter().find(|(field, value)| *field != "text" || !value.is_string());
    stray.map_or(Ok(()), |(field, _)| Err(Failure::field(field)))
}
