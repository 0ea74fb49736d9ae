//! The library's list, and what can be done with it.

mod export;
mod import;
mod selection;

use backtrail_library::{Entry, Filter, Generated, rule_kinds};
use backtrail_search::Random;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::documents::Change;
use crate::shapes::geometry;
use crate::{Core, Failure, Reply, Result, board};
pub use export::export;
pub use import::{add, import};
use selection::{Selection, StretchCounts};

const PAGE: u32 = 24;

pub fn describe(entry: &Entry) -> Value {
    json!({
        "id": entry.id, "title": entry.title, "notes": entry.notes, "seconds": entry.seconds,
        "shape": geometry(entry.puzzle.shape()), "givens": entry.puzzle.givens().digits(),
        "rating": entry.rating.map(|rating| rating.to_string()),
        "level": entry.rating.map(|rating| rating.level().name()),
        "progress": entry.progress.name(), "result": entry.result,
        "rules": board::rules(&entry.puzzle), "ruleKinds": rule_kinds(&entry.puzzle),
    })
}

pub fn list(core: &Core, selection: Selection) -> Result<Reply> {
    let filter = selection.filter();
    let counts = StretchCounts::take(core, &filter)?;
    let total = counts.total();
    let pages = total.div_ceil(PAGE.into()).max(1);
    let page = u64::from(selection.page).min(pages - 1);
    let entries: Vec<_> =
        counts.page(core, page * u64::from(PAGE), PAGE)?.iter().map(describe).collect();
    let variants = StretchCounts::take(core, &Filter { variants: Some(true), ..filter })?.total();
    let unrated =
        StretchCounts::take(core, &Filter { unrated: true, ..Filter::default() })?.total();
    if unrated > 0 {
        // The command line may have added them.
        core.host.wake();
    }
    let kinds = core.library().rule_kinds()?;
    Ok(Reply::Json(json!({
        "entries": entries, "total": total, "page": page, "pages": pages,
        "unrated": unrated, "variants": variants, "ruleKinds": kinds,
    })))
}

pub async fn random(core: &Core, selection: Selection) -> Result<Reply> {
    let filter = selection.filter();
    let seed = core.host.seed();
    let counts = StretchCounts::take(core, &filter)?;
    let skip = Random::new(seed).below(counts.total() as usize);
    let id = match (counts.page(core, skip as u64, 1)?.pop(), filter.level) {
        (None, Some(level)) if selection.generate => {
            let made = core.search(|control| Generated::at(level, 1, seed, control)).await?;
            core.library().add_generated(&made)?
        }
        (found, _) => found.map(|entry| entry.id),
    };
    Ok(json!({ "id": id.ok_or_else(|| Failure::bad("no puzzle matches"))? }).into())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Labels {
    title: String,
    notes: String,
}

pub fn edit(core: &Core, id: i64, labels: Labels) -> Result<Reply> {
    core.library().edit(id, Some(&labels.title), Some(&labels.notes))?;
    Ok(Reply::done())
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Command {
    /// What is left out stays as it is.
    Edit { title: Option<String>, notes: Option<String> },
}

/// A removed puzzle takes the change too, as that may have waited in a browser.
pub fn change(core: &Core, id: i64, change: Change<Command>) -> Result<Reply> {
    let Command::Edit { title, notes } = &change.act;
    core.library().atomically(|library| {
        if change.ticket.punch(library)? {
            library.relabel(id, title.as_deref(), notes.as_deref())?;
        }
        Ok(Reply::done())
    })
}

pub fn set_removed(core: &Core, id: i64, removed: bool) -> Result<Reply> {
    core.library().set_removed(&[id], removed)?;
    Ok(Reply::done())
}
