//! The app's logic, without a server.

mod board;
mod create;
mod documents;
mod games;
mod links;
mod outline;
mod playing;
mod puzzles;
mod running;
mod support;
mod trees;
