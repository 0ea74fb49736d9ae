//! The command line: one module for each group of commands.
//!
//! A command's flags are defined only once it is chosen (`defer`), for a quick start. A doc comment
//! on a struct of flags would then replace the command's description, so those have plain comments.

mod app;
mod args;
mod cover;
mod design;
mod input;
mod library;
mod merge;
mod method;
mod pack;
mod parts;
mod picture;
mod queens;
mod reference;
mod session;
mod sudoku;
mod system;
mod tree;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use self::session::Status;

/// A backtracking workbench: fast solvers, and searches you can watch and draw.
#[derive(Parser)]
#[command(
    name = "backtrail",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  backtrail sudoku solve puzzles.txt
  backtrail queens count 16

Exit status: 0 done; 1 an answer was no; 2 bad usage or input; 3 stopped by a limit; 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    group: Group,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Group {
    /// Solve, check, rate, generate and print Sudoku
    #[command(subcommand, after_help = "Example:\n  backtrail sudoku solve puzzles.txt")]
    Sudoku(sudoku::Command),
    /// Put N queens on an N×N board
    #[command(subcommand, after_help = "Example:\n  backtrail queens count 16")]
    Queens(queens::Command),
    /// Solve any exact cover problem, in Knuth's format
    #[command(
        subcommand,
        after_help = "Example:\n  backtrail cover count examples/cover/pentominoes.dlx"
    )]
    Cover(cover::Command),
    /// Pack pieces into a board, both drawn in a text file
    #[command(subcommand, after_help = "Example:\n  backtrail pack solve examples/pack/soma.pack")]
    Pack(pack::Command),
    /// Add up the records that `count --shard` printed
    #[command(
        after_help = "Example:\n  for i in 1 2 3; do backtrail queens count 16 --shard $i/3; done | backtrail merge"
    )]
    Merge(merge::Merge),
    /// Draw the tree of a search
    #[command(subcommand, after_help = "Example:\n  backtrail tree queens 6 -o queens.svg")]
    Tree(tree::Command),
    /// Design a program top-down: from an outline to a tree diagram to code
    #[command(
        subcommand,
        after_help = "Example:\n  backtrail design draw examples/design/queens-all.outline -o queens.svg"
    )]
    Design(design::Command),
    /// Play, design puzzles and watch solvers in your browser
    #[command(after_help = "Example:\n  backtrail app --port 0")]
    App(app::App),
    /// Keep puzzles in the app's library
    #[command(after_help = "Example:\n  backtrail library import puzzles.txt")]
    Library(library::Command),
    /// Print a script that completes these commands in your shell
    #[command(after_help = "Example:\n  source <(backtrail completions bash)")]
    Completions(reference::Completions),
    /// Print the manual page, or write one for every command
    #[command(after_help = "Example:\n  backtrail man --into ~/.local/share/man/man1")]
    Man(reference::Man),
}

/// Runs the command that `args` spell, the program's name first, and returns its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let args = args.into_iter().map(input::disarm_dashes).collect();
    system::with_whole_stack(|| parse_and_run(args))
}

fn parse_and_run(args: Vec<OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Status::Bad } else { Status::Done }.code();
        }
    };
    match cli.group {
        Group::Sudoku(command) => command.run(),
        Group::Queens(command) => command.run(),
        Group::Cover(command) => command.run(),
        Group::Pack(command) => command.run(),
        Group::Merge(command) => command.run(),
        Group::Tree(command) => command.run(),
        Group::Design(command) => command.run(),
        Group::App(command) => command.run(),
        Group::Library(command) => command.run(),
        Group::Completions(command) => command.run(),
        Group::Man(command) => command.run(),
    }
    .code()
}
