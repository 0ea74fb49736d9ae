//! Making each change exactly once. A page sends a change again until it hears that it is saved, and
//! the answer may be lost after it was.

use backtrail_library::Library;
use serde::Deserialize;

use crate::{Cause, Failure, Result};

/// A change as a page sends it.
#[derive(Deserialize)]
pub struct Change<Act> {
    pub ticket: Ticket,
    /// Changes in a row with the same gesture, such as a run of typing, are undone as one.
    #[serde(default)]
    pub gesture: String,
    #[serde(flatten)]
    pub act: Act,
}

#[derive(Deserialize)]
pub struct Ticket {
    /// Another library may be served at the same address later, where the numbers mean other things.
    library: String,
    sender: String,
    /// It rises with each change of a sender, who sends them in order.
    serial: i64,
}

impl Ticket {
    /// Notes the ticket as used, and says whether it was still good.
    pub fn punch(&self, library: &Library) -> Result<bool> {
        if self.library != library.identity()? {
            return Err(Failure::new(Cause::Unsaved, "Backtrail now has another library open"));
        }
        Ok(library.note_receipt(&self.sender, self.serial)?)
    }
}
