//! Where the bytes of a user's file become text. The first rule that applies gives the encoding:
//!
//! 1. A byte order mark names it.
//! 2. Zero bytes beside ASCII characters mean UTF-16.
//! 3. An XML declaration names it.
//! 4. It is UTF-8, and a byte that cannot be is Windows-1252.

mod decoder;
mod encoding;
mod whole_file;

pub use decoder::Decoder;
pub use whole_file::{Error, read_whole, with_line_feeds};
