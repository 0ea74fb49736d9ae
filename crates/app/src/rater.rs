//! Rating new puzzles in the background, on a thread that lives only while there are any.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use backtrail_library::{Result, rate_all};

use crate::App;

/// Few enough that a puzzle added meanwhile is rated soon.
const BATCH: u32 = 64;

pub fn wake(app: &Arc<App>) {
    if !app.rating.swap(true, SeqCst) {
        let app = app.clone();
        std::thread::spawn(move || {
            crate::give_way();
            // A failure shows itself to the next request; the ratings wait for the next import.
            if rate_waiting(&app).is_err() {
                app.rating.store(false, SeqCst);
            }
        });
    }
}

fn rate_waiting(app: &App) -> Result<()> {
    loop {
        let library = app.library();
        let entries = library.unrated(BATCH)?;
        if entries.is_empty() {
            // While the library is held, no import can slip in unseen.
            app.rating.store(false, SeqCst);
            return Ok(());
        }
        drop(library);
        let ratings = rate_all(&entries, &app.control.clone().with_threads(1))?;
        app.library().set_ratings(&ratings)?;
    }
}
