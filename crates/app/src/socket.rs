//! A tab's solve windows, over one WebSocket. They belong to it, so closing the tab ends them.

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use backtrail_core::Windows;
use tokio::task::spawn_blocking;

use crate::App;

const LONGEST_MESSAGE: usize = 16 << 10;

pub async fn connect(State(app): State<App>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(|socket| serve(socket, app))
}

/// Answers each order in turn.
async fn serve(mut socket: WebSocket, app: App) {
    let mut windows = Windows::default();
    while let Some(Ok(message)) = socket.recv().await {
        let Message::Text(order) = message else { continue };
        let app = app.clone();
        let work = spawn_blocking(move || {
            let reply = windows.obey(&order, &app.core, &app.threads);
            (windows, reply.unwrap_or_else(|failure| failure.to_json()))
        });
        let Ok((kept, reply)) = work.await else { return };
        windows = kept;
        if socket.send(Message::text(reply.to_string())).await.is_err() {
            break;
        }
    }
    spawn_blocking(|| drop(windows));
}
