//! Tests of the library and of the command, in one binary because linking is the slow part.

mod command;
mod corpus;
mod formats;
mod oracle;
mod queens;
mod sudoku;
mod support;
