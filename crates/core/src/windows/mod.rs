//! A tab's solve windows. Each has a search on a worker that the host provides.
//!
//! The core speaks only when asked, and the page asks again only once it has drawn, so no solver
//! can flood it.

mod scene;
mod window;

use std::collections::HashMap;

use backtrail_search::Pace;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::create::{Analysis, AnalysisOrder};
use crate::subject::{Named, Plan};
use crate::{Core, Failure, Result, Workers};
use window::{Algorithm, SearchOptions, Window};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Speed {
    Full,
    Rate(f64),
    Until(u64),
}

impl From<Speed> for Pace {
    fn from(speed: Speed) -> Self {
        match speed {
            Speed::Full => Self::Full,
            Speed::Rate(rate) => Self::PerSecond(rate),
            Speed::Until(steps) => Self::Until(steps),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Order {
    /// Starts a window's search, in the place of any that it has.
    Start {
        id: u32,
        subject: Named,
        method: Algorithm,
        #[serde(default)]
        plan: Plan,
        seed: u64,
        pace: Speed,
    },
    Pace {
        id: u32,
        pace: Speed,
    },
    Close {
        id: u32,
    },
    Look {
        id: u32,
    },
    /// For the draft that the tab has open.
    Analyse {
        wish: AnalysisOrder,
    },
}

/// The windows of one tab. Dropping them ends their searches.
#[derive(Default)]
pub struct Windows(HashMap<u32, Window>, Analysis);

impl Windows {
    /// Carries out an order, which is JSON. One that starts a search reads the library.
    pub fn obey(&mut self, order: &str, core: &Core, workers: &impl Workers) -> Result<Value> {
        let windows = &mut self.0;
        match serde_json::from_str(order).map_err(Failure::bad)? {
            Order::Start { id, subject, method, plan, seed, pace } => {
                windows.remove(&id);
                let options = SearchOptions { algorithm: method, plan, seed, pace: pace.into() };
                windows.insert(id, Window::open(core, workers, subject.resolve(core)?, options)?);
            }
            Order::Pace { id, pace } => {
                windows.get(&id).into_iter().for_each(|window| window.set_pace(pace.into()))
            }
            Order::Analyse { wish } => return self.1.obey(wish, core, workers),
            Order::Close { id } => drop(windows.remove(&id)),
            Order::Look { id } => {
                let window = windows.get(&id).ok_or_else(|| Failure::bad("no such solver"))?;
                return Ok(window.frame());
            }
        }
        Ok(json!({}))
    }
}
