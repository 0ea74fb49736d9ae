//! What the page can ask, and who answers it. A released address keeps working.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    Cause, Core, Failure, Result, create, documents, games, links, outline, puzzles, queens, tree,
};

const LARGEST_REQUEST: usize = 256 << 10;

/// Over a million one-line puzzles.
const LARGEST_IMPORT: usize = 128 << 20;

/// Something that the page asks.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// A path and perhaps options, as in `puzzles?level=easy`.
    pub address: &'a str,
    /// JSON, or a user's file. A request without one only reads.
    pub body: Option<&'a [u8]>,
}

/// What the page is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// Something to show.
    Json(Value),
    /// Something to save.
    File {
        /// The name to offer.
        name: String,
        /// Its content.
        bytes: Vec<u8>,
        /// What the file could not carry.
        warning: Option<&'static str>,
    },
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::Json(value)
    }
}

impl Reply {
    pub(crate) fn file(name: &str, bytes: Vec<u8>) -> Self {
        Self::File { name: name.into(), bytes, warning: None }
    }

    pub(crate) fn done() -> Self {
        json!({}).into()
    }
}

/// The path's parts, and the options.
fn split(address: &str) -> (Vec<&str>, &str) {
    let (path, options) = address.split_once('?').unwrap_or((address, ""));
    (path.split('/').collect(), options)
}

/// How many bytes a request to `address` may carry. A host need read no more.
pub fn largest_body(address: &str) -> usize {
    match split(address).0[..] {
        ["puzzles", "import"] => LARGEST_IMPORT,
        ["outline", "open" | "read"] => backtrail_design::LARGEST_DIAGRAM,
        ["outline", ..] => backtrail_design::LARGEST_OUTLINE,
        ["drafts", "read"] | ["links", "open"] => documents::LARGEST,
        // A change has a text as it was and as it is.
        ["documents", ..] => 2 * documents::LARGEST + LARGEST_REQUEST,
        _ => LARGEST_REQUEST,
    }
}

pub fn dispatch(core: &Core, Request { address, body }: Request) -> Result<Reply> {
    let (path, options) = split(address);
    match body {
        None => read(core, &path, options),
        Some(body) if body.len() > largest_body(address) => Err(Failure::too_large()),
        Some(body) => act(core, &path, options, body),
    }
}

fn read(core: &Core, path: &[&str], options: &str) -> Result<Reply> {
    match *path {
        ["pulse"] => pulse(core),
        ["documents"] => documents::list(core, query(options)?),
        ["documents", id] => documents::load(core, number(id)?),
        ["documents", id, "link"] => links::to_document(core, number(id)?),
        ["drafts", id, "link"] => links::to_drafted_puzzle(core, number(id)?),
        ["puzzles", id, "link"] => links::to_puzzle(core, number(id)?),
        ["drafts", "tools"] => create::catalogue(),
        ["drafts", id, "share"] => create::share(core, number(id)?),
        ["drafts", id, "print"] => create::print(core, number(id)?, query(options)?),
        ["outline", "examples"] => outline::examples(),
        ["puzzles"] => puzzles::list(core, query(options)?),
        ["puzzles", "export"] => puzzles::export(core, query(options)?),
        ["games", "kinds"] => Ok(games::start::kinds()),
        ["games", id] => games::load(core, number(id)?),
        ["games", id, "mistakes"] => games::mistakes(core, number(id)?),
        ["games", id, "hint"] => games::hint(core, number(id)?),
        ["games", id, "combinations", cell] => {
            games::combinations(core, number(id)?, cell.parse().map_err(Failure::bad)?)
        }
        ["games", id, "print"] => games::print(core, number(id)?),
        _ => Err(unknown()),
    }
}

fn act(core: &Core, path: &[&str], options: &str, body: &[u8]) -> Result<Reply> {
    match *path {
        ["documents"] => documents::create(core, parse(body)?),
        ["documents", id, "change"] => documents::change(core, number(id)?, parse(body)?),
        ["documents", id, "removed"] => documents::set_removed(core, number(id)?, parse(body)?),
        ["puzzles", "import"] => puzzles::import(core, query(options)?, body),
        ["puzzles", "random"] => puzzles::random(core, parse(body)?),
        ["puzzles", id, "edit"] => puzzles::edit(core, number(id)?, parse(body)?),
        ["puzzles", id, "change"] => puzzles::change(core, number(id)?, parse(body)?),
        ["puzzles", id, "removed"] => puzzles::set_removed(core, number(id)?, parse(body)?),
        ["games", "new"] => games::start::make(core, parse(body)?),
        ["games", "fault"] => games::start::fault(core, body),
        ["games", id] => games::play(core, number(id)?, parse(body)?),
        ["games", id, "change"] => games::change(core, number(id)?, parse(body)?),
        ["games", id, "clock"] => games::clock(core, number(id)?, parse(body)?),
        ["design"] => create::givens::analyse(core, query(options)?, parse(body)?),
        ["design", "read"] => create::givens::read(parse(body)?),
        ["drafts", "read"] => create::paste::read(core, parse(body)?),
        ["links", "open"] => links::open(core, parse(body)?),
        ["queens", "judge"] => queens::judge(parse(body)?),
        ["queens", "complete"] => queens::complete(core, parse(body)?),
        ["queens", "solution"] => queens::solution(core, parse(body)?),
        ["tree"] => tree::layout(core, parse(body)?),
        ["tree", "export"] => tree::export(core, parse(body)?),
        ["outline", "show"] => outline::show(parse(body)?),
        ["outline", "edit"] => outline::edit(parse(body)?),
        ["outline", "export"] => outline::export(parse(body)?),
        ["outline", "run"] => outline::run(core, parse(body)?),
        ["outline", "stop"] => outline::stop(core, parse(body)?),
        ["outline", "open"] => outline::open(body),
        ["outline", "read"] => outline::read(body),
        _ => Err(unknown()),
    }
}

/// Which library this is, and a stamp that differs whenever anything in it has changed.
fn pulse(core: &Core) -> Result<Reply> {
    let library = core.library();
    let stamp = format!("{}.{}", core.run, library.stamp()?);
    Ok(json!({ "library": library.identity()?, "stamp": stamp }).into())
}

fn unknown() -> Failure {
    Failure::new(Cause::Missing, "there is nothing here")
}

fn number(text: &str) -> Result<i64> {
    text.parse().map_err(|_| Failure::bad(format!("the library has nothing numbered `{text}`")))
}

fn query<T: DeserializeOwned>(options: &str) -> Result<T> {
    serde_urlencoded::from_str(options).map_err(Failure::bad)
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(Failure::bad)
}
