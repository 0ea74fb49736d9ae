//! Top-down design. An [`Outline`] is read from text, and becomes a diagram; a diagram from yEd
//! becomes an outline. Once checked it is a [`Design`], which becomes a [`Program`] or runs on a
//! [`Machine`].
//!
//! A *step* is a line of the outline, and a *detail* is a line under it that starts with `@`.
//! *Native* code is copied into one language's program, and *shared* code is translated into all.

mod check;
mod code;
mod decode;
mod draw;
mod error;
mod examples;
mod import;
mod language;
mod outline;
mod run;
mod span;
mod typed;

pub use code::{Program, Todo};
pub use decode::{decode, is_xml};
pub use draw::Drawing;
pub use error::{Error, Position};
pub use examples::{EXAMPLES, Example};
pub use import::{Imported, LARGEST_DIAGRAM, import};
pub use language::Language;
pub use outline::{DEEPEST, Edit, Edited, Kind, LARGEST_OUTLINE, Outline, Place, Step};
pub use run::{AnswerKind, Call, Frame, Machine, Pause, Question, Setup, Until, Value};
pub use typed::Design;
