//! `backtrail completions` and `backtrail man`, both made from the definition of the flags.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::args::{Destination, Limits};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

impl Completions {
    pub fn run(self) -> Status {
        Session::run(&Limits::default(), &self.destination, &[], |session| {
            let mut script = Vec::new();
            clap_complete::generate(self.shell, &mut Cli::command(), "backtrail", &mut script);
            let _ = session.write(&script);
            Ok(())
        })
    }
}

#[derive(Args)]
pub struct Man {
    /// Write a page for every command into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    into: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

impl Man {
    pub fn run(self) -> Status {
        Session::run(&Limits::default(), &self.destination, &[], |session| {
            let command = Cli::command().disable_help_subcommand(true);
            let Some(folder) = &self.into else {
                session.document(|out| clap_mangen::Man::new(command).render(out));
                return Ok(());
            };
            let written = std::fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder));
            written.with_context(|| folder.display().to_string())
        })
    }
}
