//! The core in a browser's worker. Each worker has a core of its own, and they take turns at the
//! library's file as processes would. `web/worker/` is the JavaScript around this.

mod host;
#[cfg(feature = "tools")]
mod solvers;
mod vfs;

#[cfg(not(any(feature = "printing", feature = "tools")))]
use backtrail_core::answer_playing as answer;
#[cfg(feature = "printing")]
use backtrail_core::answer_printing as answer;
#[cfg(feature = "tools")]
use backtrail_core::answer_tools as answer;
use backtrail_core::{Core, Host, Reply, Request};
use backtrail_library::{Library, Purpose};
use backtrail_search::Control;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use host::Browser;

/// What is done to a library as it is opened.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// As a tab starts, it is checked for damage, and stocked if it is new.
    First,
    /// Nothing, for the tab's other workers.
    Again,
    /// A user's file is checked, and told apart from the library that it may be a copy of.
    Upload,
}

/// One worker's core.
#[wasm_bindgen]
pub struct App {
    core: Core,
}

#[wasm_bindgen]
impl App {
    /// Opens the library, whose file the caller has taken.
    pub fn open(opening: Opening) -> Result<App, String> {
        vfs::register();
        let library = open_library(opening).map_err(|error| error.to_string())?;
        Ok(Self { core: Core::new(library, Browser) })
    }

    /// Does some of the background work, and says whether there may be more.
    pub async fn work(&self) -> bool {
        self.core.work(&Control::new()).await.unwrap_or(false)
    }

    /// Gives a status and a body, and for a file its name and any warning.
    pub async fn answer(&self, address: String, body: Option<Vec<u8>>) -> Array {
        let text = |json: serde_json::Value| JsValue::from(json.to_string());
        let ok = JsValue::from(200);
        match answer(&self.core, Request { address: &address, body: body.as_deref() }).await {
            Ok(Reply::Json(json)) => Array::of2(&ok, &text(json)),
            Ok(Reply::File { name, bytes, warning }) => {
                Array::of4(&ok, &Uint8Array::from(&bytes[..]), &name.into(), &warning.into())
            }
            Err(failure) => Array::of2(&failure.cause.status().into(), &text(failure.to_json())),
        }
    }
}

fn open_library(opening: Opening) -> backtrail_library::Result<Library> {
    let purpose = if opening == Opening::Again { Purpose::Read } else { Purpose::Write };
    let mut library = Library::open_virtual(vfs::LIBRARY, purpose)?;
    match opening {
        Opening::First => library.stock_if_unused(Browser.seed(), &Control::new())?,
        Opening::Upload => library.renew_identity()?,
        Opening::Again => {}
    }
    Ok(library)
}
