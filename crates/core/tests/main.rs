//! The app's logic, without a server.

mod board;
mod documents;
mod games;
mod outline;
mod playing;
mod support;
mod trees;
