//! A tab's solve windows, over one WebSocket.
//!
//! The windows belong to the socket, so closing the tab ends their threads. The server speaks only
//! when asked, and the page asks again only once it has drawn, so no solver can flood it.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use backtrail_search::Pace;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::failure::{Failure, Reply, aside};
use crate::subject::Named;
use crate::window::{Way, Window};

const LONGEST_MESSAGE: usize = 16 << 10;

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
        method: Way,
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
}

type Windows = HashMap<u32, Window>;

pub async fn connect(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(|socket| serve(socket, app))
}

/// Answers each order in turn.
async fn serve(mut socket: WebSocket, app: Arc<App>) {
    let mut windows = Windows::new();
    while let Some(Ok(message)) = socket.recv().await {
        let Message::Text(text) = message else { continue };
        let app = app.clone();
        let work = move || {
            let reply = obey(&text, &mut windows, &app);
            Ok((windows, reply.unwrap_or_else(|failure| json!({ "error": failure.message }))))
        };
        let Ok((kept, reply)) = aside(work).await else { return };
        windows = kept;
        if socket.send(Message::text(reply.to_string())).await.is_err() {
            break;
        }
    }
    tokio::task::spawn_blocking(|| drop(windows));
}

fn obey(order: &str, windows: &mut Windows, app: &Arc<App>) -> Reply<Value> {
    match serde_json::from_str(order).map_err(Failure::bad)? {
        Order::Start { id, subject, method, seed, pace } => {
            windows.remove(&id);
            windows
                .insert(id, Window::open(app, subject.resolve(app)?, method, seed, pace.into())?);
        }
        Order::Pace { id, pace } => {
            windows.get(&id).into_iter().for_each(|window| window.set_pace(pace.into()))
        }
        Order::Close { id } => drop(windows.remove(&id)),
        Order::Look { id } => {
            return windows
                .get(&id)
                .map(Window::frame)
                .ok_or_else(|| Failure::bad("no such solver"));
        }
    }
    Ok(json!({}))
}
