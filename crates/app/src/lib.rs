//! The local server. The page under `web/` draws and forwards; every rule is decided here or below.

mod failure;
mod guard;
mod page;
mod rater;
mod routes;
mod socket;
mod subject;
mod window;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::middleware::from_fn_with_state;
use backtrail_library::Library;
use backtrail_search::Control;

/// How long one request may search.
const PATIENCE: Duration = Duration::from_secs(10);

/// What all requests share.
struct App {
    library: Mutex<Library>,
    control: Control,
    port: u16,
    /// Solve windows that are open, in all tabs.
    windows: AtomicUsize,
    rating: AtomicBool,
}

impl App {
    fn library(&self) -> MutexGuard<'_, Library> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The control for a search that a request waits for.
    fn brief(&self) -> Control {
        self.control.clone().with_threads(1).with_time_limit(PATIENCE)
    }
}

/// Lets the calling thread, and any that it starts, run only when the page and its requests do not
/// need the core. Linux has a priority for each thread; elsewhere this does nothing.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 19);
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
        let (library, port) = (Mutex::new(library), self.0.local_addr()?.port());
        let app = Arc::new(App {
            library,
            control: control.clone(),
            port,
            windows: 0.into(),
            rating: false.into(),
        });
        rater::wake(&app);
        let router =
            routes::all().fallback(page::file).layer(from_fn_with_state(app.clone(), guard::guard));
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
        })
    }
}
