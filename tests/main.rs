//! Tests of the library and of the command, in one binary because linking is the slow part.

mod app;
mod command;
mod completion;
mod corpus;
mod cover;
mod design;
mod design_code;
mod design_import;
mod diagram;
mod formats;
mod learning;
mod library;
mod manual;
mod misread;
mod oracle;
mod output;
mod pack;
mod pack_oracle;
mod queens;
mod search;
mod setting;
mod stored;
mod sudoku;
mod support;
mod text;
mod variant;
