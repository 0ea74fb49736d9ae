//! The app's logic, without a server.

mod documents;
mod games;
mod support;
mod trees;
