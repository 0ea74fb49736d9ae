//! A core with a host that a test controls.

use std::cell::Cell;

use backtrail_core::{Core, Host, Reply, Request, Result, at_once};
use backtrail_library::{Library, Purpose};
use backtrail_search::Control;
use serde_json::{Value, json};

pub const NOW: i64 = 1_800_000_000;

struct FixedHost;

impl Host for FixedHost {
    fn now(&self) -> i64 {
        NOW
    }

    fn seed(&self) -> u64 {
        1
    }

    fn brief(&self) -> Control {
        Control::new().with_threads(1)
    }

    fn wake(&self) {}
}

pub struct App {
    pub core: Core,
    serial: Cell<i64>,
    folder: tempfile::TempDir,
}

impl App {
    pub fn new() -> Self {
        Self::from_dump("")
    }

    /// On the library that this SQL makes.
    pub fn from_dump(sql: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("library.sqlite");
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        Self { core: open(&folder), serial: 0.into(), folder }
    }

    pub fn restarted(self) -> Self {
        Self { core: open(&self.folder), ..self }
    }

    pub fn ask(&self, address: &str, body: Option<&[u8]>) -> Result<Value> {
        at_once(self.core.answer(Request { address, body })).map(|reply| match reply {
            Reply::Json(value) => value,
            Reply::File { bytes, .. } => String::from_utf8_lossy(&bytes).into(),
        })
    }

    pub fn get(&self, address: &str) -> Value {
        self.ask(address, None).unwrap()
    }

    pub fn try_post(&self, address: &str, body: &Value) -> Result<Value> {
        self.ask(address, Some(body.to_string().as_bytes()))
    }

    pub fn post(&self, address: &str, body: Value) -> Value {
        self.try_post(address, &body).unwrap()
    }

    /// The address of the first puzzle's game.
    pub fn import(&self, text: &str) -> String {
        format!("games/{}", self.ask("puzzles/import", Some(text.as_bytes())).unwrap()["first"])
    }

    pub fn ticket(&self) -> Value {
        self.serial.set(self.serial.get() + 1);
        json!({ "library": self.get("pulse")["library"], "sender": "test", "serial": self.serial.get() })
    }

    pub fn change(&self, address: &str, mut change: Value) -> Value {
        change["ticket"] = self.ticket();
        self.post(&format!("{address}/change"), change)
    }

    /// A change that has only its name.
    pub fn act(&self, address: &str, name: &str) -> Value {
        self.change(address, json!({ "do": name }))
    }
}

fn open(folder: &tempfile::TempDir) -> Core {
    Core::new(
        Library::open(&folder.path().join("library.sqlite"), Purpose::Write).unwrap(),
        FixedHost,
    )
}
