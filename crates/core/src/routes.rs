//! What the page can ask, and who answers it. A released address keeps working.

use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{
    Cause, Core, Failure, Reply, Result, create, documents, games, links, outline, puzzles, queens,
    tree,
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

pub async fn dispatch(core: &Core, request: Request<'_>) -> Result<Reply> {
    match split(request.address).0[..] {
        [.., "print"] => answer_printing(core, request).await,
        ["design" | "drafts" | "outline" | "queens" | "tree", ..]
        | ["puzzles", "import" | "export"]
        | ["games", "fault"] => answer_tools(core, request).await,
        _ => answer_playing(core, request).await,
    }
}

/// A request's path and options, if its body is within the limit.
fn admit<'a>(request: Request<'a>) -> Result<(Vec<&'a str>, &'a str)> {
    match request.body {
        Some(body) if body.len() > largest_body(request.address) => Err(Failure::too_large()),
        _ => Ok(split(request.address)),
    }
}

/// The part of [`Core::answer`] that needs PDF code and fonts.
pub async fn answer_printing(core: &Core, request: Request<'_>) -> Result<Reply> {
    let (path, options) = admit(request)?;
    core.with_file(async {
        match (&path[..], request.body) {
            (["drafts", id, "print"], None) => {
                create::print(core, number(id)?, query(options)?).await
            }
            (["games", id, "print"], None) => games::print(core, number(id)?),
            _ => Err(unknown()),
        }
    })
    .await
}

/// The part of [`Core::answer`] for setting puzzles, queens, outlines, trees and users' files.
pub async fn answer_tools(core: &Core, request: Request<'_>) -> Result<Reply> {
    let (path, options) = admit(request)?;
    match (&path[..], request.body) {
        (["design"], Some(body)) => create::givens::analyse(core, query(options)?, parse(body)?),
        (["design", "read"], Some(body)) => create::givens::read(parse(body)?),
        (["drafts", "tools"], None) => create::catalogue(),
        (["drafts", "read"], Some(body)) => create::paste::read(core, parse(body)?),
        (["drafts", id, "share"], None) => {
            core.with_file(async { create::share(core, number(id)?) }).await
        }
        (["drafts", id, "link"], None) => {
            core.with_file(async { links::to_drafted_puzzle(core, number(id)?) }).await
        }
        (["queens", "judge"], Some(body)) => queens::judge(parse(body)?),
        (["queens", "complete"], Some(body)) => queens::complete(core, parse(body)?),
        (["queens", "solution"], Some(body)) => queens::solution(core, parse(body)?),
        (["outline", "examples"], None) => outline::examples(),
        (["outline", "show"], Some(body)) => outline::show(parse(body)?),
        (["outline", "edit"], Some(body)) => outline::edit(parse(body)?),
        (["outline", "export"], Some(body)) => outline::export(parse(body)?),
        (["outline", "run"], Some(body)) => outline::run(core, parse(body)?),
        (["outline", "stop"], Some(body)) => outline::stop(core, parse(body)?),
        (["outline", "open"], Some(body)) => outline::open(body),
        (["outline", "read"], Some(body)) => outline::read(body),
        (["tree"], Some(body)) => core.with_file(tree::layout(core, parse(body)?)).await,
        (["tree", "export"], Some(body)) => core.with_file(tree::export(core, parse(body)?)).await,
        (["games", "fault"], Some(body)) => games::start::fault(core, body),
        (["puzzles", "import"], Some(body)) => {
            core.with_file(puzzles::import(core, query(options)?, body)).await
        }
        (["puzzles", "export"], None) => {
            core.with_file(async { puzzles::export(core, query(options)?) }).await
        }
        _ => Err(unknown()),
    }
}

/// The rest of [`Core::answer`]. A host that calls only one of these three links only its code.
pub async fn answer_playing(core: &Core, request: Request<'_>) -> Result<Reply> {
    let (path, options) = admit(request)?;
    match request.body {
        None => core.with_file(read(core, &path, options)).await,
        Some(body) => core.with_file(act(core, &path, body)).await,
    }
}

async fn read(core: &Core, path: &[&str], options: &str) -> Result<Reply> {
    match *path {
        ["pulse"] => pulse(core),
        ["library"] => Ok(Reply::file("library.sqlite", core.library().to_bytes()?)),
        ["documents"] => documents::list(core, query(options)?),
        ["documents", id] => documents::load(core, number(id)?),
        ["documents", id, "link"] => links::to_document(core, number(id)?),
        ["puzzles", id, "link"] => links::to_puzzle(core, number(id)?),
        ["puzzles"] => puzzles::list(core, query(options)?),
        ["games", "kinds"] => Ok(games::start::kinds()),
        ["games", id] => games::load(core, number(id)?),
        ["games", id, "mistakes"] => games::mistakes(core, number(id)?).await,
        ["games", id, "hint"] => games::hint(core, number(id)?).await,
        ["games", id, "combinations", cell] => {
            games::combinations(core, number(id)?, cell.parse().map_err(Failure::bad)?)
        }
        _ => Err(unknown()),
    }
}

async fn act(core: &Core, path: &[&str], body: &[u8]) -> Result<Reply> {
    match *path {
        ["documents"] => documents::create(core, parse(body)?),
        ["documents", id, "change"] => documents::change(core, number(id)?, parse(body)?),
        ["documents", id, "removed"] => documents::set_removed(core, number(id)?, parse(body)?),
        ["puzzles", "random"] => puzzles::random(core, parse(body)?).await,
        ["puzzles", id, "edit"] => puzzles::edit(core, number(id)?, parse(body)?),
        ["puzzles", id, "change"] => puzzles::change(core, number(id)?, parse(body)?),
        ["puzzles", id, "removed"] => puzzles::set_removed(core, number(id)?, parse(body)?),
        ["games", "new"] => games::start::make(core, parse(body)?).await,
        ["games", id] => games::play(core, number(id)?, parse(body)?).await,
        ["games", id, "change"] => games::change(core, number(id)?, parse(body)?).await,
        ["games", id, "clock"] => games::clock(core, number(id)?, parse(body)?),
        ["links", "open"] => links::open(core, parse(body)?).await,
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
