//! The local server: a host for the core, over HTTP, and the page under `web/`.

mod api;
mod guard;
mod host;
mod page;
mod socket;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use backtrail_core::Core;
use backtrail_library::Library;
use backtrail_search::Control;

use host::Threads;

/// What all requests share.
#[derive(Clone)]
struct App {
    core: Arc<Core>,
    threads: Threads,
}

/// A server that has its port, on the loopback address only.
pub struct Server(TcpListener);

impl Server {
    /// Takes `port`, or any free one if it is 0.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    /// Where a browser finds the page.
    pub fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/", self.0.local_addr()?))
    }

    /// Serves until `control` is cancelled.
    pub fn run(self, library: Library, control: &Control) -> io::Result<()> {
        let core = host::start(library, control);
        let app = App { core: core.clone(), threads: Threads::new(control) };
        let router = Router::new()
            .route("/api/solvers", get(socket::connect))
            .route("/api/{*address}", get(api::answer).post(api::answer))
            .fallback(page::file)
            .layer(from_fn_with_state(self.0.local_addr()?.port(), guard::guard));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(32).thread_keep_alive(Duration::from_millis(500));
        self.0.set_nonblocking(true)?;
        runtime.build()?.block_on(async {
            use axum::serve::ListenerExt;
            let listener = tokio::net::TcpListener::from_std(self.0)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            let cancelled = async {
                while control.proceed().is_ok() {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            };
            tokio::select! {
                end = axum::serve(listener, router.with_state(app)).into_future() => end,
                () = cancelled => Ok(()),
            }
        })?;
        // If this fails, the log stays beside the file, and nothing is lost.
        let _ = core.checkpoint();
        Ok(())
    }
}
