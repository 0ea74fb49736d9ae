//! Why a request came to nothing, in words for the player.

use backtrail_library::Error;
use backtrail_search::Stop;
use serde_json::{Value, json};

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The request makes no sense.
    Bad,
    /// What it names is not there.
    Missing,
    /// It was made for a game that has changed since.
    Stale,
    /// Its body is over the limit.
    TooLarge,
    /// Its search was stopped.
    TooSlow,
    /// The library is damaged, or the program has a fault.
    Broken,
    /// The library cannot be written now. The same request may succeed later.
    Unsaved,
}

impl Cause {
    /// As HTTP numbers it, which is how the page knows it on any host.
    pub fn status(self) -> u16 {
        match self {
            Self::Bad => 400,
            Self::Missing => 404,
            Self::Stale => 409,
            Self::TooLarge => 413,
            Self::Broken | Self::Unsaved => 500,
            Self::TooSlow => 503,
        }
    }
}

/// A request that came to nothing, and changed nothing.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Its kind.
    pub cause: Cause,
    /// A sentence without its capital and full stop.
    pub message: String,
}

/// The result of a request.
pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// A failure of any kind.
    pub fn new(cause: Cause, message: impl ToString) -> Self {
        Self { cause, message: message.to_string() }
    }

    /// A request that makes no sense.
    pub fn bad(message: impl ToString) -> Self {
        Self::new(Cause::Bad, message)
    }

    /// A field that a document of its kind cannot have, or not with that value.
    pub(crate) fn field(name: &str) -> Self {
        const SHOWN: usize = 40;
        Self::bad(format!("the field `{name:.SHOWN$}` is unknown, or its value is wrong"))
    }

    /// A body over the limit.
    pub fn too_large() -> Self {
        Self::new(Cause::TooLarge, "that is too large; the command line takes more")
    }

    /// As the page reads it.
    pub fn to_json(&self) -> Value {
        match self.cause {
            Cause::Unsaved => json!({ "error": self.message, "retry": true }),
            _ => json!({ "error": self.message }),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cause = match error {
            Error::Stopped(stop) => return stop.into(),
            Error::Missing(_) | Error::MissingDocument(_) => Cause::Missing,
            Error::TooLong => Cause::Bad,
            Error::Storage(_) => Cause::Unsaved,
            Error::Damaged(_) | Error::Newer(_) => Cause::Broken,
        };
        Self::new(cause, error)
    }
}

impl From<Stop> for Failure {
    fn from(_: Stop) -> Self {
        Self::new(Cause::TooSlow, "that takes too long to work out here")
    }
}
