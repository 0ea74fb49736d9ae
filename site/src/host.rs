//! A browser's clock, entropy and turns at the file, handed to the core.

use backtrail_core::{Cause, Failure, Host, PATIENCE, Result, Wait};
use backtrail_search::Control;
use js_sys::{Date, Math};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./library-file.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn take() -> std::result::Result<(), JsValue>;
    async fn release();
}

#[wasm_bindgen(raw_module = "./news.js")]
extern "C" {
    fn wake();
}

pub struct Browser;

impl Host for Browser {
    fn now(&self) -> i64 {
        (Date::now() / 1000.0) as i64
    }

    fn seed(&self) -> u64 {
        // As many bits as a seed has elsewhere.
        (Math::random() * (1u64 << 48) as f64) as u64
    }

    fn brief(&self) -> Control {
        Control::new().with_time_limit(PATIENCE)
    }

    fn wake(&self) {
        wake();
    }

    fn take_file(&self) -> Wait<Result<()>> {
        let unsaved = |error: JsValue| {
            Failure::new(Cause::Unsaved, error.unchecked_into::<js_sys::Error>().message())
        };
        Box::pin(async move { take().await.map_err(unsaved) })
    }

    fn release_file(&self) -> Wait<()> {
        Box::pin(release())
    }
}
