//! The app's logic, without a server.

mod board;
mod documents;
mod games;
mod support;
mod trees;
