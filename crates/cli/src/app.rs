//! `backtrail app`

use std::io::ErrorKind;

use anyhow::anyhow;
use backtrail_app::Server;
use backtrail_library::Purpose;
use backtrail_search::Random;
use clap::Args;

use crate::args::{Destination, Limits};
use crate::library::LibraryFile;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct App {
    /// The port on this machine; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 7381)]
    port: u16,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    library: LibraryFile,
}

impl App {
    pub fn run(self) -> Status {
        Session::run(&Limits::default(), &Destination::default(), &[], |session| {
            session.progress.finish();
            let server = Server::bind(self.port).map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => anyhow!(
                    "port {} is in use, perhaps by another Backtrail; name another with --port, or 0 for any",
                    self.port
                ),
                _ => anyhow!("cannot listen on port {}: {error}", self.port),
            })?;
            let library = self.library.with(Purpose::Write, session, |mut library| {
                library.stock_if_unused(Random::fresh_seed(), &session.control)?;
                Ok(library)
            })?;
            let address = server.address()?;
            session.say(&address);
            if !self.no_open && open::that_detached(&address).is_err() {
                session.tell("no browser could be started; open that address in one");
            }
            session.tell("Press Ctrl-C to stop.");
            Ok(server.run(library, &session.control)?)
        })
    }
}
