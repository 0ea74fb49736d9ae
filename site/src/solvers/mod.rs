//! Solve windows and other long searches, which are in the module of the tools.

mod workers;

use std::cell::RefCell;

use backtrail_core::{Failure, Windows};
use backtrail_search::Control;
use backtrail_sudoku::{ReadOptions, Reader, count_batch};
use wasm_bindgen::prelude::*;

use self::workers::ThisWorker;
use crate::App;

thread_local! {
    static WINDOWS: RefCell<Windows> = RefCell::default();
    static WORKER: ThisWorker = ThisWorker::default();
}

#[wasm_bindgen]
impl App {
    /// Carries out an order for a solver. For one that starts it, the caller takes the file.
    pub fn obey(&self, order: &str) -> String {
        let obey = |worker: &_| WINDOWS.with_borrow_mut(|all| all.obey(order, &self.core, worker));
        let reply = WORKER.with(obey);
        reply.unwrap_or_else(|failure: Failure| failure.to_json()).to_string()
    }

    /// Lets the solver search for a while. Gives the milliseconds until it wants to go on, if it does.
    pub fn advance(&self) -> Option<f64> {
        WORKER.with(ThisWorker::advance).map(|wait| wait.as_secs_f64() * 1000.0)
    }
}

/// How many solutions each puzzle of a file has, up to 2, as an import finds it out. The benchmark
/// calls this, to time the engines as they are shipped.
#[wasm_bindgen]
pub fn check(file: &[u8]) -> Result<Vec<u8>, JsError> {
    let control = Control::new();
    let mut counts = Vec::new();
    for batch in Reader::new(file, ReadOptions::default()) {
        let batch = batch?;
        let puzzles = batch.records.iter().map(|record| record.puzzle.as_ref());
        let puzzles = puzzles.collect::<Result<Vec<_>, _>>()?;
        for count in count_batch(&puzzles, 2, &control) {
            counts.push(count? as u8);
        }
    }
    Ok(counts)
}
